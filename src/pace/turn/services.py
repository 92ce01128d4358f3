"""What a turn hands its work to."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from pace.actions import Executor
from pace.agent.answering import Answerer
from pace.agent.routing import Router
from pace.core.events import Events
from pace.core.lease import ComputeLease
from pace.core.settings import Settings
from pace.core.worker import Worker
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
    executor: Executor
    voice: Worker[Voice]
    speaker: Speaker
