"""One recording, and the work done ahead on it. None of that work has any effect.

While the user speaks, the words so far are recognised and given to the model to read. At each
pause a whole turn is drafted, which stands if no more speech follows. Long speech is cut
into pieces, which are recognised as it goes on, so that only its end is left at the release.
"""

import asyncio
import time
from collections.abc import Callable

from pace.core.errors import UnavailableError
from pace.core.events import Notice
from pace.core.tasks import drop
from pace.speech.audio import Audio, joined
from pace.speech.microphone import STALLED
from pace.speech.recogniser import SHORT_SPEECH, SpeechSoFar, Transcript
from pace.speech.recording import FRAME_SECONDS, Recording
from pace.turn.conversation import Conversation
from pace.turn.services import Services
from pace.turn.turn import Turn

# Sound is still on its way when the key comes up, and people let go during their last word.
_TAIL = 0.02  # seconds that are always recorded after the release
_FINAL_PAUSE = 0.15  # longer than the silence inside a word
_LONGEST_TAIL = 0.8
_READ_EVERY = 0.5  # seconds of speech
_PIECE = (2, SHORT_SPEECH - 2)  # its least and most seconds


class Take:
    def __init__(
        self, recording: Recording, services: Services, conversation: Conversation
    ) -> None:
        self._recording = recording
        self._services = services
        self._conversation = conversation
        self._draft: Turn | None = None
        self._drafted_to = 0
        self._reading: asyncio.Task[None] | None = None
        self._read_to = _READ_EVERY
        self._words = ""
        self._pieces: list[asyncio.Task[Transcript]] = []
        self._last_block = 0.0
        self._had_gap = False
        self._finished = asyncio.Event()
        self.changed = asyncio.Event()
        self.has_sound = asyncio.Event()
        self.release: float | None = None
        self.is_called_off = False

    @property
    def is_long(self) -> bool:
        return bool(self._pieces)

    def add(self, block: Audio) -> None:
        recording = self._recording
        recording.add(block)
        now = time.monotonic()
        self._had_gap |= self.has_sound.is_set() and now - self._last_block > STALLED
        self._last_block = now
        self.has_sound.set()
        self.changed.set()
        if recording.voice_end == self._drafted_to or not self._has_speech:
            return
        self._discard_draft()
        while recording.length >= SHORT_SPEECH - 1:
            self._cut_piece()
        # Encoding cannot be cancelled and grows with the speech, so both kinds of work grow rarer.
        seconds = recording.length
        if recording.pause >= max(FRAME_SECONDS, seconds / 100):
            self._start_draft()
        elif seconds - self._read_to >= max(_READ_EVERY, seconds / 8) and self._is_idle():
            self._read_to = seconds
            self._stop_reading()
            self._reading = asyncio.create_task(self._read_ahead())

    async def is_dictation(self) -> bool:
        """Judged by the first words. Nobody can say minutes of text again."""
        services = self._services
        if services.dictation.is_on or not self._has_speech:
            return self._has_speech
        # The first piece may be only "type", and a pause for thought.
        texts = [(await asyncio.shield(piece)).text for piece in self._pieces[:2]]
        if len(texts) < 2 and self._recording.has_speech:
            texts.append(await services.recogniser.sketch(self._recording.speech(), self._words))
        opening = " ".join(texts).strip()
        calls = services.router.route(opening, [], services.now()).calls if opening else ()
        return any(services.executor.tools[call.tool].dictates for call in calls[:1])

    async def finish(self) -> Turn | None:
        """The turn for all that was said, if anything was."""
        if not self._has_speech or (self.is_called_off and not await self.is_dictation()):
            return None
        if self._had_gap or self._last_block < (self.release or 0):
            if not await self.is_dictation():  # what is missing may have been "as", or "no, wait"
                raise UnavailableError("The microphone stopped during that request: say it again.")
            self._services.events.emit(
                Notice("The microphone stopped during that dictation: check it for missing words.")
            )
        self._finished.set()
        if self._draft is None:
            self._start_draft()
        return self._draft

    def discard(self) -> None:
        self._stop_reading()
        self._discard_draft()
        for piece in self._pieces:
            drop(piece)

    def is_complete(self) -> bool:
        if self.release is None:
            return False
        return self._last_block > self.release + _TAIL and self._recording.pause >= _FINAL_PAUSE

    async def until(self, condition: Callable[[], bool]) -> None:
        """Also returns once the longest tail after the release has passed."""
        while not condition():
            self.changed.clear()
            left = None if self.release is None else self.release + _LONGEST_TAIL - time.monotonic()
            try:
                await asyncio.wait_for(self.changed.wait(), left)
            except TimeoutError:
                if self.release is not None:
                    return

    @property
    def _has_speech(self) -> bool:
        return self._recording.has_speech or self.is_long

    def _is_idle(self) -> bool:
        """After the first piece there is no opening left for the model to read."""
        return not self.is_long and (self._reading is None or self._reading.done())

    def _cut_piece(self) -> None:
        self._stop_reading()
        self._words, self._drafted_to = "", -1
        speech = self._recording.cut(*_PIECE)
        if len(speech):
            self._pieces.append(asyncio.create_task(self._hear(speech)))

    async def _hear(self, piece: Audio) -> Transcript:
        with self._services.lease.for_engines():
            return await self._services.recogniser.hear(piece)

    async def _read_ahead(self) -> None:
        with self._services.lease.for_engines():
            speech = self._recording.speech()
            self._words = await self._services.recogniser.sketch(speech, self._words)
        self._conversation.prefill(self._words.rpartition(" ")[0])  # the last word is cut short

    def _start_draft(self) -> None:
        self._stop_reading()
        self._conversation.stop_prefill()
        audio = self._recording.speech() if self._recording.has_speech else joined([])
        speech = SpeechSoFar(audio, self._words, self._whole_speech, tuple(self._pieces))
        self._draft = self._conversation.draft(speech)
        self._drafted_to = self._recording.voice_end

    async def _whole_speech(self) -> Audio:
        await self._finished.wait()
        return self._recording.speech_in_context()

    def _stop_reading(self) -> None:
        if self._reading:
            drop(self._reading)

    def _discard_draft(self) -> None:
        if self._draft:
            self._draft.close()
            self._draft = None
