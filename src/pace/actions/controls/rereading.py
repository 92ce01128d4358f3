"""The last look before acting: is it still the same control, and where can it be clicked?"""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import replace

from pace.actions.approval import Target
from pace.actions.controls.effects import is_unchanged
from pace.actions.controls.found import Found, row_of, say
from pace.actions.controls.pixels import popups, read_front
from pace.actions.kit import Kit
from pace.actions.tools import ActionError
from pace.core.elements import Element, Role, State, Window
from pace.core.geometry import Box
from pace.desktop import Point, Surface
from pace.screen.labels import plain_words
from pace.screen.masking import is_own
from pace.screen.regions import Region, within, without
from pace.screen.scene import Scene

_MOMENT_SECONDS = 0.1


async def hands_off(kit: Kit, waited: bool) -> bool:
    """Wait until the user holds no modifier. True if the plan has had time to go stale."""
    started = time.monotonic()
    await (await kit.input()).ready()
    return waited or time.monotonic() - started > _MOMENT_SECONDS


async def reread(kit: Kit, planned: Found, waited: bool, scene: Scene | None = None) -> Found:
    """The target as it is now. Raises if it is no longer the one that was planned."""
    # A list that was sorted or refreshed meanwhile may have the same button in another's row.
    fully = waited or bool(planned.row)
    if planned.is_in_tree:
        target = await _in_tree(kit, planned.target, fully)
    else:
        target = await _in_pixels(kit, planned.target, scene or await kit.screen.camera.look())
    if target is None or (fully and not await asyncio.to_thread(_means_same, kit, planned, target)):
        raise ActionError(say(kit, "changed", label=planned.name))
    return replace(planned, target=target)


def point_on(kit: Kit, found: Found, surfaces: tuple[Surface, ...]) -> Point:
    """The middle of the most of it that no other window covers."""
    # Text from pixels was read off whatever is on top, and a menu is a window of its own.
    may_pop_up = found.control.role in (Role.MENU, Role.MENU_ITEM) or not found.is_in_tree
    menus = popups(surfaces) if may_pop_up or has_open_list(found.window) else []
    if (box := found.box) and (parts := uncovered(box, surfaces, menus)):
        return max(parts, key=lambda part: part.area).centre
    raise ActionError(say(kit, "covered", label=found.name))


def has_open_list(window: Window) -> bool:
    return any(e.role is Role.COMBO_BOX and State.EXPANDED in e.states for e in window.elements)


def uncovered(box: Box, surfaces: Sequence[Surface], menus: Sequence[Surface] = ()) -> Region:
    """Where a click in the box reaches the window in front, or the one of `menus` that has it."""
    above: list[Box] = []
    for surface in surfaces:
        if surface.is_active or (surface in menus and _holds(surface.box, box)):
            return without(within([surface.box], box), above)
        # A window takes clicks even where it is translucent, but Pace's overlay lets them through.
        above += surface.opaque if is_own(surface) else (surface.box,)
    return ()


def _holds(outer: Box, inner: Box) -> bool:
    return outer.contains(*inner.centre)


async def _in_tree(kit: Kit, planned: Target, fully: bool) -> Target | None:
    desktop, window = await kit.accessibility(), planned.window
    if fully:
        now = await desktop.front_window()
        if now is None or now.id != window.id:
            return None
        window = now
    elif not await desktop.is_in_front(window):
        return None
    control = await desktop.reread(planned.control)
    return Target(control, window) if control and _is_same(planned.control, control) else None


def _is_same(planned: Element, now: Element) -> bool:
    """What a field holds does not make it another field."""
    return is_unchanged(planned, replace(now, text=planned.text))


async def _in_pixels(kit: Kit, planned: Target, scene: Scene) -> Target | None:
    """OCR keeps its work by the pixels, so it reads again only what has changed."""
    window, old = await read_front(kit, scene), planned.control
    if window is None or (window.id, window.title) != (planned.window.id, planned.window.title):
        return None
    for each in window.elements:
        is_there = each.box and old.box and _holds(each.box, old.box)
        if is_there and plain_words(each.label) == plain_words(old.label):
            return Target(each, window)
    return None


def _means_same(kit: Kit, planned: Found, now: Target) -> bool:
    """Seconds may have passed: the same OK button may now be answering another question."""
    if (now.label, row_of(kit, now)) != (planned.target.label, planned.row):
        return False
    if now.window.is_dialog or not planned.is_in_tree:
        return now.surrounding_text == planned.target.surrounding_text
    # An ordinary window's text changes by itself, but its title names the document or page.
    return now.window.title == planned.window.title
