"""Tells the changes that go on all day from news: carets, the pointer, counters and clocks.

It has only shapes to go by. A picture does not say its scale, so widths are measured in heights
of the changed text, and the limits in pixels allow for a 2x display.
"""

from collections.abc import Callable
from functools import reduce
from operator import or_

import cv2
import numpy as np

from pace.core.frames import Pixels
from pace.core.geometry import Box
from pace.screen.changes import Mask, islands
from pace.screen.denoising import brightness

_MOST_PIECES = 300  # a long clock label has about 40
_MOST_PLACES = 7  # a caret and the pointer leave two each, and there may be several clocks
_SPECK = 4  # pixels that heavy compression leaves
_SMALLEST_TEXT = 10
_POINTER = 64
_PANEL = 100
_TWO_DIGITS = 2.2  # the most that they take beside a colon, in their heights


def find_flicker(before: Pixels, after: Pixels, changed: Mask) -> list[Box]:
    """The parts of `changed` that are no news."""
    flicker = []
    for pieces in _words(changed):
        box = reduce(or_, pieces)
        if _is_clock(before, after, box) or (
            _is_small(box, pieces) and not _is_lamp(before[box.slices], after[box.slices])
        ):
            flicker.append(box)
    places = _spots([box for box in flicker if box.area > _SPECK], _SMALLEST_TEXT)
    return flicker if len(places) <= _MOST_PLACES else []


def _words(changed: Mask) -> list[list[Box]]:
    """Connected pieces, grouped along their row across a space or an unchanged letter."""
    count, _, stats, _ = cv2.connectedComponentsWithStats(changed.view(np.uint8))
    if count > _MOST_PIECES:
        return []
    groups = [[Box(*row[:4])] for row in stats[1:].tolist()]
    # Pieces are lower than their text, so only the second round has the right reach.
    return _merged(_merged(groups, _along_row), _along_row)


def _along_row(box: Box) -> Box:
    reach = min(max(box.height, _SMALLEST_TEXT), _POINTER) * 5 // 6
    return Box(box.x - reach, box.y, box.width + 2 * reach, box.height + 1)


def _merged(groups: list[list[Box]], reach_of: Callable[[Box], Box]) -> list[list[Box]]:
    """Joins the groups whose reaches overlap."""
    merged: dict[Box, list[Box]] = {}
    for group in groups:
        reach, members = reach_of(reduce(or_, group)), [*group]
        while touched := next((other for other in merged if other & reach), None):
            members += merged.pop(touched)
            reach |= touched
        merged[reach] = members
    return list(merged.values())


def _spots(boxes: list[Box], margin: int) -> list[Box]:
    groups = _merged([[box] for box in boxes], lambda box: box.grown(margin))
    return [reduce(or_, group) for group in groups]


def _is_small(box: Box, pieces: list[Box]) -> bool:
    """No more than two characters, or one small thing where it was and where it is now."""
    if _fits_two_characters(box):
        return True
    spots = _spots(pieces, 2)
    if len(spots) != 2:
        return False
    one, other = spots
    is_same = max(abs(one.width - other.width), abs(one.height - other.height)) <= one.height / 6
    return is_same and one.width <= one.height <= _POINTER


def _fits_two_characters(box: Box) -> bool:
    if box.height <= 6:  # an underline caret
        return box.width <= 48
    widest = min(1.9 * max(box.height, _SMALLEST_TEXT), _POINTER)
    return box.width <= widest and box.height <= 1.25 * _POINTER


def _is_lamp(old: Pixels, new: Pixels) -> bool:
    """A change of hue alone, or of a square or round patch as one. A block caret is narrower."""
    height, width = new.shape[:2]
    if height < 8:
        return False
    shift = new[..., :3].astype(int) - old[..., :3]
    if np.abs(shift).max() > max(80, 3 * int(cv2.absdiff(brightness(old), brightness(new)).max())):
        return True
    if width < 0.8 * height:
        return False
    usual = np.median(shift, axis=(0, 1))
    alike = np.abs(shift - usual).max(axis=2) < np.abs(usual).max() / 3
    return bool(alike.mean() > 0.65)


def _is_clock(before: Pixels, after: Pixels, box: Box) -> bool:
    size = max(box.height, _SMALLEST_TEXT)
    from_edge = min(box.bottom, len(after) - box.y)
    in_panel = from_edge <= min(5 * size, _PANEL)
    if size > 3 * _POINTER or box.width > 30 * size:
        return False
    old, new = _time_at(before, box), _time_at(after, box)
    if not (old and new):
        return False
    # In a panel, a wider or narrower digit moves the whole label, date and all.
    digits = old | new
    is_new_hour = box.x < digits.x + _TWO_DIGITS * digits.height
    am_or_pm = 3 * digits.height if is_new_hour else 0
    return in_panel or (digits.x - digits.height <= box.x and box.right <= digits.right + am_or_pm)


def _time_at(pixels: Pixels, box: Box) -> Box | None:
    """Where the digits of a time such as 12:59 are, if `box` touches them."""
    margin = box.height // 4
    row = Box.between(max(box.x - 3 * box.height, 0), box.y, box.right + 3 * box.height, box.bottom)
    row |= Box.between(box.x, max(box.y - margin, 0), box.right, box.bottom + margin)
    grey = brightness(pixels[row.slices]).astype(int)
    inside = box.moved(-row.x, -row.y).slices
    ink = np.abs(grey - np.median(grey))
    # Small dots are faint, while small digits run together: no one threshold suits both.
    for share in (0.2, 0.35, 0.5):
        times = [each.moved(row.x, row.y) for each in _times(ink > share * ink[inside].max())]
        if touched := [each for each in times if each & box]:
            return reduce(or_, touched)
    return None


def _times(ink: Mask) -> list[Box]:
    """Two digits' room on both sides of each colon that stands between tall characters."""
    characters = [
        [part.moved(columns.x, 0) for part in islands(ink[:, columns.x : columns.right])]
        for columns in islands(np.atleast_2d(ink.any(axis=0)))
    ]
    found = []
    for first, dots, second in zip(characters, characters[1:], characters[2:], strict=False):
        left, colon, right = (reduce(or_, each) for each in (first, dots, second))
        size = right.height
        if (
            len(dots) == 2
            and all(max(dot.width, dot.height) <= 0.4 * size for dot in dots)
            and abs(left.y - right.y) + abs(left.bottom - right.bottom) <= 1 + size // 8
            and colon.y > right.y
            and right.x - left.right <= 1.5 * size
            and (right.x - colon.right) - (colon.x - left.right) <= 0.3 * size  # no space follows
        ):
            room = _TWO_DIGITS * size
            found.append(Box.between(colon.x - room, right.y, colon.right + room, right.bottom))
    return found
