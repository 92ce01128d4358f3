"""Putting a window in a half of its monitor, maximising, minimising and restoring it."""

from dataclasses import astuple
from functools import partial
from typing import Literal

from pace.actions.system.stage import Seen, Stage, topmost_of_each_app
from pace.actions.system.watching import watch
from pace.actions.system.words import OptionalName
from pace.actions.tools import ActionError, Choice, Occasion, Plan, Report, Risk, Tool, tool
from pace.core.actions import Outcome
from pace.core.geometry import Box
from pace.desktop.system import AppWindow, Shape

Place = Literal["left", "right", "top", "bottom", "maximise", "minimise", "restore"]

SLACK = 32  # pixels: a terminal grows by whole characters
SHAPES = {"maximise": Shape.MAXIMISED, "minimise": Shape.MINIMISED}


def snapping_tools(stage: Stage) -> list[Tool]:
    snapper = _Snapper(stage)

    @tool(risk=Risk.HARMLESS, undo="Puts the window back")
    async def snap_window(
        place: Place, occasion: Occasion, name: OptionalName = ""
    ) -> Plan | Choice:
        """Move a window to a half of the screen, or maximise, minimise or restore it."""

        async def plan(seen: Seen) -> Plan:
            summary = stage.say(f"snap_{place}", name=seen.name)
            return Plan(summary, lambda _: snapper.snap(seen, place))

        if place == "restore" and not name and (seen := await snapper.to_restore()):
            return await plan(seen)
        return await stage.one_of(
            name, topmost_of_each_app(await stage.meant(name, occasion)), plan
        )

    return [snap_window]


class _Snapper:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._last: tuple[AppWindow, AppWindow] | None = None  # before and after

    async def to_restore(self) -> Seen | None:
        """A window that was just minimised is no longer the one in front."""
        last = self._last[1].id if self._last else None
        hidden = (s for s in await self._stage.windows() if s.window.shape is Shape.MINIMISED)
        return next((seen for seen in hidden if seen.window.id == last), None)

    async def snap(self, seen: Seen, place: Place) -> Report:
        say = partial(self._stage.say, name=seen.name)
        before = await self._read(seen)
        shape, box = SHAPES.get(place, Shape.NORMAL), None
        if place == "restore":
            shape, box = self._restored(before)
        elif place not in SHAPES:
            box = _half(await self._stage.system.windows.work_area(before.box), place)
        after = await self._put(seen, shape, box)
        is_there = _is_at(after, shape, box)
        if _is_as(after, before):
            outcome = Outcome.CONFIRMED if is_there else Outcome.NO_EFFECT
            return Report(outcome, say("already_there" if is_there else "not_moved"))
        self._last = before, after

        async def undo() -> Report:
            if not _is_as(await self._read(seen), after):
                return Report(Outcome.REFUSED, say("moved_since"))
            if _is_at(await self._put(seen, before.shape, before.box), before.shape, before.box):
                return Report(Outcome.CONFIRMED, say("put_back"))
            return Report(Outcome.NO_EFFECT, say("not_moved"))

        if not is_there:
            return Report(Outcome.UNVERIFIED, say("snapped_nearly"), undo)
        return Report(Outcome.CONFIRMED, say(f"snapped_{place}"), undo)

    def _restored(self, window: AppWindow) -> tuple[Shape, Box | None]:
        """A window manager remembers where a maximised window was, but not one that Pace moved."""
        if self._last and window.shape is not Shape.MAXIMISED:
            before, after = self._last
            if window.id == after.id and _is_as(window, after) and before.shape != Shape.MINIMISED:
                return before.shape, before.box
        return Shape.NORMAL, None

    async def _put(self, seen: Seen, shape: Shape, box: Box | None) -> AppWindow:
        windows, read = self._stage.system.windows, partial(self._read, seen)
        await windows.reshape(seen.window.id, shape)
        # Its borders depend on its shape, so the move has to wait for that.
        now = await watch(read, lambda now: now.shape is shape)
        if box and now.shape is shape is Shape.NORMAL:
            await windows.move(now.id, box)
            now = await watch(read, lambda now: _is_at(now, shape, box), seconds=1)
        return now

    async def _read(self, seen: Seen) -> AppWindow:
        if window := await self._stage.reread(seen.window.id):
            return window
        raise ActionError(self._stage.say("window_gone", name=seen.name))


def _half(area: Box, side: str) -> Box:
    x, y = area.centre
    return Box.between(
        x if side == "right" else area.x,
        y if side == "bottom" else area.y,
        x if side == "left" else area.right,
        y if side == "top" else area.bottom,
    )


def _is_as(window: AppWindow, other: AppWindow) -> bool:
    return _is_at(window, other.shape, other.box)


def _is_at(window: AppWindow, shape: Shape, box: Box | None) -> bool:
    if box is None or shape is not Shape.NORMAL:
        return window.shape is shape
    edges = zip(astuple(window.box), astuple(box), strict=True)
    return window.shape is shape and all(abs(one - other) <= SLACK for one, other in edges)
