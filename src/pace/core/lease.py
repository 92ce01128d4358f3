"""A turn owns the cores: other work goes in small steps, and only while no turn runs."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager


class ComputeLease:
    def __init__(self) -> None:
        self._turns = 0
        self._free = asyncio.Event()
        self._free.set()

    @contextmanager
    def for_turn(self) -> Iterator[None]:
        self._turns += 1
        self._free.clear()
        try:
            yield
        finally:
            self._turns -= 1
            if not self._turns:
                self._free.set()

    async def background_step(self) -> None:
        """Wait here before each step of work that nobody is waiting to hear."""
        while self._turns:
            await self._free.wait()
