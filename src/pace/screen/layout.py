"""How elements are arranged."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from pace.core.elements import Element, Role
from pace.core.geometry import Box

_ENTRIES = (Role.FIELD, Role.PASSWORD, Role.COMBO_BOX, Role.SLIDER)
_SWITCHES = (Role.CHECKBOX, Role.TOGGLE, Role.RADIO)
_ACROSS_A_FORM = 40  # heights of a line of text
_LONGEST_CAPTION = 60  # characters


def rows(elements: Iterable[Element]) -> list[list[Element]]:
    """Visual rows from the top, each from the left. Elements with no box follow, one a row."""
    placed: list[tuple[Box, Element]] = []
    unplaced: list[list[Element]] = []
    for element in elements:
        if element.box:
            placed.append((element.box, element))
        else:
            unplaced.append([element])

    lines: list[list[tuple[Box, Element]]] = []
    shortest = None  # of the last line, so that a tall picture does not join the lines beside it
    for box, element in sorted(placed, key=lambda each: each[0].centre[1]):
        if shortest is None or not level(shortest, box):
            lines.append([])
            shortest = box
        elif box.height < shortest.height:
            shortest = box
        lines[-1].append((box, element))
    ordered = (sorted(line, key=lambda each: each[0].x) for line in lines)
    return [[element for _, element in line] for line in ordered] + unplaced


def level(one: Box, other: Box) -> bool:
    """Whether the two read as being on one line."""
    return 2 * abs(one.centre[1] - other.centre[1]) <= min(one.height, other.height)


def aligned(one: Box, other: Box) -> bool:
    """Whether some of one is straight above or below the other."""
    return one.x < other.right and other.x < one.right


def distance(one: Box, other: Box) -> int:
    """The gap across plus the gap down."""
    across = max(one.x - other.right, other.x - one.right, 0)
    return across + max(one.y - other.bottom, other.y - one.bottom, 0)


def captions(lines: Sequence[Sequence[Element]]) -> dict[str, str]:
    """The text beside or above each control that may not carry its own name, by its id."""
    found = {}
    for number, line in enumerate(lines):
        for place, element in enumerate(line):
            box = element.box
            if box is None or not (element.role in _ENTRIES or is_bare_switch(element)):
                continue
            # A combo box shares its place with its field or its chosen item.
            before = reversed(line[max(place - 3, 0) : place])
            left = next((each for each in before if each.box and not each.box & box), None)
            right = line[place + 1] if place + 1 < len(line) else None
            if element.role in _SWITCHES:
                text = _caption(box, right, 2)
            elif right and right.role is Role.FIELD and right.box and right.box & box:
                continue
            else:
                over = _over(box, lines[max(number - 3, 0) : number])
                text = _caption(box, left, 4) or _caption(box, over, 2)
            if text := text or _caption(box, left, _ACROSS_A_FORM):
                found[element.id] = text
    return found


def is_bare_switch(element: Element) -> bool:
    return element.role in _SWITCHES and element.label.casefold() in ("", "on", "off")


def _over(box: Box, lines: Sequence[Sequence[Element]]) -> Element | None:
    """The nearest element straight above."""
    for line in reversed(lines):
        place = bisect_left(line, box.right, key=lambda each: each.box.x if each.box else 0)
        if place and (other := line[place - 1].box) and aligned(box, other):
            return line[place - 1]
    return None


def _caption(box: Box, text: Element | None, reach: int) -> str:
    """`reach` is in heights of the text."""
    if text and text.box and text.role is Role.TEXT and len(text.label) <= _LONGEST_CAPTION:
        return text.label if distance(text.box, box) <= reach * text.box.height else ""
    return ""
