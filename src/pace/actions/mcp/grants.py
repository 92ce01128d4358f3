"""The tools that the user has allowed for good, each as it was defined then."""

from collections.abc import Iterable
from pathlib import Path

from pace.actions.mcp import json_file
from pace.actions.mcp.definition import Definition
from pace.actions.mcp.json_file import Json
from pace.core import paths


def granted(server: str) -> Json:
    """Each allowed tool's fingerprint, by its name."""
    return _of(server, json_file.read(_file()))


def allow(tools: Iterable[Definition]) -> None:
    with json_file.editing(_file()) as grants:
        for tool in tools:
            grants[tool.entry.name] = _of(tool.entry.name, grants) | {tool.name: tool.fingerprint}


def revoke(server: str, names: Iterable[str] = ()) -> list[str]:
    """With no names, all of the server's. Returns those that were allowed."""
    with json_file.editing(_file()) as grants:
        kept = _of(server, grants)
        revoked = [name for name in names or list(kept) if kept.pop(name, None)]
        if not kept:
            grants.pop(server, None)
    return revoked


def _of(server: str, grants: Json) -> Json:
    return tools if isinstance(tools := grants.get(server), dict) else {}


def _file() -> Path:
    return paths.data_folder() / "mcp-allowed.json"
