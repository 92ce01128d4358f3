"""A walk on which a few words may be taken for others that sound like them."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from pace.language.grammar.graph import Edges, Slot, Value, path
from pace.language.grammar.walk import Walk
from pace.language.lexicon import lexicon_for
from pace.language.utterance import Utterance
from pace.text.sounds import LONG_WORD, distance

_LETTERS_A_SLIP = 7  # those heard right are the evidence for the rest
_MOST_SLIPS = 2
_OTHER_SPACES = 0.5  # the cost of hearing two words for one, or one for two

Step = tuple[Edges, int, float]


class NearWalk(Walk):
    """Numbers, an opening verb and words of `contrast` are taken as heard."""

    def __init__(
        self, words: list[str], language: str, labels: Iterable[str] = (), other_vowels: bool = True
    ) -> None:
        super().__init__(words)
        self._language, self._shown, self._other_vowels = language, labels, other_vowels
        self._is = cache(lambda name, word: lexicon_for(language).is_phrase(name, f"{word} "))
        self._cost = cache(self._slip)
        letters = sum(map(len, words))
        is_short_word = len(words) == 1 and letters < LONG_WORD
        self._budget = 0 if is_short_word else min(letters / _LETTERS_A_SLIP, _MOST_SLIPS)

    def steps(self, edges: Edges, at: int, spent: float) -> list[Step]:
        steps = self._near(edges, at) if at < len(self.words) else ()
        return [step for step in steps if spent + step[2] <= self._budget]

    def _near(self, edges: Edges, at: int) -> Iterator[Step]:
        if at < len(self.words) - 1 and self._is("small_word" if at else "article", self.words[at]):
            yield edges, at + 1, 1  # one word too many
        for word, then in self._next_words(edges):
            if at and self._is("swallowed", word):
                yield then, at, 1  # one too few
            if (cost := self._cost(at, 1, word)) is not None:
                yield then, at + 1, cost
            if cost == 0 or word[0] != self.words[at][0]:
                continue
            if (cost := self._cost(at, 2, word)) is not None:
                yield then, at + 2, cost + _OTHER_SPACES
            for second, rest in self._next_words(then) if len(self.words[at]) > len(word) else ():
                cost = self._cost(at, 1, word + second)
                if cost is not None and not (cost and self._is("contrast", second)):
                    yield rest, at + 1, cost + _OTHER_SPACES

    def _next_words(self, edges: Edges) -> Iterator[tuple[str, Edges]]:
        for token, then in edges:
            if isinstance(token, str):
                yield token, then
            elif isinstance(token, Slot) and token.kind == "shown":
                for label, (first, *rest) in self._labels:
                    yield first, path(rest, [(Value(token.argument, label), then)])

    def _slip(self, at: int, count: int, meant: str) -> float | None:
        """The cost of taking `count` words from `at` for the one that was meant."""
        words = self.words[at : at + count]
        heard = "".join(words)
        if len(words) < count or not (heard + meant).isalpha():
            return 0 if words == [meant] and count == 1 else None
        if heard == meant:
            return 0
        is_order = at == 0 and self._is("verb", words[0])
        if is_order or any(self._is("firm_word", word) for word in words):
            return None
        if count == 2 and self._is("like_ending", words[1]):  # "time are" for "timer"
            heard = words[0].removesuffix("e") + "er"
        cost = distance(heard, meant, self._other_vowels)
        if cost is None and len(meant) <= 3 and self._is("small_word", heard):
            cost = 1 if heard[0] == meant[0] or self._is("small_word", meant) else None
        is_cut_short = len(heard) > 3 and meant.startswith(heard)
        return None if cost == 1 and self._is("contrast", meant) and not is_cut_short else cost

    @cached_property
    def _labels(self) -> list[tuple[str, list[str]]]:
        parsed = ((each, Utterance.parse(each, self._language)) for each in self._shown)
        return [(label, said.plain.split()) for label, said in parsed if said]
