"""Turning a checkbox, a toggle or a menu's tick on or off."""

from dataclasses import replace

from pace.actions.approval import Verdict, judge_press
from pace.actions.controls.clicking import click
from pace.actions.controls.effects import becomes
from pace.actions.controls.found import Found, say, told
from pace.actions.controls.rereading import reread
from pace.actions.kit import Kit
from pace.actions.tools import ActionError, Plan, Report
from pace.core.actions import Outcome
from pace.core.elements import Element, Role, State


def plan_switch(kit: Kit, found: Found, on: bool) -> Plan:
    role, names = (
        found.control.role,
        {"label": found.name, "value": say(kit, "on" if on else "off")},
    )
    # GTK's newer menus never tell of their ticks, so an item with none may be on.
    is_unknown = role is Role.MENU_ITEM and not _is_on(found.control)
    is_so = _is_on(found.control) == on and not is_unknown
    if role is Role.RADIO and not (on or is_so):
        raise ActionError(say(kit, "pick_another", label=found.name))
    verdict = Verdict(None, "it is so already") if is_so else judge_press(found.target)

    async def perform(waited: bool) -> Report:
        already = Report(Outcome.CONFIRMED, say(kit, "already", **names), left_no_mark=True)
        if is_so:
            await reread(kit, found, waited)
            return already
        outcome = await _switch(kit, found, waited)
        if is_unknown and outcome is not Outcome.CONFIRMED:
            return Report(Outcome.UNVERIFIED, say(kit, "state_unknown", **names))
        if is_unknown and not on:  # its tick shows now, so it was off
            report = await _put_back(kit, found)
            return already if report.outcome is Outcome.CONFIRMED else report
        report = told(kit, outcome, "was_set", **names)
        is_final = verdict.consequence or role is Role.RADIO
        return report if is_final else undoably_switched(kit, found, report)

    return Plan(say(kit, "set", **names), perform, verdict)


def undoably_switched(kit: Kit, found: Found, report: Report) -> Report:
    is_done = report.outcome is Outcome.CONFIRMED
    return replace(report, undo=lambda: _put_back(kit, found)) if is_done else report


async def _put_back(kit: Kit, found: Found) -> Report:
    now = await (await kit.accessibility()).reread(found.control)
    if not now or now.label != found.control.label or _is_on(now) == _is_on(found.control):
        return Report(Outcome.REFUSED, say(kit, "moved_on", label=found.name))
    switched = replace(found, target=replace(found.target, control=now))
    return told(kit, await _switch(kit, switched, False), "put_back", label=found.name)


async def _switch(kit: Kit, planned: Found, waited: bool) -> Outcome:
    desktop, control = await kit.accessibility(), (await reread(kit, planned, waited)).control
    if not await desktop.press(control):
        await click(kit, planned, waited)
    return await becomes(desktop, control, lambda now: _is_on(now) != _is_on(control))


def _is_on(control: Element) -> bool:
    return State.CHECKED in control.states
