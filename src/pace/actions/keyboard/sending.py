"""Sending a key that has been judged, and waiting for its effect no longer than it needs."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from pace.actions.approval import Target, Verdict, edits, is_routine, shows_unsaved
from pace.actions.controls.effects import TreeWatch, watch
from pace.actions.keyboard.effects import A_WHILE, BRIEFLY, PATIENTLY, any_sign, at_rest, changed
from pace.actions.keyboard.shortcuts import chords_at
from pace.actions.keypad import sprung_back
from pace.actions.kit import Kit
from pace.actions.spot import Spot
from pace.core.actions import Outcome
from pace.core.errors import PaceError

OPENING = ("save_as", "new", "open", "print", "new_tab", "close_tab")  # these always show
SLOW = ("find", "back", "forward", "reopen_tab", "next_tab", "previous_tab")
STYLING = ("bold", "italic", "underline")  # these change no character
# Text that changes meanwhile, as a terminal's does, is no proof of these.
PROOFS: dict[str, Callable[[Spot], object]] = {
    "copy": lambda spot: spot.copies,
    "save": lambda spot: spot.window.title,
}


@dataclass(frozen=True)
class Press:
    chord: str
    spot: Spot
    verdict: Verdict

    @property
    def is_routine(self) -> bool:
        return is_routine(self.chord, self.spot.focus)


async def send(kit: Kit, press: Press, times: int) -> tuple[Outcome, Spot | None]:
    """With the spot afterwards, if it differs."""
    keyboard, before = await kit.input(), press.spot
    for _ in range(times):
        await keyboard.keys(press.chord)
        await sprung_back(kit, before.window)
    name = next((name for name, keys in chords_at(before).items() if keys == press.chord), "")
    is_readable = before.focus is not None and before.focus.text is not None
    is_edit = is_readable and edits(press.chord, before.focus) and name not in STYLING
    is_slow = is_edit or name in SLOW or (name == "save" and shows_unsaved(before.window))
    pauses = PATIENTLY if name in OPENING else A_WHILE if is_slow else BRIEFLY
    if after := await changed(kit, before, pauses, PROOFS.get(name, any_sign)):
        return Outcome.CONFIRMED, await at_rest(kit, after) if times > 1 else after
    if is_edit or (name in OPENING and before.control):
        return Outcome.NO_EFFECT, None
    if not before.window.elements or (before.focus and before.focus.is_terminal):
        return Outcome.UNVERIFIED, None
    return await _look_further(kit, press)


async def _look_further(kit: Kit, press: Press) -> tuple[Outcome, Spot | None]:
    """The effect may lie away from the focus, or be slow to come."""
    window, outcome = press.spot.window, Outcome.UNVERIFIED
    look = TreeWatch(await kit.accessibility(), Target(window.elements[0], window))
    if press.spot.control and press.chord in ("enter", "delete"):
        outcome = await watch(look)
    else:  # what other keys do may not show at all
        with suppress(PaceError):
            outcome = Outcome.CONFIRMED if await look() is Outcome.CONFIRMED else outcome
    after = await changed(kit, press.spot, (0,), any_sign)
    return Outcome.CONFIRMED if after else outcome, after
