"""A tool as its server defines it."""

import hashlib
import json
from dataclasses import dataclass, field

from pace.actions.mcp.entry import Entry
from pace.actions.mcp.json_file import Json


@dataclass(frozen=True)
class Definition:
    entry: Entry
    listed: Json = field(repr=False)  # in the protocol's own spelling

    @property
    def name(self) -> str:
        return str(self.listed["name"])

    @property
    def full_name(self) -> str:
        return f"{self.entry.name}.{self.name}"

    @property
    def description(self) -> str:
        return " ".join(self.listed.get("description", "").split())

    @property
    def schema(self) -> Json:
        return dict(self.listed["inputSchema"])

    @property
    def claims_read_only(self) -> bool:
        return self.listed.get("annotations", {}).get("readOnlyHint") is True

    @property
    def fingerprint(self) -> str:
        """It changes with anything that the user may have relied on in allowing the tool."""
        entry = self.entry
        server = (entry.command, entry.args, entry.env, entry.cwd, entry.url, entry.headers)
        text = json.dumps([server, self.listed], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()
