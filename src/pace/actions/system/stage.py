"""The open windows: which one is meant, what Pace calls it, and bringing it to the front."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from textwrap import shorten

from pace.actions.kit import Kit
from pace.actions.system.naming import Fit, fitting, owns
from pace.actions.system.watching import watch
from pace.actions.system.words import bare, split
from pace.actions.tools import ActionError, Choice, Occasion, Plan
from pace.core.errors import PaceError
from pace.core.phrases import Phrases
from pace.desktop import NotRespondingError
from pace.desktop.system import App, AppWindow, System

LONGEST_TITLE = 60


@dataclass(frozen=True)
class Seen:
    """A window with its app, which is made up from its class if it is not installed."""

    window: AppWindow
    app: App
    name: str = field(repr=False)  # the app's; of an excluded app, only the user's words
    title: str = field(repr=False)  # empty for an excluded app


class Stage:
    def __init__(self, kit: Kit, system: System) -> None:
        self.kit = kit
        self.system = system
        self.say = Phrases(__package__, kit.language)

    async def windows(self, called: str = "") -> list[Seen]:
        """The active one first, then from the top down."""
        windows = await self.system.windows.all()
        apps = await self.system.apps.installed(self.kit.language)
        windows.sort(key=lambda window: not window.is_active)
        return [self._seen(window, apps, called) for window in windows]

    async def of_app(self, name: str) -> list[Seen]:
        seen = await self.windows(name)
        running = list(dict.fromkeys(each.app for each in seen))
        fit, apps = await asyncio.to_thread(fitting, name, running, self.kit.language)
        if fit is Fit.KEYWORD or (fit > Fit.KIND and await self._is_installed(name)):
            return []
        return [each for each in seen if each.app in apps]

    async def titled(self, name: str) -> list[Seen]:
        said = set(bare(name, self.kit.language, "app"))
        if not said or await self._is_installed(name):
            return []
        return [each for each in await self.windows() if said <= set(split(each.title))]

    async def meant(self, name: str, occasion: Occasion, by_title: bool = True) -> list[Seen]:
        """Those that the name fits, or with no name the one in front. Never none."""
        if bare(name, self.kit.language, "app"):
            found = await self.of_app(name) or (await self.titled(name) if by_title else [])
            if not found:
                raise ActionError(self.say("no_such_window", name=name))
            return found
        front = [each for each in await self.windows() if each.window.is_active]
        if not front:
            raise ActionError(self.say("no_front_window"))
        if occasion.situation.surface not in ("", front[0].window.id):
            raise ActionError(self.say("front_changed"))
        return front

    async def one_of(
        self, name: str, found: Sequence[Seen], plan: Callable[[Seen], Awaitable[Plan]]
    ) -> Plan | Choice:
        if len(found) == 1:
            return await plan(found[0])
        labels = (shorten(each.title, LONGEST_TITLE, placeholder="") or each.name for each in found)
        return Choice(name, [(n, partial(plan, s)) for n, s in zip(labels, found, strict=True)])

    async def reread(self, id: str) -> AppWindow | None:
        return next((each for each in await self.system.windows.all() if each.id == id), None)

    async def bring_forward(self, window: AppWindow, ready_seconds: float) -> bool:
        """True once it, or its dialog, has the focus. Some apps never publish their controls."""

        async def in_front() -> bool:
            return any(
                each.id == window.id or each.is_dialog_of(window)
                for each in await self.system.windows.all()
                if each.is_active
            )

        await self.system.windows.activate(window.id)
        if not await watch(in_front):
            return False
        with suppress(PaceError):  # it is in front all the same
            await watch(self._is_readable, seconds=ready_seconds)
        return True

    async def _is_installed(self, name: str) -> bool:
        """Then no lookalike, nor a page about it, stands in for it when it is not running."""
        apps = await self.system.apps.installed(self.kit.language)
        fit, _ = await asyncio.to_thread(fitting, name, apps, self.kit.language)
        return fit <= Fit.KIND

    async def _is_readable(self) -> bool:
        with suppress(NotRespondingError):  # it is still busy starting
            return await (await self.kit.accessibility()).focus() is not None
        return False

    def _seen(self, window: AppWindow, apps: Sequence[App], called: str) -> Seen:
        programs = window.programs or (self.say("that_window"),)
        unlisted = App(programs[0], programs[:1], tuple(each.lower() for each in programs))
        # One program may be behind several entries, of which the one named after it is the app.
        owners = (app for app in apps if owns(app, window))
        app = min(owners, key=lambda app: programs[0].lower() != app.id.lower(), default=unlisted)
        if self.kit.exclusions.hides(window.title, *window.programs, *app.names):
            return Seen(window, app, called or self.say("that_window"), "")
        return Seen(window, app, app.name, window.title)


def topmost_of_each_app(found: Sequence[Seen]) -> list[Seen]:
    return [next(s for s in found if s.app == app) for app in dict.fromkeys(s.app for s in found)]
