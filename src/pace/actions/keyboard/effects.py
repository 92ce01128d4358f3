"""Reading back what a key did."""

import asyncio
from collections.abc import AsyncIterator

from pace.actions.keyboard.spot import Spot, look
from pace.actions.kit import Kit
from pace.core.errors import UnavailableError
from pace.desktop import NotRespondingError

# Waits are counted in pauses, not by the clock: an app that is busy building a dialog answers no
# look until it is done, and so a slow machine gets the time that it needs.
BRIEFLY = (0.005, 0.01, 0.02, 0.03, 0.05)
A_WHILE = (*BRIEFLY, *[0.05] * 8)
PATIENTLY = (*A_WHILE, *[0.1] * 25)


async def looks(kit: Kit, pauses: tuple[float, ...]) -> AsyncIterator[Spot]:
    for pause in pauses:
        await asyncio.sleep(pause)
        try:
            yield await look(kit)
        except NotRespondingError:
            if pauses is BRIEFLY:
                return
        except UnavailableError:
            return


async def changed(kit: Kit, before: Spot, pauses: tuple[float, ...]) -> Spot | None:
    """The spot once it differs. A new window counts only when it is ready for the next key."""
    now = before
    async for now in looks(kit, pauses):
        if now.window_key != before.window_key:
            return await _settled(kit, before, now)
        is_between = before.control and not now.control  # as when a dialog is about to open
        if _signs(now) != _signs(before) and not is_between:
            return now
    return now if _signs(now) != _signs(before) else None


async def _settled(kit: Kit, before: Spot, now: Spot) -> Spot:
    """The display and the app each hand the focus over in their own time."""
    if not _is_ready(before, now):
        async for now in looks(kit, A_WHILE):
            if _is_ready(before, now):
                break
    return now


def _is_ready(before: Spot, now: Spot) -> bool:
    if before.focus is None:
        return now.surface is not None
    return now.control is not None and now.window.id != before.window.id


def _signs(spot: Spot) -> tuple[object, ...]:
    focus, element = spot.focus, spot.control
    control = element and (element.id, element.label, element.states, element.text)
    return spot.window.title, spot.copies, control, focus and (focus.text, focus.selection)
