"""The rows of a list and the cards of a grid.

A map does not say what belongs together. But something repeats in every row or card, such as a
button or a price, and the widest gap between one repeat and the next is where they part.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from pace.core.elements import Role
from pace.screen.targeting.page import HEADING, Item, Page, columns_of, lines_of

Span = tuple[int, int]

SLACK = 4  # pixels by which things that line up may differ
_SKIPPED = 1.8  # a step this many times the shortest passes a row that lacks the repeated thing
_WIDER = 1.2  # of two gaps, the first wins unless the second is this many times as wide
_UNEVEN_LINES = 3  # that some cards may have and others not


@dataclass(eq=False, repr=False)
class Record:
    peer: Item  # the repeated thing
    items: list[Item]  # in reading order, the peer among them

    def may_be_title(self, item: Item) -> bool:
        """A button says what to do with a row, unless it has the most to say in it."""
        longer = (other for other in self.items if len(other.text) > len(item.text))
        return item.role is not Role.BUTTON or not any(longer)


def twins(items: Iterable[Item]) -> list[list[Item]]:
    """Groups of two or more with the same role and label, largest first."""
    groups = defaultdict(list)
    for item in items:
        if item.box.height > 0:
            groups[item.role, item.name].append(item)
    return sorted((group for group in groups.values() if len(group) > 1), key=len, reverse=True)


def records(page: Page, peers: Sequence[Item]) -> list[Record]:
    """One for each of two or more peers, in their order."""
    lines = lines_of(peers)
    columns = columns_of(peers) if len(lines) < len(peers) else [list(peers)]
    downs = [_extent(map(_down, line)) for line in lines]
    acrosses = [_extent(map(_across, column)) for column in columns]

    if len(lines) > 1:
        core = _extent(downs)
        reach = abs(downs[1][0] - downs[0][0])
    else:
        core, reach = _height_of_cards(page, lines[0]), 0
    is_inside = len(page.inside_frame(peers)) == len(peers)
    content = page.inside_frame(page.placed) if is_inside else page.placed
    near = [i for i in content if core[0] - reach <= _middle(_down(i)) < core[1] + reach]
    inner = [item for item in near if core[0] <= _middle(_down(item)) < core[1]]
    if len(columns) > 1:
        sides = _bands(acrosses, [_across(item) for item in inner])
    else:
        sides = [_width_of_list(inner, downs) or _extent(map(_across, near))]
    near = [item for item in near if sides[0][0] <= _foothold(_across(item)) < sides[-1][1]]
    bands = _bands(downs, [_down(item) for item in near]) if len(lines) > 1 else [core]

    def cell(item: Item) -> tuple[int | None, int | None]:
        return _band_of(_down(item), bands), _band_of(_across(item), sides)

    cells = defaultdict(list)
    for item in near:
        cells[cell(item)].append(item)
    shared = Counter(map(cell, peers))
    first, *others = (
        Record(
            peer,
            cells[at]
            if shared[at := cell(peer)] == 1 and None not in at and peer in cells[at]
            else [peer],
        )
        for peer in peers
    )
    # A short first row has room for the heading or toolbar above the list.
    usual = {item.role for record in others for item in record.items}
    above = first.peer.box.y
    first.items = list(
        dropwhile(lambda i: i.role not in usual and i.box.bottom <= above, first.items)
    )
    return [first, *others]


def _down(item: Item) -> Span:
    return item.box.y, item.box.bottom


def _across(item: Item) -> Span:
    return item.box.x, item.box.right


def _middle(span: Span) -> int:
    return sum(span) // 2


def _foothold(span: Span) -> int:
    """A point near its start, since a long title may run far beyond those of other cards."""
    return min(_middle(span), span[0] + 10 * SLACK)


def _extent(spans: Iterable[Span]) -> Span:
    starts, ends = zip(*spans, strict=True)
    return min(starts), max(ends)


def _band_of(span: Span, bands: Sequence[Span]) -> int | None:
    """None too for what reaches well into the next band, as a heading over several cards does."""
    place = bisect_right(bands, _foothold(span), key=lambda band: band[0]) - 1
    if place < 0 or _foothold(span) >= bands[place][1]:
        return None
    return None if place + 1 < len(bands) and span[1] > _middle(bands[place + 1]) else place


def _height_of_cards(page: Page, peers: Sequence[Item]) -> Span:
    """Of a single row of cards: as far up and down as the lines repeat from card to card."""
    step = _middle(_across(peers[1])) - _middle(_across(peers[0]))
    reach = peers[0].box.x - step, peers[-1].box.right + step
    lines = lines_of(item for item in page.placed if reach[0] < item.box.x < reach[1])
    own = next((number for number, line in enumerate(lines) if peers[0] in line), 0)
    taken = list(peers)
    for onward in (lines[:own][::-1], lines[own + 1 :]):
        uneven = 0
        for line in onward:
            uneven = 0 if _repeats(line, peers) else uneven + 1
            taken += () if uneven else line
            if uneven > _UNEVEN_LINES or any(item.rank == HEADING for item in line):
                break
    return _extent(map(_down, taken))


def _repeats(line: Sequence[Item], peers: Sequence[Item]) -> bool:
    """Whether the line has something in the same place beside the first peers and the last."""
    for edge in (min, _middle, max):
        edges = sorted(edge(_across(item)) for item in line)
        steps = [edge(_across(peer)) - edge(_across(peers[0])) for peer in (peers[1], peers[-1])]
        for at in edges:
            if all(_count(edges, at + step - SLACK, at + step + SLACK) for step in steps):
                return True
    return False


def _width_of_list(items: Sequence[Item], lines: Sequence[Span]) -> Span | None:
    """Without a sidebar, which is short or does not keep step with the list. None if in doubt."""
    middles = [_middle(line) for line in lines]
    steps = [after - before for before, after in pairwise(middles)]
    if len(steps) < 2:
        return None
    is_even = max(steps) - min(steps) <= 2 * SLACK

    def keeps_step(column: Sequence[Item]) -> bool:
        heights = [_middle(_down(item)) for item in column]
        places = [max(bisect_right(middles, each + SLACK) - 1, 0) for each in heights]
        if not is_even:
            return 2 * len(set(places)) > len(lines)
        offsets = sorted(each - middles[at] for each, at in zip(heights, places, strict=True))
        repeats = (_count(offsets, each - SLACK, each + SLACK) for each in offsets)
        return 2 * sum(2 * count > len(lines) for count in repeats) > len(column)

    kept = [item for column in columns_of(items) if keeps_step(column) for item in column]
    return _extent(map(_across, kept)) if kept else None


def _bands(peers: Sequence[Span], content: Sequence[Span]) -> list[Span]:
    """Along one axis, the stretch that belongs to each peer."""
    starts, ends = sorted(start for start, _ in content), sorted(end for _, end in content)
    steps = [abs(_middle(after) - _middle(before)) for before, after in pairwise(peers)]
    longest = _SKIPPED * min(steps)
    gaps = [
        _gap(before[1], after[0], (peers[0][0], peers[-1][1]), starts, ends)
        if step <= longest
        else None
        for (before, after), step in zip(pairwise(peers), steps, strict=True)
    ]
    # At the ends, and beside a skipped row, a peer has as much around it as the others have.
    lead = max(peer[0] - gap[1] for peer, gap in zip(peers[1:], gaps, strict=True) if gap) + SLACK
    tail = max(gap[0] - peer[1] for peer, gap in zip(peers[:-1], gaps, strict=True) if gap) + SLACK
    return [
        (_middle(before) if before else start - lead, _middle(after) if after else end + tail)
        for (start, end), before, after in zip(peers, [None, *gaps], [*gaps, None], strict=True)
    ]


def _gap(low: int, high: int, peers: Span, starts: Sequence[int], ends: Sequence[int]) -> Span:
    """The emptiest stretch between two peers, and of those the widest."""
    edges = sorted({low, high, *_within(starts, low, high), *_within(ends, low, high)})
    first, last = peers
    best, least = (low, high), (True, len(starts) + 1)
    for start, end in pairwise(edges if low < high else ()):
        # If something follows each peer, something follows the last; and so before the first.
        follows = _count(starts, low - 1, start), _count(starts, last - 1, last + start - low)
        precedes = _count(ends, end, high + 1), _count(ends, first - (high - end), first + 1)
        lopsided = any(here and not at_the_end for here, at_the_end in (follows, precedes))
        cost = lopsided, bisect_right(starts, start) - bisect_right(ends, start)
        if cost < least or (cost == least and end - start > _WIDER * (best[1] - best[0])):
            best, least = (start, end), cost
    return best


def _within(edges: Sequence[int], low: int, high: int) -> Sequence[int]:
    return edges[bisect_right(edges, low) : bisect_left(edges, high)]


def _count(edges: Sequence[int], low: int, high: int) -> int:
    return max(bisect_left(edges, high) - bisect_right(edges, low), 0)
