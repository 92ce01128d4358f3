"""Spreads one read over the cores, in steps that each wait their turn."""

import asyncio
from collections.abc import Awaitable, Callable, Generator, Sequence
from concurrent.futures import Executor
from typing import TypeAlias, TypeVar, TypeVarTuple

Pause: TypeAlias = Callable[[], Awaitable[None]]

Item = TypeVar("Item")
Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

Stages: TypeAlias = Generator[None, None, Result]  # a long job that yields where it may be paused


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

    async def map(self, job: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        return await self.each(lambda item: self.run(job, item), items)

    async def through(self, stages: Stages[Result]) -> Result:
        results: list[Result] = []

        def keep() -> Stages[None]:
            results.append((yield from stages))

        job = keep()
        while not results:
            await self.run(lambda: next(job, None))
        return results[0]

    def afterwards(self, job: Callable[[], None]) -> None:
        """For tidying that the read need not wait for."""
        self._threads.submit(job)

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
