"""Putting the keyboard's focus in a field."""

from pace.actions.approval import Verdict
from pace.actions.controls.effects import watch
from pace.actions.controls.found import Found, say, told
from pace.actions.controls.rereading import hands_off, point_on, reread
from pace.actions.kit import Kit
from pace.actions.tools import Plan, Report
from pace.core.actions import Outcome
from pace.core.elements import Role
from pace.desktop import Button, Focus


async def plan_focus(kit: Kit, found: Found) -> Plan:
    async def perform(waited: bool) -> Report:
        outcome = Outcome.CONFIRMED if await take_focus(kit, found, waited) else Outcome.NO_EFFECT
        return told(kit, outcome, "selected", label=found.name)

    verdict = Verdict(None, "it only moves the focus")
    return Plan(say(kit, "select", label=found.name), perform, verdict)


async def take_focus(kit: Kit, planned: Found, waited: bool) -> Focus | None:
    """The focus, once the app says that the field has it."""
    desktop, found = await kit.accessibility(), await reread(kit, planned, waited)
    focus = None

    async def look() -> Outcome:
        nonlocal focus
        focus = await desktop.focus()
        has_it = focus and focus.element and focus.element.id == found.control.id
        return Outcome.CONFIRMED if has_it else Outcome.NO_EFFECT

    if await look() is Outcome.CONFIRMED:
        return focus
    if not await desktop.give_focus(found.control):
        if found.control.role is Role.SLIDER:  # a click would move it
            return None
        found = await reread(kit, planned, await hands_off(kit, waited))
        point = point_on(kit, found, await (await kit.display()).surfaces())
        await (await kit.input()).click(point, Button.LEFT)
    return focus if await watch(look) is Outcome.CONFIRMED else None
