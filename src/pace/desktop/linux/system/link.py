"""A blocking connection to a server, used from a thread of its own."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from pace.core.errors import UnavailableError
from pace.core.worker import Worker

ANSWER_SECONDS = 5.0

T = TypeVar("T")


class Link:
    def __init__(
        self,
        server: str,
        connect: Callable[[], Awaitable[Any]],
        losses: tuple[type[Exception], ...],
    ) -> None:
        self._server = server
        self._connect = connect
        self._losses = losses
        self._connection: Any = None
        self._worker = Worker(object)
        self._turn = asyncio.Lock()

    async def run(self, job: Callable[[Any], T]) -> T:
        """A job must bear repeating: a server's restart shows only when the next job fails."""
        async with self._turn:
            for _ in range(2):
                try:
                    async with asyncio.timeout(ANSWER_SECONDS):
                        if self._connection is None:
                            self._connection = await self._connect()
                        return await self._worker.run(lambda _: job(self._connection))
                except TimeoutError:
                    break
                except self._losses:
                    await self._disconnect()
        raise UnavailableError(f"The {self._server} is not answering; try again.")

    async def close(self) -> None:
        await self._disconnect()
        self._worker.close()

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            with suppress(*self._losses):
                await self._worker.run(lambda _: connection.close())
