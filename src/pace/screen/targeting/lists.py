"""Choosing among rows or cards: "the third result", "Ana's row", "the cheapest direct flight"."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import cached_property

from pace.core.elements import Role, Source
from pace.screen.targeting.comparing import bearers, best, take_comparison
from pace.screen.targeting.match import Reason
from pace.screen.targeting.page import (
    CONTROL,
    ENTRY,
    HEADING,
    Item,
    Page,
    columns_of,
    in_order,
    lines_of,
)
from pace.screen.targeting.places import take_place
from pace.screen.targeting.records import SLACK, Record, records, twins
from pace.screen.targeting.vocabulary import Words

_ENTRIES = (Role.FIELD, Role.PASSWORD, Role.COMBO_BOX)
_FOR_SALE = {"goods", "journeys", "stays"}
_TITLES = (Role.LINK, Role.ITEM, Role.HEADING, Role.RADIO)


class Lists:
    def __init__(
        self,
        page: Page,
        now: datetime,
        are_all: Callable[[str, list[str]], bool],
        allowed: Callable[[Item], bool],
    ) -> None:
        """`are_all` says whether some labels all name examples of a noun."""
        self.page = page
        self._words = page.words
        self._allowed = allowed
        self._now = now
        self._are_all = are_all
        self._records: dict[tuple[Item, ...], list[Record]] = {}

    def around(self, peers: Sequence[Item]) -> list[Record]:
        key = tuple(peers)
        if key not in self._records:
            self._records[key] = records(self.page, peers) if len(peers) > 1 else []
        return self._records[key]

    @property
    def has_any(self) -> bool:
        return bool(self._candidates)

    def meant_by(self, said: Words) -> Iterator[list[Record]]:
        """The lists that these words may choose from. To count or compare there can be only one."""
        comparison, _ = take_comparison(said, self._words)
        if comparison:
            valued = self._valued(comparison.measure)
            found = self.around(self._repeated)
            covered = {item for record in found for item in record.items}
            yield found if valued and covered.issuperset(valued) else self.around(valued)
        elif take_place(said, self._words)[0]:
            is_priced = _FOR_SALE.intersection(self._words["things"].among(said))
            priced = self._valued("price") if is_priced else []
            lists = [priced] if len(priced) > len(self._repeated) / 2 else self._candidates[:1]
            yield from map(self.around, lists)
        else:
            yield from map(self.around, self._candidates)

    def described(self, among: Sequence[Record], said: Words) -> tuple[Reason, list[Record]]:
        words = self._words
        comparison, said = take_comparison(said, words)
        place, said = take_place(said, words)
        is_ranked = bool(comparison or place)
        wanted = words.content(words["links"].removed(words["things"].removed(said)))
        if not (wanted or is_ranked):  # "verify my email"
            wanted = words.content(words["links"].removed(said))
        if not among or self._names_another_list(among, said):
            return Reason.NO_MATCH, []
        headers: list[Item] = []
        if is_ranked:
            wanted, headers = self._without_topic(among, wanted, bool(comparison))
        if wanted:
            among = self._holding(among, wanted)
        if comparison and among:
            chosen = best(self.page, among, comparison, place.number or 1, headers, self._now)
            return Reason.COMPARISON, chosen
        at = set(place.among([record.peer for record in among], self.page))
        return Reason.POSITION, [r for r in among if r.peer in at and (wanted or is_ranked)]

    def head(self, record: Record) -> list[Item]:
        """What stands for the whole of a row or card: its title, or the button that takes it."""
        items = [item for item in record.items if self._allowed(item)]
        own = [item for item in items if item.name and item not in self._repeats]
        controls = [item for item in own if item.role.pressable]
        choosing = [
            i for i in items if i.role.pressable and any(self._words["choosing"].opening(i.name))
        ]
        for group in (
            [item for item in controls if not any(self._words["never_implied"].opening(item.name))],
            choosing[:1],
            [item for item in items if item.role is Role.RADIO],
            [item for item in items if item.role is Role.ITEM],
            [item for item in items if item.rank == HEADING],
        ):
            if group:
                return [max(group, key=lambda item: len(item.text))]
        static = [item for item in own or items if item.rank != CONTROL]
        worded = [i for i in static if i.role is not Role.IMAGE and i.text[:1].isalpha()]
        return (worded or static)[:1]

    @cached_property
    def _content(self) -> list[Item]:
        return self.page.inside_frame(self.page.placed)

    @cached_property
    def _candidates(self) -> list[list[Item]]:
        """The peers of each list on the page, the likeliest first."""
        marked = sorted(
            (self._repeated, self._valued("price"), self._valued("date")), key=len, reverse=True
        )
        stacked = self._stacked
        is_stack_first = (
            stacked and stacked[0].role in _TITLES and len(stacked) > 2 * len(marked[0])
        )
        return [
            peers
            for peers in ([stacked, *marked] if is_stack_first else [*marked, stacked])
            if peers
        ]

    @cached_property
    def _twins(self) -> list[list[Item]]:
        return twins(filter(self.page.may_be_control, self._content))

    @cached_property
    def _repeats(self) -> set[Item]:
        return {item for group in self._twins for item in group}

    @cached_property
    def _repeated(self) -> list[Item]:
        """The control that every row has, as opposed to one that is just there twice."""
        for group in self._twins:
            is_regular = len(columns_of(group)) * len(lines_of(group)) < 2 * len(group)
            if is_regular and group[0].name and group[0].role not in _ENTRIES:
                return group
        return []

    @cached_property
    def _stacked(self) -> list[Item]:
        """The column of like things that says the most, with titles counting for more."""
        stacks = defaultdict(list)
        edge = None
        for item in sorted(self._content, key=lambda item: item.box.x):
            if edge is None or item.box.x - edge > SLACK:
                edge = item.box.x
            if item.name and (item.rank != CONTROL or item.role in (*_TITLES, Role.BUTTON)):
                is_exact = item.element.source is Source.ACCESSIBILITY
                stacks[item.role, edge, is_exact and item.box.height].append(item)

        def weight(stack: list[Item]) -> int:
            return sum(min(len(item.text), 40) for item in stack) * (
                3 if stack[0].role in _TITLES else 1
            )

        return in_order(max((s for s in stacks.values() if len(s) > 1), key=weight, default=[]))

    def _valued(self, measure: str) -> list[Item]:
        """One item of each row or card, from those that give such a value."""
        items = [item for item in bearers(self.page, measure) if not self._is_total(item)]
        edges = Counter(edge for item in items for edge in _edges(item))
        items = [item for item in items if any(edges[edge] > 1 for edge in _edges(item))] or items
        columns = columns_of(items)
        if len(columns) > 1 and len(lines_of(items)) > 1:
            # Cards are alike. The halves of a table's row, split at its second value, are not.
            size = {record.peer: len(record.items) for record in self.around(items)}
            sizes = [sorted(size[item] for item in column)[len(column) // 2] for column in columns]
            if max(sizes) >= 2 * min(sizes) or max(sizes) - min(sizes) > 1:
                items = max(columns, key=len)
        return items if len(items) > 1 else []

    def _is_total(self, item: Item) -> bool:
        before = self.page.items[max(item.order - 1, 0)]
        return before.name in self._words["totals"] and before.box.bottom > item.box.y

    def _names_another_list(self, among: Sequence[Record], said: Words) -> bool:
        """Whether "the cheapest hotel" was asked of a list that is headed "Flights"."""
        things = self._words["things"]
        asked = set(things.among(said)) - {"any"}
        start = among[0].items[0].order
        headings = [item for item in self.page.items[:start] if item.rank == HEADING][-1:]
        headed = {topic for item in headings for topic in things.among(item.name)} - {"any"}
        shown = (topic for item in self.page.placed for topic in things.among(item.name))
        return bool(asked and headed) and asked.isdisjoint(shown)

    def _without_topic(
        self, among: Sequence[Record], wanted: Words, compares: bool
    ) -> tuple[Words, list[Item]]:
        """Drops words that describe the whole list or name a column, and gives their items."""
        listed = {item for record in among for item in record.items}
        kept, headers = [], []
        for stem in wanted:
            having = self.page.by_stem.get(stem, [])
            over = [i for i in having if i.order < among[0].peer.order and i not in listed]
            # A link or a filter names what is elsewhere, and a caption one thing.
            over = [item for item in over if item.role not in (Role.LINK, Role.CHECKBOX)]
            over = [item for item in over if compares or item.rank == HEADING]
            if any(item.rank in (HEADING, ENTRY) for item in over):
                headers += over
            elif not listed.isdisjoint(having):
                kept.append(stem)
            elif over:
                headers += over
            elif not self._are_all(stem, [" ".join(i.text for i in r.items) for r in among[:8]]):
                kept.append(stem)
        return tuple(kept), headers

    def _holding(self, among: Sequence[Record], wanted: Words) -> list[Record]:
        """Those with an item of just that name; or else with all the words in one, or in any."""
        content = self._words.content
        having = [set(self.page.by_stem.get(stem, ())) for stem in wanted]
        among = [r for r in among if not any(items.isdisjoint(r.items) for items in having)]
        whole = having[0].intersection(*having)
        exact = {item for item in whole if wanted in map(content, item.names)}
        for items in (exact, whole):
            if found := [record for record in among if not items.isdisjoint(record.items)]:
                return found
        return list(among)


def _edges(item: Item) -> list[tuple[object, ...]]:
    box = item.box
    return [
        (item.role, n, edge // 4) for n, edge in enumerate((box.x, box.right, box.centre[0], box.y))
    ]
