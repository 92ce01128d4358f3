"""An OpenAI-compatible server on this machine, such as LM Studio, Ollama or llama-server."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from pace.core.errors import UnavailableError
from pace.core.events import Events
from pace.core.settings import AUTO
from pace.models.chat import Json
from pace.models.endpoint import Endpoint, ServerError, cause, tidied

_LEAVE_CHECK_SECONDS = 0.05
_NOT_UNDERSTOOD = "did not answer as an OpenAI-compatible server does"
_NO_SUCH_ROUTE = (*range(300, 500), 501)

_NO_THINKING = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}
# What a request can do without, in the order in which that is tried once a server rejects it.
_SCHEMA, _EXTRAS = {"response_format"}, {"logprobs", "top_logprobs", *_NO_THINKING}
_CONCESSIONS: list[set[str]] = [set(), _SCHEMA, _EXTRAS, _SCHEMA | _EXTRAS]
_REJECTIONS = (400, 422, 500, 501)


class _Delta(BaseModel):
    content: str | None = None
    reasoning_content: str | None = None
    reasoning: str | None = None


class _Score(BaseModel):
    logprob: float = Field(le=1)


class _Scores(BaseModel):
    content: list[_Score] | None = None


class _Choice(BaseModel):
    delta: _Delta = _Delta()
    logprobs: _Scores | None = None


class _Chunk(BaseModel):
    """As much of a chunk as the client reads, so that it never sees one of another shape."""

    model: str | None = None
    choices: list[_Choice] = []
    error: Any = None
    message: Any = None  # of an error that is not wrapped


class LoopbackServer:
    def __init__(self, endpoint: Endpoint, model: str, events: Events) -> None:
        self.endpoint = endpoint
        self._model = model
        self._events = events

    def complete(self, request: Json, on_chunk: Callable[[Json], bool]) -> None:
        # A loop of this thread's own, since a blocking read could not be called off.
        asyncio.run(self._until_reader_leaves(request, on_chunk))

    async def name(self) -> str:
        return f"{tidied(await self._local_model())} at {self.endpoint.shown}"

    async def _local_model(self) -> str:
        """The model that requests name, once it is known not to run elsewhere."""
        name = await self._only_model() if self._model == AUTO else self._model
        if name.lower().endswith("cloud") or await self._is_forwarded(name):
            raise UnavailableError(
                f"{tidied(name)} runs on another computer, so Pace sends it nothing: "
                f"set {self.endpoint.table}.model to a local model."
            )
        return name

    async def _until_reader_leaves(self, request: Json, on_chunk: Callable[[Json], bool]) -> None:
        relay = asyncio.create_task(self._relay(request, on_chunk))
        while not relay.done() and not on_chunk({"choices": []}):
            await asyncio.wait([relay], timeout=_LEAVE_CHECK_SECONDS)
        relay.cancel()
        with suppress(asyncio.CancelledError):
            await relay

    async def _relay(self, request: Json, on_chunk: Callable[[Json], bool]) -> None:
        request = {**request, **_NO_THINKING, "model": await self._local_model()}
        attempts = [*dict.fromkeys(frozenset(request.keys() - each) for each in _CONCESSIONS)]
        for keys in attempts:
            try:
                await self._stream({key: request[key] for key in keys}, on_chunk)
                return
            except ServerError as error:
                if error.status not in _REJECTIONS or keys == attempts[-1]:
                    raise

    async def _stream(self, request: Json, on_chunk: Callable[[Json], bool]) -> None:
        has_chunks = has_text = False
        async with self.endpoint.lines(f"{self.endpoint.url}/chat/completions", request) as lines:
            async for line in lines:
                field, _, value = line.partition(b":")
                if field not in (b"data", b"error") or not value.strip():
                    continue
                if value.strip() == b"[DONE]":
                    break
                try:
                    chunk = _Chunk.model_validate_json(value)
                except ValidationError:
                    raise self.endpoint.failure(_NOT_UNDERSTOOD) from None
                if error := chunk.error or chunk.message:
                    # Before any text, it is a rejection that came after the status was sent.
                    status = None if has_text else _REJECTIONS[0]
                    raise self.endpoint.failure(f"failed ({cause(error)})", status)
                self._check_author(chunk.model, request["model"])
                has_chunks = True
                has_text |= any(any(dict(choice.delta).values()) for choice in chunk.choices)
                if on_chunk(chunk.model_dump()):
                    break
        if not has_chunks:
            raise self.endpoint.failure(_NOT_UNDERSTOOD)

    def _check_author(self, author: str | None, wanted: str) -> None:
        if author and _untagged(author) != _untagged(wanted):
            self._events.announce(
                f"{self.endpoint.shown} answered with {tidied(author)}, not {tidied(wanted)}: "
                f"load that model there, or correct {self.endpoint.table}.model."
            )

    async def _only_model(self) -> str:
        listed = _entries(await self.endpoint.json(f"{self.endpoint.url}/models"), "data")
        names = [str(each["id"]) for each in listed if "id" in each]
        names = [name for name in names if "embed" not in name.lower()]
        if len(names) != 1:
            raise UnavailableError(
                f"{self.endpoint.shown} offers {tidied(', '.join(names)) or 'no model'}: "
                f"load the one to use there, and set {self.endpoint.table}.model to it."
            )
        return names[0]

    async def _is_forwarded(self, name: str) -> bool:
        """Ollama can forward a model to a cloud under any name."""
        listed = _entries(await self._ask_ollama("tags"), "models")
        entries = [each for each in listed if _untagged(str(each.get("name"))) == _untagged(name)]
        entries.append(await self._ask_ollama("show", {"model": name}))  # it knows all spellings
        return any(each.get("remote_host") or each.get("remote_model") for each in entries)

    async def _ask_ollama(self, route: str, body: Json | None = None) -> Json:
        """Other servers lack these routes. One that has them and fails is not given the benefit."""
        url = f"{self.endpoint.url.removesuffix('/v1')}/api/{route}"
        try:
            return await self.endpoint.json(url, body)
        except ServerError as error:
            if error.status not in _NO_SUCH_ROUTE:
                raise
            return {}


def _entries(answer: Json, key: str) -> list[Json]:
    listed = answer.get(key)
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def _untagged(name: str) -> str:
    return name.lower().removesuffix(":latest")
