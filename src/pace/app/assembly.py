"""Builds everything, in one place. Each engine is fetched and loaded when it is first needed."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pace.actions.builtin import builtin_tools, warm_tools
from pace.actions.dictation import Dictation
from pace.actions.executor import Executor
from pace.actions.kit import Kit
from pace.actions.mcp import Servers
from pace.actions.system import Timers
from pace.agent.acting import Agent
from pace.agent.ambient import Ambient
from pace.agent.answering import Answerer
from pace.agent.guide import guide_tool
from pace.agent.routing import Router
from pace.agent.seeing import Seer
from pace.app.latency_log import LatencyLog
from pace.core.events import Events
from pace.core.lease import ComputeLease
from pace.core.settings import Settings
from pace.core.worker import Worker
from pace.desktop import (
    Accessibility,
    Connection,
    Display,
    Input,
    Reconnecting,
    System,
    open_display,
    open_input,
    open_system,
)
from pace.models.catalogue import Role, preferences
from pace.models.chat import ChatClient, ChatServer
from pace.models.embedder import Embedder
from pace.models.store import ModelStore
from pace.screen.context import ScreenContext
from pace.screen.masking import Exclusions
from pace.screen.ocr import Ocr
from pace.screen.scene import Camera
from pace.screen.targeting import Finder
from pace.screen.vision import Vision
from pace.speech.devices import open_output
from pace.speech.narration import Voice
from pace.speech.recogniser import Recogniser
from pace.speech.speaker import Speaker
from pace.turn.services import Services

if TYPE_CHECKING:
    from pace.speech.whisper import Whisper


@dataclass(frozen=True)
class Parts:
    """All that touches a model, a device or the clock."""

    whisper: Worker["Whisper"]
    planner: Worker[ChatServer]
    voice: Worker[Voice]
    embedder: Embedder
    ocr: Ocr
    vision: Vision
    speaker: Speaker
    accessibility: Callable[[], Awaitable[Accessibility]]
    open_display: Callable[[], Awaitable[Display]]
    display: Callable[[], Awaitable[Display]]
    input: Callable[[], Awaitable[Input]]
    system: System
    now: Callable[[], datetime]


def wired(settings: Settings, events: Events, parts: Parts) -> Services:
    lease, language = ComputeLease(), settings.language_code
    camera = Camera(parts.open_display, parts.accessibility, settings.screen)
    screen = ScreenContext(camera, parts.ocr, parts.vision, lease, settings)
    ambient = Ambient(camera, language)
    chat = ChatClient(parts.planner)
    answerer = Answerer(chat, ambient, settings)
    finder = Finder(language, parts.embedder, events)
    kit = Kit(
        settings=settings,
        events=events,
        now=parts.now,
        accessibility=parts.accessibility,
        display=parts.display,
        input=parts.input,
        screen=screen,
        finder=finder,
        exclusions=Exclusions(settings.screen),
    )
    router = Router(settings.language, settings.vision.always, events)
    timers, dictation = Timers(parts.now, language), Dictation(kit)
    tools = [*builtin_tools(kit, parts.system, timers, dictation), guide_tool(kit, router)]
    executor, servers = Executor(tools, language), Servers(parts.embedder, events, language)
    return Services(
        settings=settings,
        events=events,
        lease=lease,
        now=parts.now,
        recogniser=Recogniser(parts.whisper, lease, language),
        router=router,
        answerer=answerer,
        ambient=ambient,
        screen=screen,
        finder=finder,
        seer=Seer(screen, answerer, finder, parts.embedder, settings, events, parts.now),
        executor=executor,
        warm_tools=partial(warm_tools, kit, parts.system),
        agent=Agent(chat, executor, servers, kit, parts.embedder),
        dictation=dictation,
        servers=servers,
        timers=timers,
        voice=parts.voice,
        speaker=parts.speaker,
    )


@asynccontextmanager
async def assembled(settings: Settings, events: Events) -> AsyncIterator[Services]:
    engines, desktop = _Engines(settings, events), Connection()
    display, hands = Reconnecting(open_display), Reconnecting(open_input)
    parts = Parts(
        whisper=Worker(engines.whisper),
        planner=Worker(engines.planner),
        voice=Worker(engines.voice),
        embedder=Embedder(settings, engines.store),
        ocr=Ocr(),
        vision=Vision(settings, engines.store, events),
        speaker=Speaker(open_output),
        accessibility=desktop.get,
        open_display=open_display,
        display=display.get,
        input=hands.get,
        system=open_system(),
        now=lambda: datetime.now().astimezone(),
    )
    services = wired(settings, events, parts)
    try:
        with LatencyLog(events) as log, events.subscribed(log.record):
            yield services
    finally:
        engines.store.stop()
        await services.stop_looking()
        await services.servers.close()
        for port in (desktop, display, hands, parts.system):
            await port.close()
        loaded = (
            parts.whisper,
            parts.planner,
            parts.voice,
            parts.embedder,
            parts.ocr,
            parts.vision,
        )
        for engine in loaded:
            await asyncio.to_thread(engine.close)


class _Engines:
    """The imports are here because a command pays only for the engines it uses."""

    def __init__(self, settings: Settings, events: Events) -> None:
        self._settings = settings
        self.store = ModelStore(events)

    def whisper(self) -> "Whisper":
        from pace.speech.whisper import Whisper

        return self.store.load(preferences(Role.SPEECH_TO_TEXT, self._settings), Whisper)

    def planner(self) -> ChatServer:
        from pace.models.embedded import EmbeddedServer

        return self.store.load(preferences(Role.PLANNER, self._settings), EmbeddedServer)

    def voice(self) -> Voice:
        from pace.speech.piper import Piper

        def load(folder: Path) -> Piper:
            return Piper(folder, self._settings.language, self._settings.text_to_speech.speed)

        return self.store.load(preferences(Role.TEXT_TO_SPEECH, self._settings), load)
