"""The elements of one search, with their names indexed and their places known."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from pace.core.elements import Element, Role, Source, State
from pace.core.geometry import Box
from pace.models.embedder import Vectors
from pace.screen.layout import aligned, captions, rows
from pace.screen.targeting.vocabulary import LONGEST_LABEL, Vocabulary, Words

Embed = Callable[[Sequence[str]], Vectors | None]  # None: there is no model

CONTROL, ENTRY, HEADING, STATIC = range(4)
_RANKS = {Role.ITEM: ENTRY, Role.CELL: ENTRY, Role.HEADING: HEADING}
_RANKS |= {Role.IMAGE: STATIC, Role.TEXT: STATIC}
# What follows a title in "Inbox (3)", "Economy - $129", "Intro 0:58" and "notes.txt".
_DETAILS = re.compile(
    r"\s\([^()]*\)$|(?:[,:]|\s[-–—·•|])\s[\w $€£]*\d.*|\s(?:[$€£]|\d+:)\d.*|\.[a-z]\w{1,3}$"
)
_LONGEST_ENTRY = 80  # characters; a field is not called by the words of a longer text in it
_BROWSER_CONTROLS = 200
_NOWHERE = Box(0, 0, 0, 0)


@dataclass(eq=False, slots=True, repr=False)
class Item:
    element: Element
    order: int  # in reading order
    box: Box  # empty if it has no place
    rank: int
    names: tuple[Words, ...]  # its label first

    @property
    def role(self) -> Role:
        return self.element.role

    @property
    def name(self) -> Words:
        return self.names[0] if self.names else ()

    @property
    def text(self) -> str:
        return f"{self.element.label}\n{self.element.text}".strip()[:LONGEST_LABEL]

    @property
    def is_switch(self) -> bool:
        return self.role in (Role.CHECKBOX, Role.TOGGLE)

    @property
    def hidden(self) -> bool:
        return State.HIDDEN in self.element.states


class Page:
    """With what it takes to understand them: the language, the time and perhaps a model."""

    def __init__(
        self, elements: Sequence[Element], words: Vocabulary, now: datetime, embed: Embed
    ) -> None:
        self.words = words
        self.now = now
        self.embed = embed
        placed = elements
        self._labels = {(element.role, element.label) for element in elements}
        if len({element.box for element in elements}) == 1:  # their order is all there is to go by
            placed = [replace(e, box=Box(0, 30 * n, 100, 20)) for n, e in enumerate(elements)]
        given = {id(each): element for each, element in zip(placed, elements, strict=True)}
        lines = rows(placed)
        # Greyed text names nothing that works. LibreOffice calls a document's paragraphs so.
        greyed = {e.label for e in placed if e.role is Role.TEXT and State.DISABLED in e.states}
        working = {each.id for each in placed if State.DISABLED not in each.states}
        beside = {
            id: text
            for id, text in captions(lines).items()
            if not (text in greyed and id in working)
        }
        self.items = [
            Item(
                given[id(element)],
                order,
                _place(element),
                _RANKS.get(element.role, CONTROL),
                self._names(element, beside.get(element.id, "")),
            )
            for order, element in enumerate(each for line in lines for each in line)
        ]

    def _names(self, element: Element, caption: str) -> tuple[Words, ...]:
        label = element.label
        is_document = element.role is Role.FIELD and len(element.text) > _LONGEST_ENTRY
        value = "" if is_document else element.text
        texts = [label, caption, value]
        title = _DETAILS.sub("", label[:LONGEST_LABEL])
        if (element.role, title) not in self._labels:
            texts.append(title)
        if "_" in label:  # not always a mnemonic
            texts.append(label.replace("_", " "))
        return tuple(filter(None, map(self.words.words, filter(None, texts))))

    @cached_property
    def placed(self) -> list[Item]:
        return [item for item in self.items if item.box.height]

    @cached_property
    def roles(self) -> set[Role]:
        return {item.role for item in self.items}

    @cached_property
    def roles_inside_frame(self) -> set[Role]:
        return {item.role for item in self.inside_frame(self.items)}

    @cached_property
    def _frame_bottom(self) -> float:
        """Where a browser's own tabs and buttons end: below its address bar."""
        fields = (item for item in self.items[:_BROWSER_CONTROLS] if item.role is Role.FIELD)
        bars = (item for item in fields if self.words.sense(item.name) == ("<address_bar>",))
        return next((bar.box.bottom for bar in bars), -math.inf)

    def inside_frame(self, items: Iterable[Item]) -> list[Item]:
        """In a browser, "the second tab" and "the search field" are the page's."""
        return [item for item in items if item.hidden or item.box.y >= self._frame_bottom]

    def under(self, header: Item) -> list[Item]:
        box = header.box
        return [i for i in self.placed if i.box.centre[1] > box.bottom and aligned(i.box, box)]

    def may_be_control(self, item: Item) -> bool:
        """Text that was read from pixels could be anything."""
        is_guess = item.element.source is not Source.ACCESSIBILITY or len(self.roles) == 1
        return item.rank == CONTROL or (item.role is Role.TEXT and is_guess)

    @cached_property
    def by_spelling(self) -> dict[str, list[Item]]:
        """Without spaces, so that "log in" is "Login"."""
        return self._index(lambda name: ["".join(name)])

    @cached_property
    def by_sound(self) -> dict[str, list[Item]]:
        return self._index(lambda name: [self.words.sound(name)])

    @cached_property
    def by_stem(self) -> dict[str, list[Item]]:
        return self._index(self.words.content)

    @cached_property
    def by_sense(self) -> dict[str, list[Item]]:
        return self._index(self.words.sense)

    def _index(self, keys: Callable[[Words], Iterable[str]]) -> dict[str, list[Item]]:
        index: dict[str, list[Item]] = defaultdict(list)
        for item in self.items:
            for name in item.names:
                for key in keys(name):
                    if not (found := index[key]) or found[-1] is not item:
                        found.append(item)
        return dict(index)


def _place(element: Element) -> Box:
    box = element.box
    return box if box and box.area and State.HIDDEN not in element.states else _NOWHERE


def lines_of(items: Iterable[Item]) -> list[list[Item]]:
    by_id = {str(item.order): item for item in items}
    shapes = (Element(id, item.role, "", box=item.box) for id, item in by_id.items())
    return [[by_id[shape.id] for shape in line] for line in rows(shapes)]


def columns_of(items: Iterable[Item]) -> list[list[Item]]:
    """Groups that no vertical gap runs through, from the left, each in reading order."""
    columns: list[list[Item]] = []
    edge = 0
    for item in sorted(items, key=lambda item: item.box.x):
        if not columns or item.box.x >= edge:
            columns.append([])
            edge = item.box.right
        columns[-1].append(item)
        edge = max(edge, item.box.right)
    return [in_order(column) for column in columns]


def in_order(items: Iterable[Item]) -> list[Item]:
    return sorted(set(items), key=lambda item: item.order)
