"""Turning the wheel over the window in front, and seeing whether anything moved."""

from collections.abc import Iterable
from itertools import product
from typing import Literal

from pace.actions.controls import pixels
from pace.actions.controls.effects import watch
from pace.actions.controls.found import say, told
from pace.actions.controls.rereading import uncovered
from pace.actions.kit import Kit
from pace.actions.tools import ActionError, Plan, Report
from pace.core.actions import Outcome
from pace.core.elements import Role, Window
from pace.core.geometry import Box
from pace.desktop import Point
from pace.screen.scene import Scene

Direction = Literal["up", "down", "left", "right", "top", "bottom"]

_STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_STEPS |= {"top": _STEPS["up"], "bottom": _STEPS["down"]}
# Notches. Ctrl+End would move the caret, so an end is reached by wheeling until nothing moves.
_ROUNDS = (60, 120, 500, 1000, 2000)
# The wheel changes the value of these.
_DIALS = (Role.COMBO_BOX, Role.SLIDER, Role.TAB, Role.FIELD)
_PANE = 120  # pixels; a taller field is a document, and no spin box
_SHARES = (0.5, 0.6, 0.4, 0.75, 0.25, 0.9)  # of a window's sides: the places to try
_LEAST_SHARE = 0.05  # of a window with no tree; less may be a scroll bar that lit up


def plan_scroll(kit: Kit, direction: Direction, pages: float) -> Plan:
    right, down = _STEPS[direction]
    way = say(kit, direction)

    async def perform(_waited: bool) -> Report:
        wheel = await kit.input()
        await wheel.ready()
        scene = await kit.screen.camera.look()
        point, pane = await _place(kit, scene.front)

        async def turn(notches: int, before: Scene) -> Outcome:
            await wheel.scroll(point, right * notches, down * notches)
            return await watch(lambda: _has_moved(kit, before), patience=0.4)

        if direction not in ("top", "bottom"):
            # GTK moves a page to the power of two thirds for each notch, and others much the same.
            page = (pane.height if down else pane.width) ** (1 / 3)
            return told(kit, await turn(max(round(pages * page), 1), scene), "scrolled", way=way)
        so_far = Outcome.NO_EFFECT
        for notches in _ROUNDS:
            outcome = await turn(notches, scene)
            if outcome is Outcome.NO_EFFECT:
                return told(kit, so_far, "scrolled", way=way)
            front, so_far = (
                scene.front,
                Outcome.CONFIRMED if so_far is Outcome.CONFIRMED else outcome,
            )
            scene = await kit.screen.camera.look()
            if not (front and scene.front and front.id == scene.front.id):
                break
            point, _ = await _place(kit, scene.front)
        return told(kit, Outcome.UNVERIFIED, "scrolled", way=way)

    return Plan(say(kit, "scroll", way=way), perform)


async def _place(kit: Kit, window: Window | None) -> tuple[Point, Box]:
    """Where to turn the wheel, and the pane that is there: the focused document, or the window."""
    if window is None or window.box is None:
        raise ActionError(say(kit, "no_window"))
    boxes = [(each, each.box) for each in window.elements if each.box and each.role in _DIALS]
    panes = (box for each, box in boxes if each.id == window.focus and box.height > _PANE)
    pane = next(panes, window.box)
    dials = [box for each, box in boxes if each.role is not Role.FIELD or box.height <= _PANE]
    free = uncovered(pane, await (await kit.display()).surfaces())
    grid = (
        (pane.x + int(across * pane.width), pane.y + int(down * pane.height))
        for across, down in product(_SHARES, _SHARES)
    )
    points = [p for p in grid if _is_in(free, p) and not _is_in(dials, p)]
    if not points:
        raise ActionError(say(kit, "nowhere_to_scroll"))
    # Scrolling brings what is above or below under the pointer. Toolbars stay where they are.
    moving = [box for box in dials if box.y > pane.y + _PANE]
    return min(points, key=lambda p: any(box.x <= p[0] < box.right for box in moving)), pane


def _is_in(boxes: Iterable[Box], point: Point) -> bool:
    return any(box.contains(*point) for box in boxes)


async def _has_moved(kit: Kit, before: Scene) -> Outcome:
    after, is_still = await pixels.at_rest(kit)
    old, new = before.front, after.front
    if not (old and old.box and new) or old.is_private or (old.id, old.box) != (new.id, new.box):
        return Outcome.UNVERIFIED
    was, now = _positions(old), _positions(new)
    if any(was[id] != now[id] for id in was.keys() & now.keys()):
        return Outcome.CONFIRMED
    changed = await pixels.changes(before, after)
    if is_still and sum(box.area for box in changed) >= _LEAST_SHARE * old.box.area:
        return Outcome.CONFIRMED
    return Outcome.UNVERIFIED if changed else Outcome.NO_EFFECT


def _positions(window: Window) -> dict[str, tuple[int, int, str]]:
    """A document stays where it is, but has other text in view."""
    return {
        each.id: (each.box.x, each.box.y, each.text if each.box.height > _PANE else "")
        for each in window.elements
        if each.box
    }
