"""From an app's coordinates to the desktop's.

On a scaled display, toolkits report boxes in units of their own and do not say how large those
are. Comparing a window's size as the app tells it with its size on the display reveals that.
"""

from dataclasses import dataclass, replace
from typing import Self

from pace.core.geometry import Box

SCALE_STEP = 0.25
MIN_SCALE, MAX_SCALE = 0.5, 5
ROUNDING = 2  # how many of its own units an app's figures may be out


@dataclass(frozen=True)
class Placement:
    is_gtk_4: bool = False  # it measures from its window, and calls nothing in it showing
    scale: float = 1
    x: int = 0
    y: int = 0

    @classmethod
    def fit(cls, told: Box, *candidates: Box, is_gtk_4: bool = False) -> Self | None:
        """What puts `told` on the candidate that has its shape, if one has."""
        if not told.area:
            return None

        def misfit(real: Box, scale: float) -> float:
            return abs(real.width / scale - told.width) + abs(real.height / scale - told.height)

        # The usual scales come first, so that rounding is not taken for an odd one.
        exact = [(real, real.width / told.width) for real in candidates]
        usual = [(real, round(scale / SCALE_STEP) * SCALE_STEP) for real, scale in exact]
        for fits in (usual, exact):
            possible = [fit for fit in fits if MIN_SCALE <= fit[1] <= MAX_SCALE]
            best = min(possible, key=lambda fit: misfit(*fit), default=None)
            if best and misfit(*best) <= 2 * ROUNDING:
                real, scale = best
                x, y = round(real.x - told.x * scale), round(real.y - told.y * scale)
                return cls(is_gtk_4, scale, x, y)
        return None

    @property
    def shift(self) -> float:
        """How far, in the app's units, the window is from where the app believes it to be."""
        return max(abs(self.x), abs(self.y)) / self.scale

    def moved(self, x: int, y: int) -> Self:
        return replace(self, x=self.x + x, y=self.y + y)

    def to_desktop(self, box: Box) -> Box:
        return (box if self.scale == 1 else box.scaled(self.scale)).moved(self.x, self.y)
