"""After a click has missed: mark the candidates, and let the vision model choose among them.

The drawing and the model are passed in, so this only decides.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from pace.core.elements import Element, State
from pace.core.frames import Frame, Pixels
from pace.core.geometry import Box

MOST_MARKS = 40  # more would bury the screen under their tags


class Reason(StrEnum):
    PICKED = "the model picked another element"
    NO_CANDIDATES = "nothing else on that monitor can be clicked"
    UNTRUSTED = "the vision model does not read marks reliably"
    NO_MARK = "the model saw no mark on the target"
    UNKNOWN_MARK = "the model named a mark that was not drawn"
    SAME_ELEMENT = "the model picked what was just clicked"


@dataclass(frozen=True)
class Miss:
    phrase: str = field(repr=False)  # what the user asked to click
    point: tuple[int, int]  # where the click went, on the desktop
    element_id: str | None = None  # what it was aimed at


@dataclass(frozen=True)
class Verdict:
    reason: Reason
    element: Element | None = None
    point: tuple[int, int] | None = None  # where to click now, on the desktop


async def recover(
    miss: Miss,
    frame: Frame,
    elements: Sequence[Element],
    *,
    is_trusted: Callable[[], Awaitable[bool]],
    render: Callable[[Pixels, Mapping[int, Box]], Pixels],
    pick: Callable[[Pixels, str, int], Awaitable[int | None]],
) -> Verdict:
    """`elements` have desktop coordinates. The one that missed is marked with the others: left
    out, it would make the model settle for second best when the first click was right."""
    candidates = _candidates(miss, frame, elements)
    if all(_is_the_miss(miss, *candidate) for candidate in candidates):
        return Verdict(Reason.NO_CANDIDATES)
    if not await is_trusted():
        return Verdict(Reason.UNTRUSTED)
    marks = dict(enumerate(candidates, 1))
    boxes = {number: frame.monitor.to_pixels(box) for number, (_, box) in marks.items()}
    number = await pick(render(frame.pixels, boxes), miss.phrase, len(marks))
    if number is None:
        return Verdict(Reason.NO_MARK)
    if number not in marks:
        return Verdict(Reason.UNKNOWN_MARK)
    element, box = marks[number]
    if _is_the_miss(miss, element, box):
        return Verdict(Reason.SAME_ELEMENT)
    return Verdict(Reason.PICKED, element, box.centre)


def _candidates(miss: Miss, frame: Frame, elements: Sequence[Element]) -> list[tuple[Element, Box]]:
    """Each with the part of it that is in the frame. Of too many, controls and then the nearest."""
    showing = [
        (element, box)
        for element in elements
        if not element.states & {State.HIDDEN, State.DISABLED}
        and element.box
        and (box := element.box & frame.monitor.box)
    ]

    def remoteness(candidate: tuple[Element, Box]) -> tuple[bool, float]:
        element, box = candidate
        return not element.role.pressable, abs(complex(*box.centre) - complex(*miss.point))

    kept = sorted(showing, key=remoteness)[:MOST_MARKS]
    return sorted(kept, key=lambda candidate: (candidate[1].y, candidate[1].x))


def _is_the_miss(miss: Miss, element: Element, box: Box) -> bool:
    """By place too: an element that is known by its pixels gets a new id when they change."""
    return element.id == miss.element_id or box.contains(*miss.point)
