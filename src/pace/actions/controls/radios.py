"""A group of radio buttons as one control: "set the size to large"."""

from itertools import dropwhile, takewhile

from pace.actions.controls.found import Found
from pace.actions.controls.locating import STATIC, locate, settle
from pace.actions.kit import Kit
from pace.actions.tools import Occasion
from pace.core.elements import Element, Role, Window
from pace.screen.layout import rows


async def radios_for(kit: Kit, caption: str, value: str, occasion: Occasion) -> list[Found]:
    """Those that the value may mean, in the group under the caption. None if it has no group."""
    first, *others = await locate(kit, caption, occasion, STATIC | {Role.RADIO}, only=True)
    group = [] if others else _group_at(first.control, first.window)
    if not any(each.role is Role.RADIO for each in group):
        return []
    match = await kit.finder.find(value, group, kit.now(), roles=[Role.RADIO])
    return await settle(kit, value, match, first.window)


def _group_at(caption: Element, window: Window) -> list[Element]:
    """It ends at another control, or at a line that starts with text: the next group's caption."""
    lines = list(dropwhile(lambda line: caption not in line, rows(window.elements)))
    if not lines:
        return []
    below = takewhile(lambda line: line[0].role is Role.RADIO, lines[1:])
    after = (each for line in (lines[0][lines[0].index(caption) :], *below) for each in line)
    return list(takewhile(lambda each: each.role is Role.RADIO or each.role in STATIC, after))
