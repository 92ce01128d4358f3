"""Plans that end with a window in front: of a running app, a new one, a file or a link."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from pace.actions.approval import Verdict, judge_file
from pace.actions.system.naming import owns
from pace.actions.system.stage import Seen, Stage
from pace.actions.system.watching import watch
from pace.actions.tools import ActionError, Plan, Report
from pace.core.actions import Outcome
from pace.core.errors import UnavailableError
from pace.desktop.system import App, AppWindow

START_SECONDS = 20  # an office suite's first start on a slow disk
SHOWING_SECONDS = 3
NAVIGATION = Verdict(None, "it only brings a window to the front")


async def plan_switch(stage: Stage, seen: Seen) -> Plan:
    say = partial(stage.say, name=seen.name)

    async def perform(_: bool) -> Report:
        if await stage.reread(seen.window.id) is None:
            raise ActionError(say("window_gone"))
        if not await stage.bring_forward(seen.window):
            return Report(Outcome.NO_EFFECT, say("stayed_behind"))
        return Report(Outcome.CONFIRMED, say("in_front"))

    return Plan(say("switch"), perform, NAVIGATION)


async def plan_app(stage: Stage, app: App) -> Plan:
    """Switch to it if it runs, or else start it."""
    apps = await stage.system.apps.installed(stage.kit.language)
    if window := next((w for w in await _windows(stage) or () if owns(app, w)), None):
        return await plan_switch(stage, Seen(window, app, app.name, ""))

    def is_its(window: AppWindow, is_new: bool) -> bool:
        # Not every entry says what its windows are called.
        is_strange = app.in_terminal or not any(owns(other, window) for other in apps)
        return owns(app, window) or (is_new and is_strange)

    start = partial(stage.system.apps.launch, app)
    return _plan(stage, app.name, start, "cannot_start", is_its, NAVIGATION)


async def plan_file(stage: Stage, path: Path) -> Plan:
    verdict = await asyncio.to_thread(judge_file, path)

    def shows_it(window: AppWindow, is_new: bool) -> bool:
        return is_new or path.stem.casefold() in window.title.casefold()

    async def start() -> bool:
        if await asyncio.to_thread(judge_file, path) != verdict:
            raise ActionError(stage.say("file_changed", name=path.name))
        return await stage.system.apps.open(path.as_uri())

    return _plan(stage, path.name or str(path), start, "no_handler", shows_it, verdict)


async def plan_link(stage: Stage, url: str, verdict: Verdict) -> Plan:
    apps = stage.system.apps
    default = await apps.default_for(f"x-scheme-handler/{url.partition(':')[0]}")
    handlers = [app for app in await apps.installed(stage.kit.language) if app.id == default]

    def is_handlers(window: AppWindow, is_new: bool) -> bool:
        return is_new or any(owns(app, window) for app in handlers)

    name = url.removeprefix("https://")
    return _plan(stage, name, partial(apps.open, url), "no_handler", is_handlers, verdict)


def _plan(
    stage: Stage,
    name: str,
    start: Callable[[], Awaitable[bool]],
    failure: str,
    is_awaited: Callable[[AppWindow, bool], bool],
    verdict: Verdict,
) -> Plan:
    """`is_awaited` is told of each window that has changed, and whether it is new."""
    say = partial(stage.say, name=name)

    async def perform(_: bool) -> Report:
        before = await _windows(stage)
        if not await start():
            raise ActionError(say(failure))
        if before is None:
            return Report(Outcome.UNVERIFIED, say("started_unseen"))
        was = {each.id: each for each in before}

        async def arrival() -> AppWindow | None:
            changed = (w for w in await stage.system.windows.all() if _differs(w, was.get(w.id)))
            return next((w for w in changed if is_awaited(w, w.id not in was)), None)

        # What is showing in front already has nothing to change.
        is_showing = any(each.is_active and is_awaited(each, False) for each in before)
        window = await watch(arrival, seconds=SHOWING_SECONDS if is_showing else START_SECONDS)
        if window is None and is_showing:
            return Report(Outcome.UNVERIFIED, say("started_unchanged"))
        if window is None:  # no success, or a chain would go on in the wrong window
            return Report(Outcome.NO_EFFECT, say("not_appeared"))
        if not await stage.bring_forward(window):
            return Report(Outcome.NO_EFFECT, say("stayed_behind"))
        if window.is_dialog:
            return Report(Outcome.UNVERIFIED, say("opened_dialog"))
        return Report(Outcome.CONFIRMED, say("opened"))

    return Plan(say("open"), perform, verdict)


def _differs(now: AppWindow, before: AppWindow | None) -> bool:
    return before is None or now.title != before.title or now.is_active > before.is_active


async def _windows(stage: Stage) -> list[AppWindow] | None:
    """None where Pace cannot see them, as on Wayland. Opening works all the same."""
    try:
        return await stage.system.windows.all()
    except UnavailableError:
        return None
