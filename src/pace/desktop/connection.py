"""The connection to other apps' controls: opened on first use, and again if it has died."""

import asyncio
from collections.abc import Awaitable, Callable

from pace.desktop.platforms import open_accessibility
from pace.desktop.ports import Accessibility


class Connection:
    def __init__(self, open: Callable[[], Awaitable[Accessibility]] = open_accessibility) -> None:
        self._open = open
        self._desktop: Accessibility | None = None
        self._opening = asyncio.Lock()

    async def get(self) -> Accessibility:
        async with self._opening:
            if self._desktop is None or not self._desktop.connected:
                await self.close()
                self._desktop = await self._open()
            return self._desktop

    async def close(self) -> None:
        desktop, self._desktop = self._desktop, None
        if desktop is not None:
            await desktop.close()
