"""Pressing a control: through accessibility where the app allows it, and else with the pointer."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from pace.actions.approval import Verdict, judge_press
from pace.actions.controls.clicking import click
from pace.actions.controls.effects import TreeWatch, becomes, watch
from pace.actions.controls.focusing import plan_focus
from pace.actions.controls.found import Found, is_private, named, say, told
from pace.actions.controls.locating import ENTRIES, STATIC
from pace.actions.controls.recovering import second_target
from pace.actions.controls.rereading import reread
from pace.actions.kit import Kit
from pace.actions.tools import ActionError, Occasion, Plan, Report
from pace.core.actions import Outcome
from pace.core.elements import Role, State


async def plan_press(
    kit: Kit, found: Found, occasion: Occasion, modifiers: Sequence[str] = ()
) -> Plan:
    if found.control.role in ENTRIES and not modifiers:  # a field's own action is often Enter
        return await plan_focus(kit, found)
    if modifiers and found.control.box is None:
        raise ActionError(say(kit, "covered", label=found.name))
    name, verdict, holder = await judged_with_holder(kit, found, judge_press(found.target))
    if modifiers:
        name = say(kit, "with_keys", label=name, keys="+".join(map(str.title, modifiers)))

    async def perform(waited: bool) -> Report:
        if modifiers:
            outcome = await click(kit, found, waited, modifiers=modifiers)
            return told(kit, outcome, "pressed", label=name)
        outcome = await _press(kit, found, holder, waited)
        if outcome is Outcome.NO_EFFECT and not (verdict.consequence or waited):
            other = await second_target(kit, found, holder or found)
            if other and occasion.is_wanted():
                return told(kit, await _press(kit, other, None, True), "pressed", label=other.name)
        report = told(kit, outcome, "pressed", label=name)
        is_switch = found.control.role is Role.CHECKBOX and not verdict.consequence
        return undoably_switched(kit, found, report) if is_switch else report

    return Plan(say(kit, "press", label=name), perform, verdict)


async def judged_with_holder(
    kit: Kit, found: Found, own: Verdict
) -> tuple[str, Verdict, Found | None]:
    """A text or a picture does what the control around it does. The graver one gives the name."""
    holder = await _holder(kit, found)
    if holder is None or not holder.control.label:
        return found.name, own, holder
    verdict = judge_press(holder.target)
    if found.control.label and (own.consequence or not verdict.consequence):
        return found.name, replace(own, if_by_model=own.if_by_model or verdict.if_by_model), holder
    return found.name if is_private(kit, found.window) else holder.name, verdict, holder


async def switch(kit: Kit, planned: Found, waited: bool) -> Outcome:
    """Tick what is unticked, or the reverse."""
    desktop, found = await kit.accessibility(), await reread(kit, planned, waited)
    if not await desktop.press(found.control):
        await click(kit, planned, waited)
    was_on = State.CHECKED in found.control.states
    return await becomes(
        desktop, found.control, lambda now: (State.CHECKED in now.states) != was_on
    )


def undoably_switched(kit: Kit, found: Found, report: Report) -> Report:
    async def undo() -> Report:
        desktop = await kit.accessibility()
        now, was_on = await desktop.reread(found.control), State.CHECKED in found.control.states
        if not now or now.label != found.control.label or (State.CHECKED in now.states) == was_on:
            return Report(Outcome.REFUSED, say(kit, "moved_on", label=found.name))
        switched = replace(found, target=replace(found.target, control=now))
        return told(kit, await switch(kit, switched, False), "put_back", label=found.name)

    return replace(report, undo=undo) if report.outcome is Outcome.CONFIRMED else report


async def _holder(kit: Kit, found: Found) -> Found | None:
    if found.control.role not in STATIC or not found.is_in_tree:
        return None
    if not (ancestor := await (await kit.accessibility()).pressable_ancestor(found.control)):
        return None
    (holder,) = await asyncio.to_thread(named, kit, found.phrase, [ancestor], found.window)
    if State.DISABLED in ancestor.states:
        raise ActionError(say(kit, "disabled", label=found.name))
    return holder


async def _press(kit: Kit, planned: Found, holder: Found | None, waited: bool) -> Outcome:
    """An item's own action may open or edit it, so items get the click that was asked for."""
    if holder or planned.control.role.pressable:
        desktop, found = await kit.accessibility(), await reread(kit, planned, waited)
        pressed = (await reread(kit, holder, False)).control if holder else found.control
        if await desktop.press(pressed):  # never repeated by a click, whatever is seen of it
            return await watch(TreeWatch(desktop, found.target))
        if found.control.box is None:
            raise ActionError(say(kit, "declined", label=found.name))
    return await click(kit, planned, waited)
