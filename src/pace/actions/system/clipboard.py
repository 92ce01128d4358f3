"""Saying what is on the clipboard."""

from pace.actions.tools import Plan, Report, Risk, Tool, tool
from pace.core.actions import Outcome
from pace.core.phrases import Phrases
from pace.desktop.system import System

MOST_SPOKEN = 300  # characters: some twenty seconds


def clipboard_tools(system: System, say: Phrases) -> list[Tool]:
    @tool(risk=Risk.READ_ONLY, undo=None)
    async def read_clipboard() -> Plan:
        """Read out the text on the clipboard."""

        async def perform(_: bool) -> Report:
            copied = await system.clipboard.read()
            if copied.kind != "text":
                outcome = Outcome.REFUSED if copied.kind == "secret" else Outcome.CONFIRMED
                return Report(outcome, say(f"clipboard_{copied.kind}"))
            text = copied.text.strip()
            is_long = len(text) > MOST_SPOKEN
            start = text[:MOST_SPOKEN].rsplit(maxsplit=1)[0] if is_long else text
            # Control characters would be obeyed by the terminal that shows the reply.
            spoken = " ".join("".join(c if c.isprintable() else " " for c in start).split())
            message = say("clipboard_start" if is_long else "clipboard_text", text=spoken)
            return Report(Outcome.CONFIRMED, message, output=copied.text)

        return Plan(say("read_clipboard"), perform)

    return [read_clipboard]
