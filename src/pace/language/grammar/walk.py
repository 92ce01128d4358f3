"""Finds the sentences of a graph that some words fit."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pace.language.grammar.graph import Edges, Rule, Slot, Value
from pace.language.grammar.slots import TYPED

Filled = tuple[Value | tuple[Slot, int, int], ...]  # a slot with where its words start and end


@dataclass(frozen=True)
class Reading:
    rule: Rule
    filled: Filled
    cost: float  # of the words that were taken for others


class Walk:
    """Word for word."""

    def __init__(
        self, words: list[str], padding: Mapping[int, Sequence[int]] | None = None
    ) -> None:
        self.words = words
        self._padding = padding or {}  # where each run of it that starts at a word may end

    def readings(
        self, edges: Edges, at: int = 0, filled: Filled = (), cost: float = 0
    ) -> Iterator[Reading]:
        for following, end, more in self.steps(edges, at, cost):
            yield from self.readings(following, end, filled, cost + more)
        for token, following in edges:
            if isinstance(token, str):
                continue
            if isinstance(token, Value):
                yield from self.readings(following, at, (*filled, token), cost)
            elif isinstance(token, Slot) and token.kind == "padding":
                for end in self._padding.get(at, ()):
                    yield from self.readings(following, end, filled, cost)
            elif isinstance(token, Slot):
                # What is typed may be a mark alone, which is no word.
                for end in range(at + (token.kind not in TYPED), len(self.words) + 1):
                    yield from self.readings(following, end, (*filled, (token, at, end)), cost)
            elif at == len(self.words):
                yield Reading(token, filled, cost)

    def steps(self, edges: Edges, at: int, spent: float) -> list[tuple[Edges, int, float]]:
        """Each way past the word at `at`: the edges and the word that come next, and its cost."""
        word = self.words[at] if at < len(self.words) else None
        return [(then, at + 1, 0) for token, then in edges if type(token) is str and token == word]
