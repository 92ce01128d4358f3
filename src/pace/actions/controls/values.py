"""Giving a control a value: text, a number, one of its options, or on and off."""

from contextlib import suppress
from dataclasses import replace

from pace.actions.approval import Verdict
from pace.actions.controls.filling import plan_fill
from pace.actions.controls.found import Found, offer, say
from pace.actions.controls.handover import handed_to, is_in
from pace.actions.controls.locating import ENTRIES, NotFoundError, locate
from pace.actions.controls.numbers import plan_number
from pace.actions.controls.options import plan_option
from pace.actions.controls.radios import radios_for
from pace.actions.controls.spoken import as_address, as_number, as_switch
from pace.actions.controls.switching import plan_switch
from pace.actions.full_stop import is_sentence, without_closing_stop
from pace.actions.kit import Kit
from pace.actions.tools import ActionError, Choice, Occasion, Plan, Report, Tool
from pace.core.actions import Outcome
from pace.core.elements import Role
from pace.core.errors import PaceError
from pace.desktop.passwords import names_a_secret
from pace.screen.targeting import Status

_HOLDERS = ENTRIES | {Role.COMBO_BOX}
_SWITCHES = {Role.CHECKBOX, Role.TOGGLE, Role.RADIO, Role.MENU_ITEM}


async def plan_value(
    kit: Kit, target: str, value: str, occasion: Occasion, rewrite: Tool | None
) -> Plan | Choice:
    is_secret = names_a_secret(target)
    try:
        try:
            candidates = await _holders(kit, target, value, occasion)
        except NotFoundError:
            if not is_secret and (plan := await _instead(kit, target, value, occasion, rewrite)):
                return plan
            raise
        is_secret = any(each.control.role is Role.PASSWORD for each in candidates)
        return await offer(kit, candidates, lambda found: _plan(kit, found, value, occasion))
    except PaceError as error:
        if not is_secret:
            raise
        report = Report(Outcome.FAILED, str(error))

    # Only a plan can say that the value is to be hidden, so this failure takes the form of one.
    async def fail(_: bool) -> Report:
        return report

    return Plan(say(kit, "fill", label=target), fail, Verdict(None, "it does nothing"), True)


async def _holders(kit: Kit, target: str, value: str, occasion: Occasion) -> list[Found]:
    """Not a field that only has the words somewhere in its text: all of it would be replaced."""
    roles = _HOLDERS if as_switch(value, kit.language) is None else _HOLDERS | _SWITCHES
    candidates = await locate(kit, target, occasion, roles, only=True)
    if target in occasion.handles:
        return candidates
    if named := [each for each in candidates if not await _is_by_content(kit, each)]:
        return named
    raise NotFoundError(say(kit, "not_found", phrase=target))


async def _is_by_content(kit: Kit, found: Found) -> bool:
    field = found.control
    if field.role is not Role.FIELD or not field.text or is_in(field.text, found.phrase):
        return False
    emptied = [replace(e, text="") if e.id == field.id else e for e in found.window.elements]
    match = await kit.finder.find(found.phrase, emptied, kit.now(), roles=[Role.FIELD])
    return match.status is Status.NONE or all(each.id != field.id for each in match.candidates)


async def _instead(
    kit: Kit, target: str, value: str, occasion: Occasion, rewrite: Tool | None
) -> Plan | Choice | None:
    """The target may be words of the focused text, or the caption of some radio buttons."""

    async def pick(radio: Found) -> Plan:
        return plan_switch(kit, radio, True)

    focus = await (await kit.accessibility()).focus()
    is_written = focus and focus.is_editable and is_in(target, focus.text)
    with suppress(NotFoundError):
        if not is_written and (radios := await radios_for(kit, target, value, occasion)):
            return await offer(kit, radios, pick)
    is_document = focus and focus.is_editable and focus.is_multiline  # with other paragraphs
    if rewrite and value and (is_written or is_document):
        return await handed_to(rewrite, occasion, old=target, new=value)
    return None


async def _plan(kit: Kit, found: Found, said: str, occasion: Occasion) -> Plan | Choice:
    is_exact = occasion.by_model or (found.control.role is Role.PASSWORD and not occasion.spoken)
    value = said if is_exact else without_closing_stop(said, kit.language)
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
        return plan_number(kit, found, number, value)
    if role is Role.SLIDER:
        raise ActionError(say(kit, "needs_number", label=found.name))
    value = as_address(value, found.target.label, kit.language)
    return plan_fill(kit, found, value, said if is_sentence(value) else "")
