"""Words that were misheard or mistyped, and the labels to offer when nothing matches."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from pace.screen.targeting.match import Hits, Reason
from pace.screen.targeting.names import contradicts, of_kind
from pace.screen.targeting.page import Item, Page, in_order
from pace.screen.targeting.readings import Reading
from pace.screen.targeting.vocabulary import Words
from pace.text.sounds import sounds_near

NEAR_SPELLING = 75  # out of 100
MAX_OFFERS = 3


def corrected(page: Page, said: Words) -> Words:
    """With each word that is not on the page replaced by the one there that it was meant for."""
    words = page.words
    written = {word for item in page.items for name in item.names for word in name}
    written |= {word for word in words.grammar if (word,) not in words["things"]}
    sounds: dict[str, list[str]] = {}
    for word in written:
        sounds.setdefault(words.sound((words.stem(word),)), []).append(word)

    def correct(word: str) -> str:
        stem = words.stem(word)
        if not word.isalpha() or stem in page.by_stem or word in words.grammar:
            return word
        near = sounds.get(words.sound((stem,)), [])
        if not near and stem not in words.known:
            edits = process.extract(word, written, scorer=OSA.distance, score_cutoff=2, limit=None)
            near = [other for other, count, _ in edits if _is_typo(word, other, count)]
        return min(near, key=len) if len(set(map(words.stem, near))) == 1 else word

    return tuple(map(correct, said))


def by_near_sound(page: Page, readings: Sequence[Reading]) -> Iterator[Hits]:
    """Beside words that were heard right, one may have other vowels: "glass cattle"."""
    words = page.words

    def is_near(said: Words, name: Words) -> bool:
        if len(said) != len(name) or contradicts(words, said, name):
            return False
        unlike = [pair for pair in zip(said, name, strict=True) if pair[0] != pair[1]]
        return len(unlike) == 1 and all(
            sounds_near(heard, word) and (len(word) > 3 or word in words.known)  # not Tim for Tom
            for heard, word in unlike
        )

    for reading in readings:
        sharing = in_order(chain(*(page.by_stem.get(s, ()) for s in words.content(reading.name))))
        items = [item for item in sharing if any(is_near(reading.name, n) for n in item.names)]
        yield Hits(Reason.SOUND, of_kind(page, items, reading.kind))


def near_misses(page: Page, readings: Sequence[Reading], items: Iterable[Item]) -> list[Item]:
    def closeness(item: Item) -> float:
        spelling = max(fuzz.ratio("".join(way.name), "".join(item.name)) for way in named)
        is_part = any(set(way.name) <= set(item.name) for way in named)
        return max(spelling, NEAR_SPELLING if is_part else 0)

    named = [reading for reading in readings if reading.name]
    scores = {item: closeness(item) for item in items if named and page.may_be_control(item)}
    near = [item for item, score in scores.items() if score >= NEAR_SPELLING]
    return sorted(near, key=lambda item: -scores[item])[:MAX_OFFERS]


def _is_typo(said: str, written: str, edits: int) -> bool:
    """A short word is one letter from many others: "cart" is not "card", nor "share" "shape"."""
    if said[0] != written[0] or not written.isalpha():
        return False
    if said[:-1] == written and said[-1] in "rd":  # "closer", "saved"
        return False
    length = max(len(said), len(written))
    if edits == 2:
        return min(len(said), len(written)) >= 9 and said[:3] == written[:3]
    if len(said) == len(written):
        return length >= (4 if sorted(said) == sorted(written) else 6)
    return length >= 6 or (length == 5 and len(said) == 4)
