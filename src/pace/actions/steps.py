"""The calls of one request, in order. The first is planned while the key is still held."""

import asyncio
import time
from collections.abc import AsyncGenerator, Sequence
from dataclasses import replace

from pace.actions.executor import Executor
from pace.actions.tools import Occasion
from pace.core.actions import ActionResult, Situation, ToolCall
from pace.core.tasks import drop

_FRESH_SECONDS = 1.0  # an older plan was judged on a screen that may have moved on


class Steps:
    def __init__(self, executor: Executor, calls: Sequence[ToolCall], occasion: Occasion) -> None:
        self._executor = executor
        self._calls = calls
        self._planned_at = time.monotonic()
        first = executor.tools[calls[0].tool]
        self._ahead = asyncio.ensure_future(first.plan(calls[0].arguments, occasion))

    async def run(self, occasion: Occasion) -> AsyncGenerator[ActionResult]:
        """Until one goes wrong: the next would land somewhere that the user did not mean."""
        is_fresh = time.monotonic() - self._planned_at < _FRESH_SECONDS
        ahead = self._ahead if is_fresh else None
        for call in self._calls:
            result = await self._executor.run(call, occasion, ahead)
            yield result
            if not result.outcome.went_well:
                return
            ahead, occasion = None, replace(occasion, situation=Situation())

    def close(self) -> None:
        drop(self._ahead)
