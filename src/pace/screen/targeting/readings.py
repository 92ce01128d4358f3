"""The ways to take a phrase as a name, with the words around the name set aside."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pace.core.elements import Role
from pace.screen.targeting.places import take_place
from pace.screen.targeting.vocabulary import Vocabulary, Words

_PRESSABLE = {role for role in Role if role.pressable}
_SWITCHES = {Role.CHECKBOX, Role.TOGGLE, Role.RADIO, Role.MENU_ITEM}
_ENTRIES = {Role.FIELD, Role.PASSWORD, Role.COMBO_BOX}

# For each word of `kinds` and `verbs`: the roles that it means, then those that it may mean.
ROLES: dict[str, tuple[set[Role], set[Role]]] = {
    "any": (set(Role), set()),
    "box": (_ENTRIES | {Role.CHECKBOX}, {Role.TOGGLE}),
    "button": ({Role.BUTTON, Role.TOGGLE}, _PRESSABLE - {Role.MENU}),
    "cell": ({Role.CELL}, {Role.ITEM}),
    "checkbox": ({Role.CHECKBOX}, _SWITCHES),
    "combo_box": ({Role.COMBO_BOX}, {Role.MENU, Role.BUTTON, Role.TOGGLE}),
    "editable": (_ENTRIES | {Role.SLIDER}, _PRESSABLE),
    "field": ({Role.FIELD, Role.PASSWORD}, _ENTRIES | {Role.SLIDER}),
    "heading": ({Role.HEADING}, {Role.TEXT, Role.CELL, Role.BUTTON}),
    "icon": ({Role.BUTTON, Role.TOGGLE, Role.LINK}, {Role.IMAGE, Role.ITEM}),
    "image": ({Role.IMAGE}, set()),
    "item": ({Role.ITEM, Role.CELL}, set()),
    "link": ({Role.LINK}, set()),
    "menu": ({Role.MENU}, {Role.MENU_ITEM, Role.COMBO_BOX, Role.BUTTON, Role.TOGGLE}),
    "menu_item": ({Role.MENU_ITEM}, {Role.MENU}),
    "page": ({Role.LINK, Role.BUTTON, Role.TAB, Role.ITEM}, set()),
    "password": ({Role.PASSWORD}, set()),
    "radio": ({Role.RADIO}, _SWITCHES),
    "setting": (_SWITCHES - {Role.MENU_ITEM}, {Role.MENU_ITEM, Role.BUTTON}),
    "slider": ({Role.SLIDER}, set()),
    "switch": (_SWITCHES - {Role.MENU_ITEM}, _SWITCHES),
    "tab": ({Role.TAB}, set()),
    "text": ({Role.TEXT}, {Role.HEADING, Role.CELL, Role.ITEM}),
    "toggle": ({Role.TOGGLE}, _SWITCHES),
}


@dataclass(frozen=True)
class Reading:
    name: Words
    kind: str = "any"
    verb: Words = ()
    definite: bool = False  # it had an article, so a last "one" is not a number
    thing: bool = False  # a word such as "one" or "flight" was set aside
    has_kind_word: bool = False
    whole: bool = False  # too bold a reading for anything but a whole label


def readings(words: Words, vocabulary: Vocabulary) -> list[Reading]:
    """Most literal first: "the new tab" may be "The New Tab", "New Tab" or the tab "New"."""
    found = [Reading(words), Reading(bare(words, vocabulary))]
    for step in (_without_verb, _without_article, _without_kind, _without_article):
        found += [shorter for reading in found for shorter in step(reading, vocabulary)]
    return sorted(dict.fromkeys(found), key=lambda reading: -len(reading.name))


def bare(words: Words, vocabulary: Vocabulary) -> Words:
    """Without the politeness at either end."""
    for ends in (vocabulary["openers"].opening, vocabulary["closers"].closing):
        while rest := next((rest for _, rest in ends(words)), ()):
            if vocabulary.is_command(words) and not vocabulary.is_command(rest):
                break  # "get me out of here"
            words = rest
    return words


def _without_verb(reading: Reading, vocabulary: Vocabulary) -> Iterator[Reading]:
    words = reading.name
    shorter = False  # "click on sale" may be "On sale", but is no part of "Items on sale"
    for kind, rest in vocabulary["verbs"].opening(words):
        # "Take that back" is not "Back", nor "select all" "All".
        is_idiom = vocabulary.is_command(words) and kind == "any"
        if rest and not (is_idiom and vocabulary.sense(rest) != vocabulary.sense(words)):
            is_request = rest[:1] in vocabulary["indefinite"]  # "take a picture"
            yield Reading(rest, kind, verb=words[: -len(rest)], whole=shorter or is_request)
            shorter = True
    for _, rest in vocabulary["turning"].opening(words):  # "turn it off"
        for _, name in vocabulary["on_or_off"].closing(rest):
            yield Reading(name, "setting", verb=rest[len(name) :])


def _without_article(reading: Reading, vocabulary: Vocabulary) -> Iterator[Reading]:
    for _, rest in vocabulary["articles"].opening(reading.name):
        yield replace(reading, name=rest, definite=True)


def _without_kind(reading: Reading, vocabulary: Vocabulary) -> Iterator[Reading]:
    kinds = vocabulary["kinds"]
    for kind, rest in kinds.closing(reading.name):
        yield replace(reading, name=rest, kind=kind, has_kind_word=True)
    for kind, rest in kinds.opening(reading.name):
        yield replace(reading, name=rest, kind=kind, has_kind_word=True, whole=True)
        for _, name in vocabulary["called"].opening(rest):
            yield replace(reading, name=name, kind=kind, has_kind_word=True)
    for _, rest in vocabulary["things"].opening(reading.name):
        for _, name in vocabulary["called"].opening(rest):
            yield replace(reading, name=name, thing=True)
    if reading.definite or not any(vocabulary["deeds"].opening(reading.name)):  # "new folder"
        for _, rest in vocabulary["things"].closing(reading.name):
            is_name = vocabulary.content(take_place(rest, vocabulary)[1])  # not "the last result"
            if is_name and (reading.definite or not reading.name[-1].isdigit()):
                yield replace(reading, name=rest, thing=True, whole=not reading.definite)
        for _, rest in vocabulary["classes"].closing(reading.name):
            if vocabulary.content(rest):
                yield replace(reading, name=rest, has_kind_word=True, whole=True)
    else:  # "archive folder" is no request to archive if a folder has that name
        for _, rest in vocabulary["items"].closing(reading.name):
            yield replace(reading, name=rest, kind="item", has_kind_word=True, whole=True)
