"""The prompt. What never changes comes first, so that the server keeps it cached."""

from collections.abc import Iterable
from itertools import chain, cycle

from pace.core.phrases import Phrases
from pace.models.chat import Message


def messages(earlier: Iterable[tuple[str, str]], request: str, language: str) -> list[Message]:
    """`earlier` holds the conversation so far, as pairs of request and reply."""
    phrase = Phrases(__package__, language)
    turns = [*phrase("examples").splitlines(), *chain.from_iterable(earlier), request]
    # Whisper wavers over the first capital as a request grows, which would cost the cached part.
    turns = [text[:1].upper() + text[1:] for text in turns]
    return [Message("system", phrase("system")), *map(Message, cycle(["user", "assistant"]), turns)]
