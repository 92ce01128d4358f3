"""Finds the patches of a picture that may hold text, without a model.

Most of a screen is flat colour and borders. What is left falls into small patches, usually of one
line each. A patch is read from its own pixels alone, so its result holds wherever it turns up.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from pace.core.frames import Pixels
from pace.core.geometry import Box
from pace.screen.ocr.ink import (
    CONTRAST,
    SMALLEST_TEXT,
    Grey,
    Rect,
    background,
    edges,
    merged,
    strokes,
)
from pace.screen.ocr.steps import Stages

_RULE = 49  # a straight edge this long is a border, unless it is part of a huge letter
_TALLEST_LETTER = 300
_SMALLEST_FRAME = 16
_WIDEST_REACH = 40


def patches(pixels: Pixels, explained: Sequence[Box]) -> Stages[list[tuple[Box, Grey]]]:
    """They do not overlap, and whatever is explained is blank in them."""
    if not pixels.size:
        return []
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGRA2GRAY)
    ink, hidden = edges(grey), np.zeros(grey.shape, np.uint8)
    for box in explained:
        hidden[box.slices] = 1
        ink[Box(box.x, box.y, box.width + 1, box.height + 1).slices] = 0  # and its own outline
    area = Box(*cv2.boundingRect(ink))
    if not area.area:
        return []
    yield
    found = []
    for rect in (yield from _groups(ink[area.slices], grey[area.slices])):
        box = Box(*rect).moved(area.x, area.y)
        if box.height >= SMALLEST_TEXT and box.width > 2:
            box = Box.between(max(box.x - 1, 0), max(box.y - 1, 0), box.right, box.bottom)
            patch, blank = grey[box.slices].copy(), hidden[box.slices].view(bool)
            if blank.any():
                patch[blank] = np.median(patch[~blank])
            found.append((box, patch))
    return found


def _groups(ink: Grey, grey: Grey) -> Stages[list[Rect]]:
    walls = _opened(ink, 1, _RULE)
    rules = cv2.bitwise_or(_opened(ink, _RULE, 1), walls)
    yield
    letters = _huge_letters(ink, rules, grey)
    yield
    frames = _small_frames(ink, grey)
    for mask in (rules, walls):
        cv2.polylines(mask, frames, isClosed=True, color=255, thickness=3)
    yield
    ink = _closed(cv2.subtract(ink, rules, dst=ink))
    rects = []
    for rect in _pieces(ink):
        if not _is_scrap(rect, rules):
            rects.append(rect)
        elif rect[3] >= _SMALLEST_FRAME:
            walls[Box(*rect).slices] = 255
    for x, y, width, height in letters:
        walls[y : y + height, x : x + width] = 0
    rects += letters
    for _ in ("words", "lines"):
        yield
        rects = _joined(rects, walls)
    while len(fewer := merged(rects, ink.shape)) < len(rects):
        rects = fewer
        yield
    return rects


def _pieces(mask: Grey) -> list[Rect]:
    """Unlike `outlines`, also what lies inside another."""
    contours, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    return [cv2.boundingRect(each) for i, each in enumerate(contours) if family[0, i, 3] < 0]


def _small_frames(ink: Grey, grey: Grey) -> list[cv2.typing.MatLike]:
    """The outlines of buttons and fields: plain shapes, with room around what they hold."""
    contours, family = cv2.findContours(_closed(ink), cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE)
    frames = []
    for index in np.flatnonzero(family[0, :, 2] >= 0).tolist():  # those with something inside
        contour = contours[index]
        box = Box(*cv2.boundingRect(contour))
        # Only a hole's area is positive.
        if (
            _SMALLEST_FRAME <= box.height <= 2 * _RULE
            and box.width >= _SMALLEST_FRAME
            and cv2.contourArea(contour, oriented=True) > 0.7 * box.area
        ):
            inside = np.flatnonzero(family[0, :, 3] == index).tolist()
            held = (Box(*cv2.boundingRect(contours[each])) for each in inside)
            tallest = max(held, key=lambda each: each.height)
            if tallest.height < 0.75 * box.height and not _is_round_letter(box, tallest, grey):
                frames.append(cv2.convexHull(contour))
    return frames


def _is_round_letter(outer: Box, inner: Box, grey: Grey) -> bool:
    """A bold "O" is a ring of another colour, with the background showing through it."""
    paper = background(grey[outer.grown(3).slices])
    x, y = inner.centre
    ring, middle = (abs(int(grey[y, at]) - paper) for at in ((outer.x + inner.x + 1) // 2, x))
    return outer.width < 1.3 * outer.height and middle < CONTRAST < ring


def _huge_letters(ink: Grey, rules: Grey, grey: Grey) -> list[Rect]:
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
                and 0.15 < strokes(grey[box.grown(box.height // 10).slices], 0.7).mean() < 0.55
            ):
                letters.append(rect)
    return letters


def _is_scrap(rect: Rect, rules: Grey) -> bool:
    """A corner or a side of a frame whose long edges are gone."""
    x, y, width, height = rect
    narrow = width <= 4 or height >= max(_SMALLEST_FRAME, 2 * width) or height <= 4
    return narrow and bool(
        rules[max(y - 1, 0) : y + height + 1, max(x - 1, 0) : x + width + 1].any()
    )


def _joined(rects: list[Rect], walls: Grey) -> list[Rect]:
    """Joins neighbours that are about a space apart, with no border between them."""
    if not rects:
        return []
    canvas, solid = np.zeros((2, *walls.shape), np.uint8)
    bottom = len(walls) - 1
    for x, y, width, height in rects:
        solid[y : y + height, x : x + width] = min(height, 255)
    for x, y, width, height in rects:
        size = max(width, height) if width <= 2.5 * height else height  # "=" is low for its font
        reach = min(max(4, size * 3 // 5), _WIDEST_REACH)
        rise = drop = 2 if height <= 5 else 0  # dots and underscores stand off their line
        if width < 4 * height and solid[min(y + 2 * height, bottom), x + width // 2] > 4 * height:
            drop = height + 1  # an accent, over a far taller letter
        canvas[max(y - rise, 0) : y + height + drop, max(x - reach, 0) : x + width + reach] = 255
    cv2.subtract(canvas, walls, dst=canvas)
    canvas |= solid
    groups: list[Rect] = []
    for x, y, width, height in _pieces(canvas):
        left, top, width, height = cv2.boundingRect(solid[y : y + height, x : x + width])
        if width:
            groups.append((x + left, y + top, width, height))
    return groups


def _opened(mask: Grey, width: int, height: int) -> Grey:
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, _kernel(width, height), borderValue=0)


def _closed(mask: Grey) -> Grey:
    """Runs the letters of a word together, which leaves far fewer shapes to trace."""
    return cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _kernel(3, 1))


def _kernel(width: int, height: int) -> Grey:
    return np.ones((height, width), np.uint8)
