"""Turning the wheel over the window in front, and seeing whether anything moved."""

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

    async def perform(_: bool) -> Report:
        wheel = await kit.input()
        await wheel.ready()
        scene = await kit.screen.camera.look()
        point, pane = await _place(kit, scene.front)

        async def turn(notches: int, before: Scene) -> Outcome:
            await wheel.scroll(point, right * notches, down * notches)
            return await watch(lambda: _has_moved(kit, before))

        if direction not in ("top", "bottom"):
            # GTK moves a page to the power of two thirds for each notch, and others much the same.
            page = (pane.height if down else pane.width) ** (1 / 3)
            return told(kit, await turn(max(round(pages * page), 1), scene), "scrolled", way=way)
        for number, notches in enumerate(_ROUNDS):
            outcome = await turn(notches, scene)
            if outcome is not Outcome.CONFIRMED:
                return told(kit, Outcome.CONFIRMED if number else outcome, "scrolled", way=way)
            scene, _ = await pixels.at_rest(kit)
            if (await _place(kit, scene.front))[0] != point:  # another window, or a dial, has come
                break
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
    for across, down in product(_SHARES, _SHARES):
        point = pane.x + int(across * pane.width), pane.y + int(down * pane.height)
        # Scrolling brings what is above or below under the pointer.
        if any(box.contains(*point) for box in free) and not any(
            (box.x <= point[0] < box.right and box.bottom > pane.y + _PANE) or box.contains(*point)
            for box in dials
        ):
            return point, pane
    raise ActionError(say(kit, "nowhere_to_scroll"))


async def _has_moved(kit: Kit, before: Scene) -> Outcome:
    after, is_still = await pixels.at_rest(kit)
    old, new = before.front, after.front
    if not (old and old.box and new) or old.is_private or (old.id, old.box) != (new.id, new.box):
        return Outcome.UNVERIFIED
    places = {
        each.id: (each.box, each.text) for each in old.elements if each.role is not Role.SLIDER
    }
    if any(places.get(each.id, now := (each.box, each.text)) != now for each in new.elements):
        return Outcome.CONFIRMED
    changed = await pixels.changes(before, after)
    if is_still and sum(box.area for box in changed) >= _LEAST_SHARE * old.box.area:
        return Outcome.CONFIRMED
    return Outcome.UNVERIFIED if changed else Outcome.NO_EFFECT
