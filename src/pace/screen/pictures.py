"""Finding what only a vision model can tell: photos, charts and drawings."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

import numpy as np

from pace.core.elements import Role
from pace.core.frames import Frame, Pixels
from pace.core.geometry import Box, Monitor
from pace.screen.element_map import ScreenMap

_CELL = 8  # pixels
_SMALLEST = 96  # pixels a side; anything smaller is an icon
_LEAST_FILLED = 0.2  # of its box; a frame or a table's rules fill less


def unexplained_pictures(screen: ScreenMap) -> list[Frame]:
    """Those in the front window that have no label, the largest first."""
    labelled = (e.box for e in screen.elements if e.role is Role.IMAGE and e.label and e.box)
    return _pictures(screen, [*screen.explained(), *labelled])


def main_picture(screen: ScreenMap) -> Frame:
    """What "this picture" means: the largest in the front window, or else all of that window."""
    images = (
        e.box for e in (screen.front.elements if screen.front else ()) if e.role is Role.IMAGE
    )
    large = [box for box in images if box and min(box.width, box.height) >= _SMALLEST]
    known = _largest_first(frame.part(box) for frame in screen.scene.frames for box in large)
    return _largest_first([*known, *_pictures(screen, list(screen.explained()))] or _front(screen))[
        0
    ]


def side_by_side(frames: Sequence[Frame]) -> Frame:
    """Every monitor in one picture, at the finest scale among them."""
    import cv2

    scale = max(frame.monitor.scale for frame in frames)
    whole = Monitor("all", reduce(or_, (frame.monitor.box for frame in frames)), scale)
    size = whole.to_pixels(whole.box)
    pixels = np.zeros((size.height, size.width, 4), np.uint8)
    for frame in frames:
        place = pixels[whole.to_pixels(frame.monitor.box).slices]
        place[:] = cv2.resize(frame.pixels, place.shape[1::-1])
    return Frame(whole, pixels)


def _pictures(screen: ScreenMap, explained: list[Box]) -> list[Frame]:
    return _largest_first(
        frame.part(frame.monitor.to_desktop(box))
        for frame in _front(screen)
        for box in _patches(frame.pixels, frame.in_pixels(explained))
    )


def _front(screen: ScreenMap) -> list[Frame]:
    """What each monitor shows of the front window, or everything if there is none."""
    frames, box = screen.scene.frames, screen.front and screen.front.box
    return _largest_first(frame.part(box) for frame in frames if box) or list(frames)


def _largest_first(frames: Iterable[Frame | None]) -> list[Frame]:
    return sorted(filter(None, frames), key=lambda frame: -frame.monitor.box.area)


def _patches(pixels: Pixels, explained: Iterable[Box]) -> list[Box]:
    """Large patches that are neither plain ground nor explained."""
    import cv2  # slow to import, and most turns never come here

    cells = pixels[_CELL // 2 :: _CELL, _CELL // 2 :: _CELL, :3].astype(np.uint32)
    colours = cells[..., 0] | cells[..., 1] << 8 | cells[..., 2] << 16
    is_open = np.ones(colours.shape, bool)
    for box in explained:
        is_open[box.scaled(1 / _CELL).slices] = False
    if not is_open.any():
        return []
    values, counts = np.unique(colours[is_open], return_counts=True)
    has_ink = is_open & (colours != values[counts.argmax()])
    # Opening drops rules and borders; closing then joins the bars of a chart.
    patches = cv2.morphologyEx(has_ink.astype(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    patches = cv2.morphologyEx(patches, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    found = []
    for *place, filled in cv2.connectedComponentsWithStats(patches)[2][1:].tolist():
        box = Box(*place)
        is_large = min(box.width, box.height) * _CELL >= _SMALLEST
        if is_large and filled >= _LEAST_FILLED * box.area and _is_varied(colours, is_open, box):
            found.append(box.scaled(_CELL))
    return found


def _is_varied(colours: np.ndarray, is_open: np.ndarray, box: Box) -> bool:
    """A sidebar or a card is one plain colour around its text."""
    _, counts = np.unique(colours[box.slices][is_open[box.slices]], return_counts=True)
    return bool(counts.max() < 0.85 * counts.sum())
