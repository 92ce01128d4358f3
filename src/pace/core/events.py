"""The one event stream. It feeds the terminal, the latency log and the tests."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum

from pace.core.actions import ActionResult


class State(StrEnum):
    IDLE = "idle"
    LISTENING = "listening"
    THINKING = "thinking"
    ACTING = "acting"
    SPEAKING = "speaking"


@dataclass(frozen=True)
class Ready:
    hotkey: str | None
    has_microphone: bool


@dataclass(frozen=True)
class StateChanged:
    state: State


@dataclass(frozen=True)
class Heard:
    transcript: str


@dataclass(frozen=True)
class Replied:
    """The whole reply is known, though it may still be being spoken."""

    text: str


@dataclass(frozen=True)
class Asked:
    """Pace waits for an answer."""

    question: str
    is_open: bool = False  # otherwise it wants a yes or no


@dataclass(frozen=True)
class TurnEnded:
    transcript: str
    intent: str
    reply: str
    actions: tuple[ActionResult, ...] = ()
    timings_ms: Mapping[str, int] = field(default_factory=dict)
    spoken: bool = False  # the request came through the microphone


@dataclass(frozen=True)
class Notice:
    """A fallback or a fault, with its cause and the fix."""

    message: str


@dataclass(frozen=True)
class Progress:
    what: str
    done: int
    total: int | None


Event = Ready | StateChanged | Heard | Replied | Asked | TurnEnded | Notice | Progress


class Events:
    """Listeners run on the thread that emits, so they must be quick and safe to call from any."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[Event], None]] = []
        self.announced: list[str] = []

    @contextmanager
    def subscribed(self, listener: Callable[[Event], None]) -> Iterator[None]:
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def emit(self, event: Event) -> None:
        for listener in tuple(self._listeners):
            listener(event)

    def announce(self, message: str) -> None:
        """Tell of a fallback, once however often it is taken."""
        if message not in self.announced:
            self.announced.append(message)
            self.emit(Notice(message))
