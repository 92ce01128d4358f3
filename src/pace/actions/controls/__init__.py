"""The tools that work a window's controls."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from pace.actions.controls import pointing
from pace.actions.controls.found import Found, offer
from pace.actions.controls.handover import handed_to, is_sum_for_keypad
from pace.actions.controls.locating import (
    ENTRIES,
    ITEMS,
    PRESSABLE,
    DisabledError,
    NotFoundError,
    locate,
)
from pace.actions.controls.menus import plan_despite, plan_menu_item
from pace.actions.controls.pressing import plan_press
from pace.actions.controls.scrolling import Direction, plan_scroll
from pace.actions.controls.selecting import plan_select
from pace.actions.controls.values import plan_value
from pace.actions.kit import Kit
from pace.actions.tools import Choice, Label, Occasion, Plan, Risk, Tool, tool
from pace.core.elements import Role

_IN_VIEW = (PRESSABLE | ITEMS | ENTRIES) - {Role.MENU_ITEM}  # so not the items of closed menus


def control_tools(kit: Kit, text_tools: Sequence[Tool] = ()) -> list[Tool]:
    """Words that name no control are handed over to the tools for text."""
    others = {each.name: each for each in text_tools}

    async def in_view(phrase: str, occasion: Occasion) -> list[Found]:
        return await locate(kit, phrase, occasion, _IN_VIEW)

    @tool(risk=Risk.JUDGED, undo="A checkbox is switched back")
    async def press(
        target: Label,
        occasion: Occasion,
        modifiers: list[Literal["ctrl", "alt", "shift", "super"]] = [],  # noqa: B006 (only read)
    ) -> Plan | Choice:
        """Click a button, link, tab, item or other control of the window in front."""
        try:
            candidates = await (
                in_view(target, occasion) if modifiers else locate(kit, target, occasion, PRESSABLE)
            )
        except DisabledError as error:
            return await plan_despite(kit, error, occasion)
        except NotFoundError:  # "press 25" is two keys of a calculator
            if "type" in others and await is_sum_for_keypad(kit, target):
                return await handed_to(others["type"], occasion, text=target)
            raise
        held = list(dict.fromkeys(modifiers))
        return await offer(kit, candidates, lambda found: plan_press(kit, found, occasion, held))

    @tool(risk=Risk.JUDGED, undo=None)
    async def double_click(target: Label, occasion: Occasion) -> Plan | Choice:
        """Double-click a file or another item, to open it."""
        return await offer(
            kit, await in_view(target, occasion), partial(pointing.plan_double_click, kit)
        )

    @tool(risk=Risk.JUDGED, undo=None)
    async def right_click(target: Label, occasion: Occasion) -> Plan | Choice:
        """Right-click something, to open its context menu."""
        return await offer(
            kit, await in_view(target, occasion), partial(pointing.plan_right_click, kit)
        )

    @tool(risk=Risk.HARMLESS, undo=None)
    async def point_at(target: Label, occasion: Occasion) -> Plan | Choice:
        """Move the pointer onto something, without clicking."""
        return await offer(kit, await in_view(target, occasion), partial(pointing.plan_point, kit))

    @tool(risk=Risk.JUDGED, undo=None)
    async def drag(source: Label, destination: Label, occasion: Occasion) -> Plan | Choice:
        """Drag one thing onto another in the same window."""
        sources, places = await in_view(source, occasion), await in_view(destination, occasion)
        return await offer(
            kit, sources, lambda found: offer(kit, places, partial(pointing.plan_drag, kit, found))
        )

    @tool(risk=Risk.JUDGED, undo=None)
    async def menu_item(
        item: Annotated[str, Field(min_length=1, max_length=200)],
        occasion: Occasion,
        menu: Annotated[str, Field(max_length=200)] = "",
    ) -> Plan | Choice:
        """Choose an item of a menu, whether the menu is open or closed."""
        return await plan_menu_item(kit, item, menu, occasion)

    @tool(
        risk=Risk.JUDGED,
        undo="The old value is put back, unless it has changed since",
        dictates=True,
    )
    async def set_value(
        target: Label, value: Annotated[str, Field(max_length=2000)], occasion: Occasion
    ) -> Plan | Choice:
        """Fill in a field, set a slider or a drop-down list, or turn a checkbox on or off."""
        return await plan_value(kit, target, value, occasion, others.get("replace_text"))

    @tool(risk=Risk.JUDGED, undo=None)
    async def select(target: Label, occasion: Occasion) -> Plan | Choice:
        """Select an item, file, option or tab, or put the cursor in a field."""
        return await plan_select(kit, target, occasion, others.get("select_text"))

    @tool(risk=Risk.HARMLESS, undo=None)
    async def scroll(
        direction: Direction, pages: Annotated[float, Field(gt=0, le=100)] = 0.5
    ) -> Plan:
        """Scroll the window in front."""
        return plan_scroll(kit, direction, pages)

    return [press, double_click, right_click, point_at, drag, menu_item, set_value, select, scroll]
