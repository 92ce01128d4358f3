"""Answers about one control: where it is, whether it is ticked, which is the cheapest."""

from collections.abc import Callable
from datetime import datetime

from pace.agent.seeing.wording import Wording
from pace.core.elements import Element, Role, State, Window
from pace.language.screen_questions import ScreenQuestion, Topic
from pace.screen.element_map import ScreenMap
from pace.screen.labels import spoken_label
from pace.screen.passages import passages
from pace.screen.targeting import Finder, Status

_LONGEST_ENTRY = 30  # words
_LINES_OF_A_CARD = 4
_TICKABLE = (Role.CHECKBOX, Role.RADIO, Role.TOGGLE)
_CHOSEN = frozenset({State.CHECKED, State.SELECTED})


class Controls:
    def __init__(self, finder: Finder, say: Wording, now: Callable[[], datetime]) -> None:
        self._finder = finder
        self._now = now
        self._say = say

    async def answer(
        self, question: ScreenQuestion, screen: ScreenMap, window: Window
    ) -> str | None:
        if question.topic not in (Topic.STATE, Topic.PLACE, Topic.COMPARISON):
            return None
        names_only_a_kind = question.topic is Topic.STATE and len(question.subject.split()) == 1
        if names_only_a_kind and (chosen := self._chosen(window, question.kind)):
            return chosen  # "which tab is selected?"
        match = await self._finder.find(question.subject, window.elements, self._now())
        if match.status is Status.NONE:
            return None
        if match.status is Status.AMBIGUOUS:
            return self._say("several", count=len(match.candidates), subject=question.subject)
        control = match.candidates[0]
        if question.topic is Topic.COMPARISON:
            return self._say("it_is", text=self._say.quote(_entry(control, window), _LONGEST_ENTRY))
        if question.topic is Topic.PLACE:
            return self._place(control, screen)
        if control.role is Role.COMBO_BOX or control.text:  # "which country is selected?"
            return self._say.says(_entry(control, window)[:1], _LONGEST_ENTRY)
        return self._say(_state(control), label=spoken_label(control.label or control.text))

    def _chosen(self, window: Window, kind: Role | None) -> str | None:
        chosen = (each for each in window.elements if each.role is kind and each.states & _CHOSEN)
        first = next(chosen, None)
        return self._say("selected", label=spoken_label(first.label)) if first else None

    def _place(self, control: Element, screen: ScreenMap) -> str | None:
        if control.box is None:
            return None
        x, y = control.box.centre
        for frame in screen.scene.frames:
            if (area := frame.monitor.box).contains(x, y):
                ninth = 3 * (3 * (y - area.y) // area.height) + 3 * (x - area.x) // area.width
                label = spoken_label(control.label or control.text)
                return self._say("is_at", label=label, place=self._say("places").split("|")[ninth])
        return None


def _entry(control: Element, window: Window) -> list[str]:
    """The row that the control is in or, if it has a line to itself, the card around it."""
    lines = passages(window)
    at = next((at for at, each in enumerate(lines) if control in each.elements), None)
    if at is None:
        return [control.label]
    if lines[at].is_content and len(lines[at].elements) > 1:
        return [lines[at].text]
    # A button ends its card, and a title begins one.
    step = -1 if control.role is Role.BUTTON else 1
    card = [] if step < 0 else [lines[at]]
    for each in lines[at + step :: step][:_LINES_OF_A_CARD] if at + step >= 0 else ():
        if not each.is_content or (each.is_heading and step > 0):
            break
        card.append(each)
        if each.is_heading:
            break
    return [each.text for each in card[::step] or [lines[at]]]


def _state(control: Element) -> str:
    if control.role in _TICKABLE:
        return "ticked" if State.CHECKED in control.states else "not_ticked"
    if State.DISABLED in control.states:
        return "greyed_out"
    if control.role in (Role.TAB, Role.ITEM, Role.CELL):
        return "selected" if State.SELECTED in control.states else "not_selected"
    return "available" if control.role.pressable else "state_unknown"
