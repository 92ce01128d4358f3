"""Keeps an entry's keys and passwords out of what its server says back."""

import re
from collections.abc import Iterator
from itertools import pairwise
from urllib.parse import parse_qsl, urlsplit

from pace.actions.mcp.entry import Entry
from pace.core.actions import HIDDEN

_SECRET_NAME = re.compile(r"key|token|secret|pass|pwd|auth(?!or(?!iz))|credential|cookie", re.I)
_RANDOM = re.compile(r"(?=.*\d)[\w+=-][\w+=/-]{19,}")
_PASSWORD_IN_URL = re.compile(r"://[^/:@]*:([^/@]+)@")
_SHORTEST = 6  # hiding "true" or "1" would only garble the text


def hidden(text: str, entry: Entry) -> str:
    for secret in sorted(_secrets(entry), key=len, reverse=True):
        if len(secret) >= _SHORTEST:
            text = text.replace(secret, HIDDEN)
    return text


def _secrets(entry: Entry) -> Iterator[str]:
    address = urlsplit(entry.url)
    words = [part for each in entry.args for part in each.split("=", 1)]
    named = [
        *entry.env.items(),
        *entry.headers.items(),
        *parse_qsl(address.query),
        *((name if name.startswith("-") else "", each) for name, each in pairwise(["", *words])),
        *(("", each) for each in (entry.url, *address.path.split("/"))),
    ]
    for name, value in named:
        yield from _PASSWORD_IN_URL.findall(value)
        yield from filter(_RANDOM.fullmatch, value.split())
        if _SECRET_NAME.search(name):
            yield from (value, *value.split()[-1:])  # with and without "Bearer"
