"""A calculator's keys."""

import asyncio

from pace.actions.kit import Kit
from pace.core.elements import Role, State, Window

DOWN_SECONDS = 0.12  # for so long, Galculator shows a key as down and ignores it
_MOST_LOOKS = 10


def has_keypad(window: Window) -> bool:
    return set("0123456789") <= {each.label for each in window.elements if each.role.pressable}


async def sprung_back(kit: Kit, before: Window) -> None:
    """Wait until the keys that were just pressed can be pressed again."""
    desktop = await kit.accessibility()
    keys = [e for e in before.elements if e.role is Role.TOGGLE and len(e.label) == 1]
    for _ in range(_MOST_LOOKS if keys and has_keypad(before) else 0):
        await asyncio.sleep(DOWN_SECONDS)
        now = await asyncio.gather(*map(desktop.reread, keys))
        if not any(each and State.CHECKED in each.states for each in now):
            return


async def key_in(kit: Kit, window: Window, keys: str) -> bool:
    """Whether all were typed."""
    hands, down = await kit.input(), ""
    for key in keys:
        if key in down:
            await sprung_back(kit, window)
            down = ""
        if not (await (await kit.accessibility()).is_in_front(window) and await hands.type(key)):
            return False
        down += key
    await sprung_back(kit, window)
    return True
