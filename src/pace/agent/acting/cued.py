"""The built-in tools that a clause calls for by its own words, whatever is on the screen."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from pace.actions.tools import Tool
from pace.agent.acting.offers import Offer, offer
from pace.agent.acting.wording import QUOTED, Wording, whole_words
from pace.core.tables import table
from pace.models.chat import Json

_LONGEST_NAME = 4  # words


def cued(clause: str, tools: Iterable[Tool], words: Wording) -> Iterator[Offer]:
    """Each word of the clause must be a cue or an argument: "mute the oven" mutes nothing."""
    cues = table(__package__, "cues")
    for tool in tools:
        if tool.name not in cues["withheld"]:
            for cue, fixed in _cues(tool, cues[words.vocabulary.language]):
                found = cue.search(clause)
                if found and (values := _arguments(tool, fixed, found, words)) is not None:
                    yield offer(tool, values)
                    break


def _cues(tool: Tool, written: dict[str, str]) -> Iterator[tuple[re.Pattern[str], list[object]]]:
    """Each with the value that it gives the tool's first argument, if any."""
    first: Json = next(iter(tool.schema["properties"].values()), {})
    for key, source in written.items():
        name, _, value = key.partition(".")
        if name == tool.name:
            yield whole_words(source), [_parsed(value)] if value else []
    if tool.name == "shortcut":
        yield from ((whole_words(each.replace("_", " ")), [each]) for each in first["enum"])
    elif "enum" not in first:
        yield whole_words("^" + tool.name.replace("_", "[ -]")), []


def _arguments(
    tool: Tool, fixed: Sequence[object], cue: re.Match[str], words: Wording
) -> dict[str, Sequence[object]] | None:
    before, after = cue.string[: cue.start()], cue.string[cue.end() :].strip(" ,:")
    properties = tool.schema["properties"]
    values: dict[str, Sequence[object]] = {next(iter(properties)): fixed} if fixed else {}
    unexplained = words.gist(f"{before} {after}") - words.stems(tool.description)
    needed = [name for name in tool.schema.get("required", ()) if name not in values]
    if not (needed or fixed) and unexplained and "name" in properties:
        needed = ["name"]
    for name in needed:
        if properties[name].get("type") == "string":
            values[name] = _texts(after, tool, words)
            unexplained = words.gist(before)
        else:
            values[name] = [int(each) for each in sorted(unexplained) if each.isdecimal()]
            unexplained -= {name, *map(str, values[name])}
    is_against = words.has("off", before) or (not values and words.has("off", after))
    return values if all(values.values()) and not (unexplained or is_against) else None


def _texts(rest: str, tool: Tool, words: Wording) -> list[str]:
    if quote := QUOTED.fullmatch(rest):
        return [quote[1]]
    if tool.dictates:  # unless it was for a field that is not there
        return [rest] if rest and not words.has("field", rest) else []
    first, _, others = rest.partition(" ")
    name = others if words.vocabulary.words(first) in words.vocabulary["articles"] else rest
    return [name] if words.gist(name) and len(name.split()) <= _LONGEST_NAME else []


def _parsed(value: str) -> object:
    with suppress(ValueError):
        return json.loads(value)
    return value
