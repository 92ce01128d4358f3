"""Commands whose meaning depends on what was done just before."""

from dataclasses import replace

from pace.core.actions import HIDDEN, ToolCall
from pace.language.grammar.calls import Command
from pace.language.grammar.slots import Context

FOLLOW_UPS = ("again", "delete_that", "timer_length")  # intents that are no tools
TIMER_WITHOUT_LENGTH = ToolCall("set_timer")


def resolved(command: Command, context: Context) -> Command | None:
    """With a tool's call in place of each follow-up."""
    calls: list[ToolCall] = []
    last = context.last
    for call in command.calls:
        if call.tool == "again":
            if not last or any(HIDDEN in each.arguments.values() for each in last):
                return Command(problem="nothing_done")
        elif call.tool == "timer_length":
            if last != (TIMER_WITHOUT_LENGTH,):
                return None
            last = (replace(call, tool="set_timer"),)
        elif call.tool == "delete_that":
            last = (_deletion(last, context),)
        else:
            last = (call,)
        calls += last
    return replace(command, calls=tuple(calls))


def _deletion(last: tuple[ToolCall, ...], context: Context) -> ToolCall:
    """Of the selection, or with none, of what Pace has just typed."""
    window = context.situation.window
    has_selected = any(
        call.tool in ("select", "select_text")
        or call.arguments.get("name") == "select_all"
        or call.arguments.get("then") == "select"
        for call in last[-1:]
    )
    has_typed = context.dictating or any(call.tool in ("type", "spell") for call in last[-1:])
    if has_typed and not (has_selected or (window and window.selection)):
        return ToolCall("scratch_that")
    return ToolCall("press_keys", {"keys": "delete"})
