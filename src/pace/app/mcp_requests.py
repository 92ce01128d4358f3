"""`pace mcp list`, `call` and `allow`, which need the servers themselves."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict

from pace.actions.mcp import grants, server_file
from pace.actions.mcp.catalogue import reach, warnings
from pace.actions.mcp.definition import Definition
from pace.actions.mcp.entry import Entry
from pace.actions.mcp.server import ServerError
from pace.actions.tools import Occasion
from pace.app.dispatch import Command
from pace.control.messages import Json
from pace.core.actions import ActionResult, Asker, Outcome
from pace.core.errors import BadInputError, PaceError
from pace.turn.services import Services

_LISTING_TIME = 15  # seconds


class McpRequests:
    def __init__(self, services: Services, asker: Asker) -> None:
        self._servers = services.servers
        self._executor = services.executor
        self._asker = asker

    @property
    def commands(self) -> tuple[Command, ...]:
        return (self.mcp_servers, self.mcp_tools, self.mcp_allow, self.mcp_call)

    async def mcp_servers(self) -> Json:
        listed = server_file.load()
        return {"rows": await asyncio.gather(*map(self._describe, listed, listed.values()))}

    async def mcp_tools(self, *, server: str) -> Json:
        with _explained():
            tools = await self._servers.definitions(server)
        return {"rows": _described(server, tools)}

    async def mcp_allow(self, *, server: str, names: list[str]) -> Json:
        with _explained():
            tools = [await self._servers.definition(server, name) for name in names]
        await asyncio.to_thread(grants.allow, tools)
        return {"rows": _described(server, tools), "notes": warnings(tools[0].entry)}

    async def mcp_call(
        self, *, server: str, name: str, arguments: Json, typed: dict[str, str], can_answer: bool
    ) -> Json:
        """`typed` holds the arguments that were given as KEY=VALUE."""
        try:
            with _explained():
                tool = await self._servers.tool(server, name)
        except BadInputError:
            raise
        except PaceError as error:
            failed = ActionResult(f"{server}.{name}", arguments | typed, Outcome.FAILED, str(error))
            return asdict(failed)
        schemas = tool.schema.get("properties", {})
        arguments |= {key: _value(text, schemas.get(key)) for key, text in typed.items()}
        occasion = Occasion(self._asker if can_answer else None)
        return asdict(await self._executor.use(tool, arguments, occasion))

    async def _describe(self, name: str, entry: server_file.Listed) -> Json:
        """Only the program or the host is shown, as the rest may hold secrets."""
        row: Json = {"name": name, "status": "disabled", "runs": None, "reach": None}
        row |= {"tools": [], "notes": []}
        if isinstance(entry, Entry):
            row |= {"runs": entry.command or entry.host, "reach": reach(entry)}
            row["notes"] += warnings(entry)
        if entry is not None:
            try:
                with _explained():
                    tools = await asyncio.wait_for(self._servers.definitions(name), _LISTING_TIME)
                row |= {"status": "ready", "tools": [tool.name for tool in tools]}
            except TimeoutError:
                row["status"] = "starting"
            except PaceError as error:
                row["status"] = "failed"
                row["notes"].append(str(error))
        return row


def _described(server: str, tools: list[Definition]) -> list[Json]:
    granted = grants.granted(server)
    return [
        {
            "server": server,
            "name": tool.name,
            "description": tool.description,
            "arguments": list(tool.schema.get("properties", ())),
            "schema": tool.schema,
            "read_only": tool.claims_read_only,
            "allowed": granted.get(tool.name) == tool.fingerprint,
        }
        for tool in tools
    ]


@contextmanager
def _explained() -> Iterator[None]:
    """At a terminal, the server's own last words help."""
    try:
        yield
    except ServerError as error:
        raise PaceError(f"{error} [{error.detail}]" if error.detail else str(error)) from None


def _value(text: str, schema: object) -> object:
    """Text wherever the schema takes text, so that message=123 is no number."""
    options = [schema, *schema.get("anyOf", [])] if isinstance(schema, dict) else []
    if not any(isinstance(each, dict) and "string" in each.get("type", "") for each in options):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    return text
