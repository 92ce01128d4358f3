"""Which elements give a value of some measure, and how those values may be read."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from pace.screen.targeting import moments, quantities
from pace.screen.targeting.page import Item, Page
from pace.screen.targeting.quantities import Reader, Value
from pace.screen.targeting.records import SLACK
from pace.screen.targeting.vocabulary import Vocabulary

DATES = ("age", "date", "arrival")

# The surest first.
_READERS: dict[str, list[Callable[..., list[Value]]]] = {
    "price": [quantities.prices],
    "duration": [quantities.durations, quantities.running_times],
    "size": [quantities.sizes],
    "distance": [quantities.distances],
    "rating": [quantities.ratings],
    "age": [quantities.years],
}


def bearers(page: Page, measure: str) -> list[Item]:
    """`measure` is a list of `measures`, one of `DATES`, or the stem of what is counted."""
    if measure in DATES and len(found := _dated(page)) > 1:
        return found
    for read in _readers(measure, page.words):
        if len(found := [item for item in page.placed if read(item.text)]) > 1:
            return found
    return _column(page, measure)


def readers(page: Page, measure: str, texts: Sequence[str]) -> list[Reader]:
    """One for each way that the texts could be meant."""
    words = page.words
    if measure in DATES and any(moments.written_moments(text, words) for text in texts):
        return moments.readers(texts, words, page.now, past=measure == "age")
    ways: list[Reader] = [*_readers(measure, words), partial(quantities.bare_numbers, words=words)]
    return [lambda text: next(filter(None, (read(text) for read in ways)), [])]


def _readers(measure: str, words: Vocabulary) -> list[Reader]:
    if measure in _READERS or measure in DATES:
        return [partial(read, words=words) for read in _READERS.get(measure, _READERS["age"])]
    nouns = words.written("measures").get(measure, [measure])
    noun = "|".join(re.escape(words.stem(noun)) for noun in nouns)
    read: Reader = partial(quantities.counts, noun=noun, words=words)
    if measure == "stops":
        direct = words.pattern(r"\b{direct}\b").search
        return [lambda text: [quantities.exactly(0)] if direct(text) else read(text)]
    return [read, partial(quantities.bracketed, words=words)] if measure == "reviews" else [read]


def _dated(page: Page) -> list[Item]:
    """Where there are dates, a bare "3:45" counts only in a column with them, as in an inbox."""
    written = {item: moments.written_moments(item.text, page.words) for item in page.placed}
    timed = [item for item, found in written.items() if found]
    dated = {item for item in timed if not moments.is_clock_time(written[item][0])}
    if len(dated) < 2:
        return timed
    edges = {edge for item in dated for edge in (item.box.x, item.box.right)}
    near = {edge + off for edge in edges for off in range(-SLACK, SLACK + 1)}
    return [item for item in timed if item.box.x in near or item.box.right in near]


def _column(page: Page, measure: str) -> list[Item]:
    """The bare numbers under a header that names the measure."""
    words = page.words
    for header in page.placed:
        if measure in words["measures"].among(header.name) or measure in words.content(header.name):
            return [
                item for item in page.under(header) if quantities.bare_numbers(item.text, words)
            ]
    return []
