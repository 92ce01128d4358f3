"""Turns a reply into sound as its words arrive, and knows how many of them were heard."""

import asyncio
import textwrap
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing, suppress
from typing import Protocol

import numpy as np

from pace.core.worker import Worker
from pace.speech.audio import SPEAKING_RATE, Audio, joined
from pace.speech.track import Track
from pace.text.speakable import Word, join_words

_SHORTEST_OPENING = 8  # characters: they take long enough to say for the next words to be ready
_RUNNING_LOW = 0.3  # seconds of sound ahead, at which we stop waiting for the sentence to end
_LONGEST_SENTENCE = 400  # characters; the voice's cost grows with the square
_LONGEST_WORD = 100
_PAUSE = np.zeros(int(0.15 * SPEAKING_RATE), np.float32)
_AUDIBLE = 0.005


class Sentence(Protocol):
    def grow(self, text: str, finished: bool) -> Iterator[Audio]: ...


class Voice(Protocol):
    def sentence(self) -> Sentence: ...


class Narration:
    """Add words, then `close`. Meanwhile `render` fills `track`, which nobody need play."""

    def __init__(self, on_sound: Callable[[], None] = lambda: None) -> None:
        self.track = Track()
        self.words: list[Word] = []
        self._on_sound = on_sound
        self._closed = False
        self._changed = asyncio.Event()
        self._start_over()

    def add(self, *words: Word) -> None:
        for word in words:
            *heads, tail = textwrap.wrap(word.text, _LONGEST_WORD)
            self.words += [*(Word(head, False) for head in heads), Word(tail, word.ends_sentence)]
        self._changed.set()

    def close(self) -> None:
        self._closed = True
        self._changed.set()

    def take_back(self) -> bool:
        """Drop the unfinished sentence. False if its first words are already on their way."""
        ends = [count for count, word in enumerate(self.words, 1) if word.ends_sentence]
        keep = max(ends, default=0)
        if self._taken > keep and self.track.clear_if_unplayed():
            self._start_over()
        del self.words[max(keep, self._taken) :]
        if self._taken <= keep:
            return True
        self.add(Word("…", True))
        return False

    def heard(self) -> list[Word]:
        """The words that have been played."""
        samples, counts = zip(*self._marks, strict=True)
        return self.words[: round(float(np.interp(self.track.played, samples, counts)))]

    async def render(self, voice: Worker[Voice]) -> None:
        try:
            while self._taken < len(self.words) or self._sentence or not self._closed:
                end, finished = self._next_stretch()
                if finished or self._cannot_wait(end):
                    await self._say(voice, end, finished)
                else:
                    await self._wait()
        finally:
            self.track.complete = True

    def _start_over(self) -> None:
        self._sentence: Sentence | None = None
        self._sentence_start = 0
        self._taken = 0  # words given to the voice
        self._marks = [(0, 0)]  # samples written, and the words they hold

    def _next_stretch(self) -> tuple[int, bool]:
        """How far the current sentence goes, and whether that is its end."""
        length = 0
        for index in range(self._sentence_start, len(self.words)):
            length += len(self.words[index].text) + 1
            if self.words[index].ends_sentence or length > _LONGEST_SENTENCE:
                return index + 1, True
        return len(self.words), self._closed

    def _cannot_wait(self, end: int) -> bool:
        if end == self._taken or self.track.seconds_ahead > _RUNNING_LOW:
            return False
        return len(join_words(self.words[self._sentence_start : end])) >= _SHORTEST_OPENING

    async def _wait(self) -> None:
        self._changed.clear()
        spare = self.track.seconds_ahead - _RUNNING_LOW
        with suppress(TimeoutError):
            async with asyncio.timeout(max(spare, 0.01) if spare > 0 else None):
                await self._changed.wait()

    async def _say(self, voice: Worker[Voice], end: int, finished: bool) -> None:
        text = join_words(self.words[self._sentence_start : end])
        sentence, marks = self._sentence, self._marks
        if sentence is None and self.track.written:
            self.track.write(_PAUSE)
        self._taken = end

        def synthesise(engine: Voice, put: Callable[[Audio], bool]) -> None:
            nonlocal sentence
            sentence = sentence or engine.sentence()
            any(put(sound) for sound in sentence.grow(text, finished))

        sounds: AsyncGenerator[Audio] = voice.stream(synthesise)
        async with aclosing(sounds):
            async for sound in sounds:
                if marks is not self._marks:  # taken back meanwhile
                    return
                self._write(sound)
        if marks is self._marks:
            marks.append((self.track.written, end))
            self._sentence = None if finished else sentence
            self._sentence_start = end if finished else self._sentence_start

    def _write(self, sound: Audio) -> None:
        if not self.track.written:  # some voices start with a silence
            audible = np.flatnonzero(np.abs(sound) > _AUDIBLE)
            sound = sound[audible[0] :] if len(audible) else joined([])
        if len(sound):
            self.track.write(sound)
            self._on_sound()
