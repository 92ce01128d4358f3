"""Finding elements by what they are called: wholly, by sound, in part, or in other words."""

from collections.abc import Iterator, Sequence
from itertools import chain

from pace.core.elements import Role
from pace.screen.targeting.match import Hits, Reason
from pace.screen.targeting.page import CONTROL, STATIC, Item, Page, in_order
from pace.screen.targeting.readings import ROLES, Reading
from pace.screen.targeting.vocabulary import Vocabulary, Words

WORDS_PER_WORD_SAID = 5  # in a longer text, a word or two is likely to be there by chance


def by_any_name(page: Page, readings: Sequence[Reading]) -> Iterator[Hits]:
    """Each way of matching that finds something, surest first."""
    for way in (by_label, by_role, by_part, by_synonym):
        yield from way(page, readings)


def by_label(page: Page, readings: Sequence[Reading]) -> Iterator[Hits]:
    named = [reading for reading in readings if reading.name]
    for reason, hidden in ((Reason.LABEL, False), (Reason.MENU, True)):
        for reading in named:
            spelt = page.by_spelling.get("".join(reading.name), ())
            items = [item for item in spelt if item.hidden == hidden]
            if items := of_kind(page, items, reading.kind) or _misnamed(page, items, reading):
                yield Hits(reason, items)
    for reading in named:
        items = _showing_first(page.by_sound.get(page.words.sound(reading.name), []))
        if items := of_kind(page, items, reading.kind):
            yield Hits(Reason.SOUND, items)


def by_role(page: Page, readings: Sequence[Reading]) -> Iterator[Hits]:
    for reading in readings:
        if not reading.name and reading.kind not in ("any", "page"):
            meant, loosely = ROLES[reading.kind]
            roles = meant if meant & page.roles else loosely - {Role.BUTTON}
            if items := [i for i in page.items if i.role in roles and not i.hidden]:
                yield Hits(Reason.ROLE, items)


def by_part(page: Page, readings: Sequence[Reading]) -> Iterator[Hits]:
    words = page.words
    for reading in readings:
        said = words.content(reading.name)
        if not said or reading.name in words["places"] or words.is_anything(reading.name):
            continue
        items = [
            item
            for item in min((page.by_stem.get(stem, []) for stem in said), key=len)
            for name in item.names
            if set(said) <= set(words.content(name))
            and (said == words.content(name) or not reading.whole)
            and _may_stand_for(page, reading, item, name)
        ]
        if items := of_kind(page, _closest(page, items, said), reading.kind):
            yield Hits(Reason.PART, page.inside_frame(items) or items)


def by_synonym(page: Page, readings: Sequence[Reading], partly: bool = True) -> Iterator[Hits]:
    """Also a whole label among words that add nothing to it: "print this page" is Print."""
    words = page.words
    for reading in (reading for reading in readings if not reading.whole):
        sense = words.sense(reading.name)
        said = set(sense)
        needed = essential(words, reading)
        whole: dict[Item, int] = {}
        part = []
        for item in in_order(chain(*(page.by_sense.get(each, ()) for each in needed or sense[:1]))):
            for name in item.names if item.rank < STATIC or page.may_be_control(item) else ():
                written = set(words.sense(name))
                if written and needed <= written <= said:
                    if not contradicts(words, reading.verb + reading.name, name, item.is_switch):
                        whole[item] = len(written)
                elif partly and said <= written and _may_stand_for(page, reading, item, name):
                    part += [] if _does_more(words, said, name) else [item]
        fullest = max(whole.values(), default=0)
        for items in ([item for item, size in whole.items() if size == fullest], part):
            items = [item for item in items if item.role is not Role.MENU] or items
            if items := of_kind(page, _showing_first(items), reading.kind):
                yield Hits(Reason.MEANING, items)


def essential(words: Vocabulary, reading: Reading) -> set[str]:
    """What a label must account for. In "email this file" the first word is no filling."""
    sense = words.sense(reading.name)
    is_deed = not reading.definite and any(words["deeds"].opening(reading.name))
    is_harm = any(words["never_implied"].opening(reading.name))
    if is_deed and not is_harm and reading.name[-2:-1] in words["at_hand"]:
        sense = sense[:-1] or sense
    # "Delete the videos" names what is to go, and a lone Delete may be about anything.
    last = reading.name[-1:]
    is_plural = last in words["things"] and words.content(last) != last
    is_named = is_harm and is_plural and reading.name[-2:-1] not in words["at_hand"]
    return set(sense) - words.filling | set(sense[:is_deed]) | set(sense[-1:] if is_named else ())


