"""Finds the lines in a patch that is not plainly one line: a photo, a crowded corner."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple

import numpy as np

from pace.core.geometry import Box
from pace.screen.ocr import ink
from pace.screen.ocr.ink import Grey
from pace.screen.ocr.networks import Network, Scores, model_file

_TILE = 192
_CONTEXT = 16  # what the detector sees of a tile's neighbours
_STRIDE = 32  # its input's sides are multiples of this


def tiles(patch: Grey) -> list[Box]:
    height, width = patch.shape
    across = _TILE * _TILE // min(max(height, 64), _TILE)
    return [
        Box(x, y, min(across, width - x), min(_TILE, height - y))
        for y in range(0, height, _TILE)
        for x in range(0, width, across)
    ]


class Detector:
    def __init__(self) -> None:
        self._network = Network(model_file("PP-OCRv6_det_small.onnx"), _cores)

    def cores(self, patch: Grey, tile: Box) -> list[Box]:
        """The detector marks the middle of each line, well inside its letters."""
        seen = tile.grown(_CONTEXT)
        part = patch[seen.slices]
        top, left = max(-seen.y, 0), max(-seen.x, 0)
        height, width = (side + -side % _STRIDE for side in (seen.height, seen.width))
        padded = np.full((height, width), ink.background(part), np.uint8)
        padded[top : top + part.shape[0], left : left + part.shape[1]] = part
        cores = (core.moved(seen.x, seen.y) & tile for core in self._network(padded))
        return [core for core in cores if core]


def lines(patch: Grey, cores: Sequence[Box]) -> list[Box]:
    """Joins the cores that tiles have cut, and grows each to its whole line."""
    whole = Box(0, 0, *patch.shape[::-1])
    pieces = _joined(cores, whole)
    # The core of a large line breaks up between its letters.
    widened = (Box(b.x - b.height // 2, b.y, b.width + b.height, b.height) for b in pieces)
    found = []
    for core in _joined(widened, whole):
        margin = round(0.75 * core.area / (core.width + core.height)) + 1
        if core.height >= 3 and (box := core.grown(margin) & whole):
            # The margin may take in the tips of the lines above and below.
            own = max(ink.bands(patch[box.slices]), key=lambda band: band.height, default=None)
            found.append(own.moved(box.x, box.y) if own else box)
    return _distinct(found, patch.shape)


def _joined(boxes: Iterable[Box], whole: Box) -> list[Box]:
    inside = filter(None, (box & whole for box in boxes))
    return [Box(*rect) for rect in ink.merged(map(astuple, inside), (whole.height, whole.width))]


def _distinct(boxes: list[Box], shape: tuple[int, ...]) -> list[Box]:
    """Without those that lie mostly inside larger ones."""
    taken = np.zeros(shape, bool)
    kept = []
    for box in sorted(boxes, key=lambda box: -box.area):
        if taken[box.slices].mean() < 0.7:
            taken[box.slices] = True
            kept.append(box)
    return kept


def _cores(scores: Scores) -> list[Box]:
    marked = (scores[0] > 0.3).astype(np.uint8)
    boxes = (Box(*rect) for rect in ink.outlines(marked))
    return [box for box in boxes if scores[0][box.slices].max() > 0.6]
