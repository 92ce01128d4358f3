"""The tools that work a window's controls."""

from pace.actions.controls.pressing import plan_press
from pace.actions.kit import Kit
from pace.actions.tools import Label, Plan, Risk, Tool, tool


def control_tools(kit: Kit) -> list[Tool]:
    @tool(risk=Risk.JUDGED, undo=None)
    async def press(target: Label) -> Plan:
        """Press a button, link, tab, checkbox or menu item of the window in front."""
        desktop = await kit.accessibility()
        return await plan_press(desktop, kit.finder, kit.exclusions, target, kit.language)

    return [press]
