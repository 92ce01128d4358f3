"""Reads which day or moment is meant: "next friday", "march 3rd 2030", "in 2 hours"."""

import calendar
import re
from datetime import date, timedelta
from fractions import Fraction

from pace.text.computed.numerals import NUMBER

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_HOLIDAYS = {
    "christmas": "december 25",
    "christmas eve": "december 24",
    "new year": "january 1",
    "new years": "january 1",
    "new years eve": "december 31",
    "halloween": "october 31",
    "valentines": "february 14",
}
_NEAR_DAYS = {
    "": 0,
    "today": 0,
    "tomorrow": 1,
    "yesterday": -1,
    "day after tomorrow": 2,
    "day before yesterday": -2,
}
_STEPS = {"last": -1, "this": 0, "next": 1}
_SECONDS = {"second": 1, "minute": 60, "min": 60, "hour": 3600, "day": 86400, "week": 604800}
# Before this, much of the world kept the Julian calendar, whose weekdays differ.
_FIRST_YEAR = 1753

_OFFSET = re.compile(
    r"in (?P<ahead>.+?)(?: from now|s? time)?|(?P<span>.+) (?:from now|(?P<ago>ago))"
)
_SPAN = re.compile(rf"({NUMBER}|an?) (?:of an? )?([a-z]+?)s?( and 1/2$)?(?: and | |$)")
_WEEKDAY = re.compile(
    rf"(?:(?P<which>next|last|this|(?:this )?coming) )?(?P<name>{'|'.join(_WEEKDAYS)})"
    r"(?: (?:of )?(?P<week>next|last|this) week)?"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?: (?:in |of )?(?P<year>\d{4}|(?:1[7-9]|20) \d\d)| (?P<step>next|last|this) year)?"
_DATES = [
    re.compile(rf"(?P<month>[a-z]{{3,}}) (?:the )?{_DAY}{_YEAR}"),
    re.compile(rf"{_DAY} (?:of )?(?P<month>[a-z]{{3,}}){_YEAR}"),
]


def time_offset(text: str) -> timedelta | None:
    """How far "in 2 hours and 5 minutes" or "an hour ago" is from now."""
    spans = _spans(text) if text else {}
    if spans is None or not spans.keys() <= _SECONDS.keys() - {"day", "week"}:
        return None
    return timedelta(seconds=float(sum(count * _SECONDS[unit] for unit, count in spans.items())))


def relative_day(text: str, today: date) -> date | None:
    """The day that "tomorrow", "in 3 weeks" or "a year ago" leads to."""
    text = text.removeprefix("the ")
    if text in _NEAR_DAYS:
        return today + timedelta(_NEAR_DAYS[text])
    if step := re.fullmatch(r"(next|last) (month|year)", text):
        text = f"in 1 {step[2]}" if step[1] == "next" else f"1 {step[2]} ago"
    if not (spans := _spans(text)):
        return None
    months = spans.pop("month", 0) + 12 * spans.pop("year", 0)
    days = spans.pop("day", 0) + 7 * spans.pop("week", 0)
    if spans or months % 1 or days % 1:
        return None
    year, month = divmod(today.year * 12 + today.month - 1 + int(months), 12)
    last_day = calendar.monthrange(year, month + 1)[1]
    return _gregorian(date(year, month + 1, min(today.day, last_day)) + timedelta(int(days)))


def named_day(text: str, today: date, *, past: bool) -> date | None:
    """A weekday, date or holiday. Without a year it is the next one, or the last if `past`."""
    text = text.removeprefix("on ").removeprefix("the ")
    if weekday := _WEEKDAY.fullmatch(text):
        return _weekday(weekday, today, past)
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return _gregorian(date.fromisoformat(text))
    if holiday := re.match(rf"({'|'.join(sorted(_HOLIDAYS, reverse=True))})(?: day)?\b", text):
        text = _HOLIDAYS[holiday[1]] + text[holiday.end() :]
    for pattern in _DATES:
        if written := pattern.fullmatch(text):
            return _date(written, today, past)
    return None


def _spans(text: str) -> dict[str, Fraction] | None:
    """Signed counts by unit."""
    offset = _OFFSET.fullmatch(text)
    if not offset:
        return None
    rest = offset["ahead"] or offset["span"]
    spans: dict[str, Fraction] = {}
    while rest:
        span = _SPAN.match(rest)
        if not span or span[2] in spans:
            return None
        count = Fraction(1 if span[1].isalpha() else span[1]) + Fraction(1 if span[3] else 0, 2)
        spans[span[2]] = -count if offset["ago"] else count
        rest = rest[span.end() :]
    return spans


def _weekday(match: re.Match[str], today: date, past: bool) -> date:
    ahead = _WEEKDAYS.index(match["name"]) - today.weekday()
    if match["week"]:
        return today + timedelta(ahead, weeks=_STEPS[match["week"]])
    if match["which"] == "last" or (past and match["which"] != "next"):
        return today - timedelta(-ahead % 7 or 7)
    return today + timedelta(ahead % 7 or (7 if match["which"] == "next" else 0))


def _date(match: re.Match[str], today: date, past: bool) -> date | None:
    month = next((n for n, name in enumerate(_MONTHS, 1) if name.startswith(match["month"])), None)
    if not month:
        return None
    day = int(match["day"])
    if match["year"]:
        year = int(match["year"].replace(" ", ""))
    elif match["step"]:
        year = today.year + _STEPS[match["step"]]
    elif past:
        year = today.year - ((month, day) > (today.month, today.day))
    else:
        year = today.year + ((month, day) < (today.month, today.day))
    return _gregorian(date(year, month, day))


def _gregorian(day: date) -> date | None:
    return day if day.year >= _FIRST_YEAR else None
