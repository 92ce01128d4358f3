"""Which controls some words name. One that the user did not name is never on offer."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from pace.actions.kit import Kit
from pace.agent.acting.sight import Sight
from pace.agent.acting.wording import Wording
from pace.core.elements import Element, Role, State
from pace.core.errors import PaceError
from pace.models.embedder import Embedder
from pace.screen.targeting import Reason, Status
from pace.screen.targeting.finder import MAX_PHRASE
from pace.screen.targeting.names import contradicts

ENTRIES = (Role.FIELD, Role.PASSWORD, Role.SLIDER, Role.COMBO_BOX)
_SYNONYM = 0.7  # a cosine: "picture" and "image" have 0.73, "sidebar" and "toolbar" 0.62
_MOST_EMBEDDED = 100


def is_switch(element: Element) -> bool:
    """A menu item shows that it is one only while it is ticked."""
    return element.role in (Role.CHECKBOX, Role.TOGGLE) or (
        element.role is Role.MENU_ITEM and State.CHECKED in element.states
    )


class Namer:
    def __init__(self, kit: Kit, embedder: Embedder) -> None:
        self._kit = kit
        self._embedder = embedder
        self._words = Wording(kit.language)

    async def named(self, phrase: str, controls: Sequence[Element], sight: Sight) -> list[Element]:
        """The best by their words; else by place, row or meaning."""
        best = await asyncio.to_thread(self._by_words, phrase, controls, sight)
        if len(best) == 1 or len(phrase) > MAX_PHRASE:
            return best
        match = await self._kit.finder.find(phrase, sight.elements, self._kit.now())
        is_loose = match.reason in (Reason.PART, Reason.SOUND)
        found = [
            each
            for each in match.candidates
            if each in (best or controls)
            and not (is_loose and State.HIDDEN in each.states)
            and not self._does_otherwise(phrase, each, by_meaning=match.reason is Reason.MEANING)
        ]
        if found and match.status in (Status.FOUND, Status.AMBIGUOUS):
            return found
        return best or await self._by_synonym(phrase, controls)

    def _by_words(self, phrase: str, controls: Sequence[Element], sight: Sight) -> list[Element]:
        words = self._words
        said, gist = words.stems(phrase), words.gist(phrase)
        others = (
            each for each in sight.elements if not each.role.pressable or each.role in ENTRIES
        )
        captions = {stem for each in others for stem in words.stems(each.label)}
        names = {stem for each in controls for stem in words.stems(each.label)}
        scores = {}
        for control in controls:
            label = words.stems(control.label)
            is_whole = bool(label) and label <= said
            if not (is_whole or gist & label):
                continue
            unexplained, unsaid, spare = gist - label, words.gist(control.label) - said, False
            if control.role is Role.RADIO or control in sight.options:
                unexplained -= captions  # "the large size"
                is_idle = unexplained.isdisjoint(names) and all(map(str.isalpha, unexplained))
                spare = is_whole and is_idle  # "ship it to Germany"
            if State.HIDDEN in control.states and unsaid - words.vocabulary.filling:
                continue  # among hundreds of unseen items, one always shares a word
            if len(unexplained) <= spare and not self._does_otherwise(phrase, control):
                scores[control] = (len(gist & label), is_whole, len(label & said))
        top = max(scores.values(), default=None)
        return [control for control, score in scores.items() if score == top]

    async def _by_synonym(self, phrase: str, controls: Sequence[Element]) -> list[Element]:
        """One word for another, and only for what is easily set back. A name has no synonym."""
        gist = self._words.telling(phrase)
        settings = [
            (each, own[0])
            for each in controls
            if is_switch(each) or each.role in ENTRIES
            if len(own := self._words.telling(each.label)) == 1
            and not self._does_otherwise(phrase, each)
        ][:_MOST_EMBEDDED]
        is_english = self._words.vocabulary.language == "en"  # the embedder knows no other
        if is_english and settings and len(gist) == 1 and phrase[2:].islower():
            with suppress(PaceError):
                vectors = await self._embedder.embed([*gist, *(word for _, word in settings)])
                cosines = zip(settings, vectors[1:] @ vectors[0], strict=True)
                near = [each for (each, _), cosine in cosines if cosine >= _SYNONYM]
                return near if len(near) == 1 else []
        return []

    def _does_otherwise(self, phrase: str, control: Element, by_meaning: bool = False) -> bool:
        """As "Save draft" does for "open the draft", and "Zoom in" for "zoom out"."""
        vocabulary = self._words.vocabulary
        said, label = vocabulary.words(phrase), vocabulary.words(control.label)
        if is_switch(control) or control.role in ENTRIES:
            return contradicts(vocabulary, self._words.telling(phrase), label, is_switch=True)
        is_deed = label[:1] in vocabulary["deeds"] or label[:1] in vocabulary["never_implied"]
        is_unsaid = label[:1] not in vocabulary["implied"] and not set(label[:1]) <= set(said)
        return contradicts(vocabulary, said, label) or (is_deed and is_unsaid and not by_meaning)