def of_kind(page: Page, items: Sequence[Item], kind: str) -> list[Item]:
    meant, loosely = ROLES[kind]
    return (
        [item for item in items if item.role in meant]
        or [item for item in items if item.role in loosely]
        or [item for item in items if item.rank == STATIC and page.may_be_control(item)]
    )


def contradicts(words: Vocabulary, said: Words, name: Words, is_switch: bool = False) -> bool:
    """Whether the label has the opposite of a word that was said. A switch goes both ways."""
    if words.is_command(said) and words.sense(said) == words.sense(name)[:1]:  # "don't accept"
        return False
    for sides in words.opposites:
        if asked := set(sides.among(said)):
            offered = set(sides.among(name))
            if offered and asked.isdisjoint(offered) and not (is_switch and ("on",) in sides):
                return True
    return False


def conflicts(words: Vocabulary, reading: Reading, item: Item, name: Words) -> bool:
    """Whether the control would do other than what was asked."""
    said = reading.verb + reading.name
    return (
        contradicts(words, said, name, item.is_switch)
        or _is_unsaid_harm(words, said, name)
        or (not item.is_switch and _is_another_deed(words, reading, name))
    )


def _is_unsaid_harm(words: Vocabulary, said: Words, name: Words) -> bool:
    """Saying "save" is not asking for "Don't Save", nor "the draft" for "Delete draft"."""
    asked, offered = words.sense(said), words.sense(name)
    if offered and offered[0].startswith("<") and offered[0] in asked:  # "don't accept": "Reject"
        return bool(words["negations"].among(asked)) != bool(words["negations"].among(offered))
    if bool(words["negations"].among(said)) != bool(words["negations"].among(name)):
        return True
    drastic = words["never_implied"]
    deed = set(asked) - set(words.sense(name[1:]))  # "move to trash" is not "Empty trash"
    is_said = any(words.sense(term)[0] in deed for term in drastic.lists)
    return any(drastic.opening(name)) and not is_said


def _does_more(words: Vocabulary, said: set[str], name: Words) -> bool:
    """ "Coupon" is "Apply coupon", but "go back" is not "Find Previous"."""
    verb = name[:1]
    is_deed = verb in words["deeds"] and verb not in words["implied"]
    return is_deed and words.sense(name)[0] not in said


def _misnamed(page: Page, items: Sequence[Item], reading: Reading) -> list[Item]:
    """What looks like a tab may be a link. Where there are real tabs, the user meant one.

    But "close tab" and "copy link" are not the buttons Close and Copy.
    """
    meant, _ = ROLES[reading.kind]
    is_object = reading.name in page.words["deeds"] and not (reading.definite or reading.verb)
    if is_object or meant & page.roles_inside_frame or not any(role.pressable for role in meant):
        return []
    return [item for item in items if item.role.pressable or item.role is Role.ITEM]


def _may_stand_for(page: Page, reading: Reading, item: Item, name: Words) -> bool:
    """Whether the part of a label that was not said can be taken as read."""
    words = page.words
    asked, offered = words.sense(reading.name), words.sense(name)
    if item.rank == STATIC and len(offered) > WORDS_PER_WORD_SAID * len(asked) ** 2:
        return False
    if words.is_command(reading.name) and asked[0] not in offered and offered[0][0] == "<":
        return False  # "save" is one command, and "Save As" another
    is_prose = len(offered) > WORDS_PER_WORD_SAID and item.role in (Role.LINK, Role.TEXT)
    return is_prose or not page.may_be_control(item) or not conflicts(words, reading, item, name)


def _is_another_deed(words: Vocabulary, reading: Reading, name: Words) -> bool:
    """ "Update the editor" is not "Install editor"."""
    is_unsaid = name[:1] in words["deeds"] and name[0] not in reading.name
    if reading.verb in words["pointing"] or not is_unsaid:
        return False
    alike = [verbs for verbs in words.like_deeds if verbs.intersection(reading.verb[:1])]
    return bool(alike) and not any(name[0] in verbs for verbs in alike)


def _closest(page: Page, items: Sequence[Item], said: Words) -> list[Item]:
    """Those that differ only in small words and endings, or else all of them."""
    same = [item for item in items if any(page.words.content(n) == said for n in item.names)]
    if min((item.rank for item in same), default=STATIC) > CONTROL:
        same = []
    return _showing_first(same or items)


def _showing_first(items: Sequence[Item]) -> list[Item]:
    controls = [item for item in items if item.rank == CONTROL and not item.hidden]
    return list(dict.fromkeys(item for item in items if not (controls and item.hidden)))
