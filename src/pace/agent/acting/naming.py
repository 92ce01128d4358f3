"""Which controls some words name. One that the user did not name is never on offer."""

import asyncio
from collections.abc import Sequence

from pace.actions.kit import Kit
from pace.agent.acting.wording import Wording
from pace.core.elements import Element, Role, State
from pace.screen.targeting import Status
from pace.screen.targeting.finder import MAX_PHRASE
from pace.screen.targeting.names import contradicts

SWITCHES = (Role.CHECKBOX, Role.TOGGLE)
ENTRIES = (Role.FIELD, Role.PASSWORD, Role.SLIDER, Role.COMBO_BOX)
CHOICES = (Role.RADIO, Role.TAB, Role.ITEM, Role.CELL)


def is_switch(element: Element) -> bool:
    """A menu item shows that it is one only while it is ticked."""
    return element.role in SWITCHES or (
        element.role is Role.MENU_ITEM and State.CHECKED in element.states
    )


async def named(
    phrase: str, controls: Sequence[Element], around: Sequence[Element], kit: Kit
) -> list[Element]:
    """The best by their words; else what the finder makes of it, by meaning, place or row."""
    best = await asyncio.to_thread(_by_words, phrase, controls, around, Wording(kit.language))
    if len(best) == 1 or len(phrase) > MAX_PHRASE:
        return best
    match = await kit.finder.find(phrase, around, kit.now())
    found = [each for each in match.candidates if each in (best or controls)]
    return found if found and match.status in (Status.FOUND, Status.AMBIGUOUS) else best


def _by_words(
    phrase: str, controls: Sequence[Element], around: Sequence[Element], words: Wording
) -> list[Element]:
    said, gist = words.stems(phrase), words.gist(phrase)
    captions = {
        stem for each in around if each.role not in CHOICES for stem in words.stems(each.label)
    }
    scores = {}
    for control in controls:
        label = words.stems(control.label)
        is_whole = bool(label) and label <= said
        unsaid, unexplained = words.gist(control.label) - said, gist - label
        if control.role is Role.RADIO or is_switch(control):
            unexplained -= captions  # "the large size"
        is_named = is_whole or bool(gist & label)
        if is_named and not unexplained and not _does_otherwise(phrase, control, words):
            scores[control] = (len(gist & label), -len(unsaid), is_whole, len(label & said))
    top = max(scores.values(), default=None)
    return [control for control, score in scores.items() if score == top]


def _does_otherwise(phrase: str, control: Element, words: Wording) -> bool:
    """As "Save draft" does for "open the draft", and "Zoom in" for "zoom out"."""
    vocabulary = words.vocabulary
    said, label = vocabulary.words(phrase), vocabulary.words(control.label)
    if is_switch(control) or control.role in ENTRIES:
        return False
    is_deed = label[:1] in vocabulary["deeds"] or label[:1] in vocabulary["never_implied"]
    is_unsaid = label[:1] not in vocabulary["implied"] and not set(label[:1]) <= set(said)
    return contradicts(vocabulary, said, label) or (is_deed and is_unsaid)
