"""What an action may lead to."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Consequence(StrEnum):
    """The first that applies is the one that Pace names."""

    OVERWRITING = "overwriting"
    DELETING = "deleting"
    DISCARDING = "discarding"
    PAYING = "paying"
    INSTALLING = "installing"
    SENDING = "sending"
    ENDING = "ending"
    RUNNING = "running"  # text in a terminal, or a program file
    FOLLOWING = "following"  # a link that the model composed
    SERVING = "serving"  # an MCP server's tool
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Verdict:
    consequence: Consequence | None  # None: go ahead without asking
    reason: str
    if_by_model: Consequence | None = None  # for what only the user's own words can vouch for


def presumed(reason: str) -> Verdict:
    """No harm was found, but none is ruled out: enough for the user's words, not for a model's."""
    return Verdict(None, reason, if_by_model=Consequence.UNKNOWN)


def gravest(verdicts: Iterable[Verdict]) -> Verdict:
    """For an action that may turn out to be any of several."""
    order = [*Consequence, None]
    return min(verdicts, key=lambda v: (order.index(v.consequence), order.index(v.if_by_model)))
