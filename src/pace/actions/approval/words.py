"""The gate's word lists, in all their languages at once: an app need not speak the user's."""

import re
from functools import cache

from pace.core.tables import table
from pace.screen.labels import plain_words


def plain(text: str) -> str:
    return " ".join(plain_words(text))


def says(key: str, text: str) -> bool:
    return bool(words(key).search(plain(text)))


def is_among(kind: str, name: str) -> bool:
    """Whether an app of this name is in a list of `apps.toml`."""
    return bool(_pattern(table(__package__, "apps")[kind]).search(plain(name)))


def words(key: str) -> re.Pattern[str]:
    """A list of `words.toml`, to match against `plain` text."""
    return _pattern(*table(__package__, "words")[key].values())


@cache
def _pattern(*lists: str) -> re.Pattern[str]:
    entries = (entry for each in lists for entry in each.split(","))
    patterns = (" ".join(entry.split()).replace("*", r"\w*") for entry in entries)
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b", re.MULTILINE)
