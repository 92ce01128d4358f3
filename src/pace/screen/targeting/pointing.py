"""Phrases that say where their target is: "the second Remove", "the button below Email"."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from pace.core.elements import Role
from pace.screen.targeting import belonging, names, neighbours
from pace.screen.targeting.comparing import take_comparison
from pace.screen.targeting.describing import described
from pace.screen.targeting.lists import Lists
from pace.screen.targeting.match import Hits, Reason
from pace.screen.targeting.page import CONTROL, HEADING, Item, Page, in_order, lines_of
from pace.screen.targeting.places import Place, take_place
from pace.screen.targeting.readings import Reading, readings
from pace.screen.targeting.vocabulary import Vocabulary, Words

_MOST_ANCHORS = 50
_IN_READING_ORDER = {"after": ("right", "below"), "before": ("left", "above")}


def by_number(page: Page, said: Words) -> Iterator[Hits]:
    """On a keypad or a calendar, "number three" and "the 3rd of March" are the 3."""
    place, rest = take_place(said, page.words)
    headings = (page.by_stem.get(stem, ()) for stem in page.words.content(rest))
    if place.number > 0 and all(any(i.rank >= HEADING for i in items) for items in headings):
        keys = [i for i in page.placed if i.rank == CONTROL and "".join(i.name).isdigit()]
        if place == Place(place.number) and 1 < len(lines_of(keys)) < len(keys) // 2:
            yield Hits(Reason.LABEL, [key for key in keys if key.name == (str(place.number),)])


def by_place(lists: Lists, ways: Sequence[Reading]) -> Iterator[Hits]:
    page, words = lists.page, lists.page.words
    for way in ways:
        place, rest = take_place(way.name, words)
        if not place or way.thing or way.has_kind_word or take_comparison(rest, words)[0]:
            continue
        has_verb = any(other.verb + other.name == way.name for other in ways if other.verb)
        if has_verb or words.opens_with_verb(way.name):
            continue
        rest = _trimmed(rest, words)
        topic = words["things"].lists.get(rest, "") if rest else "any"
        if topic and way.kind == "any":
            is_corner = len(place.sides) > 1 or bool(place.column)
            if topic != "any" or (lists.has_grid if is_corner else lists.has_any):
                yield from belonging.record(lists, [way])
                continue
        named = list(_at(page, place, _named(page, way.verb + rest)))
        # "The second Bluejay flight" is a row, and not the word Bluejay in it.
        yield from (hits for hits in named if hits and page.may_be_control(hits.items[0]))
        if words["things"].among(rest):
            yield from belonging.record(lists, [way])
        yield from named


def by_relation(lists: Lists, said: Words) -> Iterator[Hits]:
    page = lists.page
    for before, relation, after in page.words["relations"].split(said):
        if relation == "beside" or not after:
            continue
        if relation == "between":
            yield from _between(page, before, after)
            continue
        if any(way.name in page.words["things"] for way in readings(before, page.words)):
            yield from _next_record(lists, relation, after)
        place, rest = take_place(before, page.words)
        for hits in _named(page, _trimmed(rest, page.words) if place else before):
            targets, is_named = hits.foremost(), hits.reason is not Reason.ROLE
            for anchors in _anchors(page, after):
                for way in _IN_READING_ORDER.get(relation, (relation,)):
                    chosen = (
                        place.among(side, page) if place else neighbours.nearest(side, way)
                        for anchor in Hits(Reason.LABEL, anchors).foremost()
                        if (side := neighbours.on_side(targets, way, anchor, is_named))
                    )
                    yield Hits(Reason.POSITION, in_order(chain(*chosen)))


def beside(page: Page, said: Words) -> Iterator[Hits]:
    """Outside any list: "the button next to Search"."""
    for before, _, after in page.words["links"].split(said):
        is_unnamed = any(not way.name and way.kind == "any" for way in readings(before, page.words))
        for hits in _named(page, before) if after and not is_unnamed else ():
            targets = hits.foremost()
            for anchors in _anchors(page, after):
                near = (neighbours.beside(targets, anchor) for anchor in anchors)
                yield Hits(Reason.POSITION, in_order(chain(*near)))


def _between(page: Page, target: Words, ends: Words) -> Iterator[Hits]:
    one, _, other = (tuple(each.split()) for each in " ".join(ends).partition(" & "))
    first, second = (next(_anchors(page, end), ()) if end else () for end in (one, other))
    for hits in _named(page, target) if len(first) == len(second) == 1 else ():
        span = first[0].box | second[0].box
        inside = (item for item in hits.foremost() if span.contains(*item.box.centre))
        yield Hits(Reason.POSITION, [item for item in inside if item not in (*first, *second)])


def _next_record(lists: Lists, relation: str, anchor: Words) -> Iterator[Hits]:
    """The row or card beside another: "the email below Marek's"."""
    for records in lists.meant_by(anchor):
        _, chosen = described(lists.page, records, anchor)
        by_peer = {record.peer: record for record in records}
        for way in _IN_READING_ORDER.get(relation, (relation,)) if len(chosen) == 1 else ():
            for peer in neighbours.on_side(list(by_peer), way, chosen[0].peer, False)[:1]:
                yield Hits(Reason.POSITION, lists.head(by_peer[peer]))


def _named(page: Page, said: Words) -> Iterator[Hits]:
    """What a part of a phrase names. "The one" is any control."""
    ways = readings(said, page.words)
    plain = (way.name for way in ways if way.kind == "any")
    if any(not name or page.words.is_anything(name) for name in plain):
        yield Hits(Reason.ROLE, list(filter(page.may_be_control, page.placed)))
    else:
        yield from names.by_any_name(page, ways)


def _anchors(page: Page, said: Words) -> Iterator[Sequence[Item]]:
    place, rest = take_place(said, page.words)
    counted = _at(page, place, _named(page, _trimmed(rest, page.words))) if place else ()
    for hits in chain(names.by_any_name(page, readings(said, page.words)), counted):
        if len(hits.items) <= _MOST_ANCHORS:
            yield [item for item in hits.items if item.box.height]


def _at(page: Page, place: Place, attempts: Iterable[Hits]) -> Iterator[Hits]:
    for hits in attempts:
        items = [item for item in hits.foremost() if not item.hidden]
        is_loose = hits.reason in (Reason.PART, Reason.MEANING)
        # "Last name" is not the last of the names if one of them is "First name".
        if is_loose and any(take_place(item.name[:1], page.words)[0] for item in items):
            continue
        buttons = {item.name[:1] for item in items if item.role is Role.BUTTON}
        is_lone = len(items) < 2 and (is_loose or not any(map(page.may_be_control, items)))
        if is_lone or (is_loose and len(buttons) > 1):  # unlike buttons make no series
            continue
        inside = page.inside_frame(items)
        if len(inside) > 1 and (not place.sides or inside[0].role is Role.TAB):
            items = inside
        if items:
            yield Hits(Reason.POSITION, place.among(items, page))
            return


def _trimmed(said: Words, words: Vocabulary) -> Words:
    """Without the small words that a place leaves at either end."""

    def is_small(word: Words) -> bool:
        return word in words["links"] or word in words["articles"]

    while is_small(said[:1]):
        said = said[1:]
    while is_small(said[-1:]):
        said = said[:-1]
    return said
