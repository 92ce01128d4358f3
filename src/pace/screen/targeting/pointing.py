"""Phrases that say where their target is: "the second Remove", "the button below Email"."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from pace.screen.targeting import belonging, names, neighbours
from pace.screen.targeting.comparing import take_comparison
from pace.screen.targeting.lists import Lists
from pace.screen.targeting.match import Hits, Reason
from pace.screen.targeting.page import Item, Page, in_order
from pace.screen.targeting.places import Place, take_place
from pace.screen.targeting.readings import Reading, readings
from pace.screen.targeting.vocabulary import Vocabulary, Words

_MOST_ANCHORS = 50
_IN_READING_ORDER = {"after": ("right", "below"), "before": ("left", "above")}


def by_place(lists: Lists, ways: Sequence[Reading]) -> Iterator[Hits]:
    page, words = lists.page, lists.page.words
    for way in ways:
        place, rest = take_place(way.name, words)
        if not place or way.thing or way.has_kind_word or take_comparison(rest, words)[0]:
            continue
        rest = _trimmed(rest, words)
        topic = words["things"].lists.get(rest, "") if rest else "any"
        if topic and way.kind == "any":
            is_corner = topic == "any" and len(place.sides) > 1
            if topic != "any" or (not (is_corner or place.column) and lists.has_any):
                yield from belonging.record(lists, [way])
                continue
        yield from _at(page, place, _named(page, way.verb + rest))
        for _, name in words["things"].closing(rest):
            if name := _trimmed(name, words):
                yield from _at(page, place, _named(page, name))


def by_relation(page: Page, said: Words) -> Iterator[Hits]:
    for before, relation, after in page.words["relations"].split(said):
        if relation == "beside" or not after:
            continue
        place, rest = take_place(before, page.words)
        for hits in _named(page, _trimmed(rest, page.words) if place else before):
            targets, is_named = hits.foremost(), hits.reason is not Reason.ROLE
            for anchors in _anchors(page, after):
                for way in _IN_READING_ORDER.get(relation, (relation,)):
                    chosen = (
                        place.among(side, page) if place else neighbours.nearest(side, way)
                        for anchor in _without_captions(anchors, targets, way)
                        if (side := neighbours.on_side(targets, way, anchor, is_named))
                    )
                    yield Hits(Reason.POSITION, in_order(chain(*chosen)))


def beside(page: Page, said: Words) -> Iterator[Hits]:
    """Outside any list: "the button next to Search"."""
    for before, _, after in page.words["links"].split(said):
        for hits in _named(page, before) if before and after else ():
            targets = hits.foremost()
            for anchors in _anchors(page, after):
                near = (neighbours.beside(targets, anchor) for anchor in anchors)
                yield Hits(Reason.POSITION, in_order(set(chain(*near)) - set(anchors)))


def _named(page: Page, said: Words) -> Iterator[Hits]:
    """What a part of a phrase names. "The one" is any control."""
    ways = readings(said, page.words)
    plain = (way.name for way in ways if way.kind == "any")
    if any(not name or page.words["things"].lists.get(name) == "any" for name in plain):
        yield Hits(Reason.ROLE, list(filter(page.may_be_control, page.placed)))
    else:
        yield from names.by_any_name(page, ways)


def _anchors(page: Page, said: Words) -> Iterator[Sequence[Item]]:
    place, rest = take_place(said, page.words)
    counted = _at(page, place, _named(page, _trimmed(rest, page.words))) if place else ()
    for hits in chain(names.by_any_name(page, readings(said, page.words)), counted):
        if len(hits.items) <= _MOST_ANCHORS:
            yield [item for item in hits.items if item.box.height]


def _without_captions(anchors: Sequence[Item], targets: Sequence[Item], way: str) -> Sequence[Item]:
    """ "Below Email" is below the field of that name, unless that field is what is below it."""
    fields = Hits(Reason.LABEL, anchors).foremost()
    captions = [
        anchor
        for anchor in anchors
        if anchor not in fields
        and not set(neighbours.on_side(targets, way, anchor, False)[:1]).isdisjoint(fields)
    ]
    return captions or fields


def _at(page: Page, place: Place, attempts: Iterable[Hits]) -> Iterator[Hits]:
    for hits in attempts:
        items = [item for item in hits.foremost() if not item.hidden]
        is_loose = hits.reason in (Reason.PART, Reason.MEANING)
        # "Last name" is not the last of the names if one of them is "First name".
        if is_loose and any(take_place(item.name[:1], page.words)[0] for item in items):
            continue
        if is_loose and place.number and len(items) < 2:
            continue
        if not place.sides and len(inside := page.inside_frame(items)) > 1:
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
