"""The reply to "Which one?"."""

import re
from collections.abc import Sequence
from functools import cache

from pace.core.tables import table
from pace.language.lexicon import fold
from pace.language.replies import after_retraction, yes_or_no

_LONGEST_REPLY = 300  # characters
_WORD = re.compile(r"[^\W_]+|[+#%&=*]")


def chosen(text: str, names: Sequence[str], language: str) -> int | None:
    """The option's number, from 1. It is 0 for none of them, and None if that was no answer."""
    if len(text) > _LONGEST_REPLY:
        return None
    whole = [number for number, name in enumerate(names, 1) if _plain(name) == _plain(text)]
    text = after_retraction(text, language)
    if len(whole) != 1 and (not text or yes_or_no(text, language) is False):
        return 0
    said = _without("around", _plain(text), language)
    if len(whole) != 1 and _pattern("none", language).fullmatch(said):
        return 0
    numbered = _by_number(said, len(names), language)
    # "Last" may be the first option's name, but a figure is the number that was read out.
    is_figure = numbered and said.isdigit()
    fitting = numbered | set(whole or (() if is_figure else _by_name(said, names, language)))
    return fitting.pop() if len(fitting) == 1 else None


def _by_number(said: str, count: int, language: str) -> set[int]:
    places = {f"number.{number}": number for number in range(1, count + 1)} | {"last": count}
    # In "the second one", the last word is no number.
    ways = (said, re.sub(rf" {_pattern('one', language).pattern}$", "", said))
    return {
        number
        for key, number in places.items()
        if count and any(map(_pattern(key, language).fullmatch, ways))
    }


def _by_name(said: str, names: Sequence[str], language: str) -> set[int]:
    """Those that have all of its words, and of those the ones that have no others."""

    def telling(words: str) -> set[str]:
        return set(_without("small", _without("one", words, language), language).split())

    wanted = telling(said)
    offered = (telling(_without("around", _plain(name), language)) for name in names)
    having = {number: words for number, words in enumerate(offered, 1) if wanted <= words}
    same = {number for number, words in having.items() if words == wanted}
    return same or set(having) if wanted else set()


def _plain(text: str) -> str:
    return " ".join(_WORD.findall(fold(text)))


def _without(key: str, words: str, language: str) -> str:
    return " ".join(_pattern(key, language).sub("", words).split())


@cache
def _pattern(key: str, language: str) -> re.Pattern[str]:
    """Matches a term of the list, the longest first."""
    languages = table(__package__, "choices")
    lists = languages.get(language, languages["en"])
    name, _, number = key.partition(".")
    terms = lists[name]
    if number:
        terms = ", ".join([number, *terms[int(number) - 1 : int(number)]])
    ordered = sorted(map(_plain, terms.split(",")), key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, ordered))})\b")
