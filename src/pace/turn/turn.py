"""One turn in order: hear, route, hand over, speak."""

import asyncio
from contextlib import ExitStack, aclosing
from functools import partial

from pace.actions.tools import Occasion
from pace.agent.answering import UnsoundError
from pace.agent.history import Exchange, History
from pace.agent.routing import Route
from pace.agent.seeing import Look
from pace.core.actions import ActionResult, Asker
from pace.core.errors import UnavailableError
from pace.core.events import Notice, Replied, State, StateChanged, TurnEnded
from pace.speech.audio import Audio
from pace.speech.recogniser import SpeechSoFar, Transcript
from pace.text.speakable import join_words
from pace.turn.budget import Budget
from pace.turn.reply import Output, Reply, drop
from pace.turn.services import Services

Request = str | Audio | SpeechSoFar


class Turn:
    """Starts work at once, but with no effects: until `commit`, it can be closed unnoticed."""

    def __init__(
        self, services: Services, history: History, request: Request, output: Output
    ) -> None:
        self._services = services
        self._history = history
        self._spoken = isinstance(request, SpeechSoFar)
        self._budget = Budget()
        self._look = Look()
        self._held = ExitStack()
        self._held.enter_context(services.lease.for_engines())
        if not self._spoken:  # for speech, the key's press has done it
            services.look_ahead()
        self._by_model = False
        self.interrupted = False
        self._delivery: asyncio.Task[None] | None = None
        self.reply = self._new_reply(output)
        self.heard = asyncio.create_task(self._hear(request))
        self._routed = asyncio.create_task(self._route())
        self._composed = asyncio.create_task(self._compose())
        self.exchange: Exchange | None = None

    def close(self) -> None:
        for task in (self._composed, self._routed, self.heard):
            drop(task)
        self.reply.discard()
        self._held.close()

    def interrupt(self) -> None:
        """The user has moved on. An action that has started still finishes, and is reported."""
        self.interrupted = True
        if self._delivery:
            self._delivery.cancel()

    async def commit(
        self, asker: Asker | None, *, release: float | None = None, dry_run: bool = False
    ) -> TurnEnded | None:
        """Act and speak. None if the turn was interrupted before it was understood."""
        self._budget.release = release or self._budget.release
        try:
            route = await self._routed
            if self.interrupted:
                self._services.events.emit(Notice("That was interrupted, so nothing was done."))
                return None
            if route.about_screen:
                await self._confirm_look()
            actions = (await self._act(route, asker, dry_run),) if route.calls else ()
            self._composed.add_done_callback(self._show_reply)
            self._delivery = asyncio.create_task(self._deliver())
            with self._services.lease.for_turn():
                await asyncio.wait([self._delivery])
            if not self._delivery.cancelled():
                self._delivery.result()
        finally:
            self.close()
            if self._delivery:
                drop(self._delivery)
            self._show(State.IDLE)
        return self._end(route, actions)

    def _new_reply(self, output: Output) -> Reply:
        return Reply(self._services, output, lambda: self._budget.mark("first_sound"))

    async def _confirm_look(self) -> None:
        """The key may have been held long after the question, while the screen moved on."""
        if await self._services.seer.is_outdated(self._look, self._budget.release):
            drop(self._composed)
            await asyncio.wait([self._composed])
            self.reply.discard()
            self.reply = self._new_reply(self.reply.output)
            self._composed = asyncio.create_task(self._compose())
        self._look.committed.set()

    async def _hear(self, request: Request) -> Transcript:
        if isinstance(request, str):
            return Transcript(request, self._services.settings.language_code)
        with self._services.lease.for_turn():
            transcript = await self._services.recogniser.hear(request)
        self._budget.mark("speech_to_text")
        return transcript

    async def _route(self) -> Route:
        heard, router = await self.heard, self._services.router
        if heard.language == self._services.settings.language_code:
            route = router.route(heard.text, self._history.routes, self._services.now())
        else:
            route = router.other_language(heard.text, heard.language)
        self._budget.mark("route")
        return route

    async def _compose(self) -> None:
        route = await self._routed
        if route.calls:
            return  # what to say depends on what happens
        try:
            if route.reply:
                self.reply.add(route.reply)
            else:
                await self._answer(route)
        finally:
            self.reply.narration.close()

    async def _answer(self, route: Route) -> None:
        services, narration = self._services, self.reply.narration
        on_token = partial(self._budget.mark, "first_token")
        if route.about_screen:
            answer = services.seer.answer(route, self._history, self._look, on_token)
        else:
            answer = services.answerer.answer(route, self._history, on_token)
        # What was true of the screen stays out of later prompts, where it would be stale.
        self._by_model = route.is_for_model
        try:
            async with aclosing(answer):
                async for word in answer:
                    narration.add(word)
        except UnsoundError as instead:
            # Whole sentences stand without the rest, unless they are a mere "Yes."
            if not narration.take_back() or len(narration.words) < 2:
                self._by_model = False
                self.reply.add(str(instead))

    async def _act(self, route: Route, asker: Asker | None, dry_run: bool) -> ActionResult:
        assert route.calls
        self._show(State.ACTING)
        occasion = Occasion(asker, dry_run, lambda: not self.interrupted)
        result = await self._services.executor.run(route.calls[0], occasion)
        self._budget.mark("action")
        self.reply.add(result.message)
        self.reply.narration.close()
        return result

    async def _deliver(self) -> None:
        def on_audible() -> None:
            self._budget.mark("first_audio")
            if self._delivery and not self._delivery.cancelling():
                self.interrupted = False  # as by the press that said yes to its question
            self._show(State.SPEAKING)

        try:
            await self.reply.deliver(on_audible)
        except UnavailableError as error:
            if self.reply.output is not Output.ALOUD:
                raise
            self._services.events.announce(f"{error} Until then, replies are only shown.")
        if not self.reply.cut_short:
            await self._composed

    def _end(self, route: Route, actions: tuple[ActionResult, ...]) -> TurnEnded:
        self._budget.mark("total")
        self._services.seer.announce(self._look)
        text = self.reply.text
        self.exchange = Exchange(route, text, by_model=self._by_model and bool(text))
        self._history.add(self.exchange)
        transcript = self.heard.result().text
        ended = TurnEnded(transcript, route.intent, text, actions, self._budget.ms, self._spoken)
        self._services.events.emit(ended)
        return ended

    def _show_reply(self, _: object) -> None:
        if text := join_words(self.reply.narration.words):
            self._services.events.emit(Replied(text))

    def _show(self, state: State) -> None:
        # Otherwise the state belongs to what the user is saying now.
        if not self.interrupted and not self._services.speaker.is_hushed:
            self._services.events.emit(StateChanged(state))
