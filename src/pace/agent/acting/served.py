"""MCP tools as offers. Their arguments are the only ones that a model may write itself."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pace.actions.approval import Consequence, Verdict
from pace.actions.mcp.relevance import words
from pace.actions.tools import Arguments, Choice, Occasion, Plan, Tool
from pace.agent.acting.offers import Offer
from pace.models.chat import Json
from pace.planning.envelope import Option, record
from pace.planning.schemas import simplified

_PLACE = re.compile(r"""(?<![^\s"'“(])(?:\w+://|~?/|\.\.?/)[^\s"'”]*[^\s"'”.,;:?!)]""")
_HOME = re.compile(r"""(?<![^\s"'“(])~(?=/)""")
_NAMES_PLACE = re.compile(r"(path|dir|directory|folder|url|uri)s?$", re.IGNORECASE)


def served(clause: str, tool: Tool) -> Offer:
    """A small model fills whatever it is shown, so an optional argument must have been named."""
    clause = _HOME.sub(lambda _: str(Path.home()), clause)  # a server is no shell
    schema, said, places = simplified(tool.schema), words(clause), _PLACE.findall(clause)
    properties = {
        name: _held_to(places, each) if places and _NAMES_PLACE.search(name) else each
        for name, each in schema["properties"].items()
        if name in schema["required"] or words(name) & said or _NAMES_PLACE.search(name)
    }
    option = Option(tool.name, record(properties, schema["required"]), tool.description)
    return Offer(_asking_unless_said(tool, clause), option)


def share_named(clause: str, tool: Tool) -> float:
    """How much of the tool's name, with its server's, the clause says."""
    name = words(tool.name)
    return len(name & words(_PLACE.sub(" ", clause))) / max(len(name), 1)


def deed(tool: Tool) -> frozenset[str]:
    """The words of its name that are not its server's: "commit" in git.git_commit."""
    server, _, name = tool.name.partition(".")
    return words(name) - words(server)


def lacks_place(clause: str, tool: Tool) -> bool:
    needed = simplified(tool.schema)["required"]
    return any(map(_NAMES_PLACE.search, needed)) and not _PLACE.search(clause)


def _held_to(places: list[str], schema: Json) -> Json:
    if "items" in schema:
        return {**schema, "items": _held_to(places, schema["items"])}
    return {"enum": places} if schema.get("type") == "string" else schema


def _asking_unless_said(tool: Tool, clause: str) -> Tool:
    """To allow a tool for good is not to allow whatever a model makes up for it."""

    async def plan(arguments: Arguments, occasion: Occasion) -> Plan | Choice:
        made = await tool.plan(arguments, occasion)
        if isinstance(made, Choice) or _is_vouched_for(tool, arguments, clause):
            return made
        return replace(made, verdict=Verdict(Consequence.SERVING, "the model composed the call"))

    return replace(tool, plan=plan)


def _is_vouched_for(tool: Tool, arguments: Arguments, clause: str) -> bool:
    if tool.claims_read_only:  # "Asia/Tokyo" may stand for "Tokyo"
        arguments = {name: each for name, each in arguments.items() if _NAMES_PLACE.search(name)}
    elif _opening(clause, tool).isdisjoint(deed(tool)):  # "stop the reset" orders no reset
        return False
    said = (rf"(?<![\w/]){re.escape(value)}(?![\w/])" for value in _values(arguments))
    return all(re.search(each, clause, re.IGNORECASE) for each in said)


def _opening(clause: str, tool: Tool) -> frozenset[str]:
    """The clause's first word that is not the server's name."""
    server = words(tool.name.partition(".")[0])
    first, second, *_ = [*map(words, clause.split()), frozenset[str](), frozenset[str]()]
    return second if first and first <= server else first


def _values(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _values(each)
    else:
        yield str(value)
