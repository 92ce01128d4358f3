"""Choosing among rows or cards: "the third", "Ana's", "the cheapest direct flight"."""

from collections.abc import Sequence

from pace.core.elements import Role
from pace.screen.targeting.comparing import best, take_comparison, take_limit, within_limit
from pace.screen.targeting.match import Reason
from pace.screen.targeting.meaning import are_all
from pace.screen.targeting.page import ENTRY, HEADING, Item, Page
from pace.screen.targeting.places import take_place
from pace.screen.targeting.records import Record, twins
from pace.screen.targeting.vocabulary import Vocabulary, Words

_EXAMPLES = 8


def described(page: Page, among: Sequence[Record], said: Words) -> tuple[Reason, list[Record]]:
    words = page.words
    if not among:
        return Reason.NO_MATCH, []
    said = _with_plain_days(said, words)
    literal = _telling(said, words)
    limit, said = take_limit(said, words)
    comparison, said = take_comparison(said, words)
    place, said = take_place(said, words)
    is_ranked = bool(limit or comparison or place)
    wanted = _telling(said, words)
    if place and wanted and (titled := _holding(page, among, literal)[1]):
        return Reason.POSITION, titled  # "the final report" may be called that
    headers: list[Item] = []
    if is_ranked:
        wanted, headers = _without_topic(page, among, wanted, bool(comparison))
    if wanted:
        exact, in_one, in_any = _holding(page, among, wanted)
        # "The cheapest kettle" may be Steel kettle, though another is called just Kettle.
        among = exact if exact and not is_ranked else in_one or in_any
    if wanted and place.number and len(among) < 2:  # "last month" is not the last of one
        among = []
    if limit:
        among = within_limit(page, among, limit)
    if comparison:
        return Reason.COMPARISON, best(page, among, comparison, place.number or 1, headers)
    at = set(place.among([record.peer for record in among], page))
    return Reason.POSITION, [each for each in among if each.peer in at and (wanted or is_ranked)]


def _with_plain_days(said: Words, words: Vocabulary) -> Words:
    """ "January first" and "the first of January" give a day, not a place in the list."""
    plain = list(said)
    for before, _, _ in words["months"].split(said):
        after_of = words.pattern("{of}").fullmatch("".join(before[-1:]))
        for day in (len(before) + 1, len(before) - 2 if after_of else -1):
            if 0 <= day < len(said) and said[day][0].isdigit():
                plain[day] = said[day].removesuffix("th")
    return tuple(plain)


def _telling(said: Words, words: Vocabulary) -> Words:
    return words.content(words["links"].removed(words["things"].removed(said)))


def _without_topic(
    page: Page, among: Sequence[Record], wanted: Words, compares: bool
) -> tuple[Words, list[Item]]:
    """Drops the words that describe the whole list or name a column, and gives their items."""
    listed = {item for record in among for item in record.items}
    examples = [" ".join(item.text for item in record.items) for record in among[:_EXAMPLES]]
    kept, headers = [], []
    for stem in wanted:
        (sense,) = page.words.synonyms.replaced((stem,))
        having = page.by_stem.get(stem, []) + page.by_sense.get(sense, [])
        # A link or a filter names what is elsewhere, and a caption only one thing.
        over = [
            item
            for item in having
            if item.order < among[0].peer.order
            and item not in listed
            and item.role not in (Role.LINK, Role.CHECKBOX)
            and (compares or item.rank == HEADING)
        ]
        is_listed = not listed.isdisjoint(having)
        if any(item.rank in (HEADING, ENTRY) for item in over) or (over and not is_listed):
            headers += over
        elif compares and (stem,) in page.words["happened"]:
            continue
        elif is_listed or stem != wanted[-1] or not are_all(stem, examples, page.embed):
            kept.append(stem)
    return tuple(kept), headers


def _holding(page: Page, among: Sequence[Record], wanted: Words) -> list[list[Record]]:
    """Those with an item of just that name, those with all the words in one, and in any."""
    listed = {item for each in among for item in each.items if each.may_be_title(item)}
    buttons = [item for item in listed if item.role is Role.BUTTON]
    deeds = (item for item in buttons if item.name[:1] in page.words["deeds"])
    listed.difference_update(deeds, *twins(buttons))  # they act on a row, and describe none
    having = [listed.intersection(page.by_stem.get(stem, ())) for stem in wanted]
    if not all(having):
        senses = page.words.synonyms.replaced(wanted)
        having = [listed.intersection(page.by_sense.get(each, ())) for each in senses]
    among = [each for each in among if not any(items.isdisjoint(each.items) for items in having)]
    whole = having[0].intersection(*having)
    exact = {item for item in whole if wanted in map(page.words.content, item.names)}
    return [*([r for r in among if not i.isdisjoint(r.items)] for i in (exact, whole)), among]
