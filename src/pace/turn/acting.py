"""The part of a turn that acts: the grammar's calls, or the planner's."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import replace

from pace.actions.steps import Steps
from pace.actions.tools import Occasion
from pace.agent.routing import Route
from pace.core.actions import ActionResult, Asker
from pace.desktop.passwords import names_a_secret
from pace.turn.discretion import Discretion
from pace.turn.services import Services


class Acting:
    """Made as soon as the request is routed. Until `run`, it only looks."""

    def __init__(self, services: Services, route: Route, occasion: Occasion) -> None:
        self._services = services
        self._occasion = occasion
        dictating = [services.executor.tools[call.tool].dictates for call in route.calls]
        # People who dictate press the key for the next sentence before the last one has landed.
        self.outlasts_interruption = services.dictation.takes(occasion.spoken) or any(dictating[:1])
        self.discretion = Discretion(
            route,
            dictates=any(dictating) or (route.is_task and names_a_secret(route.request)),
            at_password=occasion.spoken and occasion.situation.at_password,
            language=services.settings.language_code,
        )
        self.route = self.discretion.routed()
        self.results: list[ActionResult] = []
        self._steps = Steps(services.executor, route.calls, occasion) if self.route.calls else None

    async def run(
        self, asker: Asker | None, dry_run: bool, is_wanted: Callable[[], bool]
    ) -> AsyncGenerator[ActionResult | str]:
        """Each action's result, and any answer of the planner's own."""
        occasion = replace(self._occasion, asker=asker, dry_run=dry_run)
        if not self.outlasts_interruption:
            occasion = replace(occasion, is_wanted=is_wanted)
        happenings: AsyncGenerator[ActionResult | str] = (
            self._steps.run(occasion)
            if self._steps
            else self._services.agent.run(self.route, occasion)
        )
        async with aclosing(happenings):
            async for each in happenings:
                if isinstance(each, ActionResult):
                    self.results.append(each)
                    yield self.discretion.result(each)
                else:
                    yield each

    def close(self) -> None:
        if self._steps:
            self._steps.close()
