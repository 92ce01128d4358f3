"""Reduces a request to the plain lower-case English, a space between tokens, that solvers read."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from pace.text.computed import numerals
from pace.text.computed.formats import Formats
from pace.text.data import load

_TOKEN = re.compile(
    r"""
      (?<![\d/^.])(?<!\^\ )\d+/0*[1-9]\d*(?![\d/²³]|\.\d|\ ?(?:\^|\*\*))  # 3/4 is one number
    | \d{4}-\d\d-\d\d\b
    | \d+(?:st|nd|rd|th)\b
    | \d+(?:[.,]\d+)*
    | [a-z]+
    | [^\s.?]
    """,
    re.VERBOSE | re.ASCII,
)
_SYMBOLS = str.maketrans("×·÷−–’—…", "**/--',,", '¿¡"“”')
_ENGLISH = re.compile(r"\b(?:what|whats|how|is|of|to|the|by|times|add|calculate|convert)\b")


@dataclass(frozen=True)
class _Wordings:
    lead_in: re.Pattern[str]
    tail: re.Pattern[str]
    rewrites: list[tuple[re.Pattern[str], str]]
    accents: dict[str, str]


def readings(request: str, formats: Formats) -> Iterator[str]:
    """The request read in the user's language, then in English."""
    # Case is all that tells megabits from megabytes.
    text = fold(re.sub(r"(?<![A-Za-z])([KMG])b\b", r"\1bit", request))
    language = formats.locale.language
    if language != "en" and not _ENGLISH.search(text):
        yield _read(text, language, formats.decimal_mark)
    yield _read(text, "en", ".")


def fold(text: str) -> str:
    """Lower case, without accents or the apostrophes and hyphens inside words."""
    text = unicodedata.normalize("NFD", text.casefold()).translate(_SYMBOLS)
    text = re.sub(r"[\u0300-\u0327]", "", " ".join(text.split()))
    text = re.sub(r"(?<=[a-z])'(?=[a-z])", "", text)
    return re.sub(r"(?<=[a-z])-(?=[a-z])|(?<!\d)!|(?<!\d):", " ", text)


def _read(text: str, language: str, decimal_mark: str) -> str:
    text = numerals.read_digits(text.replace("**", "^"), decimal_mark)
    # A dash that touches both numbers may be a range or a name, so it becomes a token of its own: ~
    text = re.sub(r"(?<![\d-])(\d+)-(?=\d+(?![\d-]))", r"\1~", text.replace("~", "≈"))
    text = " ".join(_TOKEN.findall(text))
    for code in dict.fromkeys((language, "en")):
        wordings = _wordings(code)
        text = wordings.tail.sub("", wordings.lead_in.sub("", text))
        for pattern, replacement in wordings.rewrites:
            text = pattern.sub(replacement, text)
    for plain, accented in _wordings(language).accents.items():
        text = text.replace(plain, accented)
    text = numerals.read_words(" ".join(text.split()), language)
    # Commas have kept the numbers of a list apart, and mean nothing more.
    return " ".join(token for token in text.split() if token != ",")


@cache
def _wordings(language: str) -> _Wordings:
    table = load("computed/wordings")[language]
    return _Wordings(
        lead_in=re.compile(rf"^(?:(?:,|{'|'.join(table['lead_ins'])}) )++"),
        tail=re.compile(rf"(?: (?:,|{'|'.join(table['tails'])})(?!\S)){{1,6}}$"),
        rewrites=[
            (re.compile(rf"(?<!\S)(?:{pattern})(?!\S)"), replacement)
            for pattern, replacement in table["rewrites"]
        ],
        accents=table.get("accents", {}),
    )
