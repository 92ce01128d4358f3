"""Where the user is, in a line that every prompt carries. It never holds a window's content."""

import asyncio
import textwrap
from collections import Counter
from contextlib import suppress
from datetime import datetime

from pace.core.elements import Role, Window
from pace.core.errors import PaceError
from pace.core.phrases import Phrases
from pace.screen.scene import Camera

_PATIENCE = 0.25  # seconds to wait for the tree, which must be read before the user stops talking
_LONGEST_TITLE = 80
_COUNTED = (Role.BUTTON, Role.LINK, Role.FIELD, Role.MENU, Role.TAB)


class Ambient:
    def __init__(self, camera: Camera, language: str) -> None:
        self._camera = camera
        self._say = Phrases(__package__, language)
        self._latest: asyncio.Task[str] | None = None

    def refresh(self) -> None:
        self.close()
        self._latest = asyncio.create_task(self._describe())

    async def text(self) -> str:
        """The same until the next `refresh`, so that what the model read ahead stays cached."""
        while self._latest and not self._latest.done():
            await asyncio.wait([self._latest])
        return self._latest.result() if self._latest else ""

    def close(self) -> None:
        if self._latest:
            self._latest.cancel()
        self._latest = None

    async def _describe(self) -> str:
        try:
            glance = await self._camera.glance()
        except PaceError:  # with no display there is nothing to say
            return ""
        said = []
        if glance.app:
            title = textwrap.shorten(glance.title, _LONGEST_TITLE, placeholder="…")
            key = "ambient_window" if title else "ambient_app"
            said.append(self._say(key, app=glance.app[:_LONGEST_TITLE], title=title))
        with suppress(PaceError, TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                said.append(self._summary((await self._camera.look()).front))
        if glance.clipboard_changed_at:
            at = datetime.fromtimestamp(glance.clipboard_changed_at)
            said.append(self._say("ambient_copied", count=glance.clipboard_changes, at=at))
        return " ".join(filter(None, said))

    def _summary(self, window: Window | None) -> str:
        roles = (each.role for each in window.elements) if window else ()
        counts = Counter(role for role in roles if role in _COUNTED).most_common(2)
        parts = ", ".join(f"{count} {self._say(f'ambient_{role}')}" for role, count in counts)
        return parts and self._say("ambient_controls", parts=parts)
