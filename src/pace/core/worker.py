"""Runs a blocking engine on a thread of its own, so that the event loop never waits for it."""

import asyncio
import threading
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

Engine = TypeVar("Engine")
Result = TypeVar("Result")


class Worker(Generic[Engine]):
    """Loads its engine on first use and runs one job at a time.

    Cancelling the caller drops a job that has not started.
    """

    def __init__(self, load: Callable[[], Engine]) -> None:
        self._load = load
        self._engine: Engine | None = None
        self._thread = ThreadPoolExecutor(max_workers=1)

    async def run(self, job: Callable[[Engine], Result]) -> Result:
        return await asyncio.wrap_future(self._thread.submit(lambda: job(self._loaded())))

    async def stream(
        self, job: Callable[[Engine, Callable[[Result], bool]], object]
    ) -> AsyncGenerator[Result]:
        """What `job` passes to its callback, which returns True once the reader has left."""
        loop = asyncio.get_running_loop()
        items: asyncio.Queue[tuple[Result] | None] = asyncio.Queue()
        stop = threading.Event()

        def put(item: Result) -> bool:
            if not stop.is_set():
                loop.call_soon_threadsafe(items.put_nowait, (item,))
            return stop.is_set()

        running = asyncio.wrap_future(self._thread.submit(lambda: job(self._loaded(), put)))
        running.add_done_callback(lambda _: items.put_nowait(None))
        try:
            while item := await items.get():
                yield item[0]
            await running
        finally:
            stop.set()
            running.cancel()

    def close(self) -> None:
        """Wait for the running job, then free the engine."""
        self._thread.shutdown(cancel_futures=True)
        self._engine = None

    def _loaded(self) -> Engine:
        if self._engine is None:
            self._engine = self._load()
        return self._engine
