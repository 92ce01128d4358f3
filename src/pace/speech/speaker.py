"""The one output queue. The device is open only while something may be said."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

import numpy as np

from pace.core.errors import UnavailableError
from pace.speech.audio import Audio, joined
from pace.speech.devices import OpenOutput, Stream
from pace.speech.track import Track

_STALLED = 2.0  # seconds in which the device asked for no sound
_DRAIN = 0.15  # seconds for the device to play what it has taken
_CHIME = (0.1 * np.sin(np.arange(1300) / 4) * np.hanning(1300)).astype(np.float32)  # 880 Hz


class Speaker:
    def __init__(self, open_output: OpenOutput) -> None:
        self._open_output = open_output
        self._stream: asyncio.Task[Stream] | None = None
        self._users = 0
        self._hushes = 0
        self._queue = asyncio.Lock()
        self._allowed = asyncio.Event()
        self._allowed.set()
        self._track: Track | None = None
        self._on_sound: Callable[[], None] | None = None
        self._done = asyncio.Event()
        self._last_pull = 0.0

    @asynccontextmanager
    async def kept_open(self) -> AsyncIterator[None]:
        """Opens the device in the background, so that `play` need not wait for it."""
        self._users += 1
        self._opening()
        try:
            yield
        finally:
            self._users -= 1
            if not self._users:
                await self._close()

    @contextmanager
    def hushed(self) -> Iterator[None]:
        """Ends what is playing at once. What is queued waits for the end of the block."""
        self._hushes += 1
        self._allowed.clear()
        self._track = None
        self._done.set()
        try:
            yield
        finally:
            self._hushes -= 1
            if not self._hushes:
                self._allowed.set()

    @property
    def is_hushed(self) -> bool:
        return bool(self._hushes)

    def chime(self) -> None:
        """A short tone, for use while hushed."""
        self._track, self._on_sound = Track(), None
        self._track.write(_CHIME)

    async def play(self, track: Track, on_sound: Callable[[], None] | None = None) -> None:
        """Returns at the end of the track, or when hushed. `on_sound` marks its first sample."""
        async with self.kept_open(), self._queue:
            await asyncio.shield(self._opening())
            await self._allowed.wait()
            self._done = asyncio.Event()
            self._track, self._on_sound, self._last_pull = track, on_sound, time.monotonic()
            try:
                await self._wait_for_end()
            finally:
                self._track = None
            if track.ended:
                await asyncio.sleep(_DRAIN)

    async def _wait_for_end(self) -> None:
        while not self._done.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._done.wait(), _STALLED / 4)
            if time.monotonic() - self._last_pull > _STALLED:
                await self._close()
                raise UnavailableError("The speaker stopped playing: check the sound settings.")

    def _opening(self) -> asyncio.Task[Stream]:
        if self._stream is None:
            self._loop = asyncio.get_running_loop()
            self._stream = asyncio.create_task(asyncio.to_thread(self._open_output, self._pull))
        return self._stream

    async def _close(self) -> None:
        opening, self._stream = self._stream, None
        if opening:
            with suppress(UnavailableError):  # `play` reports it
                await asyncio.to_thread((await opening).close)

    def _pull(self, samples: int) -> Audio:
        self._last_pull = time.monotonic()
        track, done = self._track, self._done
        if track is None:
            return joined([])
        sound = track.read(samples)
        if len(sound) and (on_sound := self._on_sound):
            self._on_sound = None
            self._loop.call_soon_threadsafe(on_sound)
        if track.ended:
            self._loop.call_soon_threadsafe(done.set)
        return sound
