"""Whether the screen changed in a way that a person would notice, how much, and where."""

from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from operator import or_

import numpy as np

from pace.core.frames import Pixels
from pace.core.geometry import Box
from pace.screen.changes import TILE, changed_tiles, islands
from pace.screen.denoising import visible_difference
from pace.screen.flicker import find_flicker

_REGION_GAP = 40  # pixels; the lines of a paragraph make one region
_MAJOR_SHARE = 0.35
_CONTENT_SHARE = 0.05


class Category(StrEnum):
    MAJOR_SCREEN_CHANGE = "major_screen_change"
    CONTENT_UPDATE = "content_update"
    FOCUSED_REGION_CHANGE = "focused_region_change"


@dataclass(frozen=True)
class Change:
    category: Category | None
    regions: list[Box]  # in the later picture's pixels; none unless the change is meaningful

    @property
    def meaningful(self) -> bool:
        return self.category is not None


def diff(before: Pixels, after: Pixels) -> Change:
    whole = Box(0, 0, after.shape[1], after.shape[0])
    regions = _regions(before, after) if before.shape == after.shape else [whole]
    if not regions:
        return Change(None, [])
    share = sum(box.area for box in regions) / whole.area
    if share >= _MAJOR_SHARE:
        return Change(Category.MAJOR_SCREEN_CHANGE, regions)
    if share >= _CONTENT_SHARE:
        return Change(Category.CONTENT_UPDATE, regions)
    return Change(Category.FOCUSED_REGION_CHANGE, regions)


class Watcher:
    """Compares each picture with the last that gave an event, so that slow changes add up."""

    def __init__(self, first: Pixels) -> None:
        self._reference = first.copy()

    def see(self, pixels: Pixels) -> Change:
        change = diff(self._reference, pixels)
        if change.meaningful:
            self._reference = pixels.copy()
        return change


def _regions(before: Pixels, after: Pixels) -> list[Box]:
    if not (tiles := changed_tiles(before, after)):
        return []
    area = reduce(or_, tiles).grown(TILE).slices
    changed = np.zeros(after.shape[:2], bool)
    changed[area] = visible_difference(before[area], after[area])
    for box in find_flicker(before, after, changed):
        changed[box.slices] = False
    return islands(changed, _REGION_GAP)
