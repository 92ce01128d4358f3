"""The one chat client. It speaks OpenAI's streamed chat format to whichever server it is given."""

import math
import re
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any, Protocol

from pace.core.errors import PaceError
from pace.core.worker import Worker

Json = dict[str, Any]

# Servers read `<|im_end|>`, `<start_of_turn>` or `[INST]` inside a message as the template's own.
_CONTROL_TOKEN_START = re.compile(r"<(?=[|｜/\w][^\s<>]{0,60}>)|\[(?=/?[A-Z_]{3,30}\])")


@dataclass(frozen=True)
class Message:
    role: str
    content: str


@dataclass(frozen=True)
class Token:
    text: str
    probability: float = 1


class ChatServer(Protocol):
    def complete(self, request: Json, on_chunk: Callable[[Json], bool]) -> None:
        """Stream the reply to `on_chunk`, and stop as soon as that returns True."""


class ChatClient:
    def __init__(self, server: Worker[ChatServer]) -> None:
        self._server = server

    async def reply(self, messages: Sequence[Message], max_tokens: int) -> AsyncGenerator[Token]:
        request = {
            "messages": [
                {"role": each.role, "content": _CONTROL_TOKEN_START.sub(r"\g<0> ", each.content)}
                for each in messages
            ],
            "stream": True,
            "temperature": 0,
            "max_tokens": max_tokens,
            "logprobs": True,
            "top_logprobs": 1,
        }
        chunks: AsyncGenerator[Json] = self._server.stream(
            lambda server, put: server.complete(request, put)
        )
        async with aclosing(chunks):
            async for chunk in chunks:
                if token := _token(chunk):
                    yield token

    async def prefill(self, messages: Sequence[Message]) -> None:
        """Have the server cache these messages, so that a reply that shares them starts sooner."""
        async for _ in self.reply(messages, max_tokens=1):
            pass


def _token(chunk: Json) -> Token | None:
    if "choices" not in chunk:
        cause = chunk.get("error", chunk).get("message", "no reason given")
        raise PaceError(f"The language model failed ({cause}): try a shorter request.")
    for choice in chunk["choices"]:
        if text := choice["delta"].get("content"):
            scores = (choice.get("logprobs") or {}).get("content") or []
            return Token(text, math.exp(sum(each["logprob"] for each in scores)))
    return None
