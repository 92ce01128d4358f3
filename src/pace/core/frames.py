"""Pictures of the screen."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pace.core.geometry import Box, Monitor

# Rows, columns, and four bytes: blue, green, red, unused. Screens deliver that order.
Pixels: TypeAlias = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Frame:
    monitor: Monitor
    pixels: Pixels = field(repr=False)

    def part(self, box: Box) -> "Frame | None":
        """What this frame shows of a box on the desktop, without a copy."""
        if (shown := self.monitor.box & box) is None:
            return None
        pixels = self.pixels[self.monitor.to_pixels(shown).slices]
        return Frame(replace(self.monitor, box=shown), pixels)

    def in_pixels(self, boxes: Iterable[Box]) -> list[Box]:
        """Those of the desktop's boxes that show in this frame."""
        return [self.monitor.to_pixels(box) for box in boxes if box & self.monitor.box]


def digest(picture: NDArray[np.uint8]) -> bytes:
    """A key under which to keep work that was done on these pixels."""
    content = hashlib.sha256(repr(picture.shape).encode())
    content.update(picture.tobytes())
    return content.digest()
