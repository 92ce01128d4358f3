"""Finding a phrase that the user said in the text of a field."""

from bisect import bisect_left
from collections.abc import Callable

from text_to_num import alpha2digit

from pace.language.dictation.sounds import distance, squashed
from pace.language.dictation.words import WORD, data

_SOUND_REACH = 400  # words on each side of the caret; farther away, a near sound is only chance

Span = tuple[int, int]


def nearest(said: str, text: str, caret: int, language: str, *, by_sound: bool) -> Span | None:
    """The last match that starts before the caret, or else the first one after it."""
    wanted = squashed(said)
    if not wanted:  # a mark
        at = text.rfind(said, 0, caret)
        at = text.find(said) if at < 0 else at
        return (at, at + len(said)) if said and at >= 0 else None
    words = list(WORD.finditer(text))
    keys = [squashed(word[0]) for word in words]
    here = bisect_left(words, caret, key=lambda word: word.start())
    longest = len(WORD.findall(said)) + 2

    def search(fits: Callable[[str], bool], reach: int) -> Span | None:
        behind = range(here - 1, max(here - reach, 0) - 1, -1)
        for first in (*behind, *range(here, min(here + reach, len(words)))):
            key = ""
            for last in range(first, min(first + longest, len(words))):
                key += keys[last]
                if fits(key):
                    return words[first].start(), words[last].end()
        return None

    found = search(wanted.__eq__, len(words))
    if found or not by_sound:
        return found
    alike = {squashed(alpha2digit(said.lower(), data(language)["code"], 0))}
    for group in map(str.split, data(language)["homophones"]):
        alike |= set(group) if wanted in group else set()
    return search(lambda key: key in alike or distance(wanted, key) is not None, _SOUND_REACH)
