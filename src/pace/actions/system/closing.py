"""Closing windows and quitting apps as their close button does, so that they can ask first."""

from collections.abc import Sequence
from functools import partial

from pace.actions.approval import Consequence, Verdict
from pace.actions.approval.words import is_among
from pace.actions.system.stage import Seen, Stage, topmost_of_each_app
from pace.actions.system.watching import watch
from pace.actions.system.words import OptionalName
from pace.actions.tools import ActionError, Choice, Occasion, Plan, Report, Risk, Tool, tool
from pace.core.actions import Outcome
from pace.desktop.system import AppWindow

CLOSE_SECONDS = 5


def closing_tools(stage: Stage) -> list[Tool]:
    @tool(risk=Risk.JUDGED, undo=None)
    async def close_window(occasion: Occasion, name: OptionalName = "") -> Plan | Choice:
        """Close a window, by its app or title; with no name, the one in front."""

        async def plan(seen: Seen) -> Plan:
            return _plan(stage, "close_dialog" if seen.window.is_dialog else "close", seen, [seen])

        return await stage.one_of(name, await stage.meant(name, occasion), plan)

    @tool(risk=Risk.JUDGED, undo=None)
    async def quit_app(occasion: Occasion, name: OptionalName = "") -> Plan | Choice:
        """Close all of an app's windows; with no name, those of the app in front."""

        async def plan(seen: Seen) -> Plan:
            its = [each for each in await stage.windows() if each.app == seen.app]
            return _plan(stage, "quit", seen, [s for s in its if not s.window.is_dialog] or its)

        found = await stage.meant(name, occasion, by_title=False)
        return await stage.one_of(name, topmost_of_each_app(found), plan)

    return [close_window, quit_app]


def _plan(stage: Stage, deed: str, seen: Seen, closing: Sequence[Seen]) -> Plan:
    say, windows = partial(stage.say, name=seen.name), stage.system.windows
    ids = {each.window.id for each in closing}

    def staying(now: list[AppWindow]) -> list[AppWindow]:
        return [each for each in now if each.id in ids]

    def asking(now: list[AppWindow]) -> bool:
        return any(each.is_dialog_of(seen.window) for each in now if each.id not in ids)

    async def perform(_: bool) -> Report:
        if not (open := staying(await windows.all())):
            raise ActionError(say("window_gone"))
        for window in open:
            await windows.ask_to_close(window.id)
        now = await watch(windows.all, lambda now: not staying(now) or asking(now), CLOSE_SECONDS)
        if not staying(now):
            return Report(Outcome.CONFIRMED, say(f"{deed}_done"))
        if asking(now):  # no failure: "close it, then press Save" goes on
            return Report(Outcome.UNVERIFIED, say("asks_first"))
        return Report(Outcome.NO_EFFECT, say("stayed_open"))

    return Plan(say(deed), perform, _judge(seen, closing))


def _judge(seen: Seen, closing: Sequence[Seen]) -> Verdict:
    is_terminal = "TerminalEmulator" in seen.app.categories or any(
        is_among("terminals", program) for program in seen.window.programs
    )
    if is_terminal and not all(each.window.is_dialog for each in closing):
        return Verdict(Consequence.ENDING, "what runs in a terminal ends with it")
    return Verdict(None, "an app asks about unsaved work itself", if_by_model=Consequence.ENDING)
