"""Pressing a control: find it, make sure of it, press it, and see what happened."""

import asyncio
from datetime import datetime
from functools import partial

from pace.actions.approval import Target, judge_press
from pace.actions.controls.effects import is_unchanged, read_back
from pace.actions.tools import ActionError, Plan, Report
from pace.core.elements import State, Window
from pace.core.phrases import Phrases
from pace.desktop import Accessibility
from pace.screen.labels import spoken_label
from pace.screen.masking import Exclusions
from pace.screen.targeting import Finder, Match, Reason, Status, row_title


async def plan_press(
    desktop: Accessibility, finder: Finder, exclusions: Exclusions, phrase: str, language: str
) -> Plan:
    say = Phrases(__package__, language)
    window = await desktop.front_window()
    if window is None:
        raise ActionError(say("no_window"))
    match = await _locate(desktop, finder, window, phrase)
    # An excluded app can be worked by name, but Pace says no word of it that the user has not.
    is_private = exclusions.hides(window.title, window.app)
    if is_private and match.reason not in (Reason.LABEL, Reason.MENU):
        raise ActionError(say("not_found", phrase=phrase))
    if match.status is not Status.FOUND:
        raise ActionError(_explain(match, phrase, window, say))
    target = Target(match.candidates[0], window)
    name = await asyncio.to_thread(_name, target, language)
    return Plan(
        say("press", label=name),
        partial(_press, desktop, target, name, language),
        judge_press(target),
    )


async def _locate(desktop: Accessibility, finder: Finder, window: Window, phrase: str) -> Match:
    """Choose within a window, opening the search to its closed menus only if need be."""
    find = partial(finder.find, phrase, now=datetime.now().astimezone(), pressable=True)
    match = await find(window.elements)
    if match.reason is Reason.LABEL:
        return match
    if window.partial:  # the control that was meant may be in the part that was not read
        return Match(Status.NONE, Reason.NO_MATCH, ())
    is_lost = match.status is Status.NONE or match.reason is Reason.MEANING
    items = await desktop.menu_items(
        window, lambda label: is_lost or finder.might_name(phrase, label)
    )
    closed = [item for item in items if State.HIDDEN in item.states]
    match = await find([*window.elements, *closed]) if closed else match
    if match.reason is Reason.SOUND and match.candidates[0] in closed:
        # Too little to go on for something that the user cannot see, so it is only offered.
        return Match(Status.NONE, Reason.NO_MATCH, match.candidates)
    return match


def _name(target: Target, language: str) -> str:
    """What the screen calls it, whatever the user did, with its row if others share its label."""
    say = Phrases(__package__, language)
    label = spoken_label(target.label) or say("unlabelled")
    row = (
        row_title(target.control, target.window.elements, language) if target.control.label else ""
    )
    return say("in_row", label=label, row=row) if row else label


def _explain(match: Match, phrase: str, window: Window, say: Phrases) -> str:
    if match.status is Status.AMBIGUOUS:
        return say("ambiguous", count=len(match.candidates), phrase=phrase)
    labels = list(
        dict.fromkeys(spoken_label(Target(each, window).label) for each in match.candidates)
    )
    if match.status is Status.DISABLED:
        return say("disabled", label=labels[0] or phrase)
    if labels:
        return say("near_misses", phrase=phrase, labels=", ".join(labels))
    return say("not_all_read" if window.partial else "not_found", phrase=phrase)


async def _press(
    desktop: Accessibility, planned: Target, name: str, language: str, asked: bool
) -> Report:
    say = Phrases(__package__, language)
    target = await _read_again(desktop, planned, asked)
    # A list that was sorted or refreshed meanwhile may have the same button in another's row.
    if target is None or (asked and await asyncio.to_thread(_name, target, language) != name):
        raise ActionError(say("changed", label=name))
    if not await desktop.press(target.control):
        raise ActionError(say("declined", label=name))
    outcome = await read_back(desktop, target)
    return Report(outcome, say(f"pressed_{outcome}", label=name))


async def _read_again(desktop: Accessibility, planned: Target, asked: bool) -> Target | None:
    """The target as it is now, or None if it is no longer the one that was planned."""
    window = planned.window
    if asked:
        # Seconds have passed: the same OK button may now be answering another question.
        now = await desktop.front_window()
        if now is None or now.id != window.id or not _asks_the_same(planned, now):
            return None
        window = now
    elif not await desktop.is_in_front(window):
        return None
    control = await desktop.reread(planned.control)
    if control is None or not is_unchanged(planned.control, control):
        return None
    return Target(control, window)


def _asks_the_same(planned: Target, window: Window) -> bool:
    now = Target(planned.control, window)
    if window.is_dialog:
        return now.surrounding_text == planned.surrounding_text
    # An ordinary window's text changes by itself, but its title names the document or page.
    return window.title == planned.window.title
