"""Builds everything, in one place. Each engine is fetched and loaded when it is first needed."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from pace.actions import Executor, builtin_tools
from pace.agent.answering import Answerer
from pace.agent.routing import Router
from pace.app.latency_log import LatencyLog
from pace.core.events import Events
from pace.core.lease import ComputeLease
from pace.core.settings import Settings
from pace.core.worker import Worker
from pace.desktop import Connection
from pace.models.catalogue import Role, preferences
from pace.models.chat import ChatClient, ChatServer
from pace.models.store import ModelStore
from pace.speech.devices import open_output
from pace.speech.narration import Voice
from pace.speech.recogniser import Recogniser
from pace.speech.speaker import Speaker
from pace.turn.services import Services

if TYPE_CHECKING:
    from pace.speech.whisper import Whisper


@asynccontextmanager
async def assembled(settings: Settings, events: Events) -> AsyncIterator[Services]:
    engines = _Engines(settings, events)
    whisper, planner, voice = (
        Worker(engines.whisper),
        Worker(engines.planner),
        Worker(engines.voice),
    )
    lease, desktop, language = ComputeLease(), Connection(), settings.language_code
    try:
        with LatencyLog(events) as log, events.subscribed(log.record):
            yield Services(
                settings=settings,
                events=events,
                lease=lease,
                now=lambda: datetime.now().astimezone(),
                recogniser=Recogniser(whisper, lease, language),
                router=Router(settings.language),
                answerer=Answerer(ChatClient(planner), settings),
                executor=Executor(builtin_tools(desktop.get, language), language),
                voice=voice,
                speaker=Speaker(open_output),
            )
    finally:
        engines.store.stop()
        await desktop.close()
        for worker in (whisper, planner, voice):
            await asyncio.to_thread(worker.close)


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
