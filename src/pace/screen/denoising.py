"""Which pixels of two pictures differ by more than lossy compression would make them."""

import cv2
import numpy as np
from cv2.typing import MatLike

from pace.core.frames import Pixels
from pace.screen.changes import Mask

# JPEG's error grows with the contrast nearby, and averages out over an area. So single pixels
# must differ by much, and only in brightness; wider cells may differ by little, and in colour.
_PIXEL_FLOOR = 26
_CELL_FLOORS = {4: 12, 16: 3}  # a cell's side: the levels of difference that are noise
_SHARE_OF_CONTRAST = 0.35
# Colour that bleeds into a white or black ground is clipped, so sharp edges lose colour.
_BLEED = np.array([[1, 0, 0], [0.3, 1, 0], [0.3, 0, 1]])
_RINGING = 8  # how many pixels from an edge its error reaches


def visible_difference(before: Pixels, after: Pixels) -> Mask:
    height, width = after.shape[:2]
    mask = _exceeds(brightness(before), brightness(after), _PIXEL_FLOOR, _RINGING).view(np.uint8)
    for side, floor in _CELL_FLOORS.items():
        rows, columns = height // side, width // side
        if not (rows and columns):
            break
        whole_cells = np.s_[: rows * side, : columns * side]
        old, new, known = (
            cv2.resize(each[whole_cells], (columns, rows), interpolation=cv2.INTER_AREA)
            for each in (before, after, mask * np.uint8(255))
        )
        old, new = (cv2.cvtColor(each, cv2.COLOR_BGR2YCrCb) for each in (old, new))
        cells = _exceeds(old, new, floor, max(_RINGING // side, 1))
        # Cells beside a sharp change would only blur its outline.
        cells = (cells[..., 0] | cells[..., 1] | cells[..., 2]) & (cv2.dilate(known, _near(1)) == 0)
        mask[whole_cells] |= cells.repeat(side, axis=1).repeat(side, axis=0)
    return mask.view(np.bool_)


def brightness(pixels: Pixels) -> MatLike:
    return cv2.cvtColor(pixels, cv2.COLOR_BGRA2GRAY)


def _exceeds(old: MatLike, new: MatLike, floor: int, reach: int) -> Mask:
    contrast = cv2.min(
        cv2.morphologyEx(old, cv2.MORPH_GRADIENT, _near(reach)),
        cv2.morphologyEx(new, cv2.MORPH_GRADIENT, _near(reach)),
    )
    if contrast.ndim == 3:
        contrast = cv2.transform(contrast, _BLEED)
    noise = cv2.convertScaleAbs(contrast, alpha=_SHARE_OF_CONTRAST, beta=floor)
    return np.greater(cv2.absdiff(old, new), noise)


def _near(reach: int) -> MatLike:
    return np.ones((2 * reach + 1, 2 * reach + 1), np.uint8)
