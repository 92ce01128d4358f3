"""Finds the patches of a picture that may hold text, without a model.

Most of a screen is flat colour and borders. What is left falls into small patches, usually of one
line each. A patch is read from its own pixels alone, so its result holds wherever it turns up.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from pace.core.frames import Pixels
from pace.core.geometry import Box
from pace.screen.ocr.ink import SMALLEST_TEXT, Grey, Rect, edges, merged, strokes


_RULE = 49  # a straight edge this long is a border, unless it is part of a huge letter
_TALLEST_LETTER = 600
_SMALLEST_FRAME = 16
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
        if box.height >= SMALLEST_TEXT and box.width > 2:
            box = Box.between(max(box.x - 1, 0), max(box.y - 1, 0), box.right, box.bottom)
            patch, blank = grey[box.slices].copy(), hidden[box.slices].view(bool)
            if blank.any():
                patch[blank] = np.median(patch[~blank])
            found.append((box, patch))
    return found


def _groups(ink: Grey, grey: Grey) -> list[Rect]:
    walls = _opened(ink, 1, _RULE)
    rules = _opened(ink, _RULE, 1) | walls
    letters = _huge_letters(ink, rules, grey)
    frames = _small_frames(ink)
    for mask in (rules, walls):
        cv2.polylines(mask, frames, isClosed=True, color=255, thickness=3)
    ink = cv2.morphologyEx(cv2.subtract(ink, rules), cv2.MORPH_CLOSE, _kernel(3, 1))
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
        rects = _joined(rects, walls)
    while len(fewer := merged(rects, ink.shape)) < len(rects):
        rects = fewer
    return rects


def _pieces(mask: Grey) -> list[Rect]:
    """Unlike `outlines`, also what lies inside another."""
    contours, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    return [cv2.boundingRect(each) for i, each in enumerate(contours) if family[0, i, 3] < 0]


def _small_frames(ink: Grey) -> list[cv2.typing.MatLike]:
    """The outlines of buttons and fields: plain shapes, with room around what they hold."""
    contours, family = cv2.findContours(ink, cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE)
    frames = []
    for index in np.flatnonzero(family[0, :, 2] >= 0):  # those with something inside
        contour = contours[index]
        _, _, width, height = cv2.boundingRect(contour)
        # Only a hole's area is positive.
        if (
            _SMALLEST_FRAME <= height <= 2 * _RULE
            and width >= _SMALLEST_FRAME
            and cv2.contourArea(contour, oriented=True) > 0.7 * width * height
        ):
            inside = np.flatnonzero(family[0, :, 3] == index)
            if max(cv2.boundingRect(contours[each])[3] for each in inside) < 0.75 * height:
                frames.append(cv2.convexHull(contour))
    return frames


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
                and 0.2 < strokes(grey[box.grown(box.height // 10).slices]).mean() < 0.55
            ):
                letters.append(rect)
    return letters


def _is_scrap(rect: Rect, rules: Grey) -> bool:
    """A corner or a side of a frame whose long edges are gone."""
    _, _, width, height = rect
    narrow = width <= 4 or height >= max(_SMALLEST_FRAME, 2 * width) or height <= 4
    return narrow and bool(rules[Box(*rect).grown(1).slices].any())


def _joined(rects: list[Rect], walls: Grey) -> list[Rect]:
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
