"""Moving the caret by units of text, and selecting or deleting what it passes."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from pace.actions.dictation.caret import is_readable, select, text_of, watch
from pace.actions.dictation.fields import Edit, rewrite, write
from pace.actions.dictation.placing import context_of
from pace.actions.dictation.scribe import Scribe
from pace.actions.kit import Kit
from pace.actions.spot import Spot
from pace.actions.tools import ActionError, Occasion, Plan, Report, Risk, Tool, tool
from pace.core.actions import Outcome
from pace.language.dictation import Layout, Span

Unit = Literal["character", "word", "line", "paragraph", "line_edge", "document_edge"]
Then = Literal["nothing", "select", "delete"]

# Back, then forward.
_KEYS = {
    "character": ("left", "right"),
    "word": ("ctrl+left", "ctrl+right"),
    "line": ("up", "down"),
    "paragraph": ("ctrl+up", "ctrl+down"),
    "line_edge": ("home", "end"),
    "document_edge": ("ctrl+home", "ctrl+end"),
}
_SHELL_KEYS = {
    ("nothing", "character"): ("left", "right"),
    ("nothing", "word"): ("ctrl+left", "ctrl+right"),
    ("nothing", "line_edge"): ("home", "end"),
    ("delete", "character"): ("backspace", "delete"),
    ("delete", "word"): ("alt+backspace", "ctrl+delete"),
}
# Toolkits disagree on where a word or a paragraph ends, so a range is taken from the text.
_UNITS = {"word": r"\s*+\S++", "paragraph": r"\n*+[^\n]++"}
_DONE = {"nothing": "moved_caret", "select": "selected", "delete": "deleted"}


@dataclass(frozen=True)
class _Move:
    forward: bool
    unit: Unit
    count: int
    then: Then


def moving_tools(scribe: Scribe) -> list[Tool]:
    @tool(risk=Risk.JUDGED, undo="puts deleted text back")
    async def move_caret(
        occasion: Occasion,
        direction: Literal["back", "forward"],
        unit: Unit,
        count: Annotated[int, Field(ge=1, le=200)] = 1,
        then: Then = "nothing",
    ) -> Plan:
        """Move the caret by characters, words or lines, or select or delete that much."""
        act = partial(_act, scribe, _Move(direction == "forward", unit, count, then))
        return await scribe.plan("move" if then == "nothing" else then, occasion, act)

    return [move_caret]


async def _act(scribe: Scribe, move: _Move, spot: Spot) -> Report:
    kit = scribe.kit
    if context_of(spot, False).layout is Layout.COMMAND:
        if not (keys := _SHELL_KEYS.get((move.then, move.unit))):
            raise ActionError(scribe.say("not_in_terminal"))
        now = await _press(kit, spot, [keys[move.forward]] * move.count)
    elif move.then == "delete":
        return await _delete(scribe, move, spot)
    elif span := _span(spot, move):
        now = await select(kit, spot, span) or spot
    else:
        now = await _press(kit, spot, _chords(spot, move))
    if _has_moved(spot, now):
        return Report(Outcome.CONFIRMED, scribe.quietly(_DONE[move.then]))
    if is_readable(spot):
        return Report(Outcome.NO_EFFECT, scribe.say("no_further"))
    return Report(Outcome.UNVERIFIED, scribe.quietly("unverified"))


async def _delete(scribe: Scribe, move: _Move, spot: Spot) -> Report:
    """Only in a field: elsewhere these keys delete files and mail."""
    kit, focus = scribe.kit, spot.focus
    if not (focus and (spot.is_password or (focus.is_editable and is_readable(spot)))):
        raise ActionError(scribe.say("unreadable"))
    if span := _span(spot, move):
        return scribe.report(await rewrite(kit, spot, span, ""), "deleted")
    if spot.is_password:
        await _press(kit, spot, [*_chords(spot, move), "backspace"])
        return scribe.report(Edit(Outcome.UNVERIFIED, 0, spot), "deleted")
    if focus.is_multiline and focus.selection == (0, 0) and not move.forward:
        return scribe.report(await write(kit, spot, ""), "deleted")  # a paragraph's break
    now = await _press(kit, spot, _chords(spot, move))
    if not _has_moved(spot, now):
        return Report(Outcome.NO_EFFECT, scribe.say("no_further"))
    if not (now.is_at(spot) and now.focus and len(set(now.focus.selection)) == 2):
        await _press(kit, now, ["left" if move.forward else "right"])  # or typing would replace it
        return Report(Outcome.REFUSED, scribe.say("too_far"))
    return scribe.report(await write(kit, now, ""), "deleted")


def _span(spot: Spot, move: _Move) -> Span | None:
    """What to select or delete, as far as the text that can be read goes."""
    if move.then == "nothing" or move.unit not in _UNITS or spot.focus is None:
        return None
    text, (start, end) = text_of(spot.focus), spot.focus.selection
    ahead = text[end:] if move.forward else text[:start][::-1]
    passed = re.match(f"(?:{_UNITS[move.unit]}){{1,{move.count}}}", ahead)
    if not passed:
        return None
    near, far = passed.span()
    if move.then == "select":  # the words, without the space before them
        near = far - len(passed[0].lstrip()) if start == end else start - end
    elif move.unit == "word" and not passed[0][0].isspace():  # or two spaces would be left
        far += ahead[far : far + 1] == " "
    return (end + near, end + far) if move.forward else (start - far, start - near)


def _chords(spot: Spot, move: _Move) -> list[str]:
    chords = [_KEYS[move.unit][move.forward]] * (1 if move.unit.endswith("edge") else move.count)
    if move.then == "nothing":
        return chords
    if move.unit == "line" and spot.focus:  # the rest of this line is the first
        text, caret = text_of(spot.focus), spot.focus.selection[move.forward]
        if (text[caret:][:1] if move.forward else text[:caret][-1:]).strip("\n"):
            chords[0] = _KEYS["line_edge"][move.forward]
    return [f"shift+{chord}" for chord in chords]


async def _press(kit: Kit, spot: Spot, chords: list[str]) -> Spot:
    hands, now = await kit.input(), spot
    for chord in chords:
        last = now
        await hands.keys(chord)
        if is_readable(spot):
            now = await watch(kit, lambda now: _has_moved(last, now))  # noqa: B023
            if not _has_moved(last, now):
                break
    return now


def _has_moved(before: Spot, after: Spot) -> bool:
    one, other = (
        each.focus and (each.focus.text, each.focus.selection) for each in (before, after)
    )
    return before.window_key == after.window_key and (one != other or not before.is_at(after))
