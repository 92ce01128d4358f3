"""The lists on a page, and what stands for each of their rows or cards."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from pace.core.elements import Role, Source
from pace.screen.layout import distance
from pace.screen.targeting.comparing import take_comparison
from pace.screen.targeting.measures import bearers
from pace.screen.targeting.page import CONTROL, HEADING, Item, Page, columns_of, in_order, lines_of
from pace.screen.targeting.places import take_place
from pace.screen.targeting.records import SLACK, Record, records, twins
from pace.screen.targeting.vocabulary import Words

_ENTRIES = (Role.FIELD, Role.PASSWORD, Role.COMBO_BOX)
_TITLES = (Role.LINK, Role.ITEM, Role.HEADING, Role.RADIO)
_FOR_SALE = {"goods", "journeys", "stays"}
_LARGEST_CARD = 600  # pixels
_MOST_REPEATS = 4  # controls to try as the mark of a row


class Lists:
    def __init__(self, page: Page, allowed: Callable[[Item], bool]) -> None:
        self.page = page
        self._words = page.words
        self._allowed = allowed
        self._records: dict[tuple[Item, ...], list[Record]] = {}
        self._valued: dict[str, list[Item]] = {}

    @property
    def has_any(self) -> bool:
        return bool(self._candidates)

    @property
    def has_grid(self) -> bool:
        return any(1 < len(lines_of(peers)) < len(peers) for peers in self._candidates[:1])

    def around(self, peers: Sequence[Item]) -> list[Record]:
        key = tuple(peers)
        if key not in self._records:
            self._records[key] = records(self.page, peers) if len(peers) > 1 else []
        return self._records[key]

    def holding(self, controls: Sequence[Item]) -> list[Record]:
        """The whole list that has these controls, with the rows that lack one."""
        wanted = set(controls)
        for peers in self._repeated:
            counts = [len(wanted.intersection(each.items)) for each in self.around(peers)]
            if max(counts) == 1 and sum(counts) == len(controls):
                return self.around(peers)
        return self.around(controls)

    def meant_by(self, said: Words) -> Iterator[list[Record]]:
        """The lists that these words may choose from. To count or compare there can be only one."""
        comparison, _ = take_comparison(said, self._words)
        topics = set(self._words["things"].among(said)) - {"any"}
        if comparison:
            found = [self._with_values(comparison.measure)]
        elif take_place(said, self._words)[0]:
            headed = [peers for peers in self._candidates if topics & self._topics(peers)]
            priced = self._with_values("price") if topics & _FOR_SALE else []
            found = (headed or ([priced] if priced else self._candidates))[:1]
        else:
            found = self._candidates
        for peers in found:
            if peers and not self._is_about_another(peers, topics):
                yield self.around(peers)

    def head(self, record: Record) -> list[Item]:
        """What stands for the whole of a row or card: its title, or the button that takes it."""
        words = self._words
        items = [item for item in record.items if self._allowed(item)]
        own = [item for item in items if item.element.label and item not in self._repeats]
        controls = [item for item in own if item.role.pressable and record.may_be_title(item)]
        harmless = [item for item in controls if not any(words["never_implied"].opening(item.name))]
        choosing = [i for i in items if i.role.pressable and any(words["choosing"].opening(i.name))]
        static = [item for item in own or items if item.rank != CONTROL]
        return (
            sorted(harmless, key=lambda item: -len(item.text))
            or choosing
            or [item for item in items if item.role is Role.RADIO]
            or [item for item in items if item.rank == HEADING]
            or [i for i in static if i.role is not Role.IMAGE and i.text[:1].isalpha()]
            or static
        )[:1]

    def _topics(self, peers: Sequence[Item]) -> set[str]:
        """What the heading over a list says that it is of."""
        start = self.around(peers)[0].items[0].order
        headings = [item for item in self.page.items[:start] if item.rank == HEADING][-1:]
        return {topic for item in headings for topic in self._words["things"].among(item.name)}

    def _is_about_another(self, peers: Sequence[Item], topics: set[str]) -> bool:
        """Whether "the cheapest hotel" was asked of a list that is headed "Flights"."""
        if not topics or not self._topics(peers) - {"any"}:
            return False
        things = self._words["things"]
        return topics.isdisjoint(topic for i in self.page.placed for topic in things.among(i.name))

    @cached_property
    def _content(self) -> list[Item]:
        return self.page.inside_frame(self.page.placed)

    @cached_property
    def _candidates(self) -> list[list[Item]]:
        """The peers of each list on the page, the likeliest first."""
        marked = [*self._repeated, self._with_values("price"), self._with_values("date")]
        marked.sort(key=len, reverse=True)
        stacked = self._stacked()
        is_first = stacked and stacked[0].role in _TITLES and len(stacked) > 2 * len(marked[0])
        return list(filter(None, [stacked, *marked] if is_first else [*marked, stacked]))

    @cached_property
    def _twins(self) -> list[list[Item]]:
        return twins(i for i in self._content if i.element.label and self.page.may_be_control(i))

    @cached_property
    def _repeats(self) -> set[Item]:
        return {item for group in self._twins for item in group}

    @cached_property
    def _repeated(self) -> list[list[Item]]:
        """The controls that every row has, as opposed to those that are just there twice."""
        return [
            group
            for group in self._twins[:_MOST_REPEATS]
            if group[0].role not in _ENTRIES
            and distance(group[0].box, group[1].box) <= _LARGEST_CARD
            and len(columns_of(group)) * len(lines_of(group)) < 2 * len(group)
        ]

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
            letters = sum(min(len(item.text), 40) for item in stack)
            return letters * (3 if stack[0].role in _TITLES else 1)

        return in_order(max((s for s in stacks.values() if len(s) > 1), key=weight, default=[]))

    def _with_values(self, measure: str) -> list[Item]:
        """The peers of the list whose rows or cards give such a value."""
        if measure not in self._valued:
            self._valued[measure] = self._peers_of(self._in_step(bearers(self.page, measure)))
        return self._valued[measure]

    def _in_step(self, values: Sequence[Item]) -> list[Item]:
        """Without a total, or a value that lines up with no other."""
        items = [item for item in values if not self._is_total(item)]
        edges = Counter(edge for item in items for edge in _edges(item))
        return [item for item in items if any(edges[edge] > 1 for edge in _edges(item))] or items

    def _peers_of(self, values: list[Item]) -> list[Item]:
        if len(values) < 2:
            return []
        for group in self._repeated:
            if {item for each in self.around(group) for item in each.items}.issuperset(values):
                return group
        columns = columns_of(values)
        if len(columns) > 1 and len(lines_of(values)) > 1:
            # Cards are alike. The halves of a table's row, split at its second value, are not.
            size = {record.peer: len(record.items) for record in self.around(values)}
            sizes = [sorted(size[item] for item in column)[len(column) // 2] for column in columns]
            if max(sizes) >= 2 * min(sizes) or max(sizes) - min(sizes) > 1:
                return max(columns, key=len) if len(columns) < len(values) else values
        return values

    def _is_total(self, item: Item) -> bool:
        before = self.page.items[max(item.order - 1, 0)]
        return before.name in self._words["totals"] and before.box.bottom > item.box.y


def _edges(item: Item) -> list[tuple[Role, int, int]]:
    box = item.box
    edges = box.x, box.right, box.centre[0], box.y
    return [(item.role, which, edge // SLACK) for which, edge in enumerate(edges)]
