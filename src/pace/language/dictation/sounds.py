"""Comparing phrases by sound, wherever the recogniser put the spaces."""

import unicodedata

from pace.text import sounds

_LONG = 8  # letters; in a shorter word, another vowel makes another word


def squashed(text: str) -> str:
    """Only the letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def distance(one: str, other: str) -> float | None:
    """Between two squashed texts: 0 if they sound the same, None if they are not near."""
    if abs(len(one) - len(other)) > 4 or not (one + other).isalpha():
        return None
    far = sounds.distance(one, other, True)
    return None if far and min(len(one), len(other)) < _LONG else far
