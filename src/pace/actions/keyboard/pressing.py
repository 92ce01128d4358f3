"""Pressing keys: judge them where they would land, make sure of the place, and see the effect."""

from dataclasses import replace

from pace.actions.approval import (
    Target,
    is_routine,
    judge_keys,
    normal_chord,
    only_moves,
)
from pace.actions.keyboard.sending import Press, send
from pace.actions.keyboard.undoing import undo_of
from pace.actions.keyboard.wording import hides_keys, key_names, with_object
from pace.actions.kit import Kit
from pace.actions.spot import Spot, look, moved, with_elements
from pace.actions.tools import Plan, Report
from pace.core.actions import Outcome
from pace.core.errors import PaceError
from pace.core.phrases import Phrases


async def plan_keys(kit: Kit, spot: Spot, chord: str, times: int = 1, shortcut: str = "") -> Plan:
    say = Phrases(__package__, kit.language)
    press = await _judged(kit, spot, normal_chord(chord))
    is_secret = hides_keys(spot) and _is_character(press.chord)
    keys = say("a_key") if is_secret else key_names(press.chord)
    action = say(shortcut) if shortcut else say("press", keys=keys)
    if times > 1 and not (press.verdict.consequence or is_secret):  # an approval covers one press
        action = say("times", action=action, count=times)

    def summary(of: Press) -> str:
        return with_object(action, of.chord, of.verdict, of.spot, say)

    async def perform(waited: bool) -> Report:
        await (await kit.input()).ready()
        now = await _again(kit, press, waited)
        if now is None or summary(now) != summary(press):
            raise moved(kit)
        done, outcome, after = await _repeat(kit, now, times)
        if done < times:
            return Report(Outcome.FAILED, say("stopped", keys=keys, done=done, count=times))
        if after and after.window.is_dialog and after.window_key != spot.window_key:
            title = "" if after.is_private else after.window.title
            return Report(outcome, say("opened", title=title) if title else say("opened_dialog"))
        undo = undo_of(kit, now, after, times) if after else None
        moves = only_moves(press.chord)
        told = Outcome.CONFIRMED if moves else outcome  # it claims only the press
        key = f"shortcut_{outcome}" if shortcut else f"keys_{told}"
        left_no_mark = moves or shortcut in ("copy", "select_all")
        return Report(outcome, say(key, action=action, keys=keys), undo, left_no_mark=left_no_mark)

    return Plan(summary(press), perform, press.verdict, is_secret)


def _is_character(chord: str) -> bool:
    key = chord.rpartition("+")[2]
    return len(key) == 1 or key in ("space", "plus")


async def _judged(kit: Kit, spot: Spot, chord: str) -> Press:
    if not is_routine(chord, spot.focus):
        spot = await with_elements(kit, spot)
    return Press(chord, spot, judge_keys(chord, spot.focus, spot.window, spot.has_popup))


async def _again(kit: Kit, planned: Press, waited: bool) -> Press | None:
    """The press as it would be now, or None if that is no longer the one that was judged."""
    spot, before = await look(kit), planned.spot
    if not spot.is_at(before):
        return None
    if not waited and is_routine(planned.chord, spot.focus) == planned.is_routine:
        if planned.is_routine:
            return replace(planned, spot=spot)
        if _face(spot) == _face(before):
            return replace(planned, spot=replace(spot, window=before.window))
    now = await _judged(kit, spot, planned.chord)
    # The same OK button may by now be answering another question.
    is_stale = waited and _matter(now) != _matter(planned)
    return None if is_stale or now.verdict != planned.verdict else now


def _face(spot: Spot) -> tuple[str, str, bool]:
    return spot.window.title, spot.control.label if spot.control else "", spot.has_popup


def _matter(press: Press) -> tuple[object, ...]:
    """What an approval was about, beyond its summary."""
    spot = press.spot
    around = ""
    if spot.window.is_dialog and spot.window.elements:
        around = Target(spot.window.elements[0], spot.window).surrounding_text
    draft = spot.focus.text if spot.focus and spot.focus.is_editable else ""
    return around, draft, _face(spot)


async def _repeat(kit: Kit, press: Press, times: int) -> tuple[int, Outcome, Spot | None]:
    """How often it was pressed, and what the last press did."""
    if press.is_routine and not press.verdict.consequence:
        return times, *await send(kit, press, times)
    first, done = press, 0
    while True:
        outcome, after = await send(kit, press, 1)
        done += 1
        if done == times or first.verdict.consequence:
            return done, outcome, after
        try:
            press = await _judged(kit, after or await look(kit), press.chord)
        except PaceError:
            return done, outcome, after
        if press.verdict != first.verdict or press.spot.window_key != first.spot.window_key:
            return done, outcome, after
