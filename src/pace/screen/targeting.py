"""From a phrase to one control. A wrong pick is far worse than a question, so only the whole
label counts: a part of one, or a near spelling, is merely offered."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from rapidfuzz import fuzz

from pace.core.elements import Element, State, Window
from pace.core.events import Events
from pace.desktop import Accessibility
from pace.screen.naming import Name, vocabulary

NEAR_SPELLING = 75  # out of 100
MAX_OFFERS = 3


class Status(StrEnum):
    FOUND = "found"
    DISABLED = "disabled"
    AMBIGUOUS = "ambiguous"
    NONE = "none"


class Reason(StrEnum):
    LABEL = "a showing control has that label"
    MENU = "an item of a closed menu has that label"
    SOUND = "a showing control's label sounds the same"
    NO_MATCH = "no label matches"


@dataclass(frozen=True)
class Match:
    status: Status
    reason: Reason
    candidates: tuple[Element, ...]  # the control; its rivals if ambiguous; near misses if none


class Finder:
    def __init__(self, language: str, embedder: object | None, events: Events) -> None:
        self._language = language

    async def find(self, phrase: str, elements: Sequence[Element], now: datetime) -> Match:
        return choose(phrase, elements, self._language)


async def locate(desktop: Accessibility, window: Window, phrase: str, language: str) -> Match:
    """Choose within a window, opening the search to its closed menus only if need be."""
    match = choose(phrase, window.elements, language)
    if match.reason is Reason.LABEL:
        return match
    if window.partial:  # the control that was meant may be in the part that was not read
        return Match(Status.NONE, Reason.NO_MATCH, ())
    words = vocabulary(language)
    sounds = {words.sound(reading) for reading in words.readings(phrase)}
    items = await desktop.menu_items(window, lambda label: words.sound(words.name(label)) in sounds)
    closed = [item for item in items if State.HIDDEN in item.states]
    return choose(phrase, [*window.elements, *closed], language)


def choose(phrase: str, elements: Iterable[Element], language: str = "en") -> Match:
    words = vocabulary(language)
    readings = words.readings(phrase)
    names = {element: words.name(element.label) for element in elements if element.role.pressable}
    showing = [element for element in names if State.HIDDEN not in element.states]
    closed = [element for element in names if State.HIDDEN in element.states]

    attempts: list[tuple[Reason, list[Element], Callable[[Name], str]]] = [
        (Reason.LABEL, showing, lambda name: name.spelling),
        (Reason.MENU, closed, lambda name: name.spelling),
        (Reason.SOUND, showing, words.sound),
    ]
    for reason, pool, key in attempts:
        for reading in readings:
            wanted = key(reading)
            if hits := [e for e in pool if e.role in reading.roles and key(names[e]) == wanted]:
                return _decide(hits, reason)

    closeness = {
        element: max((_closeness(reading, name) for reading in readings), default=0)
        for element, name in names.items()
    }
    near = [element for element in names if closeness[element] >= NEAR_SPELLING]
    near.sort(key=lambda element: -closeness[element])
    return Match(Status.NONE, Reason.NO_MATCH, tuple(near[:MAX_OFFERS]))


def _decide(hits: Sequence[Element], reason: Reason) -> Match:
    enabled = tuple(hit for hit in hits if State.DISABLED not in hit.states)
    if not enabled:
        return Match(Status.DISABLED, reason, (hits[0],))
    return Match(Status.FOUND if len(enabled) == 1 else Status.AMBIGUOUS, reason, enabled)


def _closeness(said: Name, label: Name) -> float:
    is_part = set(said.words) <= set(label.words)
    return max(fuzz.ratio(said.spelling, label.spelling), NEAR_SPELLING if is_part else 0)
