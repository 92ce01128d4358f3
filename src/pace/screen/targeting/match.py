"""What a search comes to, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from pace.core.elements import Element, State
from pace.screen.targeting.page import Item


class Status(StrEnum):
    FOUND = "found"
    DISABLED = "disabled"
    AMBIGUOUS = "ambiguous"
    NONE = "none"


class Reason(StrEnum):
    LABEL = "a showing element has that label"
    MENU = "an item of a closed menu has that label"
    SOUND = "a label sounds the same, or is spelt nearly the same"
    PART = "a label has those words in it"
    ROLE = "it is of that kind"
    POSITION = "it is in that place"
    COMPARISON = "its value compares so"
    MEANING = "a label means the same"
    NO_MATCH = "nothing matches"


@dataclass(frozen=True)
class Match:
    status: Status
    reason: Reason
    candidates: tuple[Element, ...]  # the element; its rivals if ambiguous; near misses if none


@dataclass(frozen=True)
class Hits:
    """All that some words could mean, in reading order. False if there is nothing."""

    reason: Reason
    items: Sequence[Item]

    def __bool__(self) -> bool:
        return bool(self.items)

    def foremost(self) -> list[Item]:
        """A control stands for the text or picture that repeats its name."""
        best = min((item.rank for item in self.items), default=0)
        return [item for item in self.items if item.rank == best]

    def decide(self) -> Match:
        elements = [item.element for item in self.foremost()]
        enabled = tuple(each for each in elements if State.DISABLED not in each.states)
        if self.reason is Reason.COMPARISON and len(elements) > 1:  # a tie, whatever is enabled
            return Match(Status.AMBIGUOUS, self.reason, tuple(elements))
        if not enabled:
            return Match(Status.DISABLED, self.reason, (elements[0],))
        return Match(Status.FOUND if len(enabled) == 1 else Status.AMBIGUOUS, self.reason, enabled)


NOTHING = Hits(Reason.NO_MATCH, ())
