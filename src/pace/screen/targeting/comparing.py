"""Comparisons, done in code: "the cheapest", "the second newest", "the most reviews"."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from pace.screen.layout import aligned
from pace.screen.targeting import moments, quantities
from pace.screen.targeting.page import Item, Page
from pace.screen.targeting.quantities import Reader, Value
from pace.screen.targeting.records import Record
from pace.screen.targeting.vocabulary import Vocabulary, Words

MAX_DATES = 1000  # each takes a millisecond to read

_READERS: dict[str, list[Callable[..., list[Value]]]] = {
    "price": [quantities.prices],
    "duration": [quantities.durations, quantities.running_times],
    "size": [quantities.sizes],
    "rating": [quantities.ratings],
}
_DATES = ("age", "date", "arrival")


@dataclass(frozen=True)
class Comparison:
    measure: str  # a list of `measures`, or else the stem of the word for what is counted
    highest: bool


def take_comparison(words: Words, vocabulary: Vocabulary) -> tuple[Comparison | None, Words]:
    """The comparison that the words make, and the other words."""
    for before, name, after in vocabulary["comparisons"].split(words):
        measure, _, end = name.rpartition("_")
        after = vocabulary["amount_of"].removed(after)
        if said := next(vocabulary["measures"].opening(after), None):  # "the longest wait"
            if not measure or said[0] == measure or measure == "size":
                measure, after = said
        elif not measure and after:
            measure, after = vocabulary.stem(after[0]), after[1:]
        rest = before + after
        if measure == "date" and vocabulary["arriving"].among(rest):
            measure, rest = "arrival", vocabulary["arriving"].removed(rest)
        if measure:
            return Comparison(measure, end == "high"), vocabulary["comparing"].removed(rest)
    return None, words


def bearers(page: Page, measure: str) -> list[Item]:
    """The items that give a value of this measure."""
    if measure in _DATES:
        return [item for item in page.placed if moments.written_moments(item.text, page.words)]
    for read in _readers(measure, page.words):
        if len(found := [item for item in page.placed if read(item.text)]) > 1:
            return found
    return _column(page, measure)


def best(
    page: Page,
    records: Sequence[Record],
    comparison: Comparison,
    number: int,
    headers: Sequence[Item],
    now: datetime,
) -> list[Record]:
    """The record that comes at `number`, or all that might. `headers` name the column to read."""
    giving = set(bearers(page, comparison.measure))
    cells = {record: [item for item in record.items if item in giving] for record in records}
    under = {
        record: [item for item in items if any(aligned(item.box, h.box) for h in headers)]
        for record, items in cells.items()
    }
    if sum(map(bool, under.values())) > 1:
        cells = under
    texts = {record: [item.text for item in items] for record, items in cells.items() if items}
    winners: set[Record] = set()
    for values in _ways_to_read(texts, comparison.measure, page.words, now):
        winners.update(_ranked_at(values, comparison.highest, number))
    return [record for record in records if record in winners]


def _readers(measure: str, words: Vocabulary) -> list[Reader]:
    if measure in _READERS:
        return [partial(read, words=words) for read in _READERS[measure]]
    nouns = words.written("measures").get(measure, [measure])
    noun = "|".join(re.escape(words.stem(noun)) for noun in nouns)
    read: Reader = partial(quantities.counts, noun=noun, words=words)
    if measure == "stops":
        direct = words.pattern(r"\b{direct}\b").search
        return [lambda text: [quantities.exactly(0)] if direct(text) else read(text)]
    return [read, partial(quantities.bracketed, words=words)] if measure == "reviews" else [read]


def _column(page: Page, measure: str) -> list[Item]:
    """The bare numbers under a header that names the measure."""
    words = page.words
    headers = [
        item
        for item in page.placed
        if measure in words["measures"].among(item.name) or measure in words.content(item.name)
    ][:1]
    return [
        item
        for header in headers
        for item in page.placed
        if item.box.y > header.box.y
        and aligned(item.box, header.box)
        and quantities.bare_numbers(item.text, words)
    ]


def _ways_to_read(
    texts: dict[Record, list[str]], measure: str, words: Vocabulary, now: datetime
) -> Iterator[dict[Record, Value]]:
    """A record with two values, such as an old price and a new one, could mean either."""
    picks = [0, -1]
    if measure in _DATES:
        texts = {record: moments.without_stray_times(each, words) for record, each in texts.items()}
        every = [text for each in texts.values() for text in each]
        written = {moment for text in every for moment in moments.written_moments(text, words)}
        if len(written) > MAX_DATES:
            yield dict.fromkeys(texts, quantities.exactly(0))
            return
        readers = moments.readers(every, words, now, past=measure == "age")
        if all(map(moments.is_clock_time, written)):  # a departure, then an arrival
            picks = [-1 if measure == "arrival" else 0]
    else:
        ways: list[Reader] = [
            *_readers(measure, words),
            partial(quantities.bare_numbers, words=words),
        ]
        readers = [lambda text: next(filter(None, (read(text) for read in ways)), [])]
    for read in readers:
        values = {
            record: [v for text in each for v in read(text)] for record, each in texts.items()
        }
        for pick in picks:
            yield {record: each[pick] for record, each in values.items() if each}


def _ranked_at(values: dict[Record, Value], highest: bool, number: int) -> list[Record]:
    if not 0 < abs(number) <= len(values):
        return []
    ranked = sorted(values, key=lambda record: values[record].low, reverse=highest)
    chosen = values[ranked[number - (number > 0)]]
    is_free = chosen.high == 0 and not highest  # in any currency
    if len({value.unit for value in values.values() if value.high}) > 1 and not is_free:
        return ranked
    return [
        r for r, value in values.items() if value.low <= chosen.high and chosen.low <= value.high
    ]
