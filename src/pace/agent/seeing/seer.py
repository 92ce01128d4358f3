"""Reads the screen only as deep as a question needs, and hands it to whatever can answer."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from datetime import datetime

from pace.agent.answering import Answerer, UnsoundError
from pace.agent.history import History
from pace.agent.routing import Route
from pace.agent.seeing import readings
from pace.agent.seeing.contacts import read_entities
from pace.agent.seeing.controls import Controls
from pace.agent.seeing.evidence import Evidence
from pace.agent.seeing.scope import windows_meant, without_echo
from pace.agent.seeing.wording import Wording
from pace.core.elements import Window
from pace.core.errors import PaceError
from pace.core.events import Events
from pace.core.frames import Frame
from pace.core.settings import Settings
from pace.language.screen_questions import Part, ScreenQuestion, Topic
from pace.models.embedder import Embedder
from pace.screen.context import Depth, ScreenContext
from pace.screen.element_map import ScreenMap
from pace.screen.entities import Kind
from pace.screen.passages import content
from pace.screen.pictures import main_picture
from pace.screen.scene import Scene
from pace.screen.targeting import Finder
from pace.text.speakable import Word, verbatim

_STILL_FRESH = 0.3  # seconds between a look and the key's release
_LONGEST_FALLBACK = 40  # words

_ENTITIES = {Topic(kind): kind for kind in Kind}
# Part of a window is enough to find one fact, but not to read it out or compare.
_FROM_THE_TREE = {Topic.APP, Topic.SELECTION, Topic.STATE, Topic.PLACE, Topic.DETAIL, *_ENTITIES}
_IF_MISSING = {
    **dict.fromkeys([Topic.OVERVIEW, Topic.APP], "no_window"),
    **{each: f"no_{each}" for each in (Topic.TEXT, Topic.SELECTION, Topic.ERROR, *_ENTITIES)},
}

# What to say, or the lines for the language model, or the picture for the vision model.
Finding = str | list[str] | Frame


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
        self._always_uses_vision = settings.vision.always
        self._events = events
        self._now = now
        self._say = Wording(settings.language)
        self._controls = Controls(finder, self._say, now)
        self._evidence = Evidence(embedder)
        self._has_offered = False

    async def answer(
        self, route: Route, history: History, look: Look, on_token: Callable[[], None]
    ) -> AsyncGenerator[Word]:
        question = route.about_screen
        assert question
        try:
            found = await self._find(question, route.request, look)
        except PaceError as error:
            found = str(error)
        if isinstance(found, str) and question.topic is Topic.ANYTHING:
            found = []
        if isinstance(found, str):
            words = self._say_as_it_is(found, look)
        elif isinstance(found, Frame):
            tokens = self._screen.vision.describe(found.pixels, route.request)
            words = self._answerer.relay(tokens, route, on_token)
        else:
            words = self._answerer.answer(route, history, on_token, found)
        try:
            async with aclosing(words):
                async for word in words:
                    yield word
        except UnsoundError:
            if question.topic is not Topic.DETAIL or not isinstance(found, list):
                raise
            raise UnsoundError(self._closest(found)) from None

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

    async def _find(self, question: ScreenQuestion, request: str, look: Look) -> Finding:
        if question.topic in (Topic.CLIPBOARD, Topic.PASSWORD):
            return self._say(question.topic)
        look.at = time.monotonic()
        scene = look.scene = await self._screen.camera.look()
        screen = await self._screen.deepen(scene, Depth.TREE)
        if question.topic is Topic.WINDOWS:
            names = self._say.names(map(readings.name, screen.front_first))
            return self._say("windows", names=names) if names else self._say("no_window")
        if scene.front and scene.front.is_private:
            return self._say("private", app=scene.front.app)
        if question.topic is Topic.PICTURE:
            await look.committed.wait()  # more speech could not stop the vision model in time
            return await asyncio.to_thread(main_picture, screen)

        for depth in Depth:
            if depth is Depth.TREE and question.topic not in _FROM_THE_TREE:
                continue
            screen = await self._screen.deepen(scene, depth)
            if depth is Depth.FRONT_TEXT and self._needs_vision(question, screen):
                await look.committed.wait()
                screen = await self._screen.with_vision(screen)
            for window in windows_meant(question, screen):
                if depth is not Depth.ALL_TEXT and window is not screen.front:
                    break  # its turn comes, but not before it has been read
                if found := await self._in(without_echo(window, request), screen, question, depth):
                    return found
        return self._nothing_found(question, screen)

    async def _in(
        self, window: Window, screen: ScreenMap, question: ScreenQuestion, depth: Depth
    ) -> Finding | None:
        if kind := _ENTITIES.get(question.topic):
            return read_entities(window, kind, question.subject, self._say, self._now())
        reply = readings.read(question, screen, window, self._say)
        reply = reply or await self._controls.answer(question, screen, window)
        if reply or depth is Depth.TREE:
            return reply
        lines = await self._evidence.gather(question, screen, window)
        return self._closest(lines) if lines and question.wants_quote else lines

    def _closest(self, lines: list[str]) -> str:
        return self._say("closest", text=self._say.quote(lines, _LONGEST_FALLBACK))

    def _nothing_found(self, question: ScreenQuestion, screen: ScreenMap) -> str:
        if question.part is Part.POPUP and not windows_meant(question, screen):
            return self._say("no_popup")
        reply = self._say(_IF_MISSING.get(question.topic, "not_found"))
        if question.topic is Topic.ERROR and screen.front and screen.front.is_dialog:
            # It may be an error in words that Pace does not know for one.
            text = self._say.quote((each.text for each in content(screen.front)), _LONGEST_FALLBACK)
            return self._say("dialog_says", text=text) if text else reply
        return reply

    def _needs_vision(self, question: ScreenQuestion, screen: ScreenMap) -> bool:
        is_blank = question.topic is Topic.OVERVIEW and readings.is_wordless(screen.front)
        return self._always_uses_vision or (is_blank and self._screen.vision.is_at_hand)

    async def _say_as_it_is(self, text: str, look: Look) -> AsyncGenerator[Word]:
        front = look.scene.front if look.scene else None
        if front and front.partial and not front.elements and not self._has_offered:
            with suppress(PaceError):
                look.offered = not await self._screen.camera.accessibility_is_on()
        offer = self._say("offer_accessibility") if look.offered else ""
        for word in verbatim(f"{text}\n{offer}", self._say.locale):
            yield word
