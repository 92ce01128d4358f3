"""Labels as they are written, reduced to what a person would say."""

import re
import unicodedata
from functools import lru_cache

SHORTCUT = re.compile(r"\((?:[&_]\w|(?:ctrl|strg|alt|shift|cmd)\+[^)]*)\)", re.IGNORECASE)
MNEMONIC = re.compile(r"[&_](?=\w)")
ACCENT_OR_APOSTROPHE = re.compile("[\u0300-\u036f'’]")
# Signs that tell labels apart stay: "C++" is not "C", "2.5" is not "25", "-1" is not "1".
WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+|[+#%&]|(?<!\w)-(?=\d)")
VOWELS = re.compile("[aeiouy]+")
FAINT_END = re.compile(r"(?<=\w{3})(?:er|[ae])(?=s?$)")

# Only what recognisers really confuse. Unlike vowels stay apart: "Copy" is not "Cape".
SAME_SOUNDS = (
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


def spoken_label(label: str) -> str:
    """The label without its mnemonic, shortcut hint and ellipsis."""
    bare = " ".join(MNEMONIC.sub("", SHORTCUT.sub("", label)).split())
    return bare.rstrip(".…: ") or bare


def plain_words(text: str) -> list[str]:
    """Lower-case words with no accents or punctuation. A lone sign, such as "=", is a word."""
    plain = ACCENT_OR_APOSTROPHE.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return WORD.findall(plain) if any(map(str.isalnum, plain)) else plain.split()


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
