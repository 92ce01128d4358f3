"""Connections to the desktop: opened on first use, and again if they have died."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from pace.desktop.platforms import open_accessibility
from pace.desktop.ports import Accessibility, Display, Input

Port = TypeVar("Port", bound=Accessibility | Display | Input)


class Reconnecting(Generic[Port]):
    def __init__(self, open: Callable[[], Awaitable[Port]]) -> None:
        self._open = open
        self._port: Port | None = None
        self._opening = asyncio.Lock()

    async def get(self) -> Port:
        async with self._opening:
            if self._port is None or not self._port.connected:
                await self.close()
                self._port = await self._open()
            return self._port

    async def close(self) -> None:
        port, self._port = self._port, None
        if port is not None:
            await port.close()


class Connection(Reconnecting[Accessibility]):
    """The connection to other apps' controls."""

    def __init__(self, open: Callable[[], Awaitable[Accessibility]] = open_accessibility) -> None:
        super().__init__(open)
