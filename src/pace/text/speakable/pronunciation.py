"""Respells what espeak-ng reads badly. The result is for the phonemizer, never for the eye."""

import re
from collections.abc import Callable
from functools import cache

from unicode_rbnf import RbnfEngine

from pace.text.data import base_language, load
from pace.text.speakable.sentences import Sentences

_NUMBER = r"(?<![\w.,])\d{1,15}(?:[.,]\d{1,15}){0,5}+"
# With a country code, an area code in brackets or a leading zero, or grouped as in America.
_PHONE = (
    r"(?<![\w.,+-])(?:(?:\+\d{1,3}[ -]?(?:\(\d{1,4}\) ?)?|\(\d{3,5}\) ?|0(?=[1-9]\d{0,3}[ /]\d))"
    r"(?=(?:\d[ ./-]?){7})\d{1,12}(?:[ ./-]\d{2,8}){0,5}"
    r"|(?:1-)?\d{3}([.-])\d{3}\1\d{4}|\d{3}-\d{3}[1-9])(?![\w-])"
)
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10}

_Rule = tuple[str, str | Callable[[re.Match[str]], str]]


def pronounce(text: str, language: str) -> str:
    """A sentence, or its first words, respelled so that the voice says it as a person would."""
    text = re.sub(r"(?<=\d)[\u00a0\u202f](?=\d{3}\b)|[\[\]]", "", text)
    text = " ".join(text.split())
    base = base_language(language)
    return _speller(base).respell(text) if base in load("speakable/languages") else text


class _Speller:
    def __init__(self, language: str) -> None:
        self._language = language
        self._table = load("speakable/languages")[language]
        self._units = load("speakable/symbols")
        self._numbers = RbnfEngine.for_language(language)
        self._sentences = Sentences(language)
        self._rules = [(re.compile(pattern), new) for pattern, new in self._rule_list()]

    def respell(self, text: str) -> str:
        for pattern, replacement in self._rules:
            text = pattern.sub(replacement, text)
        return text

    def _rule_list(self) -> list[_Rule]:
        table = self._table
        minus, scales = table["operators"]["-"], table["scales"]
        units = "|".join(map(re.escape, sorted(self._units, key=len, reverse=True)))
        rules: list[_Rule] = [
            (_PHONE, self._digits),
            (rf"(?<=\d) - (?=\d\S{{0,20}} (?:{table['results']}) )", f" {minus} "),
            (
                # One dash only, and no phone number or date.
                r"(?<![\d-])(?!\d{3}-\d{4}\b)(\d{1,15}%?) ?[-–] ?(?=[$€£]?\d++(?!-))",
                rf"\1 {table['range']} ",
            ),
            (r"(?<![^ (])[-−](?=[$€£]?\d)", f"{minus} "),
            *((pattern, replacement) for pattern, replacement in table["rewrites"]),
            (rf"\b({table['rulers']}) ([IVX]{{1,5}})\b", self._ruler),
            (r"\b([A-Z]\w{2,20}) ((?=[IVX]{2})X{0,3}(?:IX|IV|V?I{0,3}))\b", self._cardinal),
        ]
        if "year" in table:
            rules.append((table["year"], self._year))
        if "ordinal_day" in table:
            rules.append((table["ordinal_day"], self._day))
        return [
            *rules,
            (rf"([$€£])({_NUMBER})( (?:{scales})\b|[kKMB]\b)?", self._money),
            (rf"({_NUMBER}) ?({units})(?![\w/])", self._unit),
            (r"(?<!\S)\S{1,12}\.(?= (\S+))", self._abbreviation),
            (r"\s?—\s?", ", "),
        ]

    def _digits(self, match: re.Match[str]) -> str:
        groups = [" ".join(group) for group in re.findall(r"\d+", match[0])]
        plus = f"{self._table['operators']['+']} " if match[0].startswith("+") else ""
        return plus + ", ".join(groups)

    def _money(self, match: re.Match[str]) -> str:
        symbol, number, scale = match.groups(default="")
        one, many, cent, cents = self._table["currencies"][symbol]
        if scale:
            return f"{number} {self._table['scale_letters'].get(scale, scale.strip())} {many}"
        parts = re.fullmatch(r"(.+)[.,](\d\d)", number)
        whole, change = (parts[1], int(parts[2])) if parts else (number, 0)
        said = [] if whole == "0" and change else [f"{whole} {one if whole == '1' else many}"]
        if change:
            said.append(f"{change} {cent if change == 1 else cents}")
        return f" {self._table['and']} ".join(said)

    def _unit(self, match: re.Match[str]) -> str:
        from babel.units import format_unit  # slow to import, and most sentences have no unit

        count = 1 if match[1] == "1" else 2
        named = format_unit(count, self._units[match[2]], locale=self._language)
        return " ".join(named.replace(str(count), match[1]).split())

    def _year(self, match: re.Match[str]) -> str:
        year = self._spell(int(match["year"]), "spellout-numbering-year")
        return re.sub("y$", "ie", year) + "s" if match[0].endswith("s") else year

    def _day(self, match: re.Match[str]) -> str:
        lead = match["lead"] or ""
        ruleset = "spellout-ordinal"
        if self._language == "de":  # the ending follows the word before
            ruleset += {"": "-r", "der ": ""}.get(lead.lower(), "-n")
        return lead + self._spell(int(match["day"]), ruleset)

    def _ruler(self, match: re.Match[str]) -> str:
        number = _roman(match[2])
        if number > self._table["last_ordinal_ruler"]:
            return self._cardinal(match)
        ordinal = self._spell(number, self._table["ordinals"])
        return f"{match[1]} {self._table['ruler_article']}{ordinal}"

    def _cardinal(self, match: re.Match[str]) -> str:
        return f"{match[1]} {_roman(match[2])}" if match[2] else match[0]

    def _abbreviation(self, match: re.Match[str]) -> str:
        """Without its full stop, at which the phonemizer would start a new sentence."""
        word, following = match[0], match[1]
        ends = self._sentences.ends(word)
        if ends or (ends is None and self._sentences.opens(following)):
            return word
        # Dotted letters are read well only with all their dots.
        return word if word.count(".") > 1 and not following[0].isupper() else word[:-1]

    def _spell(self, number: int, ruleset: str) -> str:
        return self._numbers.format_number(number, ruleset_names=[ruleset]).text


@cache
def _speller(language: str) -> _Speller:
    return _Speller(language)


def _roman(numeral: str) -> int:
    values = [_ROMAN_VALUES[letter] for letter in numeral]
    return sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=False))
