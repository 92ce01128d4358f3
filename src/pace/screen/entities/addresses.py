"""Postal addresses: a street, a town and a postcode.

The postcode is found first. It is rare and cheap to spot, and tells which country's rules to try
on the few lines before it. pyap has those of the US, Canada and the UK; the rest are in words.toml.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal

from pace.screen.entities.common import Found, words

_POSTCODES: dict[Literal["US", "CA", "GB"], re.Pattern[str]] = {
    "US": re.compile(r"(?<=[A-Za-z.,] )\d{5}(?:-\d{4})?\b"),
    "CA": re.compile(r"\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b"),
    "GB": re.compile(r"\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b"),
}
_REACH = 130  # characters before the postcode
_NAME = r"[A-ZÀ-Þ][^\W\d]*(?:[-'’][^\W\d]+)*"


def find_addresses(text: str) -> Iterator[Found]:
    for start, end in (*_english(text), *_continental(text)):
        lines = (line.strip(" ,\r") for line in text[start:end].split("\n"))
        yield Found(start, end, ", ".join(lines))


def _english(text: str) -> Iterator[tuple[int, int]]:
    for country, postcode in _POSTCODES.items():
        floor = 0
        for code in postcode.finditer(text):
            start = _window(text, floor, code.start())
            floor = code.end()
            # pyap alone takes in the words before the street, so it only confirms a start.
            for street in _pattern("street_start").finditer(text, start, code.start()):
                shown = text[street.start() : code.end()]
                if shown.count("\n") <= 4 and _is_address(shown, country):
                    yield street.start(), code.end()
                    break


def _is_address(shown: str, country: Literal["US", "CA", "GB"]) -> bool:
    import pyap

    line = re.sub(r"[ ,]*[,\n][ ,]*", ", ", re.sub(" +", " ", shown))
    return any(found.full_address == line for found in pyap.parse(line, country=country))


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
