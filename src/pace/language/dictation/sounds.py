"""How near two spellings sound, wherever the recogniser put the spaces."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

_ALIKE = (
    (r"ph|v|w(?=[aeiou])", "f"),
    (r"[csz]h|sch|j|dg", "S"),
    (r"z|c(?=[eiy])", "s"),
    (r"x", "ks"),
    (r"qu?|c|g", "k"),
    (r"b", "p"),
    (r"d", "t"),
    (r"(?<=.)h|(?<=\w\w[^aeiou])e$", ""),
    (r"ee|ea|ie|y", "i"),
    (r"oo|ou|ew", "u"),
    (r"(.)\1+", r"\1"),
)
_SHORTEST_SHAPE = 7  # below this many sounds, other vowels make another word
_LONG_SHAPE = 9  # from here, one sound may be lost or gained


def squashed(text: str) -> str:
    """Only the letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def distance(one: str, other: str) -> int | None:
    """Between two squashed texts: 0 if they sound the same, None if they are not near."""
    (sound, shape), (other_sound, other_shape) = _sounds(one), _sounds(other)
    if sound == other_sound:
        return 0
    length = min(len(shape), len(other_shape))
    if length < _SHORTEST_SHAPE or re.sub(r"\D", "", one) != re.sub(r"\D", "", other):
        return None
    allowed = int(length >= _LONG_SHAPE and shape[0] == other_shape[0])
    edits = Levenshtein.distance(shape, other_shape, score_cutoff=allowed)
    return 1 + edits if edits <= allowed else None


@lru_cache(maxsize=2**14)
def _sounds(text: str) -> tuple[str, str]:
    """With its vowels, and with all vowels alike."""
    if len(text) < 3 or not text.isalpha():
        return text, text
    for pattern, spelling in _ALIKE:
        text = re.sub(pattern, spelling, text)
    return text, re.sub("[aeiou]+", "a", text)
