"""Waiting for what another program does in its own time."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

_FIRST_PAUSE_SECONDS = 0.005
_LONGEST_PAUSE_SECONDS = 0.05


async def watch(
    read: Callable[[], Awaitable[T]], is_done: Callable[[T], object] = bool, seconds: float = 2
) -> T:
    """The first reading that is done, or the last one when the time is up."""
    deadline, pause = monotonic() + seconds, _FIRST_PAUSE_SECONDS
    while not is_done(reading := await read()) and monotonic() < deadline:
        await asyncio.sleep(pause)
        pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
    return reading
