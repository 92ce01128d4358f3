"""Answers about one control: where it is, whether it is ticked, which is the cheapest."""

from collections.abc import Callable
from datetime import datetime

from pace.core.elements import Element, Role, State, Window
from pace.core.phrases import Phrases
from pace.language.screen_questions import ScreenQuestion, Topic
from pace.screen.element_map import ScreenMap
from pace.screen.labels import spoken_label
from pace.screen.passages import passages
from pace.screen.targeting import Finder, Status

_TICKABLE = (Role.CHECKBOX, Role.RADIO, Role.TOGGLE)
_CHOSEN = frozenset({State.CHECKED, State.SELECTED})


class Controls:
    def __init__(self, finder: Finder, locale: str, now: Callable[[], datetime]) -> None:
        self._finder = finder
        self._now = now
        self._say = Phrases(__package__, locale.partition("_")[0])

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
            line = next((each.text for each in passages(window) if control in each.elements), None)
            return line and self._say("it_is", text=line)
        if question.topic is Topic.PLACE:
            return self._place(control, screen)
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


def _state(control: Element) -> str:
    if control.role in _TICKABLE:
        return "ticked" if State.CHECKED in control.states else "not_ticked"
    if State.DISABLED in control.states:
        return "greyed_out"
    if control.role in (Role.TAB, Role.ITEM, Role.CELL):
        return "selected" if State.SELECTED in control.states else "not_selected"
    return "available" if control.role.pressable else "state_unknown"
