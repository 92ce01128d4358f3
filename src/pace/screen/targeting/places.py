"""Choosing by place: "the second", "at the top right", "in the last row"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import TypeVar

from pace.core.geometry import Box
from pace.screen.layout import aligned
from pace.screen.targeting.neighbours import abreast
from pace.screen.targeting.page import Item, Page, columns_of, lines_of
from pace.screen.targeting.vocabulary import Vocabulary, Words

_ORDINAL = re.compile(r"([1-9]\d{0,3})th")
_CLEARLY = 0.05  # of the page's size, by which the nearest to a corner must beat the next
_SIDES = ("left", "right", "top", "bottom")

Thing = TypeVar("Thing")


@dataclass(frozen=True)
class Place:
    """Counts start at 1, or at -1 from the end."""

    number: int = 0
    row: int = 0
    column: int = 0
    sides: frozenset[str] = frozenset()

    def __bool__(self) -> bool:
        return self != Place()

    def among(self, items: Sequence[Item], page: Page) -> list[Item]:
        if self.row or self.column or self.sides:
            items = [item for item in items if item.box.height > 0]
        if self.row and self.column:
            return [i for line in _nth(lines_of(items), self.row) for i in _nth(line, self.column)]
        if self.row or self.column:
            groups = lines_of(items) if self.row else columns_of(items)
            items = [item for group in _nth(groups, self.row or self.column) for item in group]
        if self.number and self.sides & {"right", "bottom"}:
            return _nth(items[::-1], self.number)
        if self.number:
            return _nth(items, self.number)
        return _at_sides(items, self.sides, page) if self.sides and items else list(items)


def take_place(words: Words, vocabulary: Vocabulary) -> tuple[Place, Words]:
    """The place that the words give, and the other words."""
    place, rest = Place(), []
    while words:
        name, after = next(vocabulary["places"].opening(words), ("", words[1:]))
        number = -1 if name == "last" else 0
        if ordinal := _ORDINAL.fullmatch(words[0]):
            name, after, number = "", words[1:], int(ordinal[1])
            for _, further in vocabulary["from_last"].opening(after):
                number, after = -number, further
                break
        elif name == "last_but_one":
            number = -2
        elif name == "numbered" and after and _ORDINAL.fullmatch(f"{after[0]}th"):
            number, after = int(after[0]), after[1:]
        line, beyond = next(vocabulary["lines"].opening(after), ("", after))
        if line and (number or name in _SIDES):
            count = number or (1 if name in ("top", "left") else -1)
            place, after = _with_line(place, line, count), beyond
        elif number and not place.number:
            place = replace(place, number=number)
        elif name in _SIDES or name == "middle":
            place = replace(place, sides=place.sides | {name})
        elif (line := vocabulary["lines"].lists.get(words[:1], "")) and _counts(words[1:2]):
            place, after = _with_line(place, line, int(words[1])), words[2:]
        else:
            rest.append(words[0])
            after = words[1:]
        words = after
    return place, tuple(rest)


def _counts(words: Words) -> bool:
    return bool(words and _ORDINAL.fullmatch(f"{words[0]}th"))


def _with_line(place: Place, line: str, count: int) -> Place:
    return replace(place, row=count) if line == "row" else replace(place, column=count)


def _nth(things: Sequence[Thing], number: int) -> list[Thing]:
    return [things[number - (number > 0)]] if abs(number) <= len(things) else []


def _at_sides(items: Sequence[Item], sides: frozenset[str], page: Page) -> list[Item]:
    if sides == {"middle"}:
        return [items[len(items) // 2]] if len(items) % 2 else list(items)
    across = next((end for side, end in (("left", 0), ("right", -1)) if side in sides), None)
    down = next((end for side, end in (("top", 0), ("bottom", -1)) if side in sides), None)
    if len(items) == 1:
        return [item for item in items if not _is_opposite(item.box, across, down, page)]
    if across is None and down is not None:
        line = lines_of(items)[down]
        return _at_sides(line, frozenset({"middle"}), page) if "middle" in sides else line
    area = reduce(or_, (item.box for item in items))

    def remoteness(item: Item) -> float:
        box = item.box
        gap = (area.right - box.right if across else box.x - area.x) / max(area.width, 1)
        if down is None:
            return gap
        return gap + (area.bottom - box.bottom if down else box.y - area.y) / area.height

    best = min(items, key=remoteness)
    # Beside the best in its own row or column, a rival is plainly the second.
    return [
        item
        for item in items
        if item is best
        or (
            remoteness(item) - remoteness(best) < _CLEARLY
            and not abreast(item.box, best.box)
            and (down is None or not aligned(item.box, best.box))
        )
    ]


def _is_opposite(box: Box, across: int | None, down: int | None, page: Page) -> bool:
    area = reduce(or_, (item.box for item in page.placed), box)
    x, y = (box.centre[0] - area.x) / max(area.width, 1), (box.centre[1] - area.y) / area.height
    return any(abs(at + end) > 0.75 for at, end in ((x, across), (y, down)) if end is not None)
