"""Filling in a field. It is typed for real, since browsers refuse to have a value set."""

from dataclasses import replace

from pace.actions.approval import Consequence, Verdict
from pace.actions.controls.effects import becomes
from pace.actions.controls.focusing import take_focus
from pace.actions.controls.found import Found, say, told
from pace.actions.controls.rereading import hands_off
from pace.actions.kit import Kit
from pace.actions.tools import ActionError, Plan, Report
from pace.core.actions import Outcome
from pace.core.elements import Role
from pace.core.errors import PaceError
from pace.desktop import Focus
from pace.desktop.keystrokes import check_typable

_MOST_WORDS = 4  # more is writing, and no mere value
_LONGEST_ENTRY = 2000  # characters; more is a document, which Pace would not type back


def plan_fill(kit: Kit, found: Found, value: str, in_prose: str = "") -> Plan:
    """`in_prose` is the value as a text area gets it, if that differs."""
    if not _is_typable(value):
        raise ActionError(say(kit, "one_line"))
    is_secret = found.control.role is Role.PASSWORD
    loses_text = not _can_retype(found.control.text)

    async def perform(waited: bool) -> Report:
        focus = await _enter(kit, found, waited)
        old = focus.text
        if not (loses_text or _can_retype(old or "")):  # more than was in view, or new since
            raise ActionError(say(kit, "holds_more", label=found.name))
        typed = in_prose if in_prose and focus.is_multiline else value
        outcome = await _replace(kit, found, focus, typed)
        if is_secret:
            return Report(outcome, say(kit, "filled_secret", label=found.name))
        report = told(
            kit, outcome, "was_set" if value else "emptied", label=found.name, value=value
        )
        if old is None or old == typed or not _can_retype(old) or outcome is not Outcome.CONFIRMED:
            return report
        return replace(report, undo=lambda: _put_back(kit, found, typed, old))

    is_prose = len(found.control.text.split()) > _MOST_WORDS
    consequence = Consequence.OVERWRITING if loses_text or is_prose else None
    summary = say(
        kit, "fill" if is_secret else "set" if value else "empty", label=found.name, value=value
    )
    return Plan(summary, perform, Verdict(consequence, "of what the field holds"), is_secret)


async def _put_back(kit: Kit, found: Found, typed: str, old: str) -> Report:
    now = await (await kit.accessibility()).reread(found.control)
    if now and now.text == typed:
        focus = await _enter(kit, found, False)
        if focus.text == typed:
            return told(kit, await _replace(kit, found, focus, old), "put_back", label=found.name)
    return Report(Outcome.REFUSED, say(kit, "moved_on", label=found.name))


async def _enter(kit: Kit, found: Found, waited: bool) -> Focus:
    focus = await take_focus(kit, found, await hands_off(kit, waited))
    if focus and focus.is_terminal:
        raise ActionError(say(kit, "terminal"))
    if not (focus and focus.is_editable):
        raise ActionError(say(kit, "not_editable", label=found.name))
    return focus


async def _replace(kit: Kit, found: Found, before: Focus, text: str) -> Outcome:
    desktop, keyboard = await kit.accessibility(), await kit.input()
    if before.text == text:
        return Outcome.CONFIRMED
    await keyboard.keys("ctrl+a")
    if not text:
        await keyboard.keys("backspace")
    elif await keyboard.type(text) < len(text):
        raise ActionError(say(kit, "cut_short", label=found.name))
    if before.text is None:  # a password cannot be read back
        return Outcome.UNVERIFIED
    old = replace(found.control, text=before.text)
    return await becomes(desktop, old, lambda now: now.text == text)


def _is_typable(text: str) -> bool:
    try:
        check_typable(text)
    except PaceError:
        return False
    return True


def _can_retype(text: str) -> bool:
    return len(text) <= _LONGEST_ENTRY and _is_typable(text)
