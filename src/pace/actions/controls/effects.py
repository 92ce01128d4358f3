"""Reading back whether a press did anything."""

import asyncio
import re
from dataclasses import replace

from pace.actions.approval import Target
from pace.core.actions import Outcome
from pace.core.elements import Element, Role, Window
from pace.core.errors import UnavailableError
from pace.desktop import Accessibility, NotRespondingError

# Most effects show at the first look. A dialog can take most of a second to appear.
PAUSES_SECONDS = (0, 0.01, 0.02, 0.03, 0.05, 0.05, 0.05, 0.1, 0.1, 0.2, 0.3)
TIME = re.compile(r"\d+:\d\d(:\d\d)?")


async def read_back(desktop: Accessibility, pressed: Target) -> Outcome:
    outcome = Outcome.UNVERIFIED
    for pause in PAUSES_SECONDS:
        await asyncio.sleep(pause)
        try:
            control = await desktop.reread(pressed.control)
            if control is None or not is_unchanged(pressed.control, control):
                return Outcome.CONFIRMED
            window = await desktop.front_window()
        except (NotRespondingError, UnavailableError):
            return Outcome.UNVERIFIED
        outcome = compare(pressed.window, window)
        if outcome is Outcome.CONFIRMED or (window and window.partial):  # too slow to read again
            break
    return outcome


def compare(before: Window, after: Window | None) -> Outcome:
    """What two readings of the front window prove."""
    if after is None:  # the focus is between windows, or in one that cannot be read
        return Outcome.UNVERIFIED
    if (before.id, before.title) != (after.id, after.title):
        return Outcome.CONFIRMED
    old, new = ({element.id: element for element in w.elements} for w in (before, after))
    if not all(_at_rest(old[id]) == _at_rest(new[id]) for id in old.keys() & new.keys()):
        return Outcome.CONFIRMED
    if before.partial or after.partial:
        return Outcome.UNVERIFIED
    return Outcome.NO_EFFECT if old.keys() == new.keys() else Outcome.CONFIRMED


def is_unchanged(before: Element, after: Element) -> bool:
    """Having moved is no change: windows get dragged and pages scrolled."""
    return replace(after, box=before.box) == before


def _at_rest(element: Element) -> Element:
    """Without what changes by itself: a clock, a player's position, a tab's note of its memory."""
    label = "" if element.role is Role.TAB else TIME.sub("", element.label)
    text = "" if element.role is Role.SLIDER else TIME.sub("", element.text)
    return replace(element, label=label, text=text, box=None)
