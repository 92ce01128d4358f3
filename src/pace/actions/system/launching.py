"""Plans that end with a window in front: of a running app, a new one, a file or a link."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from pace.actions.approval import Verdict, judge_file
from pace.actions.system.naming import owns
from pace.actions.system.stage import Seen, Stage
from pace.actions.system.watching import watch
from pace.actions.system.words import split
from pace.actions.tools import ActionError, Plan, Report
from pace.core.actions import Outcome
from pace.core.errors import UnavailableError
from pace.desktop.system import App, AppWindow

START_SECONDS = 20  # an office suite's first start on a slow disk
SETTLE_SECONDS = 3  # for a new window to get its title, or to publish its controls
SWITCH_SECONDS = 0.5
NAVIGATION = Verdict(None, "it only brings a window to the front")


async def plan_switch(stage: Stage, seen: Seen) -> Plan:
    say = partial(stage.say, name=seen.name)

    async def perform(_: bool) -> Report:
        if await stage.reread(seen.window.id) is None:
            raise ActionError(say("window_gone"))
        if not await stage.bring_forward(seen.window, SWITCH_SECONDS):
            return Report(Outcome.NO_EFFECT, say("stayed_behind"))
        return Report(Outcome.CONFIRMED, say("in_front"))

    return Plan(say("switch"), perform, NAVIGATION)


async def plan_app(stage: Stage, app: App) -> Plan:
    """Switch to it if it runs, or else start it."""
    apps = await stage.system.apps.installed(stage.kit.language)
    if window := next((w for w in await _windows(stage) or () if owns(app, w)), None):
        return await plan_switch(stage, Seen(window, app, app.name, ""))

    def may_be_its(window: AppWindow) -> bool:
        """Not every entry says what its windows are called."""
        return app.in_terminal or not any(owns(other, window) for other in apps)

    start = partial(stage.system.apps.launch, app)
    return _plan(stage, app.name, start, "cannot_start", NAVIGATION, partial(owns, app), may_be_its)


async def plan_file(stage: Stage, path: Path) -> Plan:
    verdict = await asyncio.to_thread(judge_file, path)

    def shows_it(window: AppWindow) -> bool:
        return set(split(path.stem)) <= set(split(window.title))

    async def start() -> bool:
        if await asyncio.to_thread(judge_file, path) != verdict:
            raise ActionError(stage.say("file_changed", name=path.name))
        return await stage.system.apps.open(path.as_uri())

    return _plan(stage, path.name or str(path), start, "no_handler", verdict, shows_it)


async def plan_link(stage: Stage, url: str, verdict: Verdict) -> Plan:
    apps = stage.system.apps
    default = await apps.default_for(f"x-scheme-handler/{url.partition(':')[0]}")
    handlers = [app for app in await apps.installed(stage.kit.language) if app.id == default]

    def is_handlers(window: AppWindow) -> bool:
        return any(owns(app, window) for app in handlers)

    name = url.removeprefix("https://")
    return _plan(stage, name, partial(apps.open, url), "no_handler", verdict, is_handlers)


def _plan(
    stage: Stage,
    name: str,
    start: Callable[[], Awaitable[bool]],
    failure: str,
    verdict: Verdict,
    is_it: Callable[[AppWindow], bool],
    may_be_it: Callable[[AppWindow], bool] = lambda _: True,
) -> Plan:
    """`is_it` is proof. Without it, a new window that `may_be_it` is taken, but not claimed."""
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
            return next(
                (w for w in changed if is_it(w) or (w.id not in was and may_be_it(w))), None
            )

        # What is showing in front already has nothing to change.
        is_showing = any(each.is_active and is_it(each) for each in before)
        window = await watch(arrival, seconds=SETTLE_SECONDS if is_showing else START_SECONDS)
        if window is None and is_showing:
            return Report(Outcome.UNVERIFIED, say("started_unchanged"))
        if window is None:  # no success, or a chain would go on in the wrong window
            return Report(Outcome.NO_EFFECT, say("not_appeared"))
        if not await stage.bring_forward(window, SETTLE_SECONDS):
            return Report(Outcome.NO_EFFECT, say("stayed_behind"))
        front = await watch(in_front, lambda w: w and (w.is_dialog or is_it(w)), SETTLE_SECONDS)
        if front and front.is_dialog:
            return Report(Outcome.UNVERIFIED, say("opened_dialog"))
        if front and is_it(front):
            return Report(Outcome.CONFIRMED, say("opened"))
        return Report(Outcome.UNVERIFIED, say("opened_unproven"))

    async def in_front() -> AppWindow | None:
        return next((each for each in await stage.system.windows.all() if each.is_active), None)

    return Plan(say("open"), perform, verdict)


def _differs(now: AppWindow, before: AppWindow | None) -> bool:
    return before is None or now.title != before.title or now.is_active > before.is_active


async def _windows(stage: Stage) -> list[AppWindow] | None:
    """None where Pace cannot see them, as on Wayland. Opening works all the same."""
    try:
        return await stage.system.windows.all()
    except UnavailableError:
        return None
