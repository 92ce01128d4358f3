"""The one microphone, fanned out to its listeners and open only while there are any."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pace.core.errors import UnavailableError
from pace.core.events import Events, Notice
from pace.speech.audio import HEARING_RATE, Audio
from pace.speech.devices import OpenInput

STALLED = 2.0  # seconds with no block; a Bluetooth headset can take over one to start
_MUTED = 3 * HEARING_RATE  # samples of exact zeros, which no room gives
_RECENT_BLOCKS = 20


class Microphone:
    def __init__(self, open_input: OpenInput, events: Events) -> None:
        self._open_input = open_input
        self._events = events
        self._listeners: list[Callable[[Audio], None]] = []
        self._recent: deque[Audio] = deque(maxlen=_RECENT_BLOCKS)
        self._keeper: asyncio.Task[None] | None = None
        self._changed = asyncio.Event()
        self._last_block = 0.0
        self._zeros = 0
        self._warned = False
        self.is_open = False

    async def check(self) -> None:
        """Raises UnavailableError if there is no microphone. What it hears is dropped."""
        await asyncio.to_thread(lambda: self._open_input(lambda _: None).close())

    @contextmanager
    def listening(self, listener: Callable[[Audio], None]) -> Iterator[None]:
        """If the microphone is already open, `listener` first gets the moment just past."""
        for block in self._recent:
            listener(block)
        self._listeners.append(listener)
        if self._keeper is None or self._keeper.done():
            self._keeper = asyncio.create_task(self._keep_open())
        try:
            yield
        finally:
            self._listeners.remove(listener)
            if not self._listeners:
                self._recent.clear()
                self._zeros, self._warned = 0, False
                self._changed.set()

    async def closed(self) -> None:
        """Wait for the device to close, once the last listener has left."""
        if self._keeper:
            await self._keeper

    async def _keep_open(self) -> None:
        loop = asyncio.get_running_loop()

        def deliver(block: Audio) -> None:
            loop.call_soon_threadsafe(self._share, block)

        while self._listeners:
            try:
                stream = await asyncio.to_thread(self._open_input, deliver)
            except UnavailableError as error:
                self._warn(str(error))
                await self._nap()
                continue
            self.is_open, self._last_block = True, time.monotonic()
            try:
                await self._watch()
            finally:
                await asyncio.to_thread(stream.close)
                self.is_open = False

    async def _watch(self) -> None:
        """Returns when the device is no longer wanted, or should be opened afresh."""
        while self._listeners:
            if time.monotonic() - self._last_block > STALLED:
                self._warn("The microphone stopped, so Pace is reopening it: check its connection.")
                return
            if self._zeros > _MUTED and not self._warned:
                self._warn("The microphone gives only silence: check that it is not muted.")
                return
            await self._nap()

    async def _nap(self) -> None:
        self._changed.clear()
        timer = asyncio.get_running_loop().call_later(STALLED / 4, self._changed.set)
        await self._changed.wait()
        timer.cancel()

    def _share(self, block: Audio) -> None:
        if not self._listeners:
            return
        self._last_block = time.monotonic()
        if block.any():
            self._zeros, self._warned = 0, False
        else:
            self._zeros += len(block)
        self._recent.append(block)
        for listener in tuple(self._listeners):
            listener(block)

    def _warn(self, message: str) -> None:
        if not self._warned:
            self._warned = True
            self._events.emit(Notice(message))
