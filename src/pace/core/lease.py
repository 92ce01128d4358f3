"""A turn owns the cores: other work goes in small steps, and only when the turn can spare them."""

import asyncio
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager


class ComputeLease:
    def __init__(self) -> None:
        self._turns = _Holders()
        self._engines = _Holders()

    def for_turn(self) -> AbstractContextManager[None]:
        """From the key's press to the end of the reply."""
        return self._turns.held()

    def for_engines(self) -> AbstractContextManager[None]:
        """While a turn computes. As the user speaks, it does so only now and then."""
        return self._engines.held()

    async def background_step(self) -> None:
        """Wait here before each step of work that nobody is waiting to hear."""
        await self._turns.none_left()

    async def brief_step(self) -> None:
        """Like `background_step`, for one so short that it fits in while the user speaks."""
        await self._engines.none_left()


class _Holders:
    def __init__(self) -> None:
        self._count = 0
        self._free = asyncio.Event()

    @contextmanager
    def held(self) -> Iterator[None]:
        self._count += 1
        self._free.clear()
        try:
            yield
        finally:
            self._count -= 1
            if not self._count:
                self._free.set()

    async def none_left(self) -> None:
        while self._count:
            await self._free.wait()
