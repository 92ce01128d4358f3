"""Using the real pointer on a control, and seeing what came of it."""

import asyncio
from collections.abc import Sequence
from functools import partial

from pace.actions.approval import is_among
from pace.actions.controls import pixels
from pace.actions.controls.effects import Look, TreeWatch, watch
from pace.actions.controls.found import Found
from pace.actions.controls.rereading import hands_off, point_on, reread
from pace.actions.kit import Kit
from pace.core.actions import Outcome
from pace.desktop import Button, Surface
from pace.screen.regions import without
from pace.screen.scene import Scene

# Sooner after a click, PCManFM's commands act on the file selected before, and a double click
# is taken for a third.
_FILES_SECONDS = 0.5


async def click(
    kit: Kit,
    planned: Found,
    waited: bool,
    button: Button = Button.LEFT,
    count: int = 1,
    modifiers: Sequence[str] = (),
) -> Outcome:
    waited = await hands_off(kit, waited)
    pointer, display = await kit.input(), await kit.display()
    look: Look
    if planned.is_in_tree:
        found = await reread(kit, planned, waited)
        look = TreeWatch(await kit.accessibility(), found.target)
    else:
        # What lights up under the pointer must not pass for the click's effect.
        await pointer.move(point_on(kit, planned, await display.surfaces()))
        scene, is_still = await pixels.at_rest(kit)
        found = await reread(kit, planned, waited, scene)
        look = partial(_in_pixels, kit, found, scene, is_still)
    before = await display.surfaces()
    await pointer.click(point_on(kit, found, before), button, count, modifiers)

    async def anywhere() -> Outcome:
        after = await display.surfaces()
        if button is Button.RIGHT and _ids(pixels.popups(after)) - _ids(pixels.popups(before)):
            return Outcome.CONFIRMED
        return Outcome.CONFIRMED if _windows(before) != _windows(after) else await look()

    outcome = await watch(anywhere)
    if is_among("file_managers", found.window.app):
        await asyncio.sleep(_FILES_SECONDS)
    return outcome


async def _in_pixels(kit: Kit, clicked: Found, before: Scene, was_still: bool) -> Outcome:
    if not was_still:  # a video, or the like
        return Outcome.UNVERIFIED
    after, is_still = await pixels.at_rest(kit)
    changed = tuple(await pixels.changes(before, after))
    own = [box.grown(pixels.OWN_MARGIN) for box in [clicked.control.box] if box]
    if is_still and changed and (without(changed, own) or await _is_gone(kit, clicked, after)):
        return Outcome.CONFIRMED
    return Outcome.NO_EFFECT if after.frames is before.frames else Outcome.UNVERIFIED


async def _is_gone(kit: Kit, clicked: Found, scene: Scene) -> bool:
    window = await pixels.read_front(kit, scene)
    return window is not None and all(e.label != clicked.control.label for e in window.elements)


def _ids(surfaces: Sequence[Surface]) -> set[str]:
    return {each.id for each in surfaces}


def _windows(surfaces: Sequence[Surface]) -> set[tuple[str, str]]:
    """Not popups, which may be tooltips or toasts, nor the titles of windows in the background."""
    return {(s.id, s.title if s.is_active else "") for s in surfaces if not s.is_popup}
