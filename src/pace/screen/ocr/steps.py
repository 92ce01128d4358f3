"""Spreads one read over the cores, in steps that each wait their turn."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Executor
from typing import TypeAlias, TypeVar, TypeVarTuple

Pause: TypeAlias = Callable[[], Awaitable[None]]

Item = TypeVar("Item")
Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class Steps:
    def __init__(self, threads: Executor, width: int, pause: Pause | None) -> None:
        self._threads = threads
        self._width = width
        self._pause = pause
        self._free = asyncio.Semaphore(width)  # so that no step is queued beyond a pause's reach

    async def run(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        async with self._free:
            if self._pause:
                await self._pause()
            return await asyncio.wrap_future(self._threads.submit(job, *arguments))

    async def each(
        self, work: Callable[[Item], Awaitable[Result]], items: Sequence[Item]
    ) -> list[Result]:
        """Works on a few items at a time."""
        results: dict[int, Result] = {}
        waiting = enumerate(items)

        async def lane() -> None:
            for index, item in waiting:
                results[index] = await work(item)

        lanes = [asyncio.create_task(lane()) for _ in items[: self._width]]
        try:
            await asyncio.gather(*lanes)
        finally:
            for each in lanes:
                each.cancel()
        return [results[index] for index in range(len(items))]
