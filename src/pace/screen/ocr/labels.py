"""Splits a line's characters into labels, and drops what was never text.

The recogniser has an answer for everything: an icon comes out as a letter or an ideograph, and a
script that it does not know as a few scattered look-alikes.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pace.core.geometry import Box
from pace.screen.ocr import ink
from pace.screen.ocr.line import Line

_SURE = 0.88
_CASELESS = {*"SUWZsuwz"}  # by itself, each has the shape of its other case
_LIKE_ICONS = "BCDEGOPQVX"
_APART = 1.6  # a gap between labels, in characters' widths
_UNREAD = 2.5  # a stretch without characters, in the line's heights
_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_IDEOGRAPH = re.compile(f"[{_IDEOGRAPHS}]")
_ICON_BEFORE_LABEL = re.compile(f"^[{_IDEOGRAPHS}•·] (?=[^{_IDEOGRAPHS}]+$)")
_GREEK = re.compile("[\u0370-\u03ff]")  # the alphabet has it for formulas only, without accents
_LOST_SLASH = re.compile(r"\b(https?:/)(?=\w)")


class Character(NamedTuple):
    text: str
    x: float
    score: float


def split(characters: Sequence[Character], strokes: NDArray[np.bool_]) -> list[Line]:
    characters = [each for each in characters if not _is_pictogram(each.text)]
    cuts = [0, *_cuts(characters, strokes), strokes.shape[1]]
    places = np.searchsorted([each.x for each in characters], cuts[1:-1]).tolist()
    found = []
    for (left, right), (first, last) in zip(
        pairwise(cuts), pairwise([0, *places, len(characters)]), strict=True
    ):
        own = characters[first:last]
        text = " ".join("".join(each.text for each in own).split()).strip("| ")  # a frame's sides
        text = _LOST_SLASH.sub(r"\1/", _ICON_BEFORE_LABEL.sub("", text))
        box = ink.extent(strokes, Box(left, 0, right - left, len(strokes)))
        text = text.upper() if text in _CASELESS else text
        if box.area and any(map(str.isalnum, text)):
            line = Line(text, box, fmean(each.score for each in own if each.text != " "))
            if _is_text(line):
                found.append(line)
    return found


def without_icons(lines: list[Line]) -> list[Line]:
    """An ideograph by itself is believed only in a picture that has words of them."""
    if any(len(_IDEOGRAPH.findall(line.text)) > 1 for line in lines):
        return lines
    return [line for line in lines if len(line.text) > 2 or not _IDEOGRAPH.search(line.text)]


def _cuts(characters: Sequence[Character], strokes: NDArray[np.bool_]) -> Iterator[int]:
    shown = [each for each in characters if each.text != " "]
    gaps = ink.runs(~strokes.any(axis=0))
    if len(shown) < 2 or not len(gaps):
        return
    pitch = min(float(np.median(np.diff([each.x for each in shown]))), len(strokes))
    pitch = max(pitch, 0.45 * len(strokes))  # a few narrow letters say little about the font
    middles, widths = gaps.mean(axis=1), gaps[:, 1] - gaps[:, 0]
    bounds = np.searchsorted(middles, [each.x for each in shown])
    for (before, after), (first, last) in zip(pairwise(shown), pairwise(bounds), strict=True):
        if first < last:
            widest = first + widths[first:last].argmax()
            distance = after.x - before.x
            # In a fixed-width font, a comma and one space leave as wide a gap.
            apart = min(widths[widest], distance - pitch) > _APART * pitch
            if apart or distance > _UNREAD * len(strokes):
                yield int(middles[widest])


def _is_pictogram(character: str) -> bool:
    symbol = unicodedata.category(character) == "So" and character not in "°©®™№℃"
    return symbol or "CIRCLED" in unicodedata.name(character, "")


def _is_text(line: Line) -> bool:
    text, shape = line.text, line.box.width / line.box.height
    if shape > 1.4 * len(text) or len(_GREEK.findall(text)) > max(1, len(text) // 5):
        return False
    if len(text) > 1 or _IDEOGRAPH.match(text):
        return line.confidence > _SURE
    # Icons are square and carets are thin. Look-alikes share the score between them.
    sure = line.confidence > (_SURE / 2 if text in {"0", *_CASELESS} else _SURE)
    if text.isdigit():
        return 0.25 < shape < 0.9 and sure
    fits = shape > 0.25 and (shape < 0.93 or text not in _LIKE_ICONS)
    return fits and text.isascii() and text.isupper() and sure
