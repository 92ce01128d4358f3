"""The one chat client. It speaks OpenAI's streamed chat format to whichever server it is given."""

import base64
import math
import re
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import Any, Protocol

from pace.core.errors import PaceError
from pace.core.worker import Worker

Json = dict[str, Any]

# Servers read `<|im_end|>`, `<start_of_turn>` or `[INST]` inside a message as the template's own.
_CONTROL_TOKEN_START = re.compile(r"<(?=[|｜/\w][^\s<>]{0,60}>)|\[(?=/?[A-Z_]{3,30}\])")


@dataclass(frozen=True)
class Message:
    role: str
    content: str = field(repr=False)
    pictures: tuple[bytes, ...] = field(default=(), repr=False)  # PNG files, shown before the text


@dataclass(frozen=True)
class Token:
    text: str = field(repr=False)
    probability: float = 1


class ChatServer(Protocol):
    def complete(self, request: Json, on_chunk: Callable[[Json], bool]) -> None:
        """Stream the reply to `on_chunk`, and stop as soon as that returns True."""


class ChatClient:
    def __init__(self, server: Worker[ChatServer]) -> None:
        self._server = server

    async def reply(self, messages: Sequence[Message], max_tokens: int) -> AsyncGenerator[Token]:
        options = {"max_tokens": max_tokens, "logprobs": True, "top_logprobs": 1}
        async with aclosing(self._choices(messages, options)) as choices:
            async for choice in choices:
                if text := choice["delta"].get("content"):
                    scores = (choice.get("logprobs") or {}).get("content") or []
                    yield Token(text, math.exp(sum(each["logprob"] for each in scores)))

    async def structured(self, messages: Sequence[Message], max_tokens: int, schema: Json) -> str:
        """The whole reply. It can be cut off, and a server may not hold the model to `schema`."""
        async with aclosing(self.structured_stream(messages, max_tokens, schema)) as pieces:
            return "".join([piece async for piece in pieces]).strip()

    async def structured_stream(
        self, messages: Sequence[Message], max_tokens: int, schema: Json
    ) -> AsyncGenerator[str]:
        """That reply as it comes. A piece is empty while the model reads or thinks."""
        shape = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
        options = {"max_tokens": max_tokens, "response_format": shape}
        deltas = []
        async with aclosing(self._choices(messages, options)) as choices:
            async for choice in choices:
                deltas.append(choice["delta"])
                yield choice["delta"].get("content") or ""
        content, *thoughts = (
            "".join(delta.get(key) or "" for delta in deltas).strip()
            for key in ("content", "reasoning_content", "reasoning")
        )
        # LM Studio can file a thinking model's constrained output under its reasoning. Thoughts
        # in prose are no answer, though: they ran out of tokens before they reached one.
        if not content:
            yield next((each for each in thoughts if each.startswith(("{", "[", "`"))), "")

    async def prefill(self, messages: Sequence[Message]) -> None:
        """Have the server cache these messages, so that a reply that shares them starts sooner."""
        async for _ in self.reply(messages, max_tokens=1):
            pass

    async def _choices(self, messages: Sequence[Message], options: Json) -> AsyncGenerator[Json]:
        def complete(server: ChatServer, put: Callable[[Json], bool]) -> None:
            sent = [{"role": each.role, "content": _content(each)} for each in messages]
            server.complete({"messages": sent, "stream": True, "temperature": 0, **options}, put)

        async with aclosing(self._server.stream(complete)) as chunks:
            async for chunk in chunks:
                if "choices" not in chunk:
                    cause = chunk.get("error", chunk).get("message", "no reason given")
                    raise PaceError(f"The language model failed ({cause}): try a shorter request.")
                for choice in chunk["choices"]:
                    yield choice


def _content(message: Message) -> str | list[Json]:
    text = _CONTROL_TOKEN_START.sub(r"\g<0> ", message.content)
    if not message.pictures:
        return text
    urls = (f"data:image/png;base64,{base64.b64encode(png).decode()}" for png in message.pictures)
    pictures = ({"type": "image_url", "image_url": {"url": url}} for url in urls)
    return [*pictures, {"type": "text", "text": text}]
