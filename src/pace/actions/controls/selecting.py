"""Selecting: an item, an option, a tab, a field, or words in the field that has the focus."""

from functools import partial

from pace.actions.approval import Verdict, judge_press
from pace.actions.controls.clicking import click
from pace.actions.controls.effects import becomes
from pace.actions.controls.found import Found, offer, say, told
from pace.actions.controls.handover import handed_to, is_in
from pace.actions.controls.locating import ENTRIES, ITEMS, PRESSABLE, NotFoundError, locate
from pace.actions.controls.pressing import plan_press
from pace.actions.controls.rereading import reread
from pace.actions.kit import Kit
from pace.actions.tools import Choice, Occasion, Plan, Report, Tool
from pace.core.actions import Outcome
from pace.core.elements import Role, State

_CONTROLS = PRESSABLE | ENTRIES | ITEMS


async def plan_select(
    kit: Kit, phrase: str, occasion: Occasion, select_text: Tool | None
) -> Plan | Choice:
    focus = await (await kit.accessibility()).focus()
    # In Writer the focus is one paragraph, which may be empty.
    has_text = focus and focus.is_editable and (focus.text or focus.is_multiline)
    if not (select_text and focus and has_text) or phrase in occasion.handles:
        candidates = await locate(kit, phrase, occasion, _CONTROLS)
        return await offer(kit, candidates, partial(_plan, kit, occasion))
    try:
        candidates = await locate(kit, phrase, occasion, _CONTROLS, only=True)
    except NotFoundError:
        candidates = []
    if is_in(phrase, focus.text):  # then only a showing control's whole label comes first
        candidates = [e for e in candidates if e.is_exact and e.control.id != e.window.focus]
    if candidates:
        return await offer(kit, candidates, partial(_plan, kit, occasion))
    return await handed_to(select_text, occasion, phrase=phrase)


async def _plan(kit: Kit, occasion: Occasion, found: Found) -> Plan:
    control = found.control
    mark = State.CHECKED if control.role in (Role.RADIO, Role.CHECKBOX) else State.SELECTED
    is_so = mark in control.states
    if not is_so and control.role not in ITEMS:
        return await plan_press(kit, found, occasion)

    async def perform(waited: bool) -> Report:
        desktop, now = await kit.accessibility(), (await reread(kit, found, waited)).control
        if is_so:
            return Report(
                Outcome.CONFIRMED, say(kit, "already_selected", label=found.name), left_no_mark=True
            )
        if await desktop.select(now):
            outcome = await becomes(desktop, now, lambda later: mark in later.states)
        else:
            outcome = await click(kit, found, waited)
        return told(kit, outcome, "selected", label=found.name)

    verdict = Verdict(None, "it is so already") if is_so else judge_press(found.target)
    return Plan(say(kit, "select", label=found.name), perform, verdict)
