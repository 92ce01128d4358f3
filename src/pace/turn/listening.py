"""From key press to key release."""

import asyncio
import time
from collections.abc import Callable

from pace.core.errors import UnavailableError
from pace.core.events import Notice, State, StateChanged
from pace.speech.microphone import Microphone
from pace.speech.recording import Detector, Recording
from pace.turn.conversation import Conversation
from pace.turn.services import Services
from pace.turn.take import Take
from pace.turn.turn import Turn

_LONGEST_START = 3
_LONGEST_DICTATION = 15 * 60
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
        self._take: Take | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def is_listening(self) -> bool:
        return bool(self._take and self._take.release is None)

    def start(self) -> None:
        if self._take and self._task:
            # Pressed again within the tail, which is a slip of the finger and not a new request.
            self._take.release = None
            return
        recording = Recording(self._new_detector())
        self._take = Take(recording, self._services, self._conversation)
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

    def call_off(self) -> None:
        """Another key makes the chord a shortcut, but well into a dictation it is only a slip."""
        if self._take and self._take.is_long:
            self._take.is_called_off = True
            self.stop()
        else:
            self.abort()

    def abort(self) -> None:
        if self._take and self._task:
            self._take = None
            self._task.cancel()

    async def _listen(self, take: Take) -> None:
        services, turn = self._services, None
        self._conversation.interrupt()
        services.look_ahead()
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
            except UnavailableError as error:
                services.events.emit(Notice(str(error)))
            finally:
                self._take = None if self._take is take else self._take
                if turn is None:
                    take.discard()
                    services.events.emit(StateChanged(State.IDLE))
            if turn:
                await asyncio.wait([self._conversation.take(turn, release=take.release)])

    async def _record(self, take: Take) -> Turn | None:
        services, pressed = self._services, time.monotonic()
        with services.speaker.hushed():
            try:
                async with asyncio.timeout(services.settings.listen.timeout):
                    await take.until(take.has_sound.is_set)
                    services.events.emit(StateChanged(State.LISTENING))
                    if time.monotonic() - pressed > _SLOW_START:
                        services.speaker.chime()
                    await take.until(take.is_complete)
            except TimeoutError:
                if not await take.is_dictation():
                    raise
                await self._record_on(take, pressed + _LONGEST_DICTATION - time.monotonic())
        return await take.finish()

    async def _record_on(self, take: Take, seconds: float) -> None:
        try:
            await asyncio.wait_for(take.until(take.is_complete), seconds)
        except TimeoutError:
            self.stop()
            minutes = _LONGEST_DICTATION // 60
            self._services.events.emit(
                Notice(f"Stopped listening after {minutes} minutes: Pace types what it heard.")
            )
            await take.until(take.is_complete)
