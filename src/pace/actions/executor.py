"""Runs one tool call: plan, settle what was meant, pass the gate, perform, journal."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Iterable
from functools import partial

from pace.actions.approval import Consequence, Verdict
from pace.actions.journal import Journal
from pace.actions.tools import (
    ActionError,
    Arguments,
    BadArgumentsError,
    Choice,
    Occasion,
    Plan,
    Report,
    Risk,
    Tool,
)
from pace.core.actions import HIDDEN, ActionResult, Outcome, ToolCall
from pace.core.errors import PaceError
from pace.core.phrases import Phrases
from pace.language.choices import chosen

log = logging.getLogger(__name__)

APPROVAL_SECONDS = 120
MOST_OPTIONS = 9  # more cannot be held in mind


class Executor:
    def __init__(self, tools: Iterable[Tool], language: str = "en") -> None:
        self._language = language
        self._say = Phrases(__package__, language)
        self._journal = Journal(language)
        self.tools = {tool.name: tool for tool in tools}
        self.tools |= {tool.name: tool for tool in self._journal.tools(self.tools)}
        self._hands = asyncio.Lock()  # there is one keyboard and one pointer

    async def run(
        self, call: ToolCall, occasion: Occasion, planned: Awaitable[Plan | Choice] | None = None
    ) -> ActionResult:
        if call.tool not in self.tools:
            message = self._say("unknown_tool", tool=call.tool)
            return ActionResult(call.tool, call.arguments, Outcome.FAILED, message)
        return await self.use(self.tools[call.tool], call.arguments, occasion, planned)

    async def use(
        self,
        tool: Tool,
        arguments: Arguments,
        occasion: Occasion,
        planned: Awaitable[Plan | Choice] | None = None,
    ) -> ActionResult:
        """Whatever stands in the way comes back as an outcome and a sentence, not an exception.

        `planned` is the tool's plan for these arguments, if it was made ahead.
        """
        is_secret = False
        try:
            plan = await (planned or tool.plan(arguments, occasion))
            waited = isinstance(plan, Choice)
            if isinstance(plan, Choice):
                plan = await self._settle(plan, occasion)
            is_secret = plan.is_secret
            report = await self._carry_out(tool, plan, occasion, waited)
        except BadArgumentsError as error:
            report = Report(Outcome.FAILED, self._say("bad_arguments", names=", ".join(error.args)))
        except _NotChosenError:
            report = Report(Outcome.REFUSED, self._say("none_chosen"))
        except PaceError as error:
            report = Report(Outcome.PLANNED if occasion.dry_run else Outcome.FAILED, str(error))
        shown = dict.fromkeys(arguments, HIDDEN) if is_secret else arguments
        return ActionResult(tool.name, shown, report.outcome, report.message, report.output)

    async def _settle(self, choice: Choice, occasion: Occasion) -> Plan:
        names = [name for name, _ in choice.options]
        can_ask = occasion.is_wanted() and not occasion.dry_run and len(names) <= MOST_OPTIONS
        if not (occasion.asker and can_ask):
            raise ActionError(self._say("ambiguous", count=len(names), phrase=choice.phrase))
        listed = " ".join(f"{number}: {name}." for number, name in enumerate(names, 1))
        understand = partial(chosen, names=names, language=self._language)
        number = await occasion.asker.ask(self._say("which", options=listed), understand)
        if not number:
            raise _NotChosenError
        return await choice.options[number - 1][1]()

    async def _carry_out(self, tool: Tool, plan: Plan, occasion: Occasion, waited: bool) -> Report:
        say = partial(self._say, action=plan.summary)
        if not occasion.is_wanted():
            return Report(Outcome.REFUSED, say("refused"))
        consequence = _consequence(tool, plan, occasion.by_model)
        if occasion.dry_run:
            return Report(
                Outcome.PLANNED, say("planned_with_approval" if consequence else "planned")
            )
        if consequence:
            warning = self._say(consequence)
            if occasion.asker is None:
                return Report(Outcome.NEEDS_APPROVAL, say("needs_approval", warning=warning))
            asked_at = time.time()  # by the wall clock, which runs on through a suspend
            if not await occasion.asker.confirm(say("ask", warning=warning)):
                return Report(Outcome.REFUSED, say("refused"))
            if time.time() - asked_at > APPROVAL_SECONDS:
                return Report(Outcome.REFUSED, say("expired"))
        return await asyncio.shield(self._perform(tool, plan, waited or bool(consequence)))

    async def _perform(self, tool: Tool, plan: Plan, waited: bool) -> Report:
        if tool.name in self.tools:
            waited |= self._hands.locked()
            async with self._hands:
                report = await plan.perform(waited)
        else:  # a server's tool needs no hands, and may take a minute
            report = await plan.perform(waited)
        self._journal.add(tool, plan, report)
        return report


class _NotChosenError(Exception):
    pass


def _consequence(tool: Tool, plan: Plan, by_model: bool) -> Consequence | None:
    if tool.risk is not Risk.JUDGED:
        return None
    verdict = plan.verdict or Verdict(Consequence.UNKNOWN, "nothing was judged")
    consequence = verdict.consequence or (verdict.if_by_model if by_model else None)
    log.debug("%s: consequence %s, as %s", tool.name, consequence, verdict.reason)
    return consequence
