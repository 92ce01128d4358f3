"""Setting a slider or a spin box."""

import math
import re
from dataclasses import replace

from pace.actions.controls.effects import becomes
from pace.actions.controls.filling import plan_fill
from pace.actions.controls.found import Found, say, told
from pace.actions.controls.rereading import reread
from pace.actions.kit import Kit
from pace.actions.tools import ActionError, Plan, Report
from pace.core.actions import Outcome
from pace.core.elements import Element, Role


def plan_number(kit: Kit, found: Found, number: float, said: str) -> Plan:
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
