"""Dates, with a time if one stands beside them. Names and field order are CLDR's, through Babel."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Any

from babel import Locale

from pace.core.phrases import LANGUAGES
from pace.screen.entities.common import Found, Place, any_of, words

_ROW_WITH_DIGIT = re.compile(r"(?<![^\t\n])[^\t\n0-9]*+[0-9][^\t\n]*")
_YEAR = r"(?:19|2[01])\d\d"
_HOUR, _SIXTY = r"(?:2[0-3]|[01]?\d)", r"[0-5]\d"
_UNTIL = r"(?:[-–]\d\d?)?"  # of a range of days, the first counts


def find_dates(text: str, place: Place, now: datetime) -> Iterator[Found]:
    for row in _ROW_WITH_DIGIT.finditer(text):
        calendar = _calendar(place.locale)
        for match in calendar.pattern.finditer(text, *row.span()):
            with suppress(ValueError):  # 30 February
                if value := calendar.read(match, now.date()):
                    yield Found(*match.span(), value)


class _Calendar:
    def __init__(self, locale: Locale) -> None:
        locales = [*map(Locale.parse, LANGUAGES), locale]
        other_months = words("dates")["other_months"]
        self._months = _names(each.months for each in locales) | other_months
        self._weekdays = _names(each.days for each in locales)
        # With only a number beside it, another language's month is more likely a plain word.
        self._familiar = {*_names([locale.months, Locale("en").months]), *other_months}
        self._plain = {*words("dates")["plain_words"]}
        self._plain -= {*locale.months["format"]["abbreviated"].values()}
        self._order = re.findall("[yMd]", locale.date_formats["short"].pattern)
        self.pattern = _pattern(self._months, self._weekdays, self._order[0] == "d")

    def read(self, match: re.Match[str], today: date) -> str | None:
        # A pattern cannot name two groups alike, so the names of repeats end in underscores.
        parts = {name.rstrip("_"): text for name, text in match.groupdict().items() if text}
        day = self._day(parts, today)
        if day is None:
            return None
        if "time" not in parts:
            return day.isoformat()
        zone = parts.get("zone", "").upper().replace("Z", "+00:00")
        return datetime.fromisoformat(f"{day}T{_time(parts['time'])}{zone}").isoformat()

    def _day(self, parts: dict[str, str], today: date) -> date | None:
        if "numeric" in parts:
            return self._numeric(parts["numeric"])
        if "relative" in parts:
            offsets = words("dates")["relative"]
            return today + timedelta(offsets.get(parts["relative"].lower().replace("’", "'"), 0))
        weekday = self._weekdays.get(parts.get("weekday", "").lower())
        if "month" not in parts:
            if weekday is None:
                return None
            ahead = (weekday - today.weekday()) % 7
            return today + timedelta(ahead - 7 if "last" in parts else ahead)
        month, day = self._months.get(parts["month"].lower(), 0), int(parts["day"])
        if "year" in parts:
            return date(int(parts["year"]), month, day)
        is_doubtful = parts["month"] in self._plain or parts["month"].lower() not in self._familiar
        if is_doubtful and parts.keys() == {"day", "month"}:
            return None
        return _nearest(month, day, weekday, today)

    def _numeric(self, shown: str) -> date:
        fields = re.split(r"[-./] ?", shown)
        if len(fields[0]) == 4:
            return date(*map(int, fields))
        first, second, year = map(int, fields)
        if year < 100:
            year += 2000 if year < 69 else 1900  # as strptime does
        # Nobody writes the month first with dots.
        is_month_first = self._order.index("M") < self._order.index("d") and "." not in shown
        if second > 12 or (is_month_first and first <= 12):
            return date(year, first, second)
        return date(year, second, first)


_calendar = cache(_Calendar)


def _pattern(months: Iterable[str], weekdays: Iterable[str], is_day_first: bool) -> re.Pattern[str]:
    month, weekday = _either(months), _either(weekdays)
    relative = _either(words("dates")["relative"]).replace("'", "['’]")
    of, at, on, the, nth, last, version = (
        any_of("dates", key) for key in ("of", "at", "on", "the", "ordinal", "last", "version")
    )
    clock = rf"""(?: {_HOUR} (?:[:.]{_SIXTY}(?::{_SIXTY})?)? \ ?[ap](?:\.\ ?m\.|m)
        | {_HOUR} (?:[:.]{_SIXTY})? \ {any_of("dates", "o_clock")}
        | {_HOUR} (?::{_SIXTY}){{1,2}}
        | {_HOUR} \ ?h\ ?{_SIXTY} | (?<=[^\W\d]\ ){_HOUR} \ ?h )"""
    then = rf"(?:,?\ (?:{at}\ |[-–·•@]\ )?)"
    zone = r"Z|(?<=:\d\d:\d\d)[-+]\d\d:\d\d"
    late_year = rf"(?<=:\d\d:\d\d)(?:\ [A-Z]{{3,4}})?\ (?P<year__>{_YEAR})"  # as `date` prints it
    # 10.11.12 is a version, unless the locale writes its dates so.
    dotted = rf"| (?<!{version}\ )\d\d\.\d\d\.\d\d" if is_day_first else ""
    numeric = rf"""{_YEAR} (?:-\d\d?-|/\d\d?/|\.\d\d\.(?=\d\d)) \d\d?
        | \d\d? (?:/\d\d?/|-\d\d?-|\.\ ?\d\d?\.\ ?) {_YEAR} | \d\d?/\d\d?/\d\d {dotted}"""
    day_first = rf"""(?P<day>\d\d?) (?:{nth}|\.)? {_UNTIL} (?:\ {of})? [- ](?P<month>{month})
        (?!\ \d\d?,\ {_YEAR}) (?:\.?(?:,|\ {of})? [- ](?P<year>{_YEAR}))?"""
    month_first = rf"""(?P<month_>{month})\.?\ (?P<day_>\d\d?) {nth}? {_UNTIL}
        (?:(?:,\ ?|\ )(?P<year_>{_YEAR}))?"""
    return re.compile(
        rf"""(?=\w)(?<![\w$€£#/])(?<!\w[-.])(?<!\d[:,]) (?:
            (?:(?P<time>{clock}),?\ (?:{on}\ )?)?
            (?:(?P<weekday>{weekday})\.?,?\ (?:{the}\ )?)?
            (?:(?P<numeric>{numeric}) | {day_first} | {month_first})
            (?: (?:{then}|T)(?P<time_>{clock})(?:\.\d+)?(?P<zone>{zone})? (?:{late_year})?
                | (?![-./:]\d|,\d{{3}}\b) )
        |   (?:(?P<relative>{relative}) | (?:(?P<last>{last})\ )?
                (?<!\bto\ )(?<![-–]\ )(?P<weekday_>{weekday}))
            {then}(?P<time__>{clock})
        )(?![\w%])""",
        re.VERBOSE | re.IGNORECASE,
    )


def _names(tables: Iterable[Any]) -> dict[str, int]:
    return {
        name.lower().rstrip("."): number
        for table in tables
        for width in ("wide", "abbreviated")
        for number, name in table["format"][width].items()
    }


def _either(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


def _time(shown: str) -> time:
    hour, *rest = map(int, re.findall(r"\d+", shown))
    if half := re.search(r"([ap])\.? ?m", shown.lower()):
        hour = hour % 12 + (12 if half[1] == "p" else 0)
    minute, second, *_ = (*rest, 0, 0)
    return time(hour, minute, second)


def _nearest(month: int, day: int, weekday: int | None, today: date) -> date | None:
    """The closest such day, past or future. A weekday that fits a neighbouring year decides."""
    days = []
    for year in range(today.year - 4, today.year + 5):  # as far as the next 29 February
        with suppress(ValueError):
            days.append(date(year, month, day))
    fitting = [each for each in days if each.weekday() == weekday and abs(each - today).days < 366]
    return min(fitting or days, key=lambda each: abs(each - today), default=None)
