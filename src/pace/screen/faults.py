"""Which text on the screen is the error that the user means."""

import re
from typing import NamedTuple

from pace.core.elements import Role, Window
from pace.core.phrases import LANGUAGES, Phrases
from pace.screen.element_map import ScreenMap
from pace.screen.passages import Passage, content

# An app may speak another language than its user.
_SURE, _LIKELY = (
    re.compile("|".join(Phrases(__package__, each)(key) for each in LANGUAGES), re.I | re.X)
    for key in ("error", "trouble")
)
_LONGEST_MESSAGE = 25  # words; a paragraph that mentions an error is not one
_SHORTEST_MESSAGE = 4  # words; fewer make a heading, and the message follows
_LONGEST_PREFIX = 80  # characters
_MOST_MESSAGES = 3
_RED = 2  # a sure word scores 3, and a likely one 1


class Errors(NamedTuple):
    lines: list[str]
    are_only_red: bool = False  # as an advertisement may be


def find_errors(screen: ScreenMap, window: Window) -> Errors:
    """A dialog's whole message, or the lines that most look like errors, by words and colour."""
    lines = content(window)
    scores = [_score(each, screen) for each in lines]
    names = [window.title, *(each.label for each in window.elements if each.role is Role.IMAGE)]
    is_error = any(scores) or any(map(_SURE.search, names))
    if window.is_dialog and is_error and len(lines) <= 2 * _MOST_MESSAGES:
        return Errors([each.text for each in lines])
    best = max(scores, default=0)
    # The last ones, since in a terminal or a log those are the newest.
    chosen = [at for at, score in enumerate(scores) if best and score == best][-_MOST_MESSAGES:]
    after_headings = [at + 1 for at in chosen if _is_heading(lines[at]) and at + 1 < len(lines)]
    texts = (lines[at].text for at in sorted({*chosen, *after_headings}))
    return Errors(list(dict.fromkeys(texts)), best == _RED)


def _score(passage: Passage, screen: ScreenMap) -> int:
    text = passage.text
    if len(text.split()) > _LONGEST_MESSAGE:  # then only a prefix counts, as in "Error: ..."
        text = text[: text.find(": ") + 1] if ": " in text[:_LONGEST_PREFIX] else ""
    by_words = 3 if _SURE.search(text) else 1 if _LIKELY.search(text) else 0
    text = passage.text
    is_sentence = sum(map(str.isalpha, text)) > len(text) / 2 and " " in text
    return by_words + _RED * (is_sentence and _is_red(passage, screen))


def _is_heading(passage: Passage) -> bool:
    return len(passage.text.split()) < _SHORTEST_MESSAGE and ": " not in passage.text


def _is_red(passage: Passage, screen: ScreenMap) -> bool:
    """Only a line with an element to itself: a text view's box says nothing of one line in it."""
    element = passage.elements[0]
    if not element.box or "\n" in element.text:
        return False
    for frame in screen.scene.frames:
        pixels = frame.pixels[frame.monitor.to_pixels(element.box).slices].astype(int)
        if pixels.size:
            blue, green, red = pixels[..., 0], pixels[..., 1], pixels[..., 2]
            # The fringes of smoothed black text are as often blue as red.
            reds = ((red - green > 70) & (red - blue > 60) & (abs(green - blue) < 50)).sum()
            return bool(reds > 30 + 4 * (blue - red > 60).sum())
    return False
