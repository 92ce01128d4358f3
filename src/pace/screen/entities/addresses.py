"""Postal addresses: a street, a town, and a postcode or a US state.

The postcode is found first. It is rare and cheap to spot, and tells which country's rules to try
on the few lines before it. pyap has those of the US, Canada and the UK; the rest are in words.toml.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal

from pace.screen.entities.common import Found, words

_POSTCODES: dict[Literal["US", "CA", "GB"], re.Pattern[str]] = {
    "US": re.compile(r"(?<=[A-Za-z.,\s][ \n])\d{5}(?:-\d{4})?\b|(?<=, )[A-Z]{2}\b(?!,? +\w?\d)"),
    "CA": re.compile(r"\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b"),
    "GB": re.compile(r"\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b"),
}
# pyap takes milliseconds to turn a near miss down, so it gives up after so many for a country.
_MAX_MISSES = 300
_REACH = 130  # characters before the postcode
_NAME = r"[A-ZÀ-Þ][^\W\d]*(?:[-'’][^\W\d]+)*"


def find_addresses(text: str) -> Iterator[Found]:
    for start, end in (*_english(text), *_continental(text)):
        yield Found(start, end, _one_line(text[start:end]))


def _one_line(shown: str) -> str:
    return " ".join(re.sub(r"[ ,]*[,\n][ ,]*", ", ", shown).split())


def _english(text: str) -> Iterator[tuple[int, int]]:
    for country, postcode in _POSTCODES.items():
        floor = misses = 0
        for code in postcode.finditer(text):
            # pyap alone takes in the words before the street, so it only confirms a start.
            window = _window(text, floor, code.start())
            for street in _pattern("street_start").finditer(text, window, code.start()):
                if misses < _MAX_MISSES and _is_address(text[street.start() : code.end()], country):
                    yield street.start(), code.end()
                    break
                misses += 1
            floor = code.end()


def _is_address(shown: str, country: Literal["US", "CA", "GB"]) -> bool:
    import pyap

    line = _one_line(shown)
    return any(
        found.full_address == line and (found.region1 or country != "US")
        for found in pyap.parse(line, country=country)
    )


def _continental(text: str) -> Iterator[tuple[int, int]]:
    floor = 0
    for town in _pattern("town").finditer(text):
        if street := _pattern("street").search(
            text, _window(text, floor, town.start()), town.start()
        ):
            yield street.start(), town.end()
        floor = town.end()


def _window(text: str, floor: int, end: int) -> int:
    """Where an address with its postcode at `end` can start at the earliest."""
    floor = max(floor, end - _REACH)
    return max(floor, text.rfind("\t", floor, end) + 1)


@cache
def _pattern(key: str) -> re.Pattern[str]:
    return re.compile(words("addresses")[key].replace("NAME", _NAME), re.VERBOSE)
