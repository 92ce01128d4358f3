"""How alike two words sound, judged from their spelling."""

import re
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

VOWELS = re.compile("[aeiouy]+")
FAINT_END = re.compile(r"(?<=\w{3})(?:er|[ae])(?=s?$)")

# Only what recognisers really confuse. Unlike vowels stay apart: "Copy" is not "Cape".
SAME_SOUNDS = (
    (r"que$", "k"),
    (r"ph|v", "f"),
    (r"z|c(?=[eiy])", "s"),
    (r"ck|c(?!h)", "k"),
    (r"^wr", "r"),
    (r"^kn", "n"),
    (r"ight$", "ite"),
    (r"igh?n$", "ine"),
    (r"^wh", "w"),
    (r"ea|ie(?=[^s])", "ee"),
    (r"ai(\w)$", r"a\1e"),
    (r"oa(\w)$", r"o\1e"),
    (r"i?ew$|ue$", "oo"),
    (r"(?<=\w{3})(?:or|ar|re)$", "er"),
    (r"(?<=\w{3})(?:el|al)$", "le"),
    (r"d(?=s?$)", "t"),
    (r"([^\Waeiou\d])\1", r"\1"),
)
SILENT_END = re.compile(r"(?<=\w[^aeiou])e(?=s?$)")
WEAK_END = re.compile(r"(?<=\w{3})(?:e?[rst]|ink)$")
UNVOICED = str.maketrans("bdgm", "ptkn")
LONG_WORD = 7  # sounds; one more or less seldom makes another word of it


def sounds_near(one: str, other: str) -> bool:
    """Whether two words differ in no more than which vowels they have, and how they end."""
    shapes = {VOWELS.sub("a", FAINT_END.sub("", sound_of(word))) for word in (one, other)}
    return len(shapes) == 1


@lru_cache(maxsize=2**15)
def sound_of(word: str) -> str:
    """A spelling shared by words that are easily misheard for each other."""
    if len(word) < 3:  # single letters and abbreviations are too close together
        return word
    for pattern, spelling in SAME_SOUNDS:
        word = re.sub(pattern, spelling, word)
    return word


@lru_cache(maxsize=2**15)
def distance(heard: str, meant: str, other_vowels: bool) -> float | None:
    """From 0, the same sound, to 1. None if one word is not easily taken for the other."""
    one, other = (sound_of(word).replace("x", "ks") for word in (heard, meant))
    if one == other:
        return 0
    one, other = one.translate(UNVOICED), other.translate(UNVOICED)
    if one == other:
        return 0.5
    bare = [SILENT_END.sub("", each) for each in (one, other)]
    if WEAK_END.sub("", one) == bare[1] or WEAK_END.sub("", other) == bare[0]:
        return 1
    if not other_vowels or one[0] != other[0]:
        return None
    one, other = (VOWELS.sub("a", each) for each in bare)
    allowed = int(min(len(one), len(other)) >= LONG_WORD and one[-1] == other[-1])
    return 1 if Levenshtein.distance(one, other, score_cutoff=allowed) <= allowed else None
