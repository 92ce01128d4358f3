"""Questions about the time and the date, here or elsewhere, now or at some other moment."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, date, datetime
from fractions import Fraction
from zoneinfo import ZoneInfo

from pace.text.computed.days import named_day, relative_day, time_offset
from pace.text.computed.formats import Formats
from pace.text.computed.places import find_place
from pace.text.computed.result import Amount, ClockQuestion, Computed, Topic

_IS_IT = r"(?:is it|it is|will it be|it will be|would it be|was it|it was|are we (?:in|on)|is this)"
_THE = r"(?:what (?:is|was|will be) the|what(?= the)|the)(?: the)?(?: current| local| exact)?"
_DAY = r"(?:day of the (?:week|month)|weekday|day and date|date|day)"
_WEEK = r"(?:calendar )?week(?: number| of the year)?"
_BE = r"(?: is| will be| was)?"

# What is asked for. The words around it must all say when or where.
_ASKS = {
    ask: re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")
    for ask, pattern in {
        "both": rf"(?:{_THE} |what )?"
        rf"(?:(?:date|day) and (?:the )?time|time and (?:the )?(?:date|day))(?: {_IS_IT})?",
        "time": rf"(?:what (?:time(?: of day)?|hour)|how late) (?:{_IS_IT}|do you have)"
        rf"|{_THE} time(?: of day)?{_BE}|^(?:what is )?(?:current|local) time"
        r"|^what is time(?= in )|^time(?=$| in )",
        "date": rf"(?:what|which) {_DAY} (?:{_IS_IT}|(?:is|was|will be|will|does|did|do)(?= .))"
        rf"|{_THE} {_DAY}(?: of| for)?{_BE}|^(?:what is )?current date|^date"
        r"|^(?:what|when) (?:is|was)(?: it)?"
        r"(?= (?:today|tomorrow|yesterday)$| .+ (?:from now|ago)$)"
        r"|^when (?:is|was)(?= (?:next|last) )",
        "week": rf"(?:what|which) {_WEEK} {_IS_IT}|what is the (?:current )?{_WEEK}$",
        "between": r"^(?:how many |(?:what is )?the number of )?days"
        r"(?: are there| are| is it)? (?:between|from now|from)",
        "month": rf"(?:what|which) month {_IS_IT}|what is the (?:current )?month|the current month",
        "year": rf"(?:what|which) year {_IS_IT}|what is the (?:current )?year|the current year",
        "until": r"^(?:(?:how many(?: more)? )?days|how long)"
        r"(?: is it| are there| is there| are)?(?: left| to go)? (?:until|before|to(?= \d| chr))",
        "since": r"^(?:(?:how many )?days|how long)(?: has it been| have passed| is it)? since",
    }.items()
}
_SUBJECT = re.compile(r"time|hour|late|date|day|week|month|year|long|ago|from now|tomorrow")
_LEFT_OVER_VERB = re.compile(
    r"(?:^| )(?:(?:fall|land)s?(?: on)?|be|is|on)(?=$| (?:this|next) year)"
)
_MAX_DETAIL_WORDS = 14


def answer(text: str, now: datetime, formats: Formats, topic: Topic | None) -> Computed | None:
    for question in _questions(text, topic if isinstance(topic, ClockQuestion) else None):
        try:
            reply = _reply(question, now, formats)
        except (ValueError, OverflowError):  # February 30th, or a year that no calendar has
            return None
        if reply:
            return Computed(reply, question)
    return None


def _questions(text: str, last: ClockQuestion | None) -> Iterator[ClockQuestion]:
    """Each way to read the text. Only one whose `when` and `place` resolve gets a reply."""
    if _SUBJECT.search(text):
        for ask, pattern in _ASKS.items():
            if found := pattern.search(text):
                rest = " ".join(f"{text[: found.start()]} {text[found.end() :]}".split())
                past = ask == "since" or bool(re.search(r"\b(?:was|did)\b", found[0]))
                for when, place in _details(_LEFT_OVER_VERB.sub("", rest).strip()):
                    if when or not past:
                        yield ClockQuestion(ask, when, place, past)
    if last and text:
        for when, place in [*_details(text), ("", text)]:
            past = last.ask == "since" or (last.past and not when)
            yield replace(last, when=when or last.when, place=place or last.place, past=past)


def _details(text: str) -> Iterator[tuple[str, str]]:
    """Each way to cut the text into when and where, in either order."""
    words = re.sub(
        r"\b(?:over (?:there )?(?=in )|for (?=today|tomorrow))|\bhere$", "", text
    ).split()
    if len(words) > _MAX_DETAIL_WORDS:
        return
    yield " ".join(words), ""
    for start in (index for index, word in enumerate(words) if word == "in"):
        if words[start + 1 :]:
            yield " ".join(words[:start]), " ".join(words[start + 1 :])
    if words[:1] == ["in"]:
        for end in range(2, len(words)):
            yield " ".join(words[end:]), " ".join(words[1:end])


def _reply(question: ClockQuestion, now: datetime, formats: Formats) -> str | None:
    if not question.place:
        statement = _statement(question, now, now, formats)
        return statement and f"{statement.removesuffix('.')}."
    place = find_place(question.place, formats.locale.language)
    # Elsewhere, another calendar may number the months and years.
    if not place or question.ask not in ("time", "date", "both"):
        return None
    statements = {
        _statement(question, now.astimezone(ZoneInfo(zone)), now, formats) for zone in place.zones
    }
    if len(statements) > 1:
        return formats.say("several_zones", place=place.name[0].upper() + place.name[1:])
    statement = statements.pop()
    return statement and formats.say("in_place", statement=statement, place=place.name)


def _statement(
    question: ClockQuestion, now: datetime, now_here: datetime, formats: Formats
) -> str | None:
    match question.ask:
        case "time" | "both":
            return _time(question, now, now_here, formats)
        case "until" | "since":
            return _count_days(question, now, formats)
        case "between":
            return _days_between(question.when, now.date(), formats)
        case "week":
            day = relative_day(question.when, now.date())
            return formats.say("week", number=day.isocalendar().week) if day else None
        case _:
            return _date(question, now, formats)


def _time(
    question: ClockQuestion, now: datetime, now_here: datetime, formats: Formats
) -> str | None:
    offset = time_offset("" if question.when == "today" else question.when)
    if offset is None:
        return None
    # Added in UTC, so that an hour is an hour on the night the clocks change.
    moment = (now.astimezone(UTC) + offset).astimezone(now.tzinfo)
    time = formats.say("clock", time=formats.time(moment))
    days_apart = abs((moment.date() - now_here.date()).days)
    if question.ask == "both" or days_apart:
        pattern = "full" if question.ask == "both" or days_apart > 6 else "EEEE"
        time = formats.say("time_on_day", time=time, day=formats.date(moment.date(), pattern))
    return formats.say(f"time_{_tense(offset.total_seconds())}", time=time)


def _date(question: ClockQuestion, now: datetime, formats: Formats) -> str | None:
    today = now.date()
    day = relative_day(question.when, today)
    # Holidays fall on other days in other countries.
    if not day and question.ask == "date" and not question.place:
        day = named_day(question.when, today, past=question.past)
    # "Next month" names a month, not a day in it.
    if not day or (question.ask == "date" and re.fullmatch(r"\w+ (?:month|year)", question.when)):
        return None
    pattern = {"date": "full", "month": "LLLL", "year": "y"}[question.ask]
    return formats.say(f"date_{_tense((day - today).days)}", date=formats.date(day, pattern))


def _count_days(question: ClockQuestion, now: datetime, formats: Formats) -> str | None:
    day = named_day(question.when, now.date(), past=question.past)
    if not day:
        return None
    days = (now.date() - day if question.past else day - now.date()).days
    if days < 0:
        return None
    if days == 0:
        return formats.say("today")
    count = formats.amount(Amount(Fraction(days)), "duration-day")
    return formats.say(f"days_{question.ask}", days=count, date=formats.date(day, "long"))


def _days_between(text: str, today: date, formats: Formats) -> str | None:
    """A date with no year is the one nearest the other, on its own side of it."""
    ends = re.fullmatch(r"(?:(.+) )?(?:and|to|until) (.+)", text)  # "now" has been dropped
    if not ends:
        return None
    start, end = ends[1] or "", ends[2]
    first = relative_day(start, today) or named_day(start, today, past=False)
    last = first and (relative_day(end, today) or named_day(end, first, past=False))
    first = last and (relative_day(start, today) or named_day(start, last, past=True))
    if not first or not last:
        return None
    count = formats.amount(Amount(Fraction(abs((last - first).days))), "duration-day")
    since, until = (formats.date(day, "long") for day in sorted((first, last)))
    return formats.say("days_between", days=count, since=since, until=until)


def _tense(offset: float) -> str:
    return "future" if offset > 0 else "past" if offset < 0 else "now"
