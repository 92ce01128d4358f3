"""Giving a control a value: text, a number, one of its options, or on and off."""

import math
import re
from dataclasses import replace

from pace.actions.approval import Verdict
from pace.actions.controls.effects import becomes
from pace.actions.controls.filling import plan_fill
from pace.actions.controls.found import Found, offer, say, told
from pace.actions.controls.locating import ENTRIES, locate
from pace.actions.controls.options import plan_option
from pace.actions.controls.rereading import reread
from pace.actions.controls.spoken import as_address, as_number, as_switch
from pace.actions.controls.switching import plan_switch
from pace.actions.kit import Kit
from pace.actions.tools import ActionError, Choice, Occasion, Plan, Report
from pace.core.actions import Outcome
from pace.core.elements import Element, Role
from pace.core.errors import PaceError
from pace.desktop.passwords import names_a_secret

_HOLDERS = ENTRIES | {Role.COMBO_BOX}
_SWITCHES = {Role.CHECKBOX, Role.TOGGLE, Role.RADIO, Role.MENU_ITEM}


async def plan_value(kit: Kit, target: str, value: str, occasion: Occasion) -> Plan | Choice:
    is_switch = as_switch(value, kit.language) is not None
    is_secret = names_a_secret(target)
    try:
        roles = _HOLDERS | _SWITCHES if is_switch else _HOLDERS
        candidates = await locate(kit, target, occasion, roles, only=True)
        is_secret = any(each.control.role is Role.PASSWORD for each in candidates)
        return await offer(kit, candidates, lambda found: _plan(kit, found, value))
    except PaceError as error:
        if not is_secret:
            raise
        report = Report(Outcome.FAILED, str(error))

    # Only a plan can say that the value is to be hidden, so this failure takes the form of one.
    async def fail(_: bool) -> Report:
        return report

    return Plan(say(kit, "fill", label=target), fail, Verdict(None, "it does nothing"), True)


async def _plan(kit: Kit, found: Found, value: str) -> Plan | Choice:
    role, number = found.control.role, as_number(value, kit.language)
    if role in _SWITCHES and (on := as_switch(value, kit.language)) is not None:
        return plan_switch(kit, found, on)
    if role not in _HOLDERS:
        raise ActionError(say(kit, "not_editable", label=found.name))
    if role is Role.COMBO_BOX:
        return await plan_option(kit, found, value)
    if role is Role.PASSWORD:
        return plan_fill(kit, found, value)
    if number is not None:
        return _plan_number(kit, found, number, value)
    if role is Role.SLIDER:
        raise ActionError(say(kit, "needs_number", label=found.name))
    return plan_fill(kit, found, as_address(value, found.target.label, kit.language))


def _plan_number(kit: Kit, found: Found, number: float, said: str) -> Plan:
    """Only trying tells a spin box from a text field, which gets the words as they were said."""
    figures = f"{number:.15g}"
    typing = plan_fill(
        kit, found, said if _number_in(found.control) is None or _has_digits(said) else figures
    )

    async def perform(waited: bool) -> Report:
        desktop, control = await kit.accessibility(), (await reread(kit, found, waited)).control
        old = _number_in(control)
        if not await desktop.set_number(control, number):
            if control.role is Role.SLIDER or (
                old is not None and await desktop.set_number(control, old)
            ):
                raise ActionError(say(kit, "out_of_range", label=found.name, value=figures))
            return await typing.perform(False)
        outcome = await becomes(desktop, control, lambda now: _holds(now, number))
        if outcome is Outcome.NO_EFFECT and control.role is Role.FIELD:
            return await plan_fill(kit, found, figures).perform(False)  # a browser only says yes
        report = told(kit, outcome, "was_set", label=found.name, value=figures)
        if old is None or old == number or outcome is not Outcome.CONFIRMED:
            return report
        return replace(report, undo=lambda: _put_back(kit, found, number, old))

    return replace(typing, perform=perform)


async def _put_back(kit: Kit, found: Found, number: float, old: float) -> Report:
    desktop = await kit.accessibility()
    now = await desktop.reread(found.control)
    if not (now and _holds(now, number) and await desktop.set_number(now, old)):
        return Report(Outcome.REFUSED, say(kit, "moved_on", label=found.name))
    outcome = await becomes(desktop, now, lambda later: _holds(later, old))
    return told(kit, outcome, "put_back", label=found.name)


def _number_in(control: Element) -> float | None:
    """A spin box may show a unit too."""
    figures = re.fullmatch(r"(-?\d+(?:[.,]\d+)?) ?[^\d\s]{0,3}", control.text.strip())
    return float(figures[1].replace(",", ".")) if figures else None


def _holds(control: Element, number: float) -> bool:
    held = _number_in(control)
    return held is not None and math.isclose(held, number, rel_tol=1e-5)


def _has_digits(text: str) -> bool:
    return any(map(str.isdigit, text))
