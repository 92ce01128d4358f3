"""Pressing a control: find it, make sure of it, press it, and see what happened."""

from functools import partial

from pace.actions.approval import Target
from pace.actions.effects import is_unchanged, read_back
from pace.actions.tools import ActionError, Plan, Report
from pace.core.elements import Window
from pace.core.phrases import Phrases
from pace.desktop import Accessibility
from pace.screen.labels import spoken_label
from pace.screen.targeting import Match, Status, locate


async def plan_press(desktop: Accessibility, phrase: str, language: str) -> Plan:
    say = Phrases(__package__, language)
    window = await desktop.front_window()
    if window is None:
        raise ActionError(say("no_window"))
    match = await locate(desktop, window, phrase, language)
    if match.status is not Status.FOUND:
        raise ActionError(_explain(match, phrase, window.partial, say))
    target = Target(match.candidates[0], window)
    summary = say("press", label=spoken_label(target.control.label))
    return Plan(summary, partial(_press, desktop, target, say), target)


def _explain(match: Match, phrase: str, read_partly: bool, say: Phrases) -> str:
    labels = list(dict.fromkeys(spoken_label(element.label) for element in match.candidates))
    if match.status is Status.DISABLED:
        return say("disabled", label=labels[0])
    if match.status is Status.AMBIGUOUS:
        return say("ambiguous", count=len(match.candidates), phrase=phrase)
    if labels:
        return say("near_misses", phrase=phrase, labels=", ".join(labels))
    return say("not_all_read" if read_partly else "not_found", phrase=phrase)


async def _press(desktop: Accessibility, planned: Target, say: Phrases, asked: bool) -> Report:
    label = spoken_label(planned.control.label)
    target = await _read_again(desktop, planned, asked)
    if target is None:
        raise ActionError(say("changed", label=label))
    if not await desktop.press(target.control):
        raise ActionError(say("declined", label=label))
    outcome = await read_back(desktop, target)
    return Report(outcome, say(f"pressed_{outcome}", label=label))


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
