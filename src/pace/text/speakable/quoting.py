"""Text that is read out as it stands. In it, what looks like markup or an address is the point."""

from itertools import pairwise

from pace.text.data import base_language
from pace.text.speakable.cleaner import Word
from pace.text.speakable.markup import audible
from pace.text.speakable.sentences import Sentences


def verbatim(text: str, language: str) -> list[Word]:
    """Each line ends a sentence."""
    sentences = Sentences(base_language(language))
    found = []
    for line in text.splitlines():
        words = "".join(map(audible, line)).split()
        if any(map(str.isalnum, line)):
            for word, following in pairwise(words):
                ends = sentences.ends(word)
                found.append(Word(word, sentences.opens(following) if ends is None else ends))
            found += [Word(last + "." * last[-1].isalnum(), True) for last in words[-1:]]
    return found
