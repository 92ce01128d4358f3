"""A transcript or typed line as plain words that remember where they came from."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Self

from pace.language.lexicon import Lexicon, fold, lexicon_for

_WORD = re.compile(r"\w[\w\u0300-\u036f]*(?:['’]\w+)*|[+=%#&$€£×÷*/^]")
_PAUSE = re.compile(r"[.,;:]\s|[!?…—–\n]|\s-|[.,;]\.")


@dataclass(frozen=True)
class Word:
    plain: str
    start: int
    end: int
    after_pause: bool


@dataclass(frozen=True)
class Utterance:
    """Some consecutive words of a text."""

    source: str
    words: tuple[Word, ...]
    lexicon: Lexicon

    @classmethod
    def parse(cls, text: str, language: str) -> Self:
        lexicon = lexicon_for(language)
        words: list[Word] = []
        for found in _WORD.finditer(text):
            paused = bool(words and _PAUSE.search(text, words[-1].end, found.start()))
            for index, plain in enumerate(_spell_out(found[0], lexicon)):
                words.append(Word(plain, *found.span(), after_pause=paused and index == 0))
        return cls(text, tuple(words), lexicon)

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, part: slice) -> "Utterance":
        return Utterance(self.source, self.words[part], self.lexicon)

    @cached_property
    def plain(self) -> str:
        return "".join(f"{word.plain} " for word in self.words)

    @property
    def as_said(self) -> str:
        """The source from the first of these words to the last."""
        return self.source[self.words[0].start : self.words[-1].end] if self else ""

    def has(self, phrases: str) -> bool:
        return self.lexicon.has(phrases, self.plain)

    def is_only(self, phrases: str) -> bool:
        return self.lexicon.covers(phrases, self.plain)

    def find(self, phrases: str) -> list[tuple[int, int]]:
        """Where phrases of the list start and end, counted in words."""
        edges = [0, *accumulate(len(word.plain) + 1 for word in self.words)]
        return [
            (bisect_left(edges, found.start()), bisect_left(edges, found.end()))
            for found in self.lexicon.pattern(phrases).finditer(self.plain)
        ]

    def without(self, *lists: str, keeping: str = "") -> str:
        """The words in no phrase of these lists, or in one of `keeping`, as they were written."""
        taken = {at for name in lists for span in self.find(name) for at in range(*span)}
        taken -= {at for span in self.find(keeping) for at in range(*span)}
        spans = {(word.start, word.end): 0 for at, word in enumerate(self.words) if at not in taken}
        return " ".join(self.source[start:end] for start, end in spans)

    def skip(self, phrases: str) -> "Utterance":
        """What follows the opening run of the list's phrases."""
        return self[self.plain.count(" ", 0, self.lexicon.run(phrases, self.plain)) :]

    @cached_property
    def request(self) -> "Utterance":
        """These words without the lead-in and the closing politeness."""
        rest = self.skip("lead_in")
        meant = max((end for _, end in rest.find("polite_label")), default=0)
        closing = rest[meant:].find("closing")
        return rest[: meant + closing[0][0]] if closing else rest

    @cached_property
    def clauses(self) -> list["Utterance"]:
        """The whole request, then each part of it between pauses.

        The whole is among them because a recogniser also puts commas inside a clause.
        """
        whole = self.request
        pauses = [index for index, word in enumerate(whole.words) if index and word.after_pause]
        if not pauses:
            return [whole]
        parts = (whole[start:end].request for start, end in pairwise([0, *pauses, len(whole)]))
        return [whole, *filter(None, parts)]

    def has_clause(self, phrases: str) -> bool:
        return any(clause.has(phrases) for clause in self.clauses)


def _spell_out(word: str, lexicon: Lexicon) -> list[str]:
    """Contractions and symbols in full; any other word is split at its apostrophes."""
    folded = fold(word)
    spelling = lexicon.spellings.get(folded) or lexicon.spellings.get(folded.replace("'", ""))
    return (spelling or folded.replace("'", " ")).split()
