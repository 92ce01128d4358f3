"""Where things are.

Outside a picture there is one coordinate system, the desktop's: the one that the pointer moves in.
A monitor may lie left of its origin or above it, so coordinates may be negative. Only `Monitor`
converts between it and the pixels of a capture.
"""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Box:
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> "Box":
        """The smallest box that covers these edges."""
        x, y = math.floor(left), math.floor(top)
        return cls(x, y, math.ceil(right) - x, math.ceil(bottom) - y)

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    @property
    def area(self) -> int:
        return max(self.width, 0) * max(self.height, 0)

    @property
    def slices(self) -> tuple[slice, slice]:
        """`pixels[box.slices]` is as much of the box as lies in the picture."""
        rows = slice(max(self.y, 0), max(self.bottom, 0))
        return rows, slice(max(self.x, 0), max(self.right, 0))

    def contains(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def grown(self, margin: int) -> "Box":
        return Box(
            self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin
        )

    def moved(self, x: int, y: int) -> "Box":
        return Box(self.x + x, self.y + y, self.width, self.height)

    def scaled(self, factor: float) -> "Box":
        return Box.between(*(edge * factor for edge in (self.x, self.y, self.right, self.bottom)))

    def __and__(self, other: "Box") -> "Box | None":
        x, y = max(self.x, other.x), max(self.y, other.y)
        width, height = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Box(x, y, width, height) if width > 0 and height > 0 else None

    def __or__(self, other: "Box") -> "Box":
        right, bottom = max(self.right, other.right), max(self.bottom, other.bottom)
        return Box.between(min(self.x, other.x), min(self.y, other.y), right, bottom)


@dataclass(frozen=True)
class Monitor:
    id: str
    box: Box
    scale: float = 1  # pixels of a capture to one unit of the desktop

    def to_pixels(self, box: Box) -> Box:
        return box.moved(-self.box.x, -self.box.y).scaled(self.scale)

    def to_desktop(self, pixels: Box) -> Box:
        return pixels.scaled(1 / self.scale).moved(self.box.x, self.box.y)
