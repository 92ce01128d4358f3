"""Pressing keys: judge them where they would land, make sure of the place, and see the effect."""

from dataclasses import dataclass, replace

from pace.actions.approval import (
    Target,
    Verdict,
    edits,
    is_routine,
    judge_keys,
    normal_chord,
    only_moves,
)
from pace.actions.controls.effects import TreeWatch, watch
from pace.actions.keyboard.effects import A_WHILE, BRIEFLY, PATIENTLY, changed
from pace.actions.keyboard.shortcuts import chords_at
from pace.actions.keyboard.spot import Spot, look, with_elements
from pace.actions.keyboard.wording import key_names, with_object
from pace.actions.kit import Kit
from pace.actions.tools import ActionError, Plan, Report
from pace.core.actions import Outcome
from pace.core.errors import PaceError
from pace.core.phrases import Phrases

OPENING = ("save_as", "new", "open", "print", "new_tab", "close_tab")  # these always show
STYLING = ("bold", "italic", "underline")  # these change no character
SLOW = ("save", "find", "back", "forward", "reopen_tab", "next_tab", "previous_tab")


@dataclass(frozen=True)
class Press:
    chord: str
    spot: Spot
    verdict: Verdict

    @property
    def is_routine(self) -> bool:
        return is_routine(self.chord, self.spot.focus)

    @property
    def shortcut(self) -> str:
        return next((name for name, keys in chords_at(self.spot).items() if keys == self.chord), "")


async def plan_keys(kit: Kit, spot: Spot, chord: str, times: int = 1, shortcut: str = "") -> Plan:
    say = Phrases(__package__, kit.language)
    press = await _judged(kit, spot, normal_chord(chord))
    is_secret = spot.is_password and _is_character(press.chord)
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
            raise ActionError(say("moved"))
        done, outcome, after = await _repeat(kit, now, times)
        if done < times:
            return Report(Outcome.FAILED, say("stopped", keys=keys, done=done, count=times))
        if after and after.window.is_dialog and after.window_key != spot.window_key:
            title = "" if after.is_private else after.window.title
            return Report(outcome, say("opened", title=title) if title else say("opened_dialog"))
        if shortcut:
            return Report(outcome, say(f"shortcut_{outcome}", action=action))
        told = Outcome.CONFIRMED if only_moves(press.chord) else outcome  # it claims only the press
        return Report(outcome, say(f"keys_{told}", keys=keys))

    return Plan(summary(press), perform, press.verdict, is_secret)


def _is_character(chord: str) -> bool:
    key = chord.rpartition("+")[2]
    return len(key) == 1 or key in ("space", "plus")


async def _judged(kit: Kit, spot: Spot, chord: str) -> Press:
    if not is_routine(chord, spot.focus):
        spot = await with_elements(kit, spot)
    return Press(chord, spot, judge_keys(chord, spot.focus, spot.window))


async def _again(kit: Kit, planned: Press, waited: bool) -> Press | None:
    """The press as it would be now, or None if that is no longer the one that was judged."""
    spot, before = await look(kit), planned.spot
    if not spot.is_at(before):
        return None
    if not waited and is_routine(planned.chord, spot.focus) == planned.is_routine:
        is_same = planned.is_routine or _label(spot) == _label(before)
        window = spot.window if planned.is_routine else before.window
        return replace(planned, spot=replace(spot, window=window)) if is_same else None
    now = await _judged(kit, spot, planned.chord)
    # Seconds have passed: the same OK button may now be answering another question.
    return now if (now.verdict, _matter(now)) == (planned.verdict, _matter(planned)) else None


def _label(spot: Spot) -> str:
    return spot.control.label if spot.control else ""


def _matter(press: Press) -> tuple[str | None, ...]:
    """What an approval was about, beyond its summary."""
    spot = press.spot
    is_question = spot.window.is_dialog and spot.control
    around = (
        Target(spot.control, spot.window).surrounding_text if is_question and spot.control else ""
    )
    draft = spot.focus.text if spot.focus and spot.focus.is_editable else ""
    return around, draft, _label(spot), spot.window.title


async def _repeat(kit: Kit, press: Press, times: int) -> tuple[int, Outcome, Spot | None]:
    """How often it was pressed, and what the last press did."""
    if press.is_routine and not press.verdict.consequence:
        return times, *await _send(kit, press, times)
    first, done = press, 0
    while True:
        outcome, after = await _send(kit, press, 1)
        done += 1
        if done == times or first.verdict.consequence:
            return done, outcome, after
        try:
            press = await _judged(kit, after or await look(kit), press.chord)
        except PaceError:
            return done, outcome, after
        if press.verdict != first.verdict or press.spot.window_key != first.spot.window_key:
            return done, outcome, after


async def _send(kit: Kit, press: Press, times: int) -> tuple[Outcome, Spot | None]:
    keyboard, before, name = await kit.input(), press.spot, press.shortcut
    for _ in range(times):
        await keyboard.keys(press.chord)
    is_readable = before.focus is not None and before.focus.text is not None
    is_edit = is_readable and edits(press.chord, before.focus) and name not in STYLING
    must_show = is_edit or (name in OPENING and before.focus is not None)
    pauses = PATIENTLY if name in OPENING else A_WHILE if is_edit or name in SLOW else BRIEFLY
    if after := await changed(kit, before, pauses):
        return Outcome.CONFIRMED, after
    if must_show:
        return Outcome.NO_EFFECT, None
    if press.is_routine or (before.focus and before.focus.is_terminal):
        return Outcome.UNVERIFIED, None
    outcome, after = await _look_further(kit, press)
    is_known = press.chord in ("enter", "delete")  # what other keys do may not show at all
    return outcome if is_known or outcome.went_well else Outcome.UNVERIFIED, after


async def _look_further(kit: Kit, press: Press) -> tuple[Outcome, Spot | None]:
    """The effect may lie away from the focus, as a calculator's does, or be slow to come."""
    window = press.spot.window
    if not window.elements:
        return Outcome.UNVERIFIED, None
    outcome = await watch(TreeWatch(await kit.accessibility(), Target(window.elements[0], window)))
    if after := await changed(kit, press.spot, (0,)):
        return Outcome.CONFIRMED, after
    return outcome, None
