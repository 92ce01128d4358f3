"""One turn in order: hear, route, hand over, speak."""

import asyncio
from collections.abc import Collection
from contextlib import ExitStack, aclosing
from functools import partial

from pace.agent.answering import UnsoundError
from pace.agent.history import Exchange, History
from pace.agent.routing import Route
from pace.agent.seeing import Look
from pace.core.actions import ActionResult, Asker
from pace.core.errors import UnavailableError
from pace.core.events import Heard, Notice, Replied, State, StateChanged, TurnEnded
from pace.core.tasks import drop
from pace.speech.recogniser import SpeechSoFar
from pace.turn.acting import Acting
from pace.turn.budget import Budget
from pace.turn.reply import Output, Reply
from pace.turn.services import Services
from pace.turn.understanding import Request, Understanding


class Turn:
    """Starts work at once, but with no effects: until `commit`, it can be closed unnoticed."""

    def __init__(
        self,
        services: Services,
        history: History,
        request: Request,
        output: Output,
        earlier: Collection["Turn"] = (),
    ) -> None:
        self._services = services
        self._history = history
        self._spoken = isinstance(request, SpeechSoFar)
        self._acted: asyncio.Event = asyncio.Event()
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
        acted = [turn._acted for turn in earlier]
        self._understanding = Understanding(services, history, request, self._budget, acted)
        self.heard = self._understanding.heard
        self._composed = asyncio.create_task(self._compose())
        self.exchange: Exchange | None = None

    def close(self) -> None:
        drop(self._composed)
        self._understanding.close()
        self._acted.set()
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
            acting, emit = await self._understanding.routed, self._services.events.emit
            if acting.discretion.can_tell_now:
                emit(Heard(self.heard.result().text))
            if self.interrupted and not acting.outlasts_interruption:
                emit(Notice("That was interrupted, so nothing was done."))
                return None
            if acting.route.about_screen:
                await self._confirm_look()
            actions: tuple[ActionResult, ...] = ()
            if acting.route.acts:
                actions = await self._act(acting, asker, dry_run)
                self._remember(acting)  # now, since the next words may be "again"
            self._acted.set()
            transcript = acting.discretion.transcript(self.heard.result().text, acting.results)
            if not acting.discretion.can_tell_now:
                emit(Heard(transcript))
            self._composed.add_done_callback(self._show_reply)
            delivery = self._delivering()
            with self._services.lease.for_turn():
                await asyncio.wait([delivery])
            if not delivery.cancelled():
                delivery.result()
        finally:
            self.close()
            if self._delivery:
                drop(self._delivery)
            self._show(State.IDLE)
        return self._end(acting, transcript, actions)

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

    async def _compose(self) -> None:
        route = (await self._understanding.routed).route
        if route.acts:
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

    async def _act(
        self, acting: Acting, asker: Asker | None, dry_run: bool
    ) -> tuple[ActionResult, ...]:
        self._show(State.ACTING)
        results = []
        happenings = acting.run(asker, dry_run, lambda: not self.interrupted)
        async with aclosing(happenings):
            async for each in happenings:
                if isinstance(each, str):
                    self.reply.report(each)
                    self._delivering()  # no question can follow, which would have to wait for it
                else:
                    results.append(each)
                    self._budget.mark("action")
                    self.reply.report(each.message)
        if acting.route.reply and results[-1].outcome.went_well and not dry_run:
            self.reply.report(acting.route.reply)  # of a phrase of the user's
        self.reply.narration.close()
        return tuple(results)

    def _delivering(self) -> asyncio.Task[None]:
        self._delivery = self._delivery or asyncio.create_task(self._deliver())
        return self._delivery

    async def _deliver(self) -> None:
        def on_audible() -> None:
            self._budget.mark("first_audio")
            if self._delivery and not self._delivery.cancelling():
                self.interrupted = False  # an action that had begun is still reported
            self._show(State.SPEAKING)

        try:
            await self.reply.deliver(on_audible)
        except UnavailableError as error:
            if self.reply.output is not Output.ALOUD:
                raise
            self._services.events.announce(f"{error} Until then, replies are only shown.")
        if not self.reply.cut_short:
            await self._composed

    def _end(self, acting: Acting, transcript: str, actions: tuple[ActionResult, ...]) -> TurnEnded:
        self._budget.mark("total")
        self._services.seer.announce(self._look)
        self._remember(acting)
        text, route = self.reply.text, acting.route
        ended = TurnEnded(transcript, route.intent, text, actions, self._budget.ms, self._spoken)
        self._services.events.emit(ended)
        return ended

    def _remember(self, acting: Acting) -> None:
        text, earlier = self.reply.text, self.exchange
        whole = Exchange(acting.route, text, by_model=self._by_model and bool(text))
        self.exchange = acting.discretion.exchange(whole, acting.results)
        if earlier:
            self._history.amend(earlier, self.exchange)
        else:
            self._history.add(self.exchange)

    def _show_reply(self, _: object) -> None:
        if text := self.reply.whole_text:
            self._services.events.emit(Replied(text))

    def _show(self, state: State) -> None:
        # Otherwise the state belongs to what the user is saying now.
        if not self.interrupted and not self._services.speaker.is_hushed:
            self._services.events.emit(StateChanged(state))
