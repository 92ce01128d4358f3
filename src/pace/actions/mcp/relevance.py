"""Which tools fit a request, by its meaning and by its words."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from pace.actions.mcp.definition import Definition
from pace.core.errors import PaceError
from pace.core.events import Events
from pace.core.tables import table
from pace.models.embedder import Embedder, Vectors

# A score is the cosine plus these.
_FOR_NAME = 0.2  # times the share of the tool's name that was said
_FOR_SERVER = 0.1
_FOR_WORDS = 0.2  # times the share of the request that is in the tool's text
_ENOUGH = 0.5
_NEAR_THE_BEST = 0.25
_FILE = re.compile(r"(?<![\w@.-])[\w-]+\.(?!com\b|org\b|net\b)[a-z][a-z\d]{1,3}\b")
_READ = 300  # characters of a description


class Relevance:
    def __init__(self, embedder: Embedder, events: Events) -> None:
        self._embedder: Embedder | None = embedder
        self._events = events
        self._vectors: dict[str, Vectors] = {}

    async def learn(self, tools: Sequence[Definition]) -> None:
        new = [text for text in map(_text, tools) if text not in self._vectors]
        if new and (vectors := await self._embed(new)) is not None:
            self._vectors.update(zip(new, vectors, strict=True))

    async def fitting(self, request: str, tools: Sequence[Definition]) -> list[Definition]:
        request = _as_tools_say(request)
        if not (tools and (said := words(request))):
            return []
        await self.learn(tools)
        scores = np.array([_by_words(said, tool) for tool in tools])
        if (meaning := await self._embed([request])) is None:
            scores *= 2
        else:
            scores += np.array([self._vectors[_text(tool)] for tool in tools]) @ meaning[0]
        least = max(_ENOUGH, scores.max() - _NEAR_THE_BEST)
        return [tools[at] for at in np.argsort(-scores, kind="stable") if scores[at] >= least]

    async def _embed(self, texts: Sequence[str]) -> Vectors | None:
        try:
            return await self._embedder.embed(texts) if self._embedder else None
        except PaceError as error:
            self._embedder = None
            self._events.announce(f"Pace picks MCP tools by their words alone. {error}")
            return None


@lru_cache(8192)
def words(text: str) -> frozenset[str]:
    """Without their endings, so that "commits" is "commit"."""
    found = set(re.findall(r"[^\W\d_]{2,}", _spaced(text).casefold())) - _empty_words()
    return frozenset(re.sub(r"(?<=...)(ing|ed|ies|es|[sey])$", "", each) for each in found)


def _as_tools_say(request: str) -> str:
    """A file's own name only distracts from what is to be done with it."""
    terms = table(__package__, "words")["terms"]
    return re.sub(
        r"\w+", lambda word: terms.get(word[0].lower(), word[0]), _FILE.sub("file", request)
    )


def _by_words(said: frozenset[str], tool: Definition) -> float:
    server = words(tool.entry.name)
    name = words(tool.name) - server
    return (
        _FOR_NAME * len(said & name) / max(len(name), 1)
        + _FOR_SERVER * bool(said & server)
        + _FOR_WORDS * len(said & words(_text(tool))) / len(said)
    )


def _text(tool: Definition) -> str:
    return f"{_spaced(tool.full_name)}: {tool.description[:_READ]}"


def _spaced(name: str) -> str:
    return re.sub(r"[._-]|(?<=[a-z])(?=[A-Z])", " ", name)


@cache
def _empty_words() -> set[str]:
    return set(" ".join(table(__package__, "words")["empty"].values()).split())
