"""Phrases that say what their target belongs to: "delete Ana's row", "book the cheapest"."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from pace.core.elements import Role
from pace.screen.layout import distance, is_bare_switch, level
from pace.screen.targeting import names
from pace.screen.targeting.comparing import take_comparison
from pace.screen.targeting.describing import described
from pace.screen.targeting.lists import Lists
from pace.screen.targeting.match import Hits, Reason
from pace.screen.targeting.measures import bearers
from pace.screen.targeting.page import CONTROL, ENTRY, Item, Page, in_order
from pace.screen.targeting.places import take_place
from pace.screen.targeting.readings import Reading, readings
from pace.screen.targeting.records import twins
from pace.screen.targeting.vocabulary import Vocabulary, Words

_LONGEST_NAME = 6  # words, of a control in a row
_DIALOG = 15  # elements; among so few, any text is about any button


def in_record(lists: Lists, said: Words, only: Collection[Words] | None = None) -> Iterator[Hits]:
    """Some words name a control, and the rest its row or card. `only` limits the names tried."""
    page = lists.page
    comparison, _ = take_comparison(said, page.words)
    for target, description in _splits(said, page.words):
        if only is not None and target not in only:
            continue
        if take_comparison(description, page.words)[0] == comparison:
            # "The price of the kettle" or "the kettle's price", not "the flight with 2 stops".
            links = page.words["links"]
            is_owned = description[:1] in links or not (comparison or links.among(said))
            values = _values(page, target, description) if is_owned else ()
            for hits in chain(_controls(page, target, is_verb=said[:1] == target[:1]), values):
                yield from _in_described(lists, hits, description)


def record(lists: Lists, ways: Sequence[Reading]) -> Iterator[Hits]:
    """A row or card itself: "the third result", "the cheapest", "the email from Ana"."""
    words = lists.page.words
    for way in ways:
        said = next((rest for _, rest in words["choosing"].opening(way.name) if rest), way.name)
        if words.opens_with_verb(said):  # it asks for more than the row
            continue
        is_ranked = take_comparison(said, words)[0] or take_place(said, words)[0]
        if way.kind == "any" and not way.thing and (is_ranked or _names_a_row(said, words)):
            for records in lists.meant_by(said):
                reason, chosen = described(lists.page, records, said)
                heads = [lists.head(each) for each in chosen]
                yield Hits(reason, list(chain(*heads)) if all(heads) else [])


def answering(page: Page, said: Words) -> Iterator[Hits]:
    """A button, and what the text near it is about: "replace notes.txt", "accept the cookies"."""
    words = page.words
    reach = 10 if len(page.placed) <= _DIALOG else 3
    for target, description in _splits(said, words):
        wanted = words.content(words["links"].removed(description))
        if not wanted or words["negations"].among(description):
            continue
        texts = [
            item
            for item in page.by_stem.get(wanted[0], ())
            if set(wanted) <= set(words.content(item.name))
            and item.rank != ENTRY
            # "Reject all" is about what "Accept all cookies" is about.
            and (not item.role.pressable or names.contradicts(words, target, item.name))
        ]
        for hits in names.by_any_name(page, readings(target, words)) if texts else ():
            control, *others = hits.foremost()
            says_no_more = set(words.sense(words["all"].removed(control.name))) - words.filling
            box = control.box
            is_near = any(
                level(t.box, box) or distance(t.box, box) <= reach * box.height for t in texts
            )
            is_named = hits.reason is Reason.LABEL or says_no_more <= set(words.sense(target))
            if control.role.pressable and is_near and is_named and not others:
                yield Hits(Reason.POSITION, [control])


def is_another_thing(page: Page, said: Words) -> bool:
    """Whether "the team meeting" was asked of a page that has a "Team plan" and no meetings."""
    things = page.words["things"]
    topic, name = things.lists.get(said[-1:], "any"), page.words.content(said[:-1])
    if topic == "any" or not name:
        return False
    alike = (i for i in page.by_stem.get(name[0], ()) if page.words.content(i.name[:-1]) == name)
    is_other = any(things.lists.get(item.name[-1:], "any") != "any" for item in alike)
    return is_other and not any(topic in things.among(item.name) for item in page.items)


def _names_a_row(said: Words, words: Vocabulary) -> bool:
    """As "the Bluejay flight" and "the flight to Rome" do, but not "flight mode"."""
    return any(
        not words.content(after[:1]) or after[:1] in words["links"]
        for _, _, after in words["things"].split(said)
    )


def _splits(said: Words, words: Vocabulary) -> Iterator[tuple[Words, Words]]:
    """The words around each run of words, and the run. Those that a link opens come first."""
    linked = [(before, said[len(before) :]) for before, _, _ in words["links"].split(said)]
    runs = (
        (said[:start] + said[start + size :], said[start : start + size])
        for size in range(max(len(said) - _LONGEST_NAME, 1), len(said))
        for start in range(len(said) - size, -1, -1)
    )
    for target, description in dict.fromkeys(chain(linked[::-1], runs)):
        if words.content(target) and target[:1] not in words["links"]:
            yield target, description


def _controls(page: Page, target: Words, is_verb: bool) -> Iterator[Hits]:
    words = page.words
    for hits in names.by_any_name(page, readings(target, words)):
        items = (item for item in hits.foremost() if page.may_be_control(item))
        # A row's check box is named after the row, and so cannot tell rows apart.
        is_named = hits.reason is not Reason.ROLE
        yield Hits(hits.reason, [i for i in items if not (is_named and is_bare_switch(i.element))])
    # "Buy" may be "Add to cart", but "the cheapest book" is no request to book.
    choosing = words["choosing"]
    if is_verb and target in choosing and target not in words["verbs"]:
        items = (item for item in page.placed if any(choosing.opening(item.name)))
        yield Hits(Reason.MEANING, list(filter(page.may_be_control, items)))


def _values(page: Page, target: Words, owner: Words) -> Iterator[Hits]:
    """ "The price" of a card, or what a table has under "Owner"."""
    words = page.words
    ways = [way for way in readings(target, words) if way.kind == "any" and not way.thing]
    for way in ways:
        if measure := words["measures"].lists.get(way.name):
            yield Hits(Reason.ROLE, bearers(page, measure))
    # Any text has others under it, so only "of Ana" or "Ana's" makes it a header.
    is_header = owner[:1] in words["links"] or words.stem(owner[-1]) != owner[-1]
    for hits in names.by_label(page, ways) if is_header else ():
        header, *others = hits.items
        if header.rank != CONTROL and not others:
            yield Hits(Reason.ROLE, [i for i in page.under(header) if i.role is header.role])


def _in_described(lists: Lists, hits: Hits, description: Words) -> Iterator[Hits]:
    targets = [item for item in hits.items if item.box.height]
    groups = twins(targets) if hits.reason is not Reason.ROLE else []
    candidates = [lists.holding(group) for group in groups[:3]]
    if len(targets) == 1 and hits.reason is Reason.LABEL and targets[0].role is Role.BUTTON:
        candidates = [lists.holding(targets)]
    elif len(targets) > 1 and (hits.reason is Reason.ROLE or _start_alike(targets, groups)):
        candidates += lists.meant_by(description)
    for records in candidates:
        reason, chosen = described(lists.page, records, description)
        within = chain(*(each.items for each in chosen))
        yield Hits(reason, in_order(set(targets).intersection(within)))


def _start_alike(targets: Sequence[Item], groups: Sequence[Sequence[Item]]) -> bool:
    """As "Remove Ana" and "Remove Marek" do."""
    is_mixed = sum(map(len, groups)) < len(targets)
    return is_mixed and len({item.name[:1] for item in targets}) == 1 and targets[0].rank == CONTROL
