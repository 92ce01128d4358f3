"""What the floors share about actions: a call, how it ended, and the port for asking the user."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol


class Outcome(StrEnum):
    CONFIRMED = "confirmed"
    UNVERIFIED = "unverified"
    NO_EFFECT = "no_effect"
    FAILED = "failed"
    REFUSED = "refused"
    NEEDS_APPROVAL = "needs_approval"
    PLANNED = "planned"


@dataclass(frozen=True)
class ToolCall:
    tool: str
    arguments: Mapping[str, object]


@dataclass(frozen=True)
class ActionResult:
    tool: str
    arguments: Mapping[str, object]
    outcome: Outcome
    message: str  # what Pace says about it: written by code from the outcome, never by a model


class Asker(Protocol):
    """Whoever can answer a question: a voice, a terminal or a window."""

    async def confirm(self, question: str) -> bool:
        """True only for a clear yes. Silence, a timeout and anything else mean no."""
