"""A window as text that can be read aloud, and the parts of it that bear on a question."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from rapidfuzz import fuzz

from pace.core.elements import Element, Role, Source, Window
from pace.screen.labels import plain_words, spoken_label
from pace.screen.layout import level, rows

_CONTENT = (Role.TEXT, Role.HEADING, Role.CELL, Role.ITEM, Role.CHECKBOX, Role.RADIO)
_UNSAID = (Role.BUTTON, Role.IMAGE, Role.PASSWORD)  # beside content
_PROSE = (Role.TEXT, Role.LINK)
_SENTENCE_BREAK = re.compile(r"(?<=[^\W\d][^\W\d][^\W\d][.!?])\s+(?=[A-ZÀ-Þ¿¡])")
_SAME_WORD = 84  # out of 100: a plural, a misspelling, a letter that OCR got wrong
_TITLE_BAR = 22  # the height of the lowest
_STEM = 5  # letters


@dataclass(frozen=True)
class Passage:
    """One line of a window: a sentence, a table's row, a field with its label, a toolbar."""

    cells: tuple[str, ...] = field(repr=False)
    elements: tuple[Element, ...]
    is_content: bool  # and not only controls

    @property
    def is_heading(self) -> bool:
        return self.elements[0].role is Role.HEADING

    @property
    def text(self) -> str:
        said = (cell if cell[-1] in ".,:;!?" else f"{cell}," for cell in self.cells[:-1])
        return " ".join([*said, self.cells[-1]])


def passages(window: Window) -> list[Passage]:
    """In reading order."""
    worded = [each for each in window.elements if _words(each) and not _is_title(each, window)]
    found: list[Passage] = []
    for _, elements in groupby(worded, key=lambda each: each.source):
        for line in _lines(list(elements)):
            for passage in _passages(line):
                if found and _continues(found[-1], passage):
                    passage = _joined(found.pop(), passage)
                found.append(passage)
    return found


def content(window: Window) -> list[Passage]:
    return [each for each in passages(window) if each.is_content]


def as_text(lines: Iterable[Passage]) -> str:
    """The form in which entities are searched for."""
    return "\n".join("\t".join(each.cells) for each in lines)


def sentences(window: Window) -> list[Passage]:
    """The passages, with prose cut into its sentences."""
    found = []
    for each in passages(window):
        parts = _SENTENCE_BREAK.split(each.text) if len(each.cells) == 1 else []
        found += [replace(each, cells=(part,)) for part in parts] or [each]
    return found


def best_matches(subject: str, texts: Sequence[str]) -> list[int]:
    """Where the texts are that hold all of the subject's words."""
    return [at for at, share in enumerate(coverage(subject, texts)) if share == 1]


def coverage(subject: str, texts: Sequence[str]) -> list[float]:
    """The share of the subject's words in each text. A word counts for more the rarer it is."""
    wanted = set(plain_words(subject))
    words = [set(plain_words(text)) for text in texts]
    vocabulary = set().union(*words)
    forms = {word: {each for each in vocabulary if _is_same(word, each)} for word in wanted}
    held = [{word for word in wanted if forms[word] & each} for each in words]
    counts = Counter(word for each in held for word in each)
    weights = {word: math.log(2 + len(texts) / (1 + counts[word])) for word in wanted}
    whole = sum(weights.values()) or 1
    return [
        1 if each and each == wanted else sum(map(weights.__getitem__, each)) / whole
        for each in held
    ]


def _is_same(said: str, shown: str) -> bool:
    if said == shown or not (said.isalpha() and shown.isalpha()):
        return said == shown
    if said.removesuffix("s") == shown.removesuffix("s"):
        return True
    if min(len(said), len(shown)) < _STEM:
        return False
    return said[:_STEM] == shown[:_STEM] or fuzz.ratio(said, shown) >= _SAME_WORD


def _words(element: Element) -> str:
    label = spoken_label(element.label) if element.role.pressable else element.label.strip()
    text = element.text.strip()
    if label and text and label != text:
        return text if "\n" in element.text else f"{label.rstrip(':')}: {text}"
    return label or text


def _is_title(element: Element, window: Window) -> bool:
    """OCR also reads the title bar, and its buttons as letters."""
    if not (element.source is Source.OCR and window.title and window.box and element.box):
        return False
    is_in_bar = element.box.bottom - window.box.y <= _TITLE_BAR
    return is_in_bar or fuzz.ratio(element.label, window.title) >= _SAME_WORD


def _lines(elements: list[Element]) -> list[list[Element]]:
    """The tree's order keeps a column or a card together, but GTK lists a grid from its end."""
    steps = [
        after.box.y - before.box.y
        for before, after in pairwise(elements)
        if before.box and after.box and not level(before.box, after.box)
    ]
    if sum(step < 0 for step in steps) > len(steps) / 2:
        return rows(elements)
    lines: list[list[Element]] = []
    for element in elements:
        last = lines[-1][-1].box if lines else None
        if not (last and element.box and level(last, element.box)):
            lines.append([])
        lines[-1].append(element)
    return [sorted(line, key=lambda each: each.box.x if each.box else 0) for line in lines]


def _passages(line: list[Element]) -> Iterator[Passage]:
    roles = {each.role for each in line}
    # A field among buttons is a toolbar's, such as a browser's address bar.
    is_filled_in = any(each.text for each in line) and Role.BUTTON not in roles
    is_content = is_filled_in or not roles.isdisjoint(_CONTENT)
    said = [each for each in line if not (is_content and each.role in _UNSAID)] or line
    cells: list[str] = []
    for before, element in zip([None, *said], said, strict=False):
        first, *more = filter(None, map(str.strip, _words(element).splitlines()))
        if cells and first.startswith(cells[-1].rstrip(":")):  # a field repeats its label
            cells.pop()
        elif before and _runs_on(before, element):
            first = cells.pop() + ("" if first[0] in ".,:;!?)" else " ") + first
        cells.append(first)
        for text in more:
            yield Passage(tuple(cells), tuple(line), is_content)
            cells = [text]
    yield Passage(tuple(cells), tuple(line), is_content)


def _runs_on(before: Element, after: Element) -> bool:
    """Whether the two are one sentence, as around a link or a bold word."""
    if not (before.box and after.box and before.role in _PROSE and after.role in _PROSE):
        return False
    is_close = after.box.x - before.box.right < before.box.height / 3
    return is_close and Role.TEXT in (before.role, after.role)


def _continues(before: Passage, after: Passage) -> bool:
    """Whether a sentence was wrapped."""
    end, start = before.cells[-1], after.cells[0].split()[0].rstrip(".,")
    is_open = before.is_content and len(end.split()) > 4 and end[-1] not in ".!?:"
    return is_open and start.isalpha() and start.islower()


def _joined(before: Passage, after: Passage) -> Passage:
    cells = (*before.cells[:-1], f"{before.cells[-1]} {after.cells[0]}", *after.cells[1:])
    return Passage(cells, before.elements + after.elements, True)
