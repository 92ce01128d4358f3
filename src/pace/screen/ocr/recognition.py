"""Turns the picture of one line into characters."""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pace.core.geometry import Box
from pace.screen.ocr import ink, labels
from pace.screen.ocr.ink import Grey
from pace.screen.ocr.line import Line
from pace.screen.ocr.networks import Network, Scores, model_file

_HEIGHT = 32  # of the recogniser's input, in place of 48
_FRAME = 8  # the recogniser names a character, or none, for every so many columns
_STRETCH = 1.35  # a double letter needs an empty frame in between
_LINE_HEIGHT = 25
_LONE_HEIGHT = 20  # a character by itself has no neighbours to be taller than it
_WINDOW, _OVERLAP = 72, 10  # in frames


class Frames(NamedTuple):
    characters: NDArray[np.intp]  # 0 for none
    scores: Scores


class Strip:
    """A line, scaled for the recogniser and cut into windows of one step's work."""

    def __init__(self, grey: Grey) -> None:
        grey = ink.without_decoration(grey)
        self.strokes = ink.strokes(grey)
        rows, columns = grey.shape
        height = _LINE_HEIGHT if columns > 1.5 * rows else _LONE_HEIGHT
        width = max(round(columns * height / rows * _STRETCH), 1)
        self.frame_width = _FRAME * columns / width  # in the line's own pixels
        frames = -(-width // _FRAME) + 2
        strip = np.full((_HEIGHT, frames * _FRAME), ink.background(grey), np.uint8)
        how = cv2.INTER_CUBIC if height > rows else cv2.INTER_AREA
        place = Box(_FRAME, (_HEIGHT - height) // 2, width, height)
        strip[place.slices] = cv2.resize(grey, (width, height), interpolation=how)
        starts = range(0, max(frames - 2 * _OVERLAP, 1), _WINDOW - _OVERLAP)
        self.windows = [strip[:, start * _FRAME : (start + _WINDOW) * _FRAME] for start in starts]
        self.windows[-1] = strip[:, starts[-1] * _FRAME :]


class Recogniser:
    def __init__(self) -> None:
        original = model_file("PP-OCRv6_rec_small.onnx")
        with tempfile.TemporaryDirectory(prefix="pace-") as folder:
            slim = Path(folder, original.name)
            program = [sys.executable, "-P", "-m", f"{__package__}.slimming"]
            subprocess.run(
                [*program, original, slim, str(_HEIGHT)], capture_output=True, check=True
            )
            self.frames = Network(slim, _best)
        # The model's list leaves out the first output, which is none, and the last, a space.
        self._alphabet = "\0" + self.frames.metadata["character"].replace("\n", "") + " "

    def lines(self, strip: Strip, windows: Sequence[Frames]) -> list[Line]:
        indices, scores = _stitched(windows)
        changes = np.flatnonzero(np.diff(indices, prepend=-1, append=-1)).tolist()
        characters = [
            labels.Character(
                text=self._alphabet[indices[start]],
                x=((start + end) / 2 - 1) * strip.frame_width,
                score=float(scores[start:end].max()),
            )
            for start, end in pairwise(changes)
            if indices[start]
        ]
        return labels.split(characters, strip.strokes)


def _best(scores: Scores) -> Frames:
    best = scores.argmax(axis=1)
    return Frames(best, scores[np.arange(len(best)), best])


def _stitched(windows: Sequence[Frames]) -> Frames:
    """Passes from each window to the next at a character that both saw, far from their ends."""
    characters, scores = windows[0]
    off_centre = abs(np.arange(_OVERLAP) - _OVERLAP // 2)
    for window in windows[1:]:
        tail, head = characters[-_OVERLAP:], window.characters[:_OVERLAP]
        seam = int(np.lexsort((off_centre, tail == 0, tail != head))[0])
        characters = np.concatenate([characters[: seam - _OVERLAP], window.characters[seam:]])
        scores = np.concatenate([scores[: seam - _OVERLAP], window.scores[seam:]])
    return Frames(characters, scores)
