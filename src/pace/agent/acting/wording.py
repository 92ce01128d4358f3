"""Reading a request with the lists in `words.toml`."""

import re
from functools import cache

from pace.core.tables import table
from pace.screen.targeting.vocabulary import Vocabulary, Words, vocabulary

QUOTED = re.compile(r'["“„«]\s*([^"“”„«»]+?)\s*["”“»]')
_EDGES = " ,;:.!?¿¡"
_WORDS = r"(?<![\w'’/@.-])(?:{})(?![\w'’/@-]|\.\w)"  # not a part of a path or an address


class Wording:
    def __init__(self, language: str) -> None:
        self.vocabulary: Vocabulary = vocabulary(language)
        self._language = self.vocabulary.language

    def __getitem__(self, name: str) -> re.Pattern[str]:
        return whole_words(_source(name, self._language))

    def has(self, name: str, text: str) -> bool:
        return bool(self[name].search(text))

    def opening(self, text: str, *names: str) -> str:
        """The start of the text that is made only of these lists' phrases."""
        end = 0
        while ends := [found.end() for name in names if (found := self[name].match(text, end))]:
            rest = text[max(ends) :].lstrip(" ,")
            if len(text) - len(rest) == end:
                break
            end = len(text) - len(rest)
        return text[:end]

    def bare(self, text: str) -> str:
        """Without the politeness and the punctuation around it."""
        text = text.strip(_EDGES)
        text = text.removeprefix(self.opening(text, "lead_in"))
        for found in reversed(list(self["closing"].finditer(text))):
            if found.end() == len(text):
                text = text[: found.start()].rstrip(_EDGES)
        return text

    def stems(self, text: str) -> set[str]:
        return set(map(self._stem, self.vocabulary.content(self.vocabulary.words(text))))

    def telling(self, text: str) -> Words:
        """The words that a control or a tool has to account for."""
        return self.vocabulary.content(self.vocabulary.words(self["frame"].sub(" ", text)))

    def gist(self, text: str) -> set[str]:
        return set(map(self._stem, self.telling(text)))

    def _stem(self, word: str) -> str:
        return re.sub(_source("ending", self._language), "", word)


@cache
def whole_words(source: str) -> re.Pattern[str]:
    choices = "|".join(source.strip().splitlines()).replace("'", "['’]")
    return re.compile(_WORDS.format(choices), re.IGNORECASE)


@cache
def _source(name: str, language: str) -> str:
    source = table(__package__, "words")[name].get(language, "(?!)")
    return re.sub(r"<(\w+)>", lambda other: _source(other[1], language), source)
