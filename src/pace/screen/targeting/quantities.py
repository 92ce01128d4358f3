"""Prices, durations, sizes, distances, ratings and counts, as they are written in labels."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from price_parser import Price

from pace.screen.targeting.vocabulary import Vocabulary

NUMBER = r"(?<![\d.,])(?:\d{1,3}(?:[ ,.'’\u00a0\u202f]\d{3}(?!\d)){1,5}|\d{1,15})(?:[.,]\d{1,6})?"
_CODES = "USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|KRW|SGD|HKD"
_CURRENCY = rf"(?-i:[A-Z]{{0,2}}\$|[€£¥₹₩₽₺₪]|(?<![^\W\d])(?:{_CODES}|kr|zł|Kč|Rs)(?![^\W\d])\.?)"
_SYMBOLS = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
_MULTIPLES = {"": 1, "k": 1e3, "m": 1e6, "b": 1e9, "g": 1e9, "t": 1e12}
_SCALED = rf"(?P<number>{NUMBER})(?:\s?(?P<multiple>[kmb])\b)?\+?"
_METRES = {"km": 1000, "m": 1, "miles": 1609, "mile": 1609, "mi": 1609, "ft": 0.3048}
_SECONDS = {"weeks": 604800, "days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}


@dataclass(frozen=True)
class Value:
    """A date with no time spans its day."""

    low: float
    high: float
    currency: str = ""
    period: str = ""  # that a price is for, by its first letter


Reader = Callable[[str], list[Value]]


def exactly(amount: float) -> Value:
    return Value(amount, amount)


def prices(text: str, words: Vocabulary) -> list[Value]:
    found = []
    pattern = rf"(?P<before>{_CURRENCY})\s?{_SCALED}|(?P<amount>{NUMBER})\s?(?P<after>{_CURRENCY})"
    for price in words.pattern(pattern).finditer(text):
        before, after = text[: price.start()], text[price.end() :]
        if words.pattern("{before_other_sums}:?\\s*$|[-−+]$").search(before[-30:]):
            continue
        if words.pattern("\\s*{after_other_sums}\\b").match(after):
            continue
        currency = price["before"] or price["after"]
        period = words.pattern(r"\s*(?:/|{per} )\s*(\w)").match(after)
        amount = _number(price["amount"]) if price["amount"] else _scaled(price)
        per = period[1].lower() if period else ""
        found.append(Value(amount, amount, _SYMBOLS.get(currency, currency), per))
    if not found and words.pattern(r"(?:^|[\s(:]){free}\s*(?:$|[)\n,·|])").search(text):
        return [exactly(0)]
    return found


def durations(text: str, words: Vocabulary) -> list[Value]:
    if words.pattern("{relative_date}").search(text):
        return []
    units = "|".join(f"(?P<{unit}>{{{unit}}})" for unit in _SECONDS)
    part = rf"(?P<number>{NUMBER})\s?(?:{units})(?![^\W\d])(?P<odd>\s?[0-5]\d(?!\s?[\w:]))?"
    found: list[float] = []
    end, last = 0, 0
    for each in words.pattern(part).finditer(text):
        seconds = next(size for unit, size in _SECONDS.items() if each[unit])
        amount = _number(each["number"]) * seconds
        if each["hours"] and each["odd"]:  # "1h20"
            amount += 60 * int(each["odd"])
        if seconds < last and len(text[end : each.start()]) <= len(" and "):
            amount += found.pop()
        found.append(amount)
        end, last = each.end(), seconds
    return list(map(exactly, found))


def running_times(text: str, words: Vocabulary) -> list[Value]:
    """Such as "3:45". Two in a text, or one with "pm", are times of day."""
    found = list(
        words.pattern(r"(?<![\d:])(\d{1,3}:)?(\d{1,3}):(\d\d)(\s?[ap]\.?m\b)?").finditer(text)
    )
    if len(found) != 1 or found[0][4]:
        return []
    hours, minutes, seconds = (int((part or "0").rstrip(":")) for part in found[0].groups()[:3])
    return [exactly(3600 * hours + 60 * minutes + seconds)]


def sizes(text: str, words: Vocabulary) -> list[Value]:
    pattern = rf"(?P<number>{NUMBER})\s?(?:(?P<multiple>[kmgt])i?[bo]|b|bytes?|octets?)\b"
    return [exactly(_scaled(size)) for size in words.pattern(pattern).finditer(text)]


def distances(text: str, words: Vocabulary) -> list[Value]:
    found = words.pattern(rf"({NUMBER})\s?(?-i:({'|'.join(_METRES)}))\b").finditer(text)
    return [exactly(_number(each[1]) * _METRES[each[2]]) for each in found]


def years(text: str, words: Vocabulary) -> list[Value]:
    found = words.pattern(r"(?<![^\s(])(?:19|20)\d\d(?![^\s),])").findall(text)
    return [exactly(int(year)) for year in found]


def ratings(text: str, words: Vocabulary) -> list[Value]:
    score = r"(?<![\d.,/])(?P<number>\d{1,2}(?:[.,]\d\d?)?)(?![\d])"
    for pattern in (
        rf"{score}\s?(?:/|{{out_of}})\s?(?:5|10)(?![\d/])",
        rf"{_SCALED}[\s-]?(?:[★⭐☆]|{{stars}}\b)",
        rf"(?:[★⭐☆]|\b{{rating}}:?)\s?{score}",
        r"^(?P<number>[0-5][.,]\d)(?:$|\s\()",
    ):
        if rating := words.pattern(pattern).search(text):
            return [exactly(_scaled(rating))]
    return [exactly(text.count("★"))] if "★" in text else []


def counts(text: str, noun: str, words: Vocabulary) -> list[Value]:
    """`noun` is a pattern for what is counted: "1.2k reviews", "Reviews: 12", "no reviews"."""
    for pattern in (rf"{_SCALED}\s(?:[^\W\d]+\s)??(?:{noun})", rf"\b(?:{noun})\w*:?\s\(?{_SCALED}"):
        if count := words.pattern(pattern).search(text):
            return [exactly(_scaled(count))]
    is_zero = words.pattern(rf"\b{{none_of}}[\s-]?(?:{noun})").search(text)
    return [exactly(0)] if is_zero else []


def bracketed(text: str, words: Vocabulary) -> list[Value]:
    """The number after a rating: "4.5 (1,203)"."""
    return [exactly(_scaled(n)) for n in words.pattern(rf"\({_SCALED}\)").finditer(text)]


def bare_numbers(text: str, words: Vocabulary) -> list[Value]:
    number = words.pattern(rf"(?P<sign>[-−])?{_SCALED}\s?%?").fullmatch(text)
    return [exactly(_scaled(number) * (-1 if number["sign"] else 1))] if number else []


def _number(text: str) -> float:
    """In "1,299" and "1.299" the mark parts thousands; in "12,99" and "12.99" it does not."""
    decimal = text[1] if text[:2] in ("0.", "0,") else None
    return Price.fromstring(re.sub("['’]", "", text), decimal_separator=decimal).amount_float or 0


def _scaled(found: re.Match[str]) -> float:
    return _number(found["number"]) * _MULTIPLES[(found.groupdict().get("multiple") or "").lower()]
