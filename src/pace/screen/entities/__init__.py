"""Phone numbers, emails, links, dates and postal addresses in the text of a screen."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from pace.core.errors import BadInputError
from pace.screen.entities.addresses import find_addresses
from pace.screen.entities.common import Found, resolve
from pace.screen.entities.dates import find_dates
from pace.screen.entities.links import find_emails, find_links
from pace.screen.entities.phones import find_phones

MAX_CHARACTERS = 1_000_000  # a full 5K screen of small print has about 100,000


class Kind(StrEnum):
    PHONE = "phone"
    EMAIL = "email"
    LINK = "link"
    DATE = "date"
    ADDRESS = "address"


@dataclass(frozen=True)
class Entity:
    kind: Kind
    text: str = field(repr=False)  # as shown
    value: str = field(repr=False)  # in a standard form, such as E.164 or ISO 8601
    start: int
    end: int


def find_entities(
    text: str, locale: str, now: datetime, kinds: Collection[Kind] = tuple(Kind)
) -> list[Entity]:
    """In order and without overlaps. Only an address spans a newline, and nothing spans a tab."""
    if len(text) > MAX_CHARACTERS:
        raise BadInputError(
            f"The text has over {MAX_CHARACTERS:,} characters: read a smaller part of it."
        )
    place = resolve(locale)
    plain = text.translate(_PLAIN)
    # These are lazy, and in order of who wins an overlap.
    searches: dict[Kind, Iterator[Found]] = {
        Kind.LINK: find_links(plain),
        Kind.EMAIL: find_emails(plain),
        Kind.ADDRESS: find_addresses(plain),
        Kind.DATE: find_dates(plain, place, now),
        Kind.PHONE: find_phones(plain, place),
    }
    taken = bytearray(len(text))
    entities = []
    for kind, search in searches.items():
        for start, end, value in search if kind in kinds else ():
            if not any(taken[start:end]):
                taken[start:end] = b"\1" * (end - start)
                entities.append(Entity(kind, text[start:end], value, start, end))
    return sorted(entities, key=lambda entity: entity.start)


def warm(locale: str) -> None:
    """Imports the libraries and compiles the patterns, which the first search would wait for."""
    find_entities(_ONE_OF_EACH, locale, datetime.now())


# Typographic spaces and hyphens, each replaced by one character so that offsets hold.
_PLAIN = str.maketrans("\u00a0\u2007\u2009\u202f\u2010\u2011\u2012", "    ---")
_ONE_OF_EACH = """+1 202 555 0142, 020 7946 0958, a@example.com, https://example.com, 2000-01-01
1 Main Street, Salem, OR 97301
1 Main Street, Ottawa, ON K1A 0B1
1 Main Street, London N1 1AA"""
