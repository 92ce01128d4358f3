"""Finds the patches of a picture that may hold text, without a model.

Most of a screen is flat colour and borders. What is left falls into small patches, usually of one
line each. A patch is read from its own pixels alone, so its result holds wherever it turns up.
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from pace.core.frames import Pixels
from pace.core.geometry import Box

Grey: TypeAlias = NDArray[np.uint8]
_Rect: TypeAlias = Sequence[int]  # x, y, width, height: there are too many to make each a Box

_CONTRAST = 28  # between neighbouring pixels, of 255: below greyed-out text, above JPEG's noise
_RULE = 49  # a straight edge this long is a border, unless it is part of a huge letter
_TALLEST_LETTER = 600
_SMALLEST_TEXT = 6
_WIDEST_REACH = 40


def patches(pixels: Pixels, explained: Sequence[Box]) -> list[tuple[Box, Grey]]:
    """They do not overlap, and whatever is explained is blank in them."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGRA2GRAY)
    ink, hidden = edges(grey), np.zeros_like(grey)
    for box in explained:
        hidden[box.slices] = 1
        ink[Box(box.x, box.y, box.width + 1, box.height + 1).slices] = 0  # and its own outline
    area = Box(*cv2.boundingRect(ink))
    if not area.area:
        return []
    found = []
    for rect in _groups(ink[area.slices], grey[area.slices]):
        box = Box(*rect).moved(area.x, area.y)
        if box.height >= _SMALLEST_TEXT and box.width > 2:
            box = Box.between(max(box.x - 1, 0), max(box.y - 1, 0), box.right, box.bottom)
            patch, blank = grey[box.slices].copy(), hidden[box.slices].view(bool)
            if blank.any():
                patch[blank] = np.median(patch[~blank])
            found.append((box, patch))
    return found


def edges(grey: Grey) -> Grey:
    """255 where a pixel differs from those above it and to its left."""
    steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, _kernel(2, 2))
    return cv2.threshold(steps, _CONTRAST, 255, cv2.THRESH_BINARY, dst=steps)[1]


def background(grey: Grey) -> int:
    rim = np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])
    return int(np.sort(rim)[len(rim) // 2])


def strokes(grey: Grey) -> NDArray[np.bool_]:
    """Where the pixels are well away from the background."""
    distance = cv2.absdiff(grey, np.full_like(grey, background(grey)))
    return distance > distance.max() // 3


def runs(flags: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The start and end of each stretch of True."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def is_one_line(patch: Grey) -> bool:
    """Whether it is a single band of marks on a plain background."""
    plain = cv2.absdiff(patch, np.full_like(patch, background(patch))) < _CONTRAST
    marks = strokes(patch)
    crossings = (marks[:, 1:] != marks[:, :-1]).sum(axis=1)
    bands = runs(crossings > crossings.max() / 4)
    heights = np.sort(bands[:, 1] - bands[:, 0])
    return bool(
        len(heights)
        and plain.mean() > 0.3
        and heights[-1] > 0.35 * len(patch)
        and (heights[:-1] < max(4, heights[-1] / 3)).all()
    )


def merged(rects: Iterable[_Rect], shape: tuple[int, ...]) -> list[_Rect]:
    """The outlines of the rectangles that touch."""
    canvas = np.zeros(shape, np.uint8)
    for x, y, width, height in rects:
        canvas[y : y + height, x : x + width] = 1
    return outlines(canvas)


def outlines(mask: Grey) -> list[_Rect]:
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return [cv2.boundingRect(contour) for contour in contours]


def _groups(ink: Grey, grey: Grey) -> list[_Rect]:
    walls = _opened(ink, 1, _RULE)
    rules = _opened(ink, _RULE, 1) | walls
    letters = _huge_letters(ink, rules, grey)
    ink = cv2.morphologyEx(ink ^ rules, cv2.MORPH_CLOSE, _kernel(3, 1))
    rects = [rect for rect in _pieces(ink) if not _is_scrap(rect, rules)]
    for x, y, width, height in letters:
        walls[y : y + height, x : x + width] = 0
    rects += letters
    for _ in ("words", "lines"):
        rects = _joined(rects, walls)
    while len(fewer := merged(rects, ink.shape)) < len(rects):
        rects = fewer
    return rects


def _pieces(mask: Grey) -> list[_Rect]:
    """Unlike `outlines`, also what lies inside another."""
    contours, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    return [cv2.boundingRect(each) for i, each in enumerate(contours) if family[0, i, 3] < 0]


def _huge_letters(ink: Grey, rules: Grey, grey: Grey) -> list[_Rect]:
    """Shapes with long straight edges that, unlike frames, are in large part another colour."""
    letters = []
    unseen = ink.copy()
    for contour in cv2.findContours(rules, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y = contour[0, 0].tolist()
        if unseen[y, x]:
            rect = cv2.floodFill(unseen, None, (x, y), 0, flags=8)[3]
            box = Box(*rect)
            if (
                _RULE <= box.height <= _TALLEST_LETTER
                and box.height / 16 < box.width < 2 * box.height
                and strokes(grey[box.grown(2).slices]).mean() > 0.2
            ):
                letters.append(rect)
    return letters


def _is_scrap(rect: _Rect, rules: Grey) -> bool:
    """A corner or a side of a frame whose long edges are gone."""
    _, _, width, height = rect
    narrow = width <= 4 or height >= max(16, 2 * width) or height <= 4
    return narrow and bool(rules[Box(*rect).grown(1).slices].any())


def _joined(rects: list[_Rect], walls: Grey) -> list[_Rect]:
    """Joins neighbours that are about a space apart, with no border between them."""
    if not rects:
        return []
    canvas = np.zeros_like(walls)
    solid = np.zeros_like(walls)
    for x, y, width, height in rects:
        reach = min(max(4, height * 3 // 5), _WIDEST_REACH)
        rise = 2 if height <= 5 else 0  # accents and underscores stand off their line
        canvas[max(y - rise, 0) : y + height + rise, max(x - reach, 0) : x + width + reach] = 255
        solid[y : y + height, x : x + width] = 255
    groups = []
    for x, y, width, height in _pieces(cv2.subtract(canvas, walls) | solid):
        left, top, width, height = cv2.boundingRect(solid[y : y + height, x : x + width])
        if width:
            groups.append((x + left, y + top, width, height))
    return groups


def _opened(mask: Grey, width: int, height: int) -> Grey:
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, _kernel(width, height), borderValue=0)


def _kernel(width: int, height: int) -> Grey:
    return np.ones((height, width), np.uint8)
