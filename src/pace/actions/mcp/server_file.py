"""The `mcpServers` file, which other MCP clients use too."""

from pace.actions.mcp import json_file
from pace.actions.mcp.entry import Entry, folded, parse
from pace.actions.mcp.json_file import Json
from pace.core import paths
from pace.core.errors import BadInputError

MOST_SERVERS = 100

Listed = Entry | BadInputError | None  # an entry, what is wrong with it, or None if it is off


def load() -> dict[str, Listed]:
    """One wrong entry does not spoil the others."""
    listed: dict[str, Listed] = {}
    for section in _sections(json_file.read(paths.mcp_servers_file())):
        for name, written in section.items():
            try:
                listed[name] = parse(name, written)
            except BadInputError as error:
                listed[name] = error
    return listed


def add(name: str, written: Json) -> Entry:
    entry = parse(name, written)
    assert entry  # a new one is not switched off
    with json_file.editing(paths.mcp_servers_file()) as document:
        sections = _sections(document) or [document.setdefault("mcpServers", {})]
        if any(name in section for section in sections):
            raise BadInputError(f"There is already a server {name}: `pace mcp remove` it first.")
        sections[0][name] = written
        _sections(document)  # one more may be too many
    return entry


def remove(name: str) -> None:
    with json_file.editing(paths.mcp_servers_file()) as document:
        holding = [section for section in _sections(document) if name in section]
        if not holding:
            raise BadInputError(f"There is no server {name}: `pace mcp list` shows them.")
        del holding[0][name]


def _sections(document: Json) -> list[Json]:
    path = paths.mcp_servers_file()
    sections = [each for key, each in document.items() if folded(key) in ("mcpservers", "servers")]
    is_misplaced = not sections and any(isinstance(each, dict) for each in document.values())
    if is_misplaced or not all(isinstance(each, dict) for each in sections):
        raise BadInputError(f'{path} needs the form {{"mcpServers": {{NAME: ...}}}}: correct it.')
    names = [name for section in sections for name in section]
    if len(names) > MOST_SERVERS:
        raise BadInputError(f"{path} can hold at most {MOST_SERVERS} servers: remove some.")
    if twice := [name for name in names if names.count(name) > 1]:
        raise BadInputError(f"{path} has the server {twice[0]} twice: remove one.")
    return sections
