"""Reads the screen only as deep as a question needs, and hands it to whatever can answer."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from datetime import datetime

from pace.agent.answering import Answerer
from pace.agent.history import History
from pace.agent.routing import Route
from pace.agent.seeing.controls import Controls
from pace.agent.seeing.evidence import Evidence
from pace.agent.seeing.readings import Readings, is_wordless
from pace.core.elements import Window
from pace.core.errors import PaceError
from pace.core.events import Events
from pace.core.phrases import Phrases
from pace.core.settings import Settings
from pace.language.screen_questions import ScreenQuestion, Topic
from pace.models.embedder import Embedder
from pace.screen.context import Depth, ScreenContext
from pace.screen.element_map import ScreenMap
from pace.screen.entities import Kind
from pace.screen.pictures import main_picture
from pace.screen.scene import Scene
from pace.screen.targeting import Finder
from pace.text.speakable import Word, verbatim

_STILL_FRESH = 0.3  # seconds between a look and the key's release

# Part of the screen is enough to find one fact, but not to list or compare.
_FROM_THE_TREE = {Topic.APP, Topic.WINDOWS, Topic.SELECTION, Topic.STATE, Topic.PLACE, Topic.DETAIL}
_IF_MISSING = {
    **dict.fromkeys([Topic.OVERVIEW, Topic.APP, Topic.WINDOWS], "no_window"),
    **{Topic(name): f"no_{name}" for name in (Topic.TEXT, Topic.SELECTION, Topic.ERROR, *Kind)},
}


@dataclass
class Look:
    """What one turn saw. It may look long before the user lets go of the key."""

    committed: asyncio.Event = field(default_factory=asyncio.Event)
    scene: Scene | None = None
    at: float = 0
    offered: bool = False  # to switch accessibility on


class Seer:
    def __init__(
        self,
        screen: ScreenContext,
        answerer: Answerer,
        finder: Finder,
        embedder: Embedder,
        settings: Settings,
        events: Events,
        now: Callable[[], datetime],
    ) -> None:
        self._screen = screen
        self._answerer = answerer
        self._settings = settings
        self._events = events
        self._say = Phrases(__package__, settings.language_code)
        self._readings = Readings(settings.language, now)
        self._controls = Controls(finder, settings.language, now)
        self._evidence = Evidence(embedder)
        self._has_offered = False

    async def answer(
        self, route: Route, history: History, look: Look, on_token: Callable[[], None]
    ) -> AsyncGenerator[Word]:
        assert route.about_screen
        try:
            found = await self._find(route, route.about_screen, history, look, on_token)
        except PaceError as error:
            found = str(error)
        if isinstance(found, str):
            look.offered = not self._has_offered and await self._is_accessibility_off(look)
            offer = self._say("offer_accessibility") if look.offered else ""
            for word in verbatim(f"{found}\n{offer}", self._settings.language):
                yield word
        else:
            async with aclosing(found):
                async for word in found:
                    yield word

    async def is_outdated(self, look: Look, release: float) -> bool:
        if look.scene is None or release - look.at < _STILL_FRESH:
            return False
        with suppress(PaceError):
            return await self._screen.camera.look() is not look.scene
        return True

    def announce(self, look: Look) -> None:
        """Tell what kept the look from being whole."""
        self._has_offered |= look.offered
        for notice in self._screen.notices(look.scene) if look.scene else ():
            self._events.announce(notice)

    async def _find(
        self,
        route: Route,
        question: ScreenQuestion,
        history: History,
        look: Look,
        on_token: Callable[[], None],
    ) -> str | AsyncGenerator[Word]:
        if question.topic is Topic.CLIPBOARD:
            return self._say("clipboard")
        look.at = time.monotonic()
        scene = look.scene = await self._screen.camera.look()
        if scene.front and scene.front.is_private and question.topic is not Topic.WINDOWS:
            return self._say("private", app=scene.front.app)
        if question.topic is Topic.PICTURE:
            picture = await asyncio.to_thread(main_picture, ScreenMap(scene, scene.windows))
            await (
                look.committed.wait()
            )  # the vision model cannot be stopped in time for more speech
            tokens = self._screen.vision.describe(picture.pixels, route.request)
            return self._answerer.relay(tokens, route, on_token)

        for depth in Depth:
            if depth is Depth.TREE and question.topic not in _FROM_THE_TREE:
                continue
            screen = await self._screen.deepen(scene, depth)
            if depth is Depth.FRONT_TEXT and self._needs_vision(question, screen):
                await look.committed.wait()
                screen = await self._screen.with_vision(screen)
            for window in _newly_read(screen, depth):
                reply = self._readings.answer(question, screen, window)
                if reply := reply or await self._controls.answer(question, screen, window):
                    return reply
                if depth is Depth.TREE:
                    continue
                if lines := await self._evidence.gather(question, screen, window):
                    return self._answerer.answer(route, history, on_token, lines)
        if question.topic is Topic.ANYTHING:
            return self._answerer.answer(route, history, on_token)
        return self._say(_IF_MISSING.get(question.topic, "not_found"))

    async def _is_accessibility_off(self, look: Look) -> bool:
        """And the window in front is the worse for it."""
        front = look.scene.front if look.scene else None
        with suppress(PaceError):
            is_bare = bool(front and front.partial and not front.elements)
            return is_bare and not await self._screen.camera.accessibility_is_on()
        return False

    def _needs_vision(self, question: ScreenQuestion, screen: ScreenMap) -> bool:
        if self._settings.vision.always:
            return True
        is_blank = question.topic is Topic.OVERVIEW and is_wordless(screen.front)
        return is_blank and self._screen.vision.is_at_hand


def _newly_read(screen: ScreenMap, depth: Depth) -> list[Window]:
    """The window in front answers if it can. Only then do the others get their turn."""
    in_front = depth is not Depth.ALL_TEXT
    return [w for w in screen.windows if (w is screen.front) == in_front and not w.is_private]
