"""The model's own words, a checked sentence at a time."""

import re

from pace.planning.claims import claims_to_act
from pace.screen.labels import plain_words
from pace.text.speakable import SpeechCleaner, Word, join_words

_ENOUGH_WORDS = 40  # past these, the answer ends with its sentence
_NAME_OR_NUMBER = re.compile(r"(?<= )[A-Z]\w+|\d+")


class Speech:
    """An answer must rest on the tool's `result`. With no result, it can only be a question."""

    def __init__(self, request: str, result: str, locale: str) -> None:
        self._cleaner = SpeechCleaner(locale)
        self._language = locale.partition("_")[0]
        self._result = set(_parts(result))
        self._known = self._result | set(_parts(request))
        self._text = ""
        self._sentence: list[Word] = []
        self.is_over = False
        self._count = 0

    def hear(self, so_far: str) -> list[str]:
        """The sentences that have become whole. After an unsound one there are no more."""
        words = self._cleaner.feed(so_far[len(self._text) :])
        self._text = max(self._text, so_far, key=len)
        return self._sentences(words)

    def finish(self) -> list[str]:
        return self._sentences(self._cleaner.finish())

    def _sentences(self, words: list[Word]) -> list[str]:
        sentences = []
        for word in words:
            self._sentence.append(word)
            if word.ends_sentence:
                sentence, self._sentence = join_words(self._sentence), []
                self.is_over |= not self._is_sound(sentence)
                if not self.is_over:
                    self._count += len(sentence.split())
                    self.is_over = self._count > _ENOUGH_WORDS
                    sentences.append(sentence)
        return sentences

    def _is_sound(self, sentence: str) -> bool:
        if claims_to_act(sentence, self._language):
            return False
        if not self._result:
            return sentence.endswith("?")
        facts = _parts(" ".join(_NAME_OR_NUMBER.findall(sentence)))
        return self._known.issuperset(facts) and not self._result.isdisjoint(_parts(sentence))


def _parts(text: str) -> list[str]:
    """Words and numbers apart, as "T09:30" holds the 9 of "9:30"."""
    return [each.lstrip("0") for word in plain_words(text) for each in re.findall(r"\d+|\D+", word)]
