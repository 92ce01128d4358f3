"""Made-up windows under real marks, for measuring how well a model reads them."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pace.core.frames import Pixels
from pace.core.geometry import Box
from pace.screen.marks import draw_marks

_WIDTH, _HEIGHT = 960, 600
_LABELS = (
    "Archive Back Bold Cancel Close Copy Crop Delete Download Edit Export Filter Help History "
    "Import Italic Next Open Paste Print Refresh Rename Reply Save Search Send Settings Share "
    "Sort Undo Upload Zoom"
)
# Window, control, border and text.
_THEMES = {False: (246, 255, 170, 25), True: (34, 58, 105, 235)}


@dataclass(frozen=True, eq=False)
class Trial:
    marked: Pixels = field(repr=False)
    phrase: str
    count: int
    answer: int | None  # None when no control has that label
    layout: str


def _cells(count: int, columns: int, width: int, height: int, gap: int) -> list[Box]:
    places = (divmod(index, columns) for index in range(count))
    return [Box(x * (width + gap), y * (height + gap), width, height) for y, x in places]


def _scattered(count: int, chance: random.Random) -> list[Box]:
    cells = chance.sample(_cells(30, 5, 170, 86, 0), count)
    return [Box(c.x + chance.randrange(60), c.y + chance.randrange(46), 104, 32) for c in cells]


_LAYOUTS: dict[str, Callable[[int, random.Random], list[Box]]] = {
    "toolbar": lambda count, _: _cells(count, 9, 92, 32, 2),
    "menu": lambda count, _: _cells(count, 1, 220, 28, 0),
    "form": lambda count, _: _cells(count, 2, 300, 34, 28),
    "tiles": lambda count, _: _cells(count, 5, 140, 110, 20),
    "keypad": lambda count, _: _cells(count, 3, 96, 44, 4),
    "sidebar": lambda count, _: _cells(count, 1, 150, 26, 9),
    "scattered": _scattered,
}


def trial(seed: int) -> Trial:
    """Seeds in a row go through the layouts in turn, and every fourth lacks its target."""
    chance = random.Random(f"marks {seed}")
    layout = list(_LAYOUTS)[seed % len(_LAYOUTS)]
    count = chance.randint(5, 15)
    boxes = _LAYOUTS[layout](count, chance)
    x = chance.randint(10, _WIDTH - 10 - max(box.right for box in boxes))
    y = chance.randint(10, _HEIGHT - 10 - max(box.bottom for box in boxes))
    boxes = [box.moved(x, y) for box in boxes]
    absent, *labels = chance.sample(_LABELS.split(), count + 1)
    numbers = chance.sample(range(1, count + 1), count)
    window = _window(dict(zip(labels, boxes, strict=True)), is_dark=chance.random() < 0.5)
    marked = draw_marks(window, dict(zip(numbers, boxes, strict=True)))
    target = chance.randrange(count)
    if seed % 4 == 3:
        return Trial(marked, absent, count, None, layout)
    return Trial(marked, labels[target], count, numbers[target], layout)


def _window(controls: dict[str, Box], is_dark: bool) -> Pixels:
    ground, face, border, ink = _THEMES[is_dark]
    image = Image.new("L", (_WIDTH, _HEIGHT), ground)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(16)
    for label, box in controls.items():
        draw.rounded_rectangle((box.x, box.y, box.right - 1, box.bottom - 1), 4, face, border)
        draw.text(box.centre, label, ink, font, anchor="mm")
    return np.array(image.convert("RGBA"))
