"""Runs one tool call: validate, plan, pass the gate, perform."""

import asyncio
import logging
from collections.abc import Callable, Iterable

from pydantic import ValidationError

from pace.actions.approval import judge
from pace.actions.tools import Plan, Report, Tool
from pace.core.actions import ActionResult, Asker, Outcome, ToolCall
from pace.core.errors import PaceError
from pace.core.phrases import Phrases

log = logging.getLogger(__name__)


class Executor:
    def __init__(self, tools: Iterable[Tool], language: str = "en") -> None:
        self._tools = {tool.name: tool for tool in tools}
        self._say = Phrases(__package__, language)

    async def run(
        self,
        call: ToolCall,
        *,
        asker: Asker | None,
        dry_run: bool = False,
        is_wanted: Callable[[], bool] = lambda: True,
    ) -> ActionResult:
        """Whatever stands in the way comes back as an outcome and a sentence, not an exception.

        `is_wanted` is checked once the action is planned, which a slow app can make take seconds.
        """
        try:
            report = await self._report(call, asker, dry_run, is_wanted)
        except PaceError as error:
            report = Report(Outcome.PLANNED if dry_run else Outcome.FAILED, str(error))
        return ActionResult(call.tool, call.arguments, report.outcome, report.message)

    async def _report(
        self, call: ToolCall, asker: Asker | None, dry_run: bool, is_wanted: Callable[[], bool]
    ) -> Report:
        tool = self._tools.get(call.tool)
        if tool is None:
            return Report(Outcome.FAILED, self._say("unknown_tool", tool=call.tool))
        try:
            arguments = tool.validate(call.arguments)
        except ValidationError as error:
            names = ", ".join(sorted({str(problem["loc"][0]) for problem in error.errors()}))
            return Report(Outcome.FAILED, self._say("bad_arguments", names=names))
        plan = await tool.plan(**arguments)
        if not is_wanted():
            return Report(Outcome.REFUSED, self._say("refused", action=plan.summary))
        return await self._carry_out(tool, plan, asker, dry_run)

    async def _carry_out(
        self, tool: Tool, plan: Plan, asker: Asker | None, dry_run: bool
    ) -> Report:
        verdict = judge(tool.risk, plan.target)
        log.debug("%s: consequence %s, as %s", tool.name, verdict.consequence, verdict.reason)
        if dry_run:
            key = "planned_with_approval" if verdict.consequence else "planned"
            return Report(Outcome.PLANNED, self._say(key, action=plan.summary))
        if verdict.consequence:
            warning = self._say(verdict.consequence)
            if asker is None:
                message = self._say("needs_approval", warning=warning, action=plan.summary)
                return Report(Outcome.NEEDS_APPROVAL, message)
            key = "ask" if tool.undo else "ask_for_good"
            if not await asker.confirm(self._say(key, warning=warning, action=plan.summary)):
                return Report(Outcome.REFUSED, self._say("refused", action=plan.summary))
        return await asyncio.shield(plan.perform(verdict.consequence is not None))
