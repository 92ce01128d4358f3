"""Commands whose meaning depends on what was done just before."""

from dataclasses import replace

from pace.core.actions import HIDDEN, ToolCall
from pace.language.grammar.calls import Command
from pace.language.grammar.context import Context

FOLLOW_UPS = ("again", "delete_that", "open_that", "timer_length")  # intents that are no tools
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
            if not (deletion := _deletion(last, context, is_key="key" in call.arguments)):
                return None
            last = (deletion,)
        elif call.tool == "open_that":
            last = (_opening(last, context),)
        else:
            last = (call,)
        calls += last
    return replace(command, calls=tuple(calls))


def _opening(last: tuple[ToolCall, ...], context: Context) -> ToolCall:
    """Of what was just selected or found, else of the selected item."""
    tool = last[-1].tool if last else ""
    if tool == "select":
        return ToolCall("double_click", last[-1].arguments)
    if tool != "find_file" and len(context.selected_items) == 1:
        return ToolCall("double_click", {"target": context.selected_items[0].label})
    return ToolCall("open_file", {"name": "it"})


def _deletion(last: tuple[ToolCall, ...], context: Context, is_key: bool) -> ToolCall | None:
    """Of the selection, or with none, of what Pace has just typed."""
    window = context.situation.window
    has_selected = any(
        call.tool in ("select", "select_text")
        or call.arguments.get("name") == "select_all"
        or call.arguments.get("then") == "select"
        for call in last[-1:]
    )
    has_typed = context.dictating or any(call.tool in ("type", "spell") for call in last[-1:])
    has_selected = has_selected or bool(window and window.selection)
    if has_typed and not has_selected:
        return ToolCall("scratch_that")
    is_elsewhere = any(call.tool == "find_file" for call in last[-1:])
    if is_key or (not is_elsewhere and (has_selected or context.selected_items or not window)):
        return ToolCall("press_keys", {"keys": "delete"})
    return None
