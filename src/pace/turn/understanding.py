"""The first half of a turn: from sound to a route. It has no effects."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from pace.actions.tools import Occasion
from pace.agent.history import History
from pace.agent.routing import Route
from pace.core.actions import Situation
from pace.core.tasks import drop
from pace.language.intent import Intent
from pace.speech.audio import Audio
from pace.speech.recogniser import SpeechSoFar, Transcript
from pace.turn.acting import Acting
from pace.turn.budget import Budget
from pace.turn.services import Services

Request = str | Audio | SpeechSoFar


class Understanding:
    """Each of `earlier` is set once an earlier turn has done all that it will do."""

    def __init__(
        self,
        services: Services,
        history: History,
        request: Request,
        budget: Budget,
        earlier: Sequence[asyncio.Event],
    ) -> None:
        self._services = services
        self._history = history
        self._budget = budget
        self._earlier = earlier
        self._is_sound = not isinstance(request, str)
        self._surroundings = services.ambient.latest
        self._acting: Acting | None = None
        self.heard = asyncio.create_task(self._hear(request))
        self.routed = asyncio.create_task(self._route())

    def close(self) -> None:
        drop(self.routed)
        drop(self.heard)
        if self._acting:
            self._acting.close()

    async def _hear(self, request: Request) -> Transcript:
        services = self._services
        if isinstance(request, str):
            return Transcript(request, services.settings.language_code)
        with services.lease.for_turn():
            transcript = await services.recogniser.hear(request, not services.dictation.is_on)
        self._budget.mark("speech_to_text")
        return transcript

    async def _route(self) -> Acting:
        heard, services = await self.heard, self._services
        situation = Situation()
        route = None if self._is_sound else self._route_now(heard, situation)
        if self._surroundings and (route is None or self._may_need_window(route)):
            situation, route = (await asyncio.shield(self._surroundings)).situation, None
        route = route or self._route_now(heard, situation)
        is_order = route.acts or route.intent is Intent.SCREEN_ACTION
        if is_order and not all(acted.is_set() for acted in self._earlier):
            for acted in self._earlier:  # they may change the screen, or what these words mean
                await acted.wait()
            route = self._route_now(heard, situation)
        if not route.acts and await services.agent.takes(route):
            route = replace(route, is_task=True, reply=None, declined=False)
        self._budget.mark("route")
        self._acting = Acting(services, route, Occasion(situation=situation, spoken=self._is_sound))
        return self._acting

    def _may_need_window(self, typed: Route) -> bool:
        """Speech leaves time to read it. A typed question should not wait for that."""
        may_order = typed.intent in (Intent.SCREEN_ACTION, Intent.UNKNOWN)
        return may_order or self._services.router.depends_on_app

    def _route_now(self, heard: Transcript, situation: Situation) -> Route:
        services, dictating = self._services, self._services.dictation.takes(self._is_sound)
        if heard.language != services.settings.language_code and not dictating:
            return services.router.other_language(heard.text, heard.language)
        return services.router.route(
            heard.text,
            self._history.routes,
            services.now(),
            situation,
            spoken=self._is_sound,
            dictating=dictating,
        )
