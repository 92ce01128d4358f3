"""The way in: a pure choice, and the finder that runs it off the event loop."""

import asyncio
from collections.abc import Collection, Sequence
from datetime import datetime
from textwrap import shorten

from pace.core.elements import Element, Role
from pace.core.errors import BadInputError, PaceError
from pace.core.events import Events
from pace.models.embedder import Embedder, Vectors
from pace.screen.labels import spoken_label
from pace.screen.targeting.match import Match, Reason, Status
from pace.screen.targeting.mishearing import near_misses
from pace.screen.targeting.page import Embed, Item, Page
from pace.screen.targeting.readings import readings
from pace.screen.targeting.records import records, twins
from pace.screen.targeting.search import Search
from pace.screen.targeting.vocabulary import vocabulary

MAX_PHRASE = 500  # characters
_LONGEST_TITLE = 60
_ANY_ROLE = frozenset(Role)


def _no_model(texts: Sequence[str]) -> None:
    return None


def choose(
    phrase: str,
    elements: Sequence[Element],
    language: str,
    now: datetime,
    embed: Embed = _no_model,
    roles: Collection[Role] = _ANY_ROLE,
) -> Match:
    """`embed` is called only if no words match. Only one of `roles` is picked."""
    if len(phrase) > MAX_PHRASE:
        raise BadInputError(f"The phrase is over {MAX_PHRASE} characters: name the target briefly.")

    def allowed(item: Item) -> bool:
        return item.role in roles

    words = vocabulary(language)
    page, said = Page(elements, words, now, embed), words.words(phrase)
    if hits := Search(page, allowed).find(said):
        return hits.decide()
    near = near_misses(page, readings(said, words), filter(allowed, page.items))
    return Match(Status.NONE, Reason.NO_MATCH, tuple(item.element for item in near))


def row_title(control: Element, elements: Sequence[Element], language: str) -> str:
    """What tells a control from others with its label: the first words of its row or card."""
    page = Page(elements, vocabulary(language), datetime.now(), _no_model)
    groups = twins(i for i in page.items if i.role.pressable or i.role is control.role)
    repeated = {item for group in groups for item in group}
    for group in groups:
        for place, item in enumerate(group):
            if item.element.id == control.id:
                own = (each for each in records(page, group)[place].items if each not in repeated)
                labels = [spoken_label(each.text) for each in own if each.text[:1].isalpha()]
                return shorten(", ".join(labels[:2]), _LONGEST_TITLE, placeholder="")
    return ""


class Finder:
    def __init__(self, language: str, embedder: Embedder | None, events: Events) -> None:
        self._language = language
        self._embedder = embedder
        self._events = events

    async def find(
        self,
        phrase: str,
        elements: Sequence[Element],
        now: datetime,
        *,
        roles: Collection[Role] = _ANY_ROLE,
    ) -> Match:
        loop = asyncio.get_running_loop()

        def embed(texts: Sequence[str]) -> Vectors | None:
            return asyncio.run_coroutine_threadsafe(self._embed(texts), loop).result()

        return await asyncio.to_thread(choose, phrase, elements, self._language, now, embed, roles)

    def might_name(self, phrase: str, label: str) -> bool:
        """A quick test, for labels that are costly to fetch as elements."""
        words = vocabulary(self._language)
        name = words.words(label)
        return any(
            words.sound(way.name) == words.sound(name)
            or not set(words.sense(way.name)).isdisjoint(words.sense(name))
            for way in readings(words.words(phrase), words)
        )

    async def _embed(self, texts: Sequence[str]) -> Vectors | None:
        if self._embedder is None:
            return None
        try:
            return await self._embedder.embed(texts)
        except PaceError as error:
            self._embedder = None
            self._events.announce(f"Pace cannot find controls by meaning. {error}")
            return None
