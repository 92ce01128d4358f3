"""Every way of giving a number, reduced to one token that `Fraction` reads: 1000, 3.5 or 5/2."""

import re
import unicodedata
from fractions import Fraction

from text_to_num import alpha2digit

NUMBER = r"[0-9]+(?:\.[0-9]+|/0*[1-9][0-9]*)?"

_SCALES = "hundred|thousand|million|billion"
_PARTS = {"half": 2, "halves": 2, "quarter": 4, "quarters": 4}


def read_digits(text: str, decimal_mark: str) -> str:
    """Remove the grouping from written numbers and make their decimal mark a point."""
    group = "," if decimal_mark == "." else "[. ]"
    text = re.sub(
        rf"(?<![\d.,])[1-9]\d{{0,2}}(?:{group}\d{{3}})+(?!\d|{group}\d)",
        lambda grouped: re.sub(group, "", grouped[0]),
        text,
    )
    text = re.sub(rf"(?<=\d){re.escape(decimal_mark)}(?=\d)", ".", text)
    text = re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)
    return re.sub(r"[¼-¾⅐-⅞]", _vulgar_fraction, text)


def read_words(text: str, language: str) -> str:
    """Turn number words into tokens. Ordinals stay ordinals ("21st") unless they are fractions."""
    written = text.split()
    text = re.sub(rf"\ba (?=(?:{_SCALES})\b)", "one ", text)
    # "Twenty and five" is two numbers; "a hundred and five" is one.
    text = re.sub(r"(?<!hundred)(?<!thousand)(?<!illion) and ", " , and ", text)
    text = alpha2digit(text, language, 0).replace(" , and ", " and ")
    if language != "en":
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    text = re.sub(r"(?:(?<!\S)(\d+) )?\bpoint (\d+)\b", lambda m: f"{m[1] or 0}.{m[2]}", text)
    text = re.sub(
        r"(?<!\S)(?:(?:(an?|\d+) )?(half|halves|quarters?)|(an?|\d+) ([1-9]\d*)(?:rd|th)s?)\b",
        _spoken_fraction,
        text,
    )
    text = re.sub(r"(?<!\S)(\d+) (?:and )?(\d+)/(\d+)(?!\S)", _mixed_number, text)
    text = text.replace("trillion", str(10**12))
    text = re.sub(rf"(?<!\S)(?:({NUMBER}) |a )?dozen\b", _dozens, text)
    # A scale multiplies only if it was a word: "2 million", but not "2 100".
    return re.sub(
        rf"(?<!\S)({NUMBER}) (100|1(?:000)+)(?!\S)",
        lambda m: m[0] if m[2] in written else str(Fraction(m[1]) * int(m[2])),
        text,
    )


def _dozens(match: re.Match[str]) -> str:
    return str(12 * Fraction(match[1] or 1))


def _vulgar_fraction(match: re.Match[str]) -> str:
    return " " + unicodedata.normalize("NFKD", match[0]).replace("⁄", "/")


def _spoken_fraction(match: re.Match[str]) -> str:
    count = match[1] or match[3] or "a"
    return f"{count if count.isdigit() else 1}/{match[4] or _PARTS[match[2]]}"


def _mixed_number(match: re.Match[str]) -> str:
    whole, numerator, denominator = map(int, match.groups())
    if numerator >= denominator:
        return match[0]
    return f"{whole * denominator + numerator}/{denominator}"
