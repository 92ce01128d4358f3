"""Where the marks' tags go: against their own box, off each other, and off what is to be read."""

from collections.abc import Mapping
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from pace.core.frames import Pixels
from pace.core.geometry import Box

_GAP = 1  # pixels between tags, so that two numbers never read as one
_DOUBT = 3  # a tag this near to another box could be taken for that box's
_BORDER = 2  # pixels either side of a box's edge, in which ink is only its border
_INK_COST = 20  # against that of lying wholly on another box
_ORDER_COST = 0.02  # of each step down the list of places, so that like boxes are tagged alike
_OUTWARDS = np.array([-1, -1, 1, 1])


def place_tags(
    pixels: Pixels, boxes: Mapping[int, Box], sizes: Mapping[int, tuple[int, int]]
) -> dict[int, Box]:
    """A tag with no place against its box gets the nearest free one, if any is left."""
    height, width = pixels.shape[:2]
    ink, crowding = _ink(pixels, boxes), _crowding(boxes, height, width)
    board = _Board(height, width, max(sizes.values()))
    order = sorted(boxes, key=lambda number: boxes[number].area)  # small boxes have least choice
    edges = np.array([(b.x, b.y, b.right, b.bottom) for b in map(boxes.__getitem__, order)])
    places = _places(edges, np.array([sizes[number] for number in order]))
    ranks = np.argsort(_costs(places, edges, ink, crowding), axis=1)
    tags: dict[int, Box] = {}
    for number, corners, rank in zip(order, places[..., :2].tolist(), ranks.tolist(), strict=True):
        choices = (Box(corners[index][0], corners[index][1], *sizes[number]) for index in rank)
        if tag := next(filter(board.is_free, choices), None):
            tags[number] = board.take(tag)
    for number in order:
        if number not in tags and (tag := board.nearest_free(boxes[number], sizes[number])):
            tags[number] = board.take(tag)
    return tags


def _places(edges: NDArray[Any], sizes: NDArray[Any]) -> NDArray[Any]:
    """For each box, the edges of each place for its tag, the most usual first."""
    (left, top, right, bottom), (width, height) = edges.T, sizes.T
    inside = [(left, top), (right - width, top), (left, bottom - height)]
    above = [(left, top - height), (right - width, top - height)]
    beside = [(left - width, top), (right, top)]
    below = [(left, bottom), (right - width, bottom)]
    corners = np.array([*inside, *above, *beside, *below]).transpose(2, 0, 1)
    return np.concatenate([corners, corners + sizes[:, None]], axis=2)


def _costs(
    places: NDArray[Any], edges: NDArray[Any], ink: NDArray[Any], crowding: NDArray[Any]
) -> NDArray[Any]:
    own = edges[:, None]
    is_inside = _area(_common(places, own)) == _area(places)
    around = places + np.where(is_inside[..., None], 0, _DOUBT * _OUTWARDS)
    on_others = (_sums(crowding, around) - _area(_common(around, own))) / _area(around)
    on_ink = _sums(ink, places + _OUTWARDS) / _area(places)
    hides_own = 2 * _area(_common(places, own)) > _area(own)
    costs: NDArray[Any] = on_others + hides_own + _INK_COST * on_ink
    costs += _ORDER_COST * np.arange(places.shape[1])
    return costs


def _common(one: NDArray[Any], other: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([np.maximum(one, other)[..., :2], np.minimum(one, other)[..., 2:]], -1)


def _area(edges: NDArray[Any]) -> NDArray[Any]:
    area: NDArray[Any] = (edges[..., 2:] - edges[..., :2]).clip(0).prod(axis=-1)
    return area


def _sums(integral: NDArray[Any], edges: NDArray[Any]) -> NDArray[Any]:
    rows, columns = integral.shape
    left, top, right, bottom = np.moveaxis(edges.clip(0, [columns - 1, rows - 1] * 2), -1, 0)
    sums: NDArray[Any] = integral[bottom, right] - integral[top, right]
    sums -= integral[bottom, left] - integral[top, left]
    return sums


def _ink(pixels: Pixels, boxes: Mapping[int, Box]) -> NDArray[Any]:
    """The summed-area table of the edges of text and icons."""
    ink = cv2.Canny(cv2.cvtColor(pixels, cv2.COLOR_BGRA2GRAY), 60, 120) // 255
    for box in boxes.values():
        cv2.rectangle(ink, (box.x, box.y, box.width, box.height), 0, 2 * _BORDER)
    return cv2.integral(ink)


def _crowding(boxes: Mapping[int, Box], height: int, width: int) -> NDArray[Any]:
    """The summed-area table of how many boxes lie on each pixel."""
    steps = np.zeros((height + 1, width + 1), np.float32)
    for box in boxes.values():
        for y, x, step in (
            (box.y, box.x, 1),
            (box.y, box.right, -1),
            (box.bottom, box.x, -1),
            (box.bottom, box.right, 1),
        ):
            steps[y, x] += step
    return cv2.integral(cv2.integral(steps, sdepth=cv2.CV_32F)[1:-1, 1:-1])


class _Board:
    """What tags have taken: by pixel, and by cells that each hold any one tag."""

    def __init__(self, height: int, width: int, largest: tuple[int, int]) -> None:
        self._picture = Box(0, 0, width, height)
        self._taken = np.zeros((height, width), bool)
        self._width, self._height = largest[0] + _GAP, largest[1] + _GAP
        self._free_cells = np.ones((height // self._height, width // self._width), bool)
        rows, columns = np.indices(self._free_cells.shape, np.float32) + 0.5
        self._centres = columns * self._width + 1j * rows * self._height

    def is_free(self, tag: Box) -> bool:
        return tag & self._picture == tag and not self._taken[tag.grown(_GAP).slices].any()

    def take(self, tag: Box) -> Box:
        self._taken[tag.slices] = True
        right, bottom = tag.right + _GAP, tag.bottom + _GAP
        w, h = self._width, self._height
        self._free_cells[Box.between(tag.x / w, tag.y / h, right / w, bottom / h).slices] = False
        return tag

    def nearest_free(self, box: Box, size: tuple[int, int]) -> Box | None:
        centres = self._centres[self._free_cells]
        if not centres.size:
            return None
        centre = centres[np.abs(centres - complex(*box.centre)).argmin()]
        return Box(
            round(centre.real - self._width / 2), round(centre.imag - self._height / 2), *size
        )
