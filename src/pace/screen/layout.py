"""How elements are arranged."""

from collections.abc import Iterable

from pace.core.elements import Element
from pace.core.geometry import Box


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
