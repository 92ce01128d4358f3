"""Tells marks from their background, in a grey picture."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from pace.core.geometry import Box

Grey: TypeAlias = NDArray[Any]  # of bytes, which OpenCV's annotations do not say
Rect: TypeAlias = Sequence[int]  # x, y, width, height: there are too many to make each a Box

SMALLEST_TEXT = 6
CONTRAST = 28  # between neighbouring pixels, of 255: below greyed-out text, above JPEG's noise


def edges(grey: Grey) -> Grey:
    """255 where a pixel differs from those above it and to its left."""
    steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return cv2.threshold(steps, CONTRAST, 255, cv2.THRESH_BINARY, dst=steps)[1]


def background(grey: Grey) -> int:
    rim = _rim(grey)
    return int(np.sort(rim)[len(rim) // 2])


def strokes(grey: Grey, share: float = 1 / 3) -> NDArray[np.bool_]:
    """Where the pixels are further from the background than this share of the furthest."""
    distance = cv2.absdiff(grey, np.full_like(grey, background(grey)))
    return np.asarray(distance > int(distance.max() * share))


def runs(flags: ArrayLike) -> NDArray[np.intp]:
    """The start and end of each stretch of True."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def bands(grey: Grey) -> list[Box]:
    """The marks, cut at empty rows. Accents and underscores stay with the nearest line."""
    marks = strokes(grey)
    # In a long line, a row that only a caret crosses is empty too.
    filled = marks.sum(axis=1) > (2 if grey.shape[1] > 100 else 0)
    rows = runs(filled)
    if not len(rows):
        return []
    heights = rows[:, 1] - rows[:, 0]
    lines = rows[heights >= min(max(SMALLEST_TEXT, heights.max() / 3), heights.max())]
    cuts = [0]
    for (_, above), (below, _) in pairwise(lines):
        gaps = runs(~filled[above:below])
        cuts.append(int(above + max(gaps, key=np.ptp).mean()))
    boxes = []
    for top, bottom in pairwise([*cuts, len(grey)]):
        room = Box(0, top, grey.shape[1], bottom - top)
        boxes.append(extent(marks, room).grown(1) & room or room)
    return boxes


def without_decoration(line: Grey) -> Grey:
    """A caret would be read as "l", and a menu's underlined "F" as "E"."""
    marks = strokes(line)
    shapes = [Box(*rect) for rect in outlines(marks.astype(np.uint8))]
    bottoms = [box.bottom for box in shapes if box.height >= SMALLEST_TEXT]
    baseline = np.median(bottoms) if bottoms else len(line)
    line = line.copy()
    for box in shapes:
        flat = box.y > baseline and box.width >= 3 * box.height
        underline = flat and marks[: box.y, box.x : box.right].any(axis=0).mean() > 0.6
        caret = box.bottom > baseline + 1 and box.height >= 12 * box.width
        if underline or caret:
            line[box.grown(1).slices] = background(line)
    return line


def extent(marks: NDArray[np.bool_], within: Box) -> Box:
    return Box(*cv2.boundingRect(marks[within.slices].astype(np.uint8))).moved(within.x, within.y)


def is_one_line(patch: Grey) -> bool:
    """Whether it is a single band of marks on a plain background."""
    plain = cv2.absdiff(patch, np.full_like(patch, background(patch))) < CONTRAST
    marks = strokes(patch)
    crossings = (marks[:, 1:] != marks[:, :-1]).sum(axis=1)
    dense = runs(crossings > crossings.max() / 4)
    heights = np.sort(dense[:, 1] - dense[:, 0])
    return bool(
        len(heights)
        and plain.mean() > 0.3
        and (len(patch) >= 4 * SMALLEST_TEXT or _rim(plain).mean() > 0.6)  # no speck of a texture
        and heights[-1] > 0.35 * len(patch)
        and (heights[:-1] < max(4, heights[-1] / 3)).all()
        and not _is_staggered(patch, marks)
    )


def _rim(grey: Grey) -> Grey:
    return np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])


def _is_staggered(patch: Grey, marks: NDArray[np.bool_]) -> bool:
    """Whether a column has two lines, as where a name is centred beside a wrapped cell."""
    height, width = patch.shape
    if height < 4 * SMALLEST_TEXT:
        return False
    cuts = [(a + b) // 2 for a, b in runs(~marks.any(axis=0)) if b - a > height / 4]
    return any(
        sum(band.height > height / 3 for band in bands(patch[:, left:right])) > 1
        for left, right in pairwise([0, *cuts, width])
        if right - left > height
    )


def merged(rects: Iterable[Rect], shape: tuple[int, ...]) -> list[Rect]:
    """The outlines of the rectangles that touch."""
    canvas = np.zeros(shape, np.uint8)
    for x, y, width, height in rects:
        canvas[y : y + height, x : x + width] = 1
    return outlines(canvas)


def outlines(mask: Grey) -> list[Rect]:
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return [cv2.boundingRect(contour) for contour in contours]
