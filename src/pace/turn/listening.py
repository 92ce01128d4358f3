"""From key press to key release: record, and draft the turn at every pause."""

import asyncio
import time
from collections.abc import Callable

from pace.core.errors import UnavailableError
from pace.core.events import Notice, State, StateChanged
from pace.speech.audio import Audio
from pace.speech.microphone import Microphone
from pace.speech.recogniser import SHORT_SPEECH
from pace.speech.recording import FRAME_SECONDS, Detector, Recording
from pace.turn.conversation import Conversation
from pace.turn.services import Services
from pace.turn.turn import Turn

# Sound is still on its way when the key comes up, and people let go during their last word.
_TAIL = 0.08  # seconds that are always recorded after the release
_FINAL_PAUSE = 0.15  # longer than the silence inside a word
_LONGEST_TAIL = 0.8
_LONGEST_START = 3
_SLOW_START = 0.25  # a microphone that takes longer gets a sound to say it is ready


class Listener:
    def __init__(
        self,
        services: Services,
        conversation: Conversation,
        microphone: Microphone,
        new_detector: Callable[[], Detector],
    ) -> None:
        self._services = services
        self._conversation = conversation
        self._microphone = microphone
        self._new_detector = new_detector
        self._take: _Take | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def is_listening(self) -> bool:
        return bool(self._take and self._take.release is None)

    def start(self) -> None:
        if self._take and self._task:
            # Pressed again within the tail, which is a slip of the finger and not a new request.
            self._take.release = None
            return
        self._take = _Take(Recording(self._new_detector()), self._conversation)
        self._task = asyncio.create_task(self._listen(self._take))

    async def start_checked(self) -> None:
        """Start, and wait until sound arrives, so that the caller can tell the user to speak."""
        self.start()
        take = self._take
        assert take
        try:
            await asyncio.wait_for(take.has_sound.wait(), _LONGEST_START)
        except TimeoutError:
            self.abort()
            raise UnavailableError(
                "The microphone gave no sound: connect one, or check the sound settings."
            ) from None

    def stop(self) -> None:
        if self._take and self.is_listening:
            self._take.release = time.monotonic()
            self._take.changed.set()

    def abort(self) -> None:
        if self._take and self._task:
            self._take = None
            self._task.cancel()

    async def _listen(self, take: "_Take") -> None:
        services, turn = self._services, None
        self._conversation.interrupt()
        self._conversation.prefill()
        async with services.speaker.kept_open():
            try:
                with services.lease.for_turn(), self._microphone.listening(take.add):
                    turn = await self._record(take)
            except TimeoutError:
                seconds = services.settings.listen.timeout
                services.events.emit(
                    Notice(f"Stopped listening after {seconds:g} s, and did nothing with it.")
                )
            finally:
                self._take = None if self._take is take else self._take
                if turn is None:
                    take.discard_draft()
                    services.events.emit(StateChanged(State.IDLE))
            if turn:
                await asyncio.wait([self._conversation.take(turn, release=take.release)])

    async def _record(self, take: "_Take") -> Turn | None:
        async with asyncio.timeout(self._services.settings.listen.timeout):
            with self._services.speaker.hushed():
                pressed = time.monotonic()
                await take.until(take.has_sound.is_set)
                self._services.events.emit(StateChanged(State.LISTENING))
                if time.monotonic() - pressed > _SLOW_START:
                    self._services.speaker.chime()
                await take.until(take.is_complete)
        return take.turn()


class _Take:
    """One recording, with a draft turn for all of its speech so far."""

    def __init__(self, recording: Recording, conversation: Conversation) -> None:
        self._recording = recording
        self._conversation = conversation
        self._draft: Turn | None = None
        self._drafted_to = 0
        self.changed = asyncio.Event()
        self.has_sound = asyncio.Event()
        self._last_block = 0.0
        self.release: float | None = None

    def add(self, block: Audio) -> None:
        recording = self._recording
        recording.add(block)
        self._last_block = time.monotonic()
        self.has_sound.set()
        self.changed.set()
        if recording.voice_end != self._drafted_to:
            self.discard_draft()
            # Encoding cannot be cancelled and grows with the speech, so a longer request must
            # pause for longer before it is worth a try.
            seconds = recording.voice_end * FRAME_SECONDS - recording.start
            if seconds < SHORT_SPEECH and recording.pause >= max(FRAME_SECONDS, seconds / 100):
                self.turn()

    def turn(self) -> Turn | None:
        if self._draft is None and self._recording.has_speech:
            self._conversation.stop_prefill()
            self._draft = self._conversation.draft(self._recording.speech())
            self._drafted_to = self._recording.voice_end
        return self._draft

    def discard_draft(self) -> None:
        if self._draft:
            self._draft.close()
            self._draft = None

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
