"""What was done lately, and how to take it back. It is kept in memory only."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace

from pace.actions.approval import Verdict
from pace.actions.tools import ActionError, Choice, Occasion, Plan, Report, Risk, Tool, tool
from pace.core.phrases import Phrases

_MOST_ENTRIES = 100


class Journal:
    def __init__(self, language: str) -> None:
        self._say = Phrases(__package__, language)
        self._entries: deque[tuple[str, Report]] = deque(maxlen=_MOST_ENTRIES)
        self._refused: Report | None = None

    def add(self, used: Tool, plan: Plan, report: Report) -> None:
        """What cannot be undone is kept too, or "undo that" would reach past it."""
        may_have_changed = used.risk is Risk.JUDGED and report.outcome.went_well
        if report.undo or (may_have_changed and not report.left_no_mark):
            self._entries.append((plan.summary, report))

    def tools(self, others: Mapping[str, Tool]) -> list[Tool]:
        @tool(risk=Risk.JUDGED, undo=None)
        async def undo(occasion: Occasion, or_in_app: bool = False) -> Plan | Choice:
            """Take back the last thing that Pace did."""
            summary, last = self._entries[-1] if self._entries else ("", None)
            # Said again after a refusal, a bare "undo" can only mean the app's own.
            if last is None or last.undo is None or (or_in_app and last is self._refused):
                if or_in_app:
                    return await others["shortcut"].plan({"name": "undo"}, occasion)
                key = "cannot_undo" if last else "nothing_to_undo"
                raise ActionError(self._say(key, action=summary))
            reverse = last.undo

            async def perform(_: bool) -> Report:
                self._refused = last
                report = await reverse()
                if report.outcome.went_well and (summary, last) in self._entries:
                    self._entries.remove((summary, last))
                return replace(report, undo=None, left_no_mark=True)

            return Plan(self._say("undo"), perform, Verdict(None, "it puts back what was there"))

        return [undo]
