"""One search: each way of understanding a phrase is tried in turn, the most literal first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from pace.screen.targeting import belonging, mishearing, names, pointing
from pace.screen.targeting.comparing import take_comparison
from pace.screen.targeting.lists import Lists
from pace.screen.targeting.match import NOTHING, Hits, Reason
from pace.screen.targeting.meaning import by_meaning
from pace.screen.targeting.page import CONTROL, Item, Page
from pace.screen.targeting.readings import Reading, bare, readings
from pace.screen.targeting.vocabulary import Words

MAX_WORDS = 20  # a longer phrase can only be a label


class Search:
    def __init__(self, page: Page, allowed: Callable[[Item], bool]) -> None:
        """Only an `allowed` item can be the answer, but any can say where it is."""
        self._page = page
        self._words = page.words
        self._allowed = allowed
        self._lists = Lists(page, allowed)

    def find(self, said: Words) -> Hits:
        page = self._page
        if len(said) > MAX_WORDS:
            return self._first(names.by_label(page, readings(said, self._words)))
        if belonging.is_another_thing(page, said):
            return self._first(names.by_label(page, readings(said, self._words)))
        if hits := self._resolve(said):
            return hits
        corrected = mishearing.corrected(page, said)
        if corrected != said and (hits := self._resolve(corrected)):
            return Hits(Reason.SOUND, hits.items) if hits.reason is Reason.LABEL else hits
        ways = readings(said, self._words)
        return self._first(mishearing.by_near_sound(page, ways)) or by_meaning(
            page, ways, list(filter(self._allowed, page.items))
        )

    def _resolve(self, said: Words) -> Hits:
        page, lists, ways = self._page, self._lists, readings(said, self._words)
        said = bare(said, self._words)
        hits = self._first(names.by_label(page, ways), self._keys(ways), names.by_role(page, ways))
        if not hits and take_comparison(said, self._words)[0]:
            compared = self._first(belonging.in_record(lists, said), belonging.record(lists, ways))
            if compared:
                return compared
        if any(way.verb for way in ways):  # "open a file" is Open, not the File menu
            plain = [way for way in ways if not (way.verb or way.has_kind_word or way.thing)]
            hits = hits or self._first(names.by_synonym(page, plain, partly=False))
        hits = hits or self._first(names.by_part(page, ways))
        if hits:
            return self._first(self._acting_on(hits, said, ways)) or hits
        return self._first(
            pointing.by_number(page, said),
            pointing.by_relation(lists, said),
            pointing.by_place(lists, ways),
            belonging.in_record(lists, said),
            names.by_synonym(page, ways),
            belonging.record(lists, ways),
            pointing.beside(page, said),
            belonging.answering(page, said),
        )

    def _keys(self, ways: Sequence[Reading]) -> Iterator[Hits]:
        """Only on a calculator does "C" stand for "clear"."""
        spelt = self._page.by_spelling
        for way in ways if all(key in spelt for key in "0123456789=") else ():
            for label in self._words["keypad"].lists.get(way.name, "").split():
                yield Hits(Reason.LABEL, spelt.get(label, []))

    def _acting_on(self, hits: Hits, said: Words, ways: Sequence[Reading]) -> Iterator[Hits]:
        """What was named may only say which control is meant: "open Budget", with Open by it."""
        page = self._page
        if any("".join(said) == "".join(item.name) for item in hits.items):
            return
        verbs = {way.verb for way in ways if "".join(way.verb) in page.by_spelling}
        is_static = hits.foremost()[0].rank != CONTROL
        if verbs or (is_static and (hits.reason is Reason.PART or any(way.verb for way in ways))):
            yield from belonging.in_record(self._lists, said, only=None if is_static else verbs)
        if is_static and hits.reason is Reason.PART:
            yield from belonging.answering(page, said)
        needs_thing = all(way.thing for way in ways if way.name in hits.items[0].names)
        if is_static and needs_thing and any(way.thing for way in ways):  # "the Iberia flight"
            yield from belonging.record(self._lists, ways)

    def _first(self, *attempts: Iterable[Hits]) -> Hits:
        for hits in chain(*attempts):
            if items := list(filter(self._allowed, hits.items)):
                return Hits(hits.reason, items)
        return NOTHING
