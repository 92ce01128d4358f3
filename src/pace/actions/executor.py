"""Runs one tool call: validate, plan, pass the gate, perform."""

import logging
from collections.abc import Iterable

from pydantic import ValidationError

from pace.actions.approval import judge
from pace.actions.tools import Report, Tool
from pace.core.actions import ActionResult, Asker, Outcome, ToolCall
from pace.core.errors import PaceError
from pace.core.phrases import Phrases

log = logging.getLogger(__name__)


class Executor:
    def __init__(self, tools: Iterable[Tool], language: str = "en") -> None:
        self._tools = {tool.name: tool for tool in tools}
        self._say = Phrases(__package__, language)

    async def run(
        self, call: ToolCall, *, asker: Asker | None, dry_run: bool = False
    ) -> ActionResult:
        """Whatever stands in the way comes back as an outcome and a sentence, not an exception."""
        report = await self._report(call, asker, dry_run)
        return ActionResult(call.tool, call.arguments, report.outcome, report.message)

    async def _report(self, call: ToolCall, asker: Asker | None, dry_run: bool) -> Report:
        tool = self._tools.get(call.tool)
        if tool is None:
            return Report(Outcome.FAILED, self._say("unknown_tool", tool=call.tool))
        try:
            arguments = tool.validate(call.arguments)
        except ValidationError as error:
            names = ", ".join(sorted({str(problem["loc"][0]) for problem in error.errors()}))
            return Report(Outcome.FAILED, self._say("bad_arguments", names=names))
        try:
            return await self._carry_out(tool, arguments, asker, dry_run)
        except PaceError as error:
            return Report(Outcome.PLANNED if dry_run else Outcome.FAILED, str(error))

    async def _carry_out(
        self, tool: Tool, arguments: dict[str, object], asker: Asker | None, dry_run: bool
    ) -> Report:
        plan = await tool.plan(**arguments)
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
        return await plan.perform(verdict.consequence is not None)
