"""The user's own words, and how the recogniser tends to hear them."""

import re
from collections.abc import Iterable, Sequence

from pace.language.dictation.sounds import distance, squashed
from pace.language.dictation.words import WORD, is_ordinary

_SPLITS = 2  # more words than a term has, that the recogniser may break it into


class Vocabulary:
    def __init__(self, entries: Iterable[tuple[str, str]] = (), language: str = "en") -> None:
        """Each entry is what is heard and what is written. The first may be empty."""
        entries = list(entries)
        self._language = language
        self._rules = {squashed(heard): written for heard, written in entries if heard}
        # "C++" sounds like "C", so a term that ends in a sign needs a rule.
        terms = (written for heard, written in entries if not heard and written[-1].isalnum())
        self._terms = {squashed(term): term for term in terms}
        self._openings = {written.split()[0] for _, written in entries}
        lengths = (len(WORD.findall(heard or written)) for heard, written in entries)
        self._reach = max(lengths, default=-_SPLITS) + _SPLITS

    def writes(self, word: str) -> bool:
        """Whether an entry starts with this word, written just so, and no ordinary one does."""
        word = word.rstrip(",.;:!?")
        return word in self._openings and not (word.islower() and self._is_ordinary(word))

    def applied(self, heard: str) -> str:
        words = list(WORD.finditer(heard))
        parts, done, at = [], 0, 0
        while at < len(words):
            count, written = self._best(words[at : at + self._reach])
            if written:
                parts += [heard[done : words[at].start()], written]
                done = words[at + count - 1].end()
            at += count
        return "".join(parts) + heard[done:]

    def _best(self, words: Sequence[re.Match[str]]) -> tuple[int, str]:
        """How many of the opening words stand for an entry, and its text."""
        found: list[tuple[float, int, int, str]] = []
        for count, last in enumerate(words, 1):
            said = last.string[words[0].start() : last.end()]
            if re.search(r"[.!?;:]\s|\n", said) or _is_in_address(words[0], last):
                break
            key = squashed(said)
            if key in self._rules:
                found.append((-2, -count, count, self._rules[key]))
            elif key in self._terms and self._may_respell(words[:count], self._terms[key]):
                found.append((-1, -count, count, self._terms[key]))
            elif not all(self._is_ordinary(word[0]) for word in words[:count]):
                ending = "".join(re.findall(r"['’]s$", said))
                key = squashed(said.removesuffix(ending))
                near = ((distance(key, each), each) for each in self._terms if each + "s" != key)
                found += [
                    (far, count, count, self._terms[each] + ending)
                    for far, each in near
                    if far is not None
                ]
        return min(found)[2:] if found else (1, "")

    def _may_respell(self, words: Sequence[re.Match[str]], term: str) -> bool:
        """The entry "Slack" leaves "slack" alone, but "git hub" is "GitHub"."""
        is_a_word = self._is_ordinary(term) and not re.search("[a-z][A-Z]", term)
        return not (is_a_word and all(self._is_ordinary(word[0]) for word in words))

    def _is_ordinary(self, word: str) -> bool:
        return is_ordinary(word, self._language)


def _is_in_address(first: re.Match[str], last: re.Match[str]) -> bool:
    before, after = first.string[: first.start()][-1:], last.string[last.end() : last.end() + 2]
    return before in ("@", "/", ".", "_") or bool(re.match(r"[@/_]|\.\w", after))
