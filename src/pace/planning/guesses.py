"""Tells from a model's own token probabilities that it is guessing.

Only words that the conversation has not yet held can be guesses. Where a short fact was asked for,
any of them may be the answer. An explanation has many good wordings, so there only names and
numbers count, and only when they are very unlikely. An answer that must quote the screen may bring
no name or number of its own at all, and hardly any other word.
"""

import math
import re

from pace.core.phrases import Phrases
from pace.models.chat import Token

# Picked on benchmarks/data/facts-tuning.tsv.
_DOUBT_IN_A_FACT = 0.4
_DOUBT_IN_AN_EXPLANATION = 0.15
_OWN_WORDS = 1  # "The person delivering it is ..."
_STEM = 4  # letters

_WORD = re.compile(r"[^\W_]+")


class GuessWatch:
    def __init__(
        self, conversation: str, language: str, wants_fact: bool, must_quote: bool = False
    ) -> None:
        phrase = Phrases(__package__, language)
        self._known = set(_words(f"{conversation} {phrase('plain_words')}"))
        self._stems = {each[:_STEM] for each in self._known}
        self._own_words = 0
        self._numbers = set(phrase("number_words").split())
        self._wants_fact = wants_fact
        self._must_quote = must_quote
        self._word = ""
        self._probability = 1.0
        self._starts_sentence = True
        self.saw_guess = False

    def add(self, token: Token) -> None:
        """A word is judged when the space after it arrives, which is before it can be spoken."""
        if token.text[0].isspace():
            self.finish()
        self._word += token.text
        if _WORD.search(token.text):
            self._probability *= token.probability
        if token.text[-1].isspace():
            self.finish()

    def finish(self) -> None:
        word = self._word.strip()
        if new := set(_words(word)) - self._known:
            if self._must_quote:
                self._own_words += not any(each[:_STEM] in self._stems for each in new)
                self.saw_guess |= self._own_words > _OWN_WORDS
            self.saw_guess |= self._probability < self._threshold(word, new)
            self._known |= new
        if word:
            self._starts_sentence = word.endswith((".", "!", "?", ":"))
        self._word, self._probability = "", 1.0

    def _threshold(self, word: str, parts: set[str]) -> float:
        if self._wants_fact and not self._must_quote:
            return _DOUBT_IN_A_FACT
        is_name = word != word.lower() and not self._starts_sentence
        is_number = any(part.isdigit() or part in self._numbers for part in parts)
        if not (is_name or is_number):
            return 0
        return math.inf if self._must_quote else _DOUBT_IN_AN_EXPLANATION


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())
