"""Turns the picture of one line into its labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pace.core.geometry import Box
from pace.screen.ocr import ink
from pace.screen.ocr.ink import Grey
from pace.screen.ocr.line import Line
from pace.screen.ocr.networks import Network, Scores

_HEIGHT = 48  # of the recogniser's input
_FRAME = 8  # it names a character, or none, for every so many columns
_INK_HEIGHT = 34
_SQUEEZE = 0.7
_WINDOW, _OVERLAP = 60, 8  # in frames: a long line is read a window at a time


class Frames(NamedTuple):
    characters: NDArray[np.intp]  # 0 for none
    scores: Scores


class _Character(NamedTuple):
    text: str
    x: float
    score: float


class Strip:
    """A line, scaled for the recogniser and cut into windows."""

    def __init__(self, grey: Grey) -> None:
        self.marks = ink.strokes(grey)
        height, width = grey.shape
        scale = _INK_HEIGHT / height
        scaled_width = max(round(width * scale * _SQUEEZE), 1)
        self.scale = scaled_width / width
        how = cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA
        frames = -(-scaled_width // _FRAME) + 2
        strip = np.full((_HEIGHT, frames * _FRAME), ink.background(grey), np.uint8)
        place = Box(_FRAME, (_HEIGHT - _INK_HEIGHT) // 2, scaled_width, _INK_HEIGHT)
        strip[place.slices] = cv2.resize(grey, (scaled_width, _INK_HEIGHT), interpolation=how)
        starts = range(0, max(frames - 2 * _OVERLAP, 1), _WINDOW - _OVERLAP)
        ends = [*(start + _WINDOW for start in starts[:-1]), frames]
        self.windows = [
            strip[:, a * _FRAME : b * _FRAME] for a, b in zip(starts, ends, strict=True)
        ]


class Recogniser:
    def __init__(self) -> None:
        self.frames = Network("PP-OCRv6_rec_small.onnx", _best)
        self._alphabet = "\0" + self.frames.metadata["character"].replace("\n", "") + " "

    def labels(self, strip: Strip, windows: Sequence[Frames]) -> list[Line]:
        indices, scores = _stitched(windows)
        characters = [
            _Character(
                self._alphabet[indices[start]],
                ((start + end) / 2 - 1) * _FRAME / strip.scale,
                float(scores[start:end].max()),
            )
            for start, end in pairwise(
                [*np.flatnonzero(np.diff(indices, prepend=-1)), len(indices)]
            )
            if indices[start]
        ]
        return _labels(characters, strip.marks)


def _labels(characters, marks):
    spans = ink.runs(marks.any(axis=0))
    if not characters or not len(spans):
        return []
    pitch = (spans[-1, 1] - spans[0, 0]) / len(characters)
    gaps = [(a, b) for a, b in zip(spans[:-1, 1], spans[1:, 0]) if b - a > 1.7 * pitch]
    cuts = [0, *((a + b) // 2 for a, b in gaps), marks.shape[1]]
    found = []
    for left, right in pairwise(cuts):
        own = [c for c in characters if left <= min(max(c.x, 0), cuts[-1] - 1) < right]
        text = " ".join("".join(c.text for c in own).split())
        if any(map(str.isalnum, text)):
            score = float(np.mean([c.score for c in own if c.text != " "]))
            box = Box(*cv2.boundingRect(marks[:, left:right].astype(np.uint8))).moved(int(left), 0)
            if score > 0.8:
                found.append(Line(text, box, score))
    return found


def _best(scores: Scores) -> Frames:
    best = scores.argmax(axis=1)
    return Frames(best, scores[np.arange(len(best)), best])


def _stitched(windows: Sequence[Frames]) -> Frames:
    """Passes from each window to the next where they agree, near the middle of their overlap."""
    characters, scores = windows[0]
    for window in windows[1:]:
        differ = characters[-_OVERLAP:] != window.characters[:_OVERLAP]
        seam = int(np.argmin(differ * _OVERLAP + abs(np.arange(_OVERLAP) - _OVERLAP // 2)))
        characters = np.concatenate([characters[: seam - _OVERLAP], window.characters[seam:]])
        scores = np.concatenate([scores[: seam - _OVERLAP], window.scores[seam:]])
    return Frames(characters, scores)
