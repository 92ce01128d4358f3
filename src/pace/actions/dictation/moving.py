"""Moving the caret by units of text, and selecting or deleting what it passes."""

import re
from typing import Annotated, Literal

from pydantic import Field

from pace.actions.dictation.fields import Edit, is_readable, rewrite, select, text_of, watch, write
from pace.actions.dictation.placing import context_of, takes_text
from pace.actions.dictation.scribe import Scribe
from pace.actions.keyboard.spot import Spot
from pace.actions.kit import Kit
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
_UNITS = {"word": r"\s*\S+", "paragraph": r"\n*[^\n]+"}


def moving_tools(scribe: Scribe) -> list[Tool]:
    kit, say = scribe.kit, scribe.say

    @tool(risk=Risk.JUDGED, undo="puts deleted text back")
    async def move_caret(
        occasion: Occasion,
        direction: Literal["back", "forward"],
        unit: Unit,
        count: Annotated[int, Field(ge=1, le=200)] = 1,
        then: Then = "nothing",
    ) -> Plan:
        """Move the caret by characters, words or lines, or select or delete that much."""
        forward = direction == "forward"

        async def act(spot: Spot) -> Report:
            if context_of(spot, False).layout is Layout.COMMAND:
                if (then, unit) not in _SHELL_KEYS:
                    raise ActionError(say("not_in_terminal"))
                return moved(
                    spot, await _press(kit, spot, [_SHELL_KEYS[then, unit][forward]] * count)
                )
            if then == "delete" and not takes_text(spot):
                raise ActionError(say("no_field"))
            span = _span(spot, unit, count, forward, then)
            if span and then == "delete":
                return scribe.report(await rewrite(kit, spot, span, ""), "deleted")
            if span:
                return moved(spot, await select(kit, spot, span) or spot)
            if then == "delete" and not is_readable(spot):
                return await delete_unseen(spot)
            now = await _press(kit, spot, _chords(spot, unit, count, forward, then))
            if then != "delete" or not _has_moved(spot, now):
                return moved(spot, now)
            return scribe.report(await write(kit, now, ""), "deleted")

        async def delete_unseen(spot: Spot) -> Report:
            """With no tree, these keys could as well delete files or mail."""
            if spot.focus is None:
                raise ActionError(say("unreadable"))
            await _press(kit, spot, [*_chords(spot, unit, count, forward, then), "backspace"])
            return scribe.report(Edit(Outcome.UNVERIFIED, 0, spot), "deleted")

        def moved(before: Spot, after: Spot) -> Report:
            if _has_moved(before, after):
                done = {"nothing": "moved_caret", "select": "selected", "delete": "deleted"}[then]
                return Report(Outcome.CONFIRMED, scribe.quietly(done))
            if is_readable(before):
                return Report(Outcome.NO_EFFECT, say("no_further"))
            return Report(Outcome.UNVERIFIED, scribe.quietly("unverified"))

        return await scribe.plan("move" if then == "nothing" else then, occasion, act)

    return [move_caret]


def _span(spot: Spot, unit: Unit, count: int, forward: bool, then: Then) -> Span | None:
    """What to select or delete, if that lies within the text that can be read."""
    if then == "nothing" or unit not in _UNITS or spot.focus is None:
        return None
    text, (start, end) = text_of(spot.focus), spot.focus.selection
    ahead = text[end:] if forward else text[:start][::-1]
    passed = re.match(f"(?:(?>{_UNITS[unit]})){{{count}}}", ahead)
    if not passed:
        return None
    near, far = passed.span()
    if then == "select":  # the words, without the space before them
        near = far - len(passed[0].lstrip()) if start == end else start - end
    elif unit == "word" and not passed[0][0].isspace():  # or two spaces would be left
        far += ahead[far : far + 1] == " "
    return (end + near, end + far) if forward else (start - far, start - near)


def _chords(spot: Spot, unit: Unit, count: int, forward: bool, then: Then) -> list[str]:
    chords = [_KEYS[unit][forward]] * (1 if unit.endswith("edge") else count)
    if then == "nothing":
        return chords
    if unit == "line" and spot.focus:  # the rest of this line is the first
        text, caret = text_of(spot.focus), spot.focus.selection[forward]
        if (text[caret:][:1] if forward else text[:caret][-1:]).strip("\n"):
            chords[0] = _KEYS["line_edge"][forward]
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
