"""A language's words for naming things, from `words/`. `en.toml` explains the lists."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache

from text_to_num import alpha2digit

from pace.core.phrases import LANGUAGES
from pace.core.tables import table
from pace.screen.labels import plain_words, spoken_label
from pace.text.sounds import sound_of

Words = tuple[str, ...]

LONGEST_LABEL = 500  # characters; the rest of a longer text is not searched
_REMEMBERED = 2**15  # labels
_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")
_IDLE_ZEROS = re.compile(r"(?<=\d)[.,]00(?![\d.,])|\b0(?=\d:\d\d)")  # "5.00", "09:40"
_GRAMMAR = (
    *("openers", "closers", "verbs", "articles", "small_words", "kinds", "called", "things"),
    *("places", "relations", "comparisons", "negations"),
)


class Terms:
    """Terms of one or more words, each with the name of the list that it is in."""

    def __init__(self, lists: Mapping[Words, str]) -> None:
        self.lists = lists = {term: name for term, name in lists.items() if term}
        self._longest = max(map(len, lists), default=0)
        self._openers = {term[0] for term in lists}

    def __contains__(self, words: Words) -> bool:
        return words in self.lists

    def opening(self, words: Words) -> Iterator[tuple[str, Words]]:
        """The list of each term that the words start with, and what follows. Longest first."""
        for size in range(min(self._longest, len(words)), 0, -1):
            if name := self.lists.get(words[:size]):
                yield name, words[size:]

    def closing(self, words: Words) -> Iterator[tuple[str, Words]]:
        for size in range(min(self._longest, len(words)), 0, -1):
            if name := self.lists.get(words[-size:]):
                yield name, words[:-size]

    def split(self, words: Words) -> Iterator[tuple[Words, str, Words]]:
        """For each term among the words: what comes before it, its list, and what follows."""
        end = 0
        for start, word in enumerate(words):
            if start >= end and word in self._openers:
                for name, rest in self.opening(words[start:]):
                    yield words[:start], name, rest
                    end = len(words) - len(rest)
                    break

    def among(self, words: Words) -> list[str]:
        return [name for _, name, _ in self.split(words)]

    def replaced(self, words: Words) -> Words:
        """With the name of its list in place of each term."""
        return self._rewritten(words, keep_names=True)

    def removed(self, words: Words) -> Words:
        return self._rewritten(words, keep_names=False)

    def _rewritten(self, words: Words, keep_names: bool) -> Words:
        if self._openers.isdisjoint(words):
            return words
        kept: list[str] = []
        end = 0
        for before, name, after in self.split(words):
            kept += before[end:] + (name,) * keep_names
            end = len(words) - len(after)
        return (*kept, *words[end:])


class Vocabulary:
    def __init__(self, language: str) -> None:
        self.language = language
        self._data = table(__package__, f"words/{language}")
        self.pattern = lru_cache(256)(self._pattern)
        self._ordinal_mark = self.pattern(r"(?<=\d){ordinal_mark}(?!\w)")
        self._plural = self.pattern("{plural}")
        self._same = Terms({tuple(term.split()): name for name, term in self._entries("same")})
        self._terms: dict[str, Terms] = {}
        self.words = lru_cache(_REMEMBERED)(self._words)
        self.content = lru_cache(_REMEMBERED)(self._content)
        self.sense = lru_cache(_REMEMBERED)(self._sense)
        self.synonyms = Terms(
            {self.content(term): f"<{name}>" for term, name in self["synonyms"].lists.items()}
        )

    def __getitem__(self, key: str) -> Terms:
        if key not in self._terms:
            self._terms[key] = Terms({self.words(term): name for name, term in self._entries(key)})
        return self._terms[key]

    @cached_property
    def opposites(self) -> list[Terms]:
        """Each set of alternatives, with a list for each."""
        return [
            Terms({self.words(term): side for side in sides.split("/") for term in side.split(",")})
            for sides in self._data["opposites"]
        ]

    @cached_property
    def wordings(self) -> dict[str, list[str]]:
        return {f"<{name}>": texts for name, texts in self.written("synonyms").items()}

    @cached_property
    def like_deeds(self) -> list[set[str]]:
        return [set(verbs) for verbs in self.written("like_deeds").values()]

    @cached_property
    def filling(self) -> set[str]:
        """The sense of the words that add nothing to a label."""
        return {each for term in self["filling"].lists for each in self.sense(term)}

    @cached_property
    def grammar(self) -> set[str]:
        """The words that hold a phrase together, and so need not be on the screen."""
        return {word for key in _GRAMMAR for term in self[key].lists for word in term}

    @cached_property
    def known(self) -> set[str]:
        """Stems of real words, which are not mistyped however like a label they look."""
        terms = [self.synonyms, self["things"], self["deeds"], self["filling"], *self.opposites]
        return {self.stem(word) for each in terms for term in each.lists for word in term}

    def written(self, key: str) -> dict[str, list[str]]:
        """The lists under a key, with their terms as the file has them."""
        lists = self._data.get(key, {})
        lists = {key: lists} if isinstance(lists, str) else lists
        return {
            name: [" ".join(t.split()) for t in text.split(",")] for name, text in lists.items()
        }

    def stem(self, word: str) -> str:
        """Shared by a word, its plural and its possessive."""
        return self._plural.sub("", word)

    def is_command(self, words: Words) -> bool:
        """Whether the words are, as a whole, one of the synonyms."""
        return self.content(words) in self.synonyms

    def opens_with_verb(self, words: Words) -> bool:
        """As "track the last one" does."""
        return words[1:2] in self["articles"] and words[:1] not in self["links"]

    def is_anything(self, words: Words) -> bool:
        return self["things"].lists.get(words) == "any"

    def sound(self, words: Words) -> str:
        return "".join(map(sound_of, self["homophones"].replaced(words)))

    def _entries(self, key: str) -> Iterator[tuple[str, str]]:
        return ((name, term) for name, terms in self.written(key).items() for term in terms)

    def _pattern(self, pattern: str) -> re.Pattern[str]:
        """With each {name} replaced by that one of the language's patterns."""
        named = self._data["patterns"]
        filled = re.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{named[name[1]]})", pattern)
        return re.compile(filled, re.IGNORECASE)

    def _words(self, text: str) -> Words:
        """A label or a phrase, word for word. Numbers are digits, and ordinals end in "th"."""
        text = spoken_label(text[:LONGEST_LABEL]).encode(errors="replace").decode()
        text = _IDLE_ZEROS.sub("", _HYPHEN.sub(" ", text))
        text = self._ordinal_mark.sub("th", alpha2digit(text, self.language, threshold=0))
        return self._same.replaced(tuple(plain_words(text)))

    def _content(self, words: Words) -> Words:
        """The stems of the words that tell one label from another."""
        letter = words[-1:] if len(words) > 1 and words[-1:] in self["letters"] else ()
        return tuple(map(self.stem, self["small_words"].removed(words) + letter))

    def _sense(self, words: Words) -> Words:
        """The content, with one name for all the ways of saying a thing."""
        return self.synonyms.replaced(self.content(words))


@cache
def vocabulary(language: str) -> Vocabulary:
    return Vocabulary(language if language in LANGUAGES else "en")
