"""Working a control without the keyboard or the pointer. Each raises CallError if it cannot."""

import asyncio
from contextlib import suppress

from dbus_fast import Variant

from pace.core.elements import Element, Role
from pace.desktop.linux import describing
from pace.desktop.linux.bus import CallError, call
from pace.desktop.linux.node import Flags, Node
from pace.desktop.linux.placement import Placement
from pace.desktop.linux.presser import Presser
from pace.desktop.linux.roles import COMBO_BOX, ICON, ROLES
from pace.desktop.linux.tree import visit

ANCESTORS = 6  # further up, a control is more than what the text names
ICONS_SECONDS = 0.3  # for a moment, PCManFM's commands still act on what was selected before
OPTIONS = (Role.MENU_ITEM, Role.ITEM, Role.CELL)


async def press(node: Node, role: Role, presser: Presser) -> bool:
    with suppress(CallError):
        return await presser.press(node)
    return role is Role.TAB and await select(node, presser)  # GTK's tabs have no action


async def pressable_ancestor(node: Node, placement: Placement) -> Element | None:
    climbed = 0
    async for each in node.ancestors():
        role = ROLES.get(await each.role())
        if role is Role.TAB or (climbed := climbed + 1) > ANCESTORS:
            break  # in GTK a tab holds its whole page
        if role and role.pressable:
            return await describing.reread(each, role, placement)
    return None


async def give_focus(node: Node) -> bool:
    return bool(await node.call("Component.GrabFocus"))


async def set_number(node: Node, number: float) -> bool:
    lowest, highest = [await node.get("Value", f"{end}imumValue") for end in ("Min", "Max")]
    if not lowest <= number <= highest or Flags.SENSITIVE not in await node.flags():
        return False
    value = ("org.a11y.atspi.Value", "CurrentValue", Variant("d", float(number)))
    await call(node.bus, node.peer, node.path, "org.freedesktop.DBus.Properties.Set", "ssv", *value)
    return True


async def options(combo_box: Node, placement: Placement) -> list[Element]:
    lists = await combo_box.children() or ()
    nodes = [node for each in lists for node in await each.children() or ()]
    found: dict[Node, Element] = {}

    async def read(node: Node) -> None:
        if (role := ROLES.get(await node.role())) in OPTIONS:
            found[node] = await describing.reread(node, role, placement)

    await visit(nodes, read)
    return [found[node] for node in nodes if node in found]


async def select(node: Node, presser: Presser) -> bool:
    parent = await node.parent()
    index = await node.call("Accessible.GetIndexInParent")
    owner = await parent.parent()
    if await owner.role() == COMBO_BOX:
        if ROLES.get(await node.role()) is not Role.MENU_ITEM:
            return False  # Qt would mark the item in its list, and leave the choice as it was
        with suppress(CallError):
            if await owner.call("Selection.SelectChild", "i", index):
                return True
        return await presser.press(node)
    with suppress(CallError):
        await parent.call("Selection.ClearSelection")
    is_selected = bool(await parent.call("Selection.SelectChild", "i", index))
    if await node.role() == ICON:
        await asyncio.sleep(ICONS_SECONDS)
    return is_selected
