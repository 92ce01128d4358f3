"""Spoken numbers and lengths of time."""

import re
from fractions import Fraction

from pace.core.phrases import LANGUAGES
from pace.language.lexicon import fold, lexicon_for
from pace.language.utterance import Utterance
from pace.text.computed.numerals import NUMBER, read_digits, read_words

_SECONDS = {"days": 86_400, "hours": 3600, "minutes": 60, "seconds": 1}
_LONGEST = 80  # characters


def in_digits(text: str, language: str) -> list[str]:
    """The words of a text, with each number as one that `Fraction` reads."""
    text = re.sub(r"(?<=\w)[-'’](?=\w)|(?<=\d)(?=[a-z]{3}|[hms]\b)|[,.](?=\s|$)", " ", text.lower())
    text = read_digits(text.encode(errors="replace").decode(), "." if language == "en" else ",")
    # "Thirty second" is a length of time, not the 32nd.
    text = lexicon_for(language).pattern("like_ordinal").sub("seconds ", f"{text} ")
    for each in dict.fromkeys(["en", language if language in LANGUAGES else "en"]):
        text = read_words(text, each)
    return text.split()


def whole_number(said: Utterance) -> int | None:
    if not _may_be_amount(said):
        return None
    words = ["1"] if said.is_only("one") else in_digits(said.as_said, said.lexicon.language)
    return int(words[0]) if len(words) == 1 and words[0].isdecimal() else None


def seconds(said: Utterance) -> int | None:
    """The length of "90 seconds", "an hour and a half" or "1 hour 10"."""
    if not _may_be_amount(said):
        return None
    total, amount, unit = Fraction(0), Fraction(0), 0
    for word in in_digits(said.as_said, said.lexicon.language):
        kinds = (*_SECONDS, "one", "half", "quarter", "between_amounts")
        kind = next((k for k in kinds if said.lexicon.is_phrase(k, f"{fold(word)} ")), None)
        if re.fullmatch(NUMBER, word) and (not amount or Fraction(word) < 1):
            amount += Fraction(word)
        elif kind in _SECONDS and (amount or not unit) and (not unit or _SECONDS[kind] < unit):
            unit = _SECONDS[kind]
            total, amount = total + amount * unit, Fraction(0)
        elif kind == "one":
            amount = amount or Fraction(1)
        elif kind == "half":  # "eine halbe Stunde" is half of one, "dos y media" half more than two
            amount = Fraction(1, 2) + (amount if amount > 1 else 0)
        elif kind == "quarter":
            amount = (amount or Fraction(1)) / 4
        elif kind != "between_amounts":
            return None
    # What is left is a part of the last unit, or a number of the next.
    if amount >= 1 and unit not in (60, 3600):
        return None
    total += amount * (unit if amount < 1 else unit // 60)
    return round(total) or None


def _may_be_amount(said: Utterance) -> bool:
    """A sign or a point before the first digit is in no word, and must not be lost."""
    is_signed = said.source.endswith((" -", " −", " ."), 0, said.words[0].start)
    return len(said.as_said) <= _LONGEST and not is_signed
