"""Reading back what a key did."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from functools import partial

from pace.actions.approval import is_among
from pace.actions.kit import Kit
from pace.actions.spot import Spot, look
from pace.core.errors import UnavailableError
from pace.desktop import NotRespondingError

# Waits are counted in pauses, not by the clock: an app that is busy building a dialog answers no
# look until it is done, and so a slow machine gets the time that it needs.
BRIEFLY = (0.005, 0.01, 0.02, 0.03, 0.05)
A_WHILE = (*BRIEFLY, *[0.05] * 8)
PATIENTLY = (*A_WHILE, *[0.1] * 25)
_MOST_SILENCES = 8  # of about a second each


async def looks(kit: Kit, pauses: tuple[float, ...]) -> AsyncGenerator[Spot, None]:
    silences = 0
    for pause in pauses:
        await asyncio.sleep(pause)
        try:
            yield await look(kit)
        except NotRespondingError:
            if pauses is not PATIENTLY or (silences := silences + 1) == _MOST_SILENCES:
                return
        except UnavailableError:
            return


async def changed(
    kit: Kit, before: Spot, pauses: tuple[float, ...], signs: Callable[[Spot], object]
) -> Spot | None:
    """The spot once it differs. A new window counts only when it is ready for the next key."""
    now = before
    async for now in looks(kit, pauses):
        if now.window_key != before.window_key:
            return await _until(kit, now, partial(is_ready, before))
        # The focus is often nowhere for a moment before a dialog opens.
        is_between = before.control and not now.control and now.window.title == before.window.title
        if signs(now) != signs(before) and not is_between:
            return await _until(kit, now, lambda spot: spot.control or not before.control)
    return now if signs(now) != signs(before) else None


async def at_rest(kit: Kit, spot: Spot) -> Spot:
    """An app may still be working through a run of keys."""
    async for now in looks(kit, A_WHILE[3:]):
        if any_sign(now) == any_sign(spot):
            break
        spot = now
    return spot


def any_sign(spot: Spot) -> object:
    focus, element = spot.focus, spot.control
    control = element and (element.id, element.label, element.states, element.text)
    text = focus and (focus.text, focus.selection)
    return spot.window.title, spot.copies, spot.has_popup, control, text


def is_ready(before: Spot, now: Spot) -> bool:
    """Whether both the display and the app have handed the focus to another window."""
    if now.surface is None or before.focus is None:
        return now.surface is not None
    is_shown = now.window_key[0] != before.window_key[0] or is_among("browsers", now.window.app)
    has_focus = now.control is not None or (now.focus is not None and not now.window.is_dialog)
    return is_shown and has_focus and now.window.id != before.window.id


async def _until(kit: Kit, spot: Spot, holds: Callable[[Spot], object]) -> Spot:
    async with aclosing(looks(kit, A_WHILE)) as later:
        while not holds(spot) and (now := await anext(later, None)):
            spot = now
    return spot
