"""Dates and times in labels. Patterns find them, which is quick, and dateparser reads them."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from functools import cache, lru_cache
from itertools import product

from pace.screen.targeting.quantities import Reader, Value, exactly
from pace.screen.targeting.vocabulary import Vocabulary

_CLOCK = r"(?<![\d:.])(?:(?:[01]?\d|2[0-3]):[0-5]\d(?::\d\d)?(?:\s?[ap]\.?m\b)?|1?\d\s?[ap]m\b)"
_ISO = r"\b\d{4}[-/]\d\d[-/]\d\d"
_NUMERIC = r"(?<![\d./])(\d\d?)(?:/(\d\d?)(?:/\d{2,4})?|[.-](\d\d?)[.-](?:\d{4}|\d\d))(?![\d/])"
_DAYS = {"time": 0, "day": 1, "week": 7, "month": 28, "year": 365}


def written_moments(text: str, words: Vocabulary) -> list[str]:
    """Beside a date, a separate "3:45" is more likely a running time."""
    found = [each[0] for each in _pattern(words).finditer(text)]
    return [moment for moment in found if not is_clock_time(moment)] or found


def readers(texts: Sequence[str], words: Vocabulary, now: datetime, past: bool) -> list[Reader]:
    """One for each way that these texts could be meant: 03/04 is in March or in April.

    `past` says that a date with no year is behind us, as in an inbox.
    """
    written = [moment for text in texts for moment in written_moments(text, words)]
    numeric = [found for moment in written if (found := re.match(_NUMERIC, moment))]
    orders = ["DMY", "MDY"] if numeric else ["DMY"]
    if any(int(date[1]) > 12 or "." in date[0] for date in numeric):
        orders = ["DMY"]
    elif any(int(date[2] or date[3]) > 12 for date in numeric):
        orders = ["MDY"]
    past = past or any(words.pattern("{past_date}").search(moment) for moment in written)
    base = now.replace(tzinfo=None)

    def reader(order: str, tense: str) -> Reader:
        def read(text: str) -> list[Value]:
            moments = written_moments(text, words)
            values = (_value(moment, words.language, base, order, tense) for moment in moments)
            return [value for value in values if value]

        return read

    return [reader(*way) for way in product(orders, ["past"] if past else ["past", "future"])]


def is_clock_time(moment: str) -> bool:
    return bool(re.fullmatch(_CLOCK, moment, re.IGNORECASE))


@lru_cache(4096)
def _value(moment: str, language: str, now: datetime, order: str, tense: str) -> Value | None:
    from dateparser.date import DateDataParser

    settings = {
        "RELATIVE_BASE": now,
        "DATE_ORDER": "YMD" if re.match(_ISO, moment) else order,
        "PREFER_DATES_FROM": "current_period" if is_clock_time(moment) else tense,
        "PREFER_DAY_OF_MONTH": "first",
        "RETURN_TIME_AS_PERIOD": True,
    }
    date = DateDataParser(sorted({language, "en"}), settings=settings).get_date_data(moment)
    if date.date_obj is None:
        return None
    start = date.date_obj.replace(tzinfo=None)
    if date.period == "time":
        return exactly((start - now).total_seconds())
    low = (start.replace(hour=0, minute=0, second=0, microsecond=0) - now).total_seconds()
    days = 1 if start.time() == now.time() else _DAYS[date.period]  # "a month ago" names a day
    return Value(low, low + timedelta(days).total_seconds() - 1)


@cache
def _pattern(words: Vocabulary) -> re.Pattern[str]:
    from babel import dates

    def any_of(lookup: Callable[..., Mapping[int, str]], *others: str) -> str:
        ways = product(("wide", "abbreviated"), {words.language, "en"})
        names = [name for width, at in ways for name in lookup(width, locale=at).values()]
        spellings = sorted({name.rstrip(".") for name in (*names, *others)}, key=len, reverse=True)
        return rf"\b(?:{'|'.join(map(re.escape, spellings))})\b\.?"

    month, weekday = any_of(dates.get_month_names, "Sept"), any_of(dates.get_day_names)
    day, year = r"(?<![\d:.,])[0-3]?\d{ordinal_mark}?(?![\d:])", r"(?:19|20)\d\d\b"
    date = (
        rf"{_ISO}|{_NUMERIC}|{day}[\s-](?:{{of}}\s)?{month}(?:,?[\s-](?:{{of}}\s)?{year})?"
        rf"|{month}\s(?:{year}|{day}(?:,?\s{year})?)|{{relative_date}}"
        rf"|^{weekday}(?=$|,?\s{_CLOCK})|{weekday}$"
    )
    return words.pattern(rf"(?:{date})(?:(?:T|,?\s(?:{{at}}\s)?){_CLOCK})?|{_CLOCK}")
