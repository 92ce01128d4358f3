"""Plan, act, observe: one clause of the request a step."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import replace
from textwrap import shorten

from pace.actions.executor import Executor
from pace.actions.kit import Kit
from pace.actions.mcp import Servers
from pace.actions.tools import Occasion
from pace.agent.acting.controls import PasswordError
from pace.agent.acting.offering import Offering, is_question
from pace.agent.acting.offers import Offer
from pace.agent.acting.sight import Sight, look
from pace.agent.acting.speech import Speech
from pace.agent.routing import Route
from pace.core.actions import HIDDEN, ActionResult, Outcome, Situation, ToolCall
from pace.core.errors import PaceError
from pace.core.phrases import Phrases
from pace.models.chat import ChatClient
from pace.models.embedder import Embedder
from pace.planning.envelope import Envelope, Kind
from pace.planning.step_prompt import messages

MOST_STEPS = 8
LONGEST_REQUEST = 1000  # characters
_LONGEST_QUOTE = 240
_MOST_TOKENS = 320
_SETTLE_SECONDS = 0.5  # for a dialog or a page that the last step opened


class Agent:
    def __init__(
        self, chat: ChatClient, executor: Executor, servers: Servers, kit: Kit, embedder: Embedder
    ) -> None:
        self._chat = chat
        self._executor = executor
        self._kit = kit
        self._offering = Offering(executor.tools, servers, kit, embedder)
        self._say = Phrases(__package__, kit.language)

    async def takes(self, route: Route) -> bool:
        """Whether an MCP tool fits a route that is no task. It has no effects."""
        return len(route.request) <= LONGEST_REQUEST and await self._offering.is_served(route)

    async def prefill(self) -> None:
        """Have the model cache what every step's prompt starts with."""
        await self._chat.prefill(messages("", ()))

    async def run(self, route: Route, occasion: Occasion) -> AsyncGenerator[ActionResult | str]:
        """Each action's result, and any sentence to be spoken."""
        if len(route.request) > LONGEST_REQUEST:
            yield self._say("too_long", most=LONGEST_REQUEST)
            return
        has_acted = False
        try:
            async with aclosing(self._steps(route, replace(occasion, by_model=True))) as steps:
                async for each in steps:
                    has_acted |= isinstance(each, ActionResult)
                    yield each
        except PasswordError:
            yield ActionResult("type", {"text": HIDDEN}, Outcome.REFUSED, self._say("no_password"))
        except PaceError as error:
            if not has_acted:
                raise
            yield self._stopped(f"{error} ")

    async def _steps(self, route: Route, occasion: Occasion) -> AsyncGenerator[ActionResult | str]:
        sight, clauses = Sight(), [route.request]
        if not is_question(route):
            sight = await look(self._kit)
            clauses = await self._offering.steps(route.request, sight)
        done: list[ToolCall] = []
        left = deque(clauses)
        while left and len(done) < MOST_STEPS:
            clause = left[0]
            if done:
                sight, offers = await self._observe(clause)
            else:
                offers = await self._offers(route, clause, sight)
            if not offers and (way := await self._offering.way_to(clause, sight)):
                clause, left[0], offers = way
                left.appendleft(clause)
            call, has_asked = None, False
            async with aclosing(self._ask(clause, offers, "", occasion)) as reply:
                async for each in reply:
                    if isinstance(each, ToolCall):
                        call = each
                    else:
                        has_asked = True
                        yield each
            if has_asked and not done:
                return
            if call is None or call in done or not occasion.is_wanted():
                break
            offer = next(each for each in offers if each.option.tool == call.tool)
            handles = {name: at for each in offers for name, at in each.handles.items()}
            occasion = replace(occasion, handles=handles)
            result = await self._executor.use(offer.tool, call.arguments, occasion)
            done.append(call)
            left.popleft()
            yield result
            if offer.tool.claims_read_only and result.output.strip():
                async with aclosing(self._answer(clause, result, occasion)) as answer:
                    async for sentence in answer:
                        yield sentence
            if occasion.dry_run:
                return
            if not self._may_go_on(result):
                break
            occasion = replace(occasion, situation=Situation())
        if done and left:
            yield self._stopped()
        elif not done and occasion.is_wanted():
            yield self._say("nothing")

    async def _offers(self, route: Route, clause: str, sight: Sight) -> list[Offer]:
        if is_question(route):
            return await self._offering.for_question(clause)
        return await self._offering.for_task(clause, sight)

    async def _observe(self, clause: str) -> tuple[Sight, list[Offer]]:
        for pause in (0, _SETTLE_SECONDS):
            await asyncio.sleep(pause)
            sight = await look(self._kit)
            if offers := await self._offering.for_task(clause, sight):
                break
        return sight, offers

    def _stopped(self, cause: str = "") -> ActionResult:
        """A result, so that a script does not take half of a task for all of it."""
        return ActionResult(Kind.NONE, {}, Outcome.FAILED, cause + self._say("part_way"))

    def _may_go_on(self, result: ActionResult) -> bool:
        """An app often shows no effect. A server that gives no answer may have done anything."""
        is_builtin = result.tool in self._executor.tools
        return result.outcome.went_well if is_builtin else result.outcome is Outcome.CONFIRMED

    async def _answer(
        self, clause: str, result: ActionResult, occasion: Occasion
    ) -> AsyncGenerator[str]:
        """The only prompt that holds a tool's output, and it offers no tool."""
        has_answered = False
        if result.outcome is Outcome.CONFIRMED:
            async with aclosing(self._ask(clause, (), result.output, occasion)) as reply:
                async for each in reply:
                    has_answered = not str(each).endswith(":")
                    yield str(each)
        if not has_answered and occasion.is_wanted():
            text = shorten(result.output[: 10 * _LONGEST_QUOTE], _LONGEST_QUOTE, placeholder=" …")
            yield self._say("quote", text=text)

    async def _ask(
        self, clause: str, offers: Sequence[Offer], output: str, occasion: Occasion
    ) -> AsyncGenerator[ToolCall | str]:
        """The model's sentences as they come, or its call."""
        if not ((offers or output) and occasion.is_wanted()):
            return
        options = [each.option for each in offers]
        envelope = Envelope(options, Kind.ANSWER if output else Kind.QUESTION)
        speech, reply = Speech(clause, output, self._kit.settings.language), ""
        prompt = messages(clause, options, output)
        pieces = self._chat.structured_stream(prompt, _MOST_TOKENS, envelope.schema)
        async with aclosing(pieces):
            async for piece in pieces:
                if speech.is_over or not occasion.is_wanted():
                    return
                reply += piece
                for sentence in speech.hear(envelope.spoken(reply)):
                    yield sentence
        for sentence in speech.finish():
            yield sentence
        if call := await asyncio.to_thread(envelope.call, reply):
            yield call
