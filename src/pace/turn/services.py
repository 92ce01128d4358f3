"""What a turn hands its work to."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime

from pace.actions.dictation import Dictation
from pace.actions.executor import Executor
from pace.actions.mcp import Servers
from pace.actions.system import Timers
from pace.agent.acting import Agent
from pace.agent.ambient import Ambient
from pace.agent.answering import Answerer
from pace.agent.routing import Router
from pace.agent.seeing import Seer
from pace.core.events import Events
from pace.core.lease import ComputeLease
from pace.core.settings import Settings
from pace.core.worker import Worker
from pace.screen.context import ScreenContext
from pace.screen.targeting import Finder
from pace.speech.narration import Voice
from pace.speech.recogniser import Recogniser
from pace.speech.speaker import Speaker


@dataclass(frozen=True)
class Services:
    settings: Settings
    events: Events
    lease: ComputeLease
    now: Callable[[], datetime]
    recogniser: Recogniser
    router: Router
    answerer: Answerer
    ambient: Ambient
    screen: ScreenContext
    finder: Finder
    seer: Seer
    executor: Executor
    warm_tools: Callable[[], Awaitable[None]]
    agent: Agent
    dictation: Dictation
    servers: Servers
    timers: Timers
    voice: Worker[Voice]
    speaker: Speaker

    def look_ahead(self) -> None:
        """A request is on its way, and may be about the screen."""
        self.ambient.refresh()
        self.screen.read_ahead()

    async def stop_looking(self) -> None:
        self.ambient.close()
        await self.screen.close()
