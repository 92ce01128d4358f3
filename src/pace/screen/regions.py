"""What can be seen of windows that lie on top of each other."""

from collections.abc import Iterable, Sequence

from pace.core.elements import Element
from pace.core.geometry import Box
from pace.desktop import Surface

Region = tuple[Box, ...]  # its boxes do not overlap

# With less of a text in view, some of its words are hidden, and the pixels are the better source.
READABLE_SHARE = 0.9


def visible_parts(surfaces: Sequence[Surface], monitors: Iterable[Box]) -> dict[str, Region]:
    """By id, for the surfaces that have one. They are given topmost first."""
    uncovered: Region = ()
    for monitor in monitors:
        uncovered += without((monitor,), uncovered)
    parts = {}
    for surface in surfaces:
        if part := within(uncovered, surface.box):
            parts[surface.id] = part
        uncovered = without(uncovered, surface.opaque)
    return parts


def within(region: Iterable[Box], box: Box) -> Region:
    return tuple(both for each in region if (both := each & box))


def without(region: Region, holes: Iterable[Box]) -> Region:
    for hole in holes:
        region = tuple(rest for box in region for rest in _around(box, hole))
    return region


def is_visible(element: Element, region: Region) -> bool:
    box = element.box
    if box is None:
        return False
    if element.role.pressable:
        return any(part.contains(*box.centre) for part in region)
    return sum(part.area for part in within(region, box)) >= READABLE_SHARE * box.area


def _around(box: Box, hole: Box) -> list[Box]:
    if (cut := box & hole) is None:
        return [box]
    sides = (
        Box.between(box.x, box.y, box.right, cut.y),
        Box.between(box.x, cut.y, cut.x, cut.bottom),
        Box.between(cut.right, cut.y, box.right, cut.bottom),
        Box.between(box.x, cut.bottom, box.right, box.bottom),
    )
    return [side for side in sides if side.area]
