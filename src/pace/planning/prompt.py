"""The prompt. What never changes comes first, so that the server keeps it cached."""

from collections.abc import Iterable, Sequence
from itertools import chain, cycle

from pace.core.phrases import Phrases
from pace.models.chat import Message


def messages(
    earlier: Iterable[tuple[str, str]], request: str, language: str, ambient: str = ""
) -> list[Message]:
    """`earlier` holds the conversation so far, as pairs of request and reply."""
    phrase = Phrases(__package__, language)
    turns = [*phrase("examples").splitlines(), *chain.from_iterable(earlier), request]
    if ambient:
        # It opens the request before this one: late, so that little is read again when it changes,
        # but not in this request, where a small model would answer it. Many chat templates allow
        # no second system message, and a made-up reply to it would be imitated.
        turns[-3] = f"({ambient})\n{turns[-3]}"
    # Whisper wavers over the first capital as a request grows, which would cost the cached part.
    turns = [text[:1].upper() + text[1:] for text in turns]
    return [Message("system", phrase("system")), *map(Message, cycle(["user", "assistant"]), turns)]


def with_screen(request: str, lines: Sequence[str], language: str) -> str:
    if not lines:
        return request
    return Phrases(__package__, language)("on_screen", text="\n".join(lines), request=request)
