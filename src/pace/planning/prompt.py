"""The prompt. What never changes comes first, so that the server keeps it cached."""

from collections.abc import Sequence
from itertools import chain, cycle

from pace.core.phrases import Phrases
from pace.models.chat import Message


def messages(
    earlier: Sequence[tuple[str, str]],
    request: str,
    language: str,
    ambient: str = "",
    ambient_in: int = 0,
) -> list[Message]:
    """`earlier` holds the conversation so far, as pairs of request and reply.

    `ambient` opens the request of exchange number `ambient_in`, where 0 is the last example. In the
    new request a small model would answer it, a made-up reply to it would be imitated, and many
    chat templates allow no second system message.
    """
    phrase = Phrases(__package__, language)
    turns = [*phrase("examples").splitlines(), *chain.from_iterable(earlier), request]
    if ambient:
        at = -3 - 2 * max(len(earlier) - ambient_in, 0)
        turns[at] = f"({ambient})\n{turns[at]}"
    # Whisper wavers over the first capital as a request grows, which would cost the cached part.
    turns = [text[:1].upper() + text[1:] for text in turns]
    return [Message("system", phrase("system")), *map(Message, cycle(["user", "assistant"]), turns)]


def with_screen(request: str, lines: Sequence[str], language: str) -> str:
    if not lines:
        return request
    return Phrases(__package__, language)("on_screen", text="\n".join(lines), request=request)
