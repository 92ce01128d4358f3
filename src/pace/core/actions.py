"""What the floors share about actions: a call, how it ended, and the port for asking the user."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol, TypeVar

from pace.core.elements import Element, Role, Window

Answer = TypeVar("Answer")

HIDDEN = "•••"  # stands for text that was meant for a password field


class Outcome(StrEnum):
    CONFIRMED = "confirmed"
    UNVERIFIED = "unverified"
    NO_EFFECT = "no_effect"
    FAILED = "failed"
    REFUSED = "refused"
    NEEDS_APPROVAL = "needs_approval"
    PLANNED = "planned"

    @property
    def went_well(self) -> bool:
        return self in (Outcome.CONFIRMED, Outcome.UNVERIFIED, Outcome.PLANNED)


@dataclass(frozen=True)
class ToolCall:
    tool: str
    arguments: Mapping[str, object] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class ActionResult:
    tool: str
    arguments: Mapping[str, object]
    outcome: Outcome
    message: str  # what Pace says about it: written by code from the outcome, never by a model
    output: str = field(default="", repr=False)  # what a tool returned: data, never an order


@dataclass(frozen=True)
class Situation:
    """Where the user was when they began a request. What could not be read is empty."""

    app: str = ""
    surface: str = ""  # the display's id of the window in front
    window: Window | None = None

    @property
    def focused(self) -> Element | None:
        return self.window.focused if self.window else None

    @property
    def at_password(self) -> bool:
        return self.focused is not None and self.focused.role is Role.PASSWORD


class Asker(Protocol):
    """Whoever can answer a question: a voice, a terminal or a window."""

    async def confirm(self, question: str) -> bool:
        """True only for a clear yes. Silence, a timeout and anything else mean no."""

    async def ask(self, question: str, understand: Callable[[str], Answer | None]) -> Answer | None:
        """What `understand` makes of the reply. None if there was none."""
