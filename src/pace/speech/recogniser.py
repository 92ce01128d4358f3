"""Speech to text, in steps that can be cancelled."""

import asyncio
import re
from collections import Counter
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from pace.core.lease import ComputeLease
from pace.core.tables import table
from pace.core.worker import Worker
from pace.speech.audio import HEARING_RATE, Audio, Decoded, Segment
from pace.speech.recording import FRAME, FRAME_SECONDS, Detector, Recording, is_noisy
from pace.speech.silero import Silero

if TYPE_CHECKING:
    from pace.speech.whisper import Whisper

SHORT_SPEECH = 20  # seconds; up to here the short encoder is used
_LONGEST_PIECE = 28  # seconds, so that a piece fits Whisper's window
_SURE = 0.75  # confidence above which a request goes unchecked
# In noise, the slow stock way often gets a word this unlikely right. In quiet it is no better.
_DOUBTFUL_WORD = 0.25


@dataclass(frozen=True)
class Transcript:
    text: str
    language: str


@dataclass(frozen=True)
class SpeechSoFar:
    """A request that may yet go on."""

    audio: Audio
    guess: str  # at its text, from an earlier part of it
    whole: Callable[[], Awaitable[Audio]]  # waits until the user has finished
    earlier: Sequence[asyncio.Future[Transcript]] = ()  # the pieces of a long one, before `audio`


class Recogniser:
    def __init__(self, whisper: Worker["Whisper"], lease: ComputeLease, language: str) -> None:
        self._whisper = whisper
        self._lease = lease
        self._language = language

    async def warm(self) -> None:
        await self.sketch(np.zeros(HEARING_RATE, np.float32), "")
        Silero()

    async def sketch(self, speech: Audio, guess: str) -> str:
        """The text of short speech, quickly and with no checks."""
        _, quick = await self._quick(speech, self._language, guess)
        return quick.text

    async def hear(self, speech: Audio | SpeechSoFar, may_order: bool = False) -> Transcript:
        """What was said in one request, in the language it was said in."""
        so_far = speech if isinstance(speech, SpeechSoFar) else _finished(speech)
        if so_far.earlier:
            return await self._continued(so_far)
        if len(so_far.audio) <= SHORT_SPEECH * HEARING_RATE:
            openers = table(__package__, "openers").get(self._language, {}) if may_order else {}
            return await self._short(so_far, self._language, _SURE, openers)
        whole = await so_far.whole()
        frames = (whole[at : at + FRAME] for at in range(0, len(whole), FRAME))
        timed = [each async for each in self._timed(frames, in_background=False)]
        text = " ".join(segment.text for segment, _ in timed)
        return Transcript(text, timed[0][1] if timed else self._language)

    def transcribe(self, frames: Iterable[Audio]) -> AsyncIterator[tuple[Segment, str]]:
        """The segments of a recording of any length, each with its language. Turns go first."""
        return self._timed(frames, in_background=True)

    async def _continued(self, speech: SpeechSoFar) -> Transcript:
        # Shielded: a draft is dropped whenever the user speaks on, but the pieces stand.
        heard = [await asyncio.shield(piece) for piece in speech.earlier]
        if len(speech.audio):
            heard.append(await self.hear(replace(speech, earlier=())))
        language = Counter(each.language for each in heard).most_common(1)[0][0]
        return Transcript(stitched(each.text for each in heard), language)

    async def _quick(
        self, speech: Audio, language: str, guess: str, openers: Mapping[str, float] = {}
    ) -> tuple[np.ndarray, Decoded]:
        # Separate jobs: when the user speaks on, cancelling saves the steps not yet started.
        states = await self._whisper.run(lambda whisper: whisper.encode(speech))
        quick = await self._whisper.run(
            lambda whisper: whisper.decode(states, language, guess, openers)
        )
        return states, quick

    async def _short(
        self,
        speech: SpeechSoFar,
        language: str,
        trust: float = 1,
        openers: Mapping[str, float] = {},
    ) -> Transcript:
        run = self._whisper.run
        states, quick = await self._quick(speech.audio, language, speech.guess, openers)
        if quick.confidence > trust and not quick.is_endless:
            return Transcript(quick.text, language)
        # Told the wrong language, Whisper translates, though with less confidence.
        heard = spoken_language(await run(lambda whisper: whisper.languages(states)), language)
        if heard != language:
            quick = await run(lambda whisper: whisper.decode(states, heard))
        if not quick.is_endless and (quick.weakest > _DOUBTFUL_WORD or not is_noisy(speech.audio)):
            return Transcript(quick.text, heard)
        whole = await speech.whole()  # the stock way cannot be cancelled, so it never speculates
        segments = await run(lambda whisper: whisper.transcribe(whole, heard))
        return Transcript(" ".join(segment.text for segment in segments), heard)

    async def _timed(
        self, frames: Iterable[Audio], in_background: bool
    ) -> AsyncIterator[tuple[Segment, str]]:
        language = self._language
        remaining = pieces(frames, Silero())
        while piece := await asyncio.to_thread(next, remaining, None):
            if in_background:
                await self._lease.background_step()
            offset, speech = piece
            segments, language = await self._segments(speech, language)
            for each in segments:
                start, end = round(offset + each.start, 2), round(offset + each.end, 2)
                yield Segment(start, end, each.text), language

    async def _segments(self, speech: Audio, expected: str) -> tuple[list[Segment], str]:
        seconds = len(speech) / HEARING_RATE
        if seconds <= SHORT_SPEECH / 2:
            heard = await self._short(_finished(speech), expected)
            return [Segment(0, seconds, heard.text)] if heard.text else [], heard.language
        opening = speech[: 8 * HEARING_RATE]
        scores = await self._whisper.run(lambda whisper: whisper.languages(whisper.encode(opening)))
        language = spoken_language(scores, expected)
        segments = await self._whisper.run(lambda whisper: whisper.transcribe(speech, language))
        return segments, language


def _finished(speech: Audio) -> SpeechSoFar:
    return SpeechSoFar(speech, "", lambda: asyncio.sleep(0, speech))


def stitched(texts: Iterable[str]) -> str:
    """Whisper ends each piece like a sentence, even where the next shows that it went on."""
    texts = [text for text in texts if text]
    return " ".join(
        re.sub(r"\.+$", "", text) if following[:1].islower() else text
        for text, following in zip(texts, [*texts[1:], ""], strict=False)
    )


def spoken_language(probabilities: Mapping[str, float], expected: str) -> str:
    """A word or two in noise can sound like any language, so `expected` wins unless far behind."""
    best = max(probabilities, key=probabilities.__getitem__)
    is_clear = probabilities[best] > max(0.5, 10 * probabilities[expected])
    return best if is_clear else expected


def pieces(frames: Iterable[Audio], detector: Detector) -> Iterator[tuple[float, Audio]]:
    """The stretches of speech, cut at pauses, each with the second at which it starts.

    If reading fails, what was read is given first.
    """
    recording, offset, seconds = Recording(detector), 0.0, 0.0

    def finished() -> list[tuple[float, Audio]]:
        return [(offset + recording.start, recording.speech())] if recording.has_speech else []

    try:
        for frame in frames:
            recording.add(frame)
            seconds += FRAME_SECONDS
            # The nearer the end of the window, the shorter the pause that will do.
            if recording.pause >= min(2, (_LONGEST_PIECE - seconds) / 16):
                yield from finished()
                recording, offset, seconds = Recording(detector), offset + seconds, 0
    except Exception:
        yield from finished()
        raise
    yield from finished()
