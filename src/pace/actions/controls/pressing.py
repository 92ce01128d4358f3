"""Pressing a control: through accessibility where the app allows it, and else with the pointer."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from pace.actions.approval import Verdict, judge_press
from pace.actions.controls.clicking import click
from pace.actions.controls.effects import TreeWatch, watch
from pace.actions.controls.focusing import plan_focus
from pace.actions.controls.found import Found, is_private, named, say, told
from pace.actions.controls.locating import ENTRIES, STATIC
from pace.actions.controls.pixels import looks_different, picture_of_screen, popups
from pace.actions.controls.recovering import second_target
from pace.actions.controls.rereading import has_open_list, reread
from pace.actions.controls.switching import undoably_switched
from pace.actions.keypad import has_keypad, sprung_back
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
    if not found.is_in_tree and not own.consequence:
        said = judge_press(found.as_said)
        return found.name, said if said.consequence else own, None
    holder = await _holder(kit, found)
    if holder is None or not holder.control.label:
        return found.name, own, holder
    verdict = judge_press(holder.target)
    if found.control.label and (own.consequence or not verdict.consequence):
        return found.name, replace(own, if_by_model=own.if_by_model or verdict.if_by_model), holder
    return found.name if is_private(kit, found.window) else holder.name, verdict, holder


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
    if holder or (planned.control.role.pressable and not _is_open_option(planned)):
        desktop, found = await kit.accessibility(), await reread(kit, planned, waited)
        pressed = (await reread(kit, holder, False)).control if holder else found.control
        if await desktop.press(pressed):  # never repeated by a click, whatever is seen of it
            return await _read_back(kit, found)
        if found.control.box is None:
            raise ActionError(say(kit, "declined", label=found.name))
    return await click(kit, planned, waited)


async def _read_back(kit: Kit, pressed: Found) -> Outcome:
    in_tree, role = TreeWatch(await kit.accessibility(), pressed.target), pressed.control.role
    picture = await picture_of_screen(kit) if role is Role.BUTTON else ()  # not yet repainted

    async def look() -> Outcome:
        outcome = await in_tree()
        if outcome is Outcome.NO_EFFECT and role is Role.MENU:  # GTK 2 does not say that it opened
            return Outcome.CONFIRMED if popups(await (await kit.display()).surfaces()) else outcome
        # Copy, or Word Wrap, leaves no mark in the tree.
        is_traceless = outcome is Outcome.NO_EFFECT and role is Role.MENU_ITEM
        return Outcome.UNVERIFIED if is_traceless else outcome

    outcome = await watch(look)
    await sprung_back(kit, pressed.window)
    if outcome is not Outcome.NO_EFFECT:
        return outcome
    # A calculator shows nothing for "+", and a drawing changes nothing in the tree.
    is_unseen = has_keypad(pressed.window) or await looks_different(kit, pressed.target, picture)
    return Outcome.UNVERIFIED if is_unseen else outcome


def _is_open_option(found: Found) -> bool:
    """Pressed through accessibility, it would be chosen but leave its list open."""
    is_showing = found.control.role is Role.MENU_ITEM and found.control.box is not None
    return is_showing and has_open_list(found.window)
