"""Keeps an entry's keys and passwords out of what its server says back."""

import re
from collections.abc import Iterator
from itertools import pairwise

from pace.actions.mcp.entry import Entry
from pace.core.actions import HIDDEN

_SECRET_NAME = re.compile(r"key|token|secret|pass|pwd|auth(?!or(?!iz))|credential|cookie", re.I)
_RANDOM = re.compile(r"(?=.*\d)[\w+=-][\w+=/-]{19,}")
_NAMED_VALUE = re.compile(
    r"(?<![\w-])([\w-]+)(?:=|:(?![/\d]))\s*([^&;]+)"
)  # as in a query or header
_PASSWORD_IN_URL = re.compile(r"://[^/:@]*:([^/@]+)@")
_SHORTEST = 6  # hiding "true" or "1" would only garble the text


def hidden(text: str, entry: Entry) -> str:
    for secret in sorted(_secrets(entry), key=len, reverse=True):
        if len(secret) >= _SHORTEST:
            text = text.replace(secret, HIDDEN)
    return text


def _secrets(entry: Entry) -> Iterator[str]:
    options = [
        (name if name.startswith("-") else "", each) for name, each in pairwise(["", *entry.args])
    ]
    named = [*entry.env.items(), *entry.headers.items(), *options, ("", entry.url)]
    inside = [pair for _, value in named for pair in _NAMED_VALUE.findall(value)]
    for name, value in *named, *inside:
        yield from _PASSWORD_IN_URL.findall(value)
        parts = value.split("/") if "://" in value else value.split()
        yield from filter(_RANDOM.fullmatch, parts)
        if _SECRET_NAME.search(name):
            yield from (value, *value.split()[-1:])  # with and without "Bearer"
