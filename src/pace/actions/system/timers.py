"""Timers. They are kept in the database with the time they are due, so they outlive Pace."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from datetime import datetime
from typing import LiteralString

from babel import lists, units

from pace.actions.tools import ActionError
from pace.core.database import transaction
from pace.core.errors import PaceError
from pace.core.phrases import Phrases

log = logging.getLogger(__name__)

MOST_TIMERS = 20
LOOK_SECONDS = 2.0  # asyncio's clock stops in suspend, and another process may set a timer
LATE_SECONDS = 60
UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}


@dataclass(frozen=True)
class Timer:
    id: int
    name: str = field(repr=False)
    seconds: int
    due: float  # in seconds since the epoch


class Timers:
    def __init__(self, now: Callable[[], datetime], language: str) -> None:
        self._now = now
        self._language = language
        self._say = Phrases(__package__, language)
        self._added = asyncio.Event()
        self.will_ring = False  # whether this process rings them

    async def all(self) -> list[Timer]:
        """The next to ring first."""
        return await self._run("SELECT * FROM timers ORDER BY due, id")

    async def add(self, name: str, seconds: int) -> Timer:
        return await self._insert(None, name, seconds, self._now().timestamp() + seconds)

    async def put_back(self, timer: Timer) -> None:
        await self._insert(*astuple(timer))

    async def remove(self, timer: Timer) -> bool:
        """False if it has rung or been cancelled meanwhile."""
        return bool(await self._run("DELETE FROM timers WHERE id = ? RETURNING *", timer.id))

    def left(self, timer: Timer) -> float:
        return timer.due - self._now().timestamp()

    def describe(self, timer: Timer) -> str:
        if timer.name:
            return self._say("named_timer", name=timer.name)
        return self._say("unnamed_timer", length=self.in_words(timer.seconds))

    def in_words(self, seconds: float, most_units: int = len(UNITS)) -> str:
        rest, parts = max(round(seconds), 1), []
        for unit, size in UNITS.items():
            count, rest = divmod(rest, size)
            if count:
                parts.append(units.format_unit(count, f"duration-{unit}", locale=self._language))
        return " ".join(lists.format_list(parts[:most_units], locale=self._language).split())

    async def ring_when_due(self, tell: Callable[[str], Awaitable[None]]) -> None:
        """Until it is cancelled. It begins with those that ran out while Pace was off."""
        started, self.will_ring = self._now().timestamp(), True
        try:
            while True:
                self._added.clear()
                pause = LOOK_SECONDS
                try:
                    for timer in await self.all():
                        if (left := self.left(timer)) > 0:
                            pause = min(pause, left)
                        elif await self.remove(timer):
                            await tell(self._announcement(timer, was_off=timer.due < started))
                except PaceError as error:  # a full disk or a lost speaker may come right
                    log.debug("a timer could not be read or rung: %s", error)
                with suppress(TimeoutError):
                    async with asyncio.timeout(pause):
                        await self._added.wait()
        finally:
            self.will_ring = False

    def _announcement(self, timer: Timer, was_off: bool) -> str:
        late = -self.left(timer)
        key = "rang_while_off" if was_off else "rang_late" if late > LATE_SECONDS else "rang"
        return self._say(key, timer=self.describe(timer), ago=self.in_words(late, most_units=1))

    async def _insert(self, *row: object) -> Timer:
        added = await self._run(
            "INSERT INTO timers SELECT ?, ?, ?, ?"
            " WHERE (SELECT count(*) FROM timers) < ? RETURNING *",
            *row,
            MOST_TIMERS,
        )
        if not added:
            raise ActionError(self._say("too_many_timers", count=MOST_TIMERS))
        self._added.set()
        return added[0]

    async def _run(self, statement: LiteralString, *values: object) -> list[Timer]:
        def run() -> list[Timer]:
            with transaction() as database:
                return [Timer(*row) for row in database.execute(statement, values)]

        return await asyncio.to_thread(run)
