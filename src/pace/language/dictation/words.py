"""What is known of a language's words: its table, and which of them are ordinary."""

import re
from functools import cache
from typing import Any

from pace.core.phrases import LANGUAGES
from pace.core.tables import table

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_PADDING = 50  # the count that the dictionary gives to words it has never seen in use


def data(language: str) -> dict[str, Any]:
    return table(__package__, _known(language))


def phrase(pattern: str) -> str:
    """A table's pattern as a regular expression. Whisper puts commas and hyphens anywhere."""
    return "(?:" + pattern.strip().replace("\n", "|").replace(" ", r"[\s,-]{1,3}") + ")"


def is_ordinary(word: str, language: str) -> bool:
    return word.isdigit() or _plain(word) in _dictionary(_known(language))[0]


def is_no_name(word: str, language: str) -> bool:
    """Whether a word has a capital only because it opens a sentence. In doubt, it is a name."""
    words, plain = data(language), _plain(word)
    if word[1:] != word[1:].lower() or re.fullmatch(phrase(words["names"]), plain):
        return False
    if plain in _dictionary(_known(language))[1]:
        return True
    return is_ordinary(word, language) and bool(re.search(f"(?:{words['endings']})$", plain))


def _plain(word: str) -> str:
    return word.lower().replace("’", "'")


def _known(language: str) -> str:
    return language if language in LANGUAGES else "en"


@cache
def _dictionary(language: str) -> tuple[frozenset[str], frozenset[str]]:
    """The ordinary words, and the common ones. It has no capitals, but counts names low."""
    from spellchecker import SpellChecker

    counts = SpellChecker(language=language).word_frequency.dictionary
    ordinary, common = (
        frozenset(word for word, count in counts.items() if count > least)
        for least in (_PADDING, data(language)["common_count"])
    )
    return ordinary, common
