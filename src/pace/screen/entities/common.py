"""What the finders share."""

import re
from functools import cache
from typing import Any, NamedTuple

from babel import Locale, localedata
from babel.core import get_global, parse_locale

from pace.core.tables import table


class Found(NamedTuple):
    start: int
    end: int
    value: str


class Place(NamedTuple):
    locale: Locale
    region: str


@cache
def resolve(name: str) -> Place:
    """A language without a region gets its likeliest. One that CLDR lacks is read as English."""
    language, *rest = re.split(r"[-_]", re.split(r"[.@]", name)[0])
    language = language.lower() if localedata.exists(language.lower()) else "en"
    likely = parse_locale(get_global("likely_subtags").get(language, "en_US"))[1] or "US"
    region = next((part.upper() for part in rest if len(part) == 2), likely)
    # English in a region that CLDR has no English for is mostly written day first.
    names = (f"{language}_{region}", "en_001" if language == "en" else language)
    return Place(Locale.parse(next(filter(localedata.exists, names))), region)


def words(name: str) -> dict[str, Any]:
    return dict(table(__package__, "words")[name])


def any_of(name: str, key: str) -> str:
    """A pattern for these words in every language, since a screen may mix languages."""
    return f"(?:{'|'.join(words(name)[key].values())})"
