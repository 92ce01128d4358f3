"""Where the user is, in a line that every prompt carries. It never holds a window's content."""

import asyncio
import textwrap
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from pace.core.actions import Situation
from pace.core.elements import Role, Window
from pace.core.errors import PaceError
from pace.core.phrases import Phrases
from pace.screen.scene import Camera, Glance

_PATIENCE = 0.25  # seconds to wait for the tree, which must be read before the user stops talking
_LONGEST_TITLE = 80
_COUNTED = (Role.BUTTON, Role.LINK, Role.FIELD, Role.MENU, Role.TAB)


@dataclass(frozen=True)
class Surroundings:
    text: str = ""
    situation: Situation = field(default_factory=Situation)


class Ambient:
    def __init__(self, camera: Camera, language: str) -> None:
        self._camera = camera
        self._say = Phrases(__package__, language)
        self.latest: asyncio.Task[Surroundings] | None = None

    def refresh(self) -> None:
        """The one before is left to finish, since an earlier turn may still want it."""
        self.latest = asyncio.create_task(self._look())

    async def text(self) -> str:
        """The same until the next `refresh`, so that what the model read ahead stays cached."""
        return (await asyncio.shield(self.latest)).text if self.latest else ""

    def close(self) -> None:
        if self.latest:
            self.latest.cancel()
        self.latest = None

    async def _look(self) -> Surroundings:
        try:
            glance = await self._camera.glance()
        except PaceError:  # with no display there is nothing to say
            return Surroundings()
        window = None
        with suppress(PaceError, TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                window = (await self._camera.look()).front
        situation = Situation(glance.app, glance.surface, window)
        return Surroundings(self._describe(glance, window), situation)

    def _describe(self, glance: Glance, window: Window | None) -> str:
        said = []
        if glance.app:
            title = textwrap.shorten(glance.title, _LONGEST_TITLE, placeholder="…")
            key = "ambient_window" if title else "ambient_app"
            said.append(self._say(key, app=glance.app[:_LONGEST_TITLE], title=title))
        said.append(self._summary(window))
        if glance.clipboard_changed_at:
            at = datetime.fromtimestamp(glance.clipboard_changed_at)
            said.append(self._say("ambient_copied", count=glance.clipboard_changes, at=at))
        return " ".join(filter(None, said))

    def _summary(self, window: Window | None) -> str:
        roles = (each.role for each in window.elements) if window else ()
        counts = Counter(role for role in roles if role in _COUNTED).most_common(2)
        parts = ", ".join(f"{count} {self._say(f'ambient_{role}')}" for role, count in counts)
        return parts and self._say("ambient_controls", parts=parts)
