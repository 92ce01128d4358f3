"""Comparisons, done in code: "the cheapest", "the most reviews", "under 20 dollars"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pace.screen.layout import aligned
from pace.screen.targeting import measures, moments, quantities
from pace.screen.targeting.page import Item, Page
from pace.screen.targeting.quantities import Value
from pace.screen.targeting.records import Record
from pace.screen.targeting.vocabulary import Vocabulary, Words

MAX_DATES = 1000  # each takes a millisecond to read


@dataclass(frozen=True)
class Comparison:
    measure: str
    highest: bool
    limit: float = 0  # for "under" and "over"


def take_comparison(words: Words, vocabulary: Vocabulary) -> tuple[Comparison | None, Words]:
    """The comparison that the words make, and the other words."""
    for before, name, after in vocabulary["comparisons"].split(words):
        measure, _, end = name.rpartition("_")
        after = vocabulary["amount_of"].removed(after)
        if said := next(vocabulary["measures"].opening(after), None):
            if measure in ("", "size", said[0]):  # "the largest amount" is not a size
                measure, after = said
        elif not measure and after:
            measure, after = vocabulary.stem(after[0]), after[1:]
        rest = before + after
        if measure == "date" and vocabulary["arriving"].among(rest):
            measure, rest = "arrival", vocabulary["arriving"].removed(rest)
        if measure:
            return Comparison(measure, end == "high"), vocabulary["comparing"].removed(rest)
    return take_limit(words, vocabulary)


def take_limit(words: Words, vocabulary: Vocabulary) -> tuple[Comparison | None, Words]:
    for before, end, after in vocabulary["limits"].split(words):
        if after and (number := quantities.bare_numbers(after[0], vocabulary)):
            if duration := quantities.durations(" ".join(after[:2]), vocabulary):
                measure, limit, rest = "duration", duration[0], after[2:]
            else:
                measure, rest = next(
                    vocabulary["measures"].opening(after[1:]), ("price", after[1:])
                )
                limit = number[0]
            return Comparison(measure, end == "high", limit.low), before + rest
    return None, words


def best(
    page: Page,
    records: Sequence[Record],
    comparison: Comparison,
    number: int,
    headers: Sequence[Item],
) -> list[Record]:
    """The record that comes at `number`, or all that might. `headers` name the column to read."""
    winners: set[Record] = set()
    for values in _ways_to_read(page, records, comparison.measure, headers):
        winners.update(_ranked_at(values, comparison.highest, number))
    return [record for record in records if record in winners]


def within_limit(page: Page, records: Sequence[Record], limit: Comparison) -> list[Record]:
    passing = {
        record
        for values in _ways_to_read(page, records, limit.measure, ())
        for record, value in values.items()
        if (value.low > limit.limit if limit.highest else value.high < limit.limit)
    }
    return [record for record in records if record in passing]


def _ways_to_read(
    page: Page, records: Sequence[Record], measure: str, headers: Sequence[Item]
) -> Iterator[dict[Record, Value]]:
    """A record with two values, such as an old price and a new one, could mean either."""
    giving = set(measures.bearers(page, measure))
    under = {item for item in giving if any(aligned(item.box, each.box) for each in headers[:3])}
    valued = (record for record in records if not giving.isdisjoint(record.items))
    if not any(under.isdisjoint(record.items) for record in valued):  # a column, not a heading
        giving = under
    texts = {each: [item.text for item in each.items if item in giving] for each in records}
    every = [text for each in texts.values() for text in each]
    picks = [0, -1]
    if measure in measures.DATES:
        written = {moment for text in every for moment in moments.written_moments(text, page.words)}
        if len(written) > MAX_DATES:  # so they tie
            yield dict.fromkeys(texts, quantities.exactly(0))
            return
        if written and all(map(moments.is_clock_time, written)):  # a departure, then an arrival
            picks = [-1 if measure == "arrival" else 0]
    for read in measures.readers(page, measure, every):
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
    currencies = {value.currency for value in values.values()} - {""}
    periods = {value.period for value in values.values()} - {""}
    is_free = chosen.high == 0 and not highest  # in any currency
    if (len(currencies) > 1 or len(periods) > 1) and not is_free:
        return ranked
    return [r for r, each in values.items() if each.low <= chosen.high and chosen.low <= each.high]
