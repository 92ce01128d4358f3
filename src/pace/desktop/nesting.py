"""Each text once. A tree repeats it at every level: in a cell, its link, and the link's words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pace.core.elements import Element, Role
from pace.core.geometry import Box

MAX_DEPTH = 8
SLACK = 2  # apps round boxes outwards
WORDS = (Role.TEXT, Role.HEADING, Role.CELL, Role.ITEM)
CONTENT = (*WORDS, Role.IMAGE)
BULLETS = frozenset("•◦▪■▸▾")


@dataclass
class Piece:
    element: Element
    is_holder: bool = False  # what lies in it may be its text
    is_run: bool = False  # a stretch of text in one style, which may go on in the next piece


def once_each(pieces: Sequence[Piece]) -> list[Element]:
    """Takes them in the tree's order. Controls are never changed or left out."""
    kept: list[Piece] = []
    spoken_for: set[str] = set()
    last_parent = None
    for piece, outside in _with_ancestors(pieces):
        element = piece.element
        holders = [each.element for each in outside if each.is_holder]
        if piece.is_run and kept and _is_marker(element, kept[-1]):
            spoken_for.add(kept[-1].element.id)
        if _adds_nothing(piece, outside):
            continue
        if (words := element.label.strip()) and (element.role in WORDS or element.role.pressable):
            spoken_for.update(each.id for each in holders if piece.is_run or words in each.label)
        lender = next((each for each in reversed(holders) if each.role is not Role.TEXT), None)
        if lender and element.role is Role.TEXT:
            element = replace(element, role=lender.role)
        parent = outside[-1] if outside else None
        if piece.is_run and kept and parent is last_parent and _goes_on(kept[-1], element):
            kept[-1].element = _joined(kept[-1].element, element)
        else:
            kept.append(replace(piece, element=element))
        last_parent = parent
    elements = (_trimmed(each) for each in kept if each.element.id not in spoken_for)
    return [each for each in elements if each.label or each.role not in CONTENT]


def lies_in(inner: Box | None, outer: Box | None) -> bool:
    return (
        inner is not None
        and outer is not None
        and outer.x - SLACK <= inner.x
        and outer.y - SLACK <= inner.y
        and inner.right <= outer.right + SLACK
        and inner.bottom <= outer.bottom + SLACK
    )


def _with_ancestors(pieces: Sequence[Piece]) -> Iterator[tuple[Piece, list[Piece]]]:
    """A search gives no parents, so they are taken to be the earlier pieces around it."""
    around: list[Piece] = []
    for piece in pieces:
        outside = [each for each in around if lies_in(piece.element.box, each.element.box)]
        if not piece.is_run:
            around = [*outside[-MAX_DEPTH:], piece]
        yield piece, outside


def _is_marker(run: Element, before: Piece) -> bool:
    """A list's bullet or number hangs outside its item, whose own text starts with it."""
    item = before.element
    is_item = before.is_holder and item.role is Role.ITEM
    return is_item and not lies_in(run.box, item.box) and item.label.startswith(run.label.strip())


def _adds_nothing(piece: Piece, outside: list[Piece]) -> bool:
    if piece.element.role not in CONTENT:
        return False
    words = " ".join(piece.element.label.split())
    if piece.is_run and words in BULLETS:
        return True
    return any(
        words == outer.label != ""  # an item to choose stays whole, for its states
        if outer.role is Role.ITEM
        else outer.role not in CONTENT and words in " ".join(f"{outer.label} {outer.text}".split())
        for outer in (each.element for each in outside)
    )


def _goes_on(before: Piece, run: Element) -> bool:
    """Whether the two touch on a line. A run that wraps has the box of all its lines."""
    one, other = before.element.box, run.box
    if not (before.is_run and one and other):
        return False
    shared_height = min(one.bottom, other.bottom) - max(one.y, other.y)
    touch = other.x <= one.right + 1 and one.x <= other.right
    return touch and 2 * shared_height > min(one.height, other.height)


def _joined(before: Element, run: Element) -> Element:
    box = before.box and run.box and before.box | run.box
    return replace(before, label=before.label + run.label, box=box)


def _trimmed(piece: Piece) -> Element:
    element = piece.element
    return replace(element, label=element.label.strip()) if piece.is_run else element
