"""Watching the focused field, and moving its caret without keys."""

import asyncio
from collections.abc import Callable

from pace.actions.kit import Kit
from pace.actions.spot import Spot, look
from pace.core.elements import Element
from pace.desktop import Focus
from pace.language.dictation import Span

# The list starts again whenever the text changes, since a slow app is still catching up.
PAUSES_SECONDS = (0, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.1, 0.2, 0.3)
_MOST_LOOKS = 500  # a terminal may never come to rest


def text_of(focus: Focus | None) -> str:
    return (focus and focus.text) or ""


def is_readable(spot: Spot) -> bool:
    return bool(spot.focus and spot.focus.text is not None)


async def watch(kit: Kit, is_done: Callable[[Spot], bool]) -> Spot:
    """The spot once `is_done` holds, or once it has come to rest without."""
    spot, quiet = await look(kit), 0
    for _ in range(_MOST_LOOKS):
        if is_done(spot) or quiet == len(PAUSES_SECONDS):
            break
        await asyncio.sleep(PAUSES_SECONDS[quiet])
        earlier, spot = spot, await look(kit)
        quiet = quiet + 1 if text_of(spot.focus) == text_of(earlier.focus) else 1
    return spot


async def select(kit: Kit, spot: Spot, span: Span) -> Spot | None:
    """The spot with that range selected, or None if the app does not show it so."""
    focus = spot.focus
    if not (focus and focus.element):
        return None
    if focus.selection == span:
        return spot
    if not await (await kit.accessibility()).select_text(focus.element, *span):
        return None

    def is_selected(now: Spot) -> bool:
        shown = now.focus and (now.focus.text, now.focus.selection)
        return now.is_at(spot) and shown == (focus.text, span)

    now = await watch(kit, is_selected)
    return now if is_selected(now) else None


async def enter(kit: Kit, spot: Spot, element: Element) -> Spot | None:
    """The spot once the focus has gone to that field or paragraph, if the app allows it."""

    def is_in(now: Spot) -> bool:
        return bool(now.control and now.control.id == element.id and is_readable(now))

    # Writer would stretch a selection all the way there, and the next key would replace it.
    if spot.focus and spot.focus.is_editable and spot.focus.is_multiline:
        caret = spot.focus.selection[1]
        if not (is_readable(spot) and await select(kit, spot, (caret, caret))):
            return None
    await (await kit.accessibility()).give_focus(element)
    now = await watch(kit, is_in)
    return now if is_in(now) else None


async def go_back(kit: Kit, home: Spot, now: Spot) -> None:
    """After a correction in another paragraph, so that dictation goes on where it was."""
    is_away = now.window_key == home.window_key and not now.is_at(home)
    if is_away and home.focus and home.control and (spot := await enter(kit, now, home.control)):
        await select(kit, spot, home.focus.selection)
