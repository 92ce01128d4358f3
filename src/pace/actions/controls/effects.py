"""Reading back whether an action did anything."""

import asyncio
import re
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import replace

from pace.actions.approval import Target
from pace.core.actions import Outcome
from pace.core.elements import Element, Role, State, Window
from pace.core.errors import UnavailableError
from pace.desktop import Accessibility, NotRespondingError

# Most effects show at the first look. A dialog can take most of a second to appear.
PAUSES_SECONDS = (0, 0.01, 0.02, 0.03, 0.05, 0.05, 0.05, 0.1, 0.1, 0.2, 0.3, 0.3)
PATIENCE_SECONDS = 1.5  # a large window takes a while to read, and so gets fewer looks
_TIME = re.compile(r"\d+:\d\d(:\d\d)?")
_DIGITS = re.compile(r"\d+")
_STATIC = (Role.TEXT, Role.HEADING, Role.IMAGE)

Look = Callable[[], Awaitable[Outcome]]
_Content = Counter[tuple[Role, str, str, frozenset[State]]]


async def watch(look: Look, patience: float = 1) -> Outcome:
    """Look until there is proof, or else give what the last look found."""
    outcome, clock = Outcome.UNVERIFIED, asyncio.get_running_loop().time
    give_up = clock() + patience * PATIENCE_SECONDS
    for pause in PAUSES_SECONDS:
        await asyncio.sleep(pause)
        is_last = clock() > give_up
        try:
            outcome = await look()
        except (NotRespondingError, UnavailableError):
            return Outcome.UNVERIFIED
        if outcome is Outcome.CONFIRMED or is_last:
            break
    return outcome


async def becomes(desktop: Accessibility, old: Element, test: Callable[[Element], bool]) -> Outcome:
    """Whether the element comes to pass the test."""

    async def look() -> Outcome:
        now = await desktop.reread(old)
        if now and test(now):
            return Outcome.CONFIRMED
        return Outcome.NO_EFFECT if now and is_unchanged(old, now) else Outcome.UNVERIFIED

    return await watch(look)


class TreeWatch:
    """A look at what the tree says of a press. Text that keeps changing by itself is no proof."""

    def __init__(self, desktop: Accessibility, pressed: Target) -> None:
        self._desktop = desktop
        self._pressed = pressed
        self._is_restless = False

    async def __call__(self) -> Outcome:
        old, before = self._pressed.control, self._pressed.window
        control = await self._desktop.reread(old)
        if control is None or not is_unchanged(_at_rest(old), _at_rest(control)):
            return Outcome.CONFIRMED
        after = await self._desktop.front_window()
        if after is None:  # the focus is between windows, or in one that cannot be read
            return Outcome.UNVERIFIED
        if _heading(before) != _heading(after):
            return Outcome.CONFIRMED
        if before.partial or after.partial:  # only what was read both times can be compared
            both = {each.id for each in before.elements} & {each.id for each in after.elements}
            is_changed = _controls(_only(before, both)) != _controls(_only(after, both))
            return Outcome.CONFIRMED if is_changed else Outcome.UNVERIFIED
        if _controls(before) != _controls(after):
            return Outcome.CONFIRMED
        if _texts(before) == _texts(after):
            return Outcome.NO_EFFECT
        self._is_restless = self._is_restless or await self._keeps_changing(before, after)
        return Outcome.UNVERIFIED if self._is_restless else Outcome.CONFIRMED

    async def _keeps_changing(self, before: Window, after: Window) -> bool:
        """A counter may tick only once a second, so where only digits changed it takes longer."""
        old, new = (_DIGITS.sub("", " ".join(_texts(each))) for each in (before, after))
        await asyncio.sleep(sum(PAUSES_SECONDS) if old == new else sum(PAUSES_SECONDS[:6]))
        later = await self._desktop.front_window()
        return later is not None and later.id == after.id and _texts(later) != _texts(after)


def is_unchanged(before: Element, after: Element) -> bool:
    """Having moved is no change: windows get dragged and pages scrolled."""
    return replace(after, box=before.box) == before


def _heading(window: Window) -> tuple[str, str, str]:
    return window.id, window.title, window.selection


def _only(window: Window, ids: set[str]) -> Window:
    return replace(window, elements=tuple(each for each in window.elements if each.id in ids))


def _controls(window: Window) -> _Content:
    """By content, since a page may build the same thing anew."""
    resting = (_at_rest(each) for each in window.elements if each.role not in _STATIC)
    return Counter((each.role, each.label, each.text, each.states) for each in resting)


def _texts(window: Window) -> list[str]:
    return [_at_rest(each).label for each in window.elements if each.role in _STATIC]


def _at_rest(element: Element) -> Element:
    """Without what changes by itself: a clock, a player's position, a tab's note of its memory."""
    label = "" if element.role is Role.TAB else _TIME.sub("", element.label)
    text = "" if element.role is Role.SLIDER else _TIME.sub("", element.text)
    return replace(element, label=label, text=text, box=None)
