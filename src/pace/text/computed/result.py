"""A computed answer, and what a follow-up needs to know about it."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Amount:
    value: Fraction
    exact: bool = True
    currency: str | None = None


@dataclass(frozen=True)
class Conversion:
    amount: Amount
    source: str
    target: str
    result: Amount


@dataclass(frozen=True)
class ClockQuestion:
    """Kept in words, so that a follow-up replaces one part and is answered for its own `now`."""

    ask: str
    when: str = ""
    place: str = ""
    past: bool = False


Topic = Amount | Conversion | ClockQuestion


@dataclass(frozen=True)
class Computed:
    reply: str
    topic: Topic | None = None
