"""Tells a full stop that ends a sentence from one that ends an abbreviation."""

import re

from pace.text.data import load

_CLOSING = "\"'”’»)"
_OPENING = "\"'“‘«„(¿¡"
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.){2,}|[^\W\d_]\.")


class Sentences:
    def __init__(self, language: str) -> None:
        table = load("speakable/languages")
        english, own = table["en"], table.get(language, {})
        self._prefixes = {*english["prefixes"], *own.get("prefixes", ())}
        self._abbreviations = {*english["abbreviations"], *own.get("abbreviations", ())}
        self._openers = {*english["openers"], *own.get("openers", ())}
        self._has_dotted_ordinals = language == "de"

    def ends(self, word: str) -> bool | None:
        """Whether the word ends a sentence, or None if only the next word can tell."""
        if not word.rstrip(_CLOSING + "\u00a0\u202f").endswith((".", "!", "?", "…")):
            return False
        word = word.lstrip(_OPENING)
        if word in self._prefixes:
            return False
        is_ordinal = self._has_dotted_ordinals and re.fullmatch(r"\d\d?\.|[IVX]+\.", word)
        if is_ordinal or word in self._abbreviations or _INITIALS.fullmatch(word):
            return None
        return True

    def opens(self, word: str) -> bool:
        """Whether the word is one that sentences start with, and names do not."""
        return re.split("['’,]", word.lstrip(_OPENING))[0] in self._openers
