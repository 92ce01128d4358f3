"""Exactly where two pictures differ, so that only those parts are read again."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pace.core.frames import Pixels
from pace.core.geometry import Box

Mask: TypeAlias = NDArray[np.bool_]

TILE = 16
_COLOUR = np.array([255, 255, 255, 0], np.uint8).view(np.uint32)  # without the unused byte


def changed_tiles(before: Pixels, after: Pixels) -> list[Box]:
    """Boxes that cover every changed pixel, lie inside `after` and do not overlap."""
    height, width = after.shape[:2]
    whole = Box(0, 0, width, height)
    if before.shape != after.shape:
        return [whole]
    old, new = before.view(np.uint32)[..., 0], after.view(np.uint32)[..., 0]
    lefts, tops = np.arange(0, width, TILE), range(0, height, TILE)
    tiles = np.zeros((len(tops), len(lefts)), bool)
    # A strip at a time, so that the intermediate results stay in the processor's cache.
    for row, top in enumerate(tops):
        columns = np.bitwise_or.reduce(old[top : top + TILE] ^ new[top : top + TILE])
        tiles[row] = np.bitwise_or.reduceat(columns, lefts) & _COLOUR
    return [inside for box in islands(tiles) if (inside := box.scaled(TILE) & whole)]


def islands(mask: Mask, gap: int = 1) -> list[Box]:
    """Boxes around the true cells, split wherever `gap` empty rows or columns run between them."""
    found = []
    pending = [Box(0, 0, mask.shape[1], mask.shape[0])]
    while pending:
        box = pending.pop()
        part = mask[box.slices]
        pieces = [
            Box.between(left, top, right, bottom).moved(box.x, box.y)
            for top, bottom in _occupied_rows(part, gap)
            for left, right in _occupied_rows(part[top:bottom].T, gap)
        ]
        if len(pieces) == 1:
            found += pieces
        else:
            pending += reversed(pieces)
    return found


def _occupied_rows(mask: Mask, gap: int) -> list[tuple[int, int]]:
    """The start and end of each stretch of rows that hold a true cell."""
    rows = np.flatnonzero(mask.any(axis=1))
    stretches = np.split(rows, np.flatnonzero(np.diff(rows) > gap) + 1)
    return [(int(each[0]), int(each[-1]) + 1) for each in stretches if each.size]
