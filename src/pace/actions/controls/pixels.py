"""The window in front as its pixels show it, for what no tree tells."""

import asyncio
from dataclasses import replace
from typing import TYPE_CHECKING

from pace.actions.approval import Target
from pace.actions.kit import Kit
from pace.core.elements import Window
from pace.core.errors import UnavailableError
from pace.core.geometry import Box
from pace.desktop import Surface
from pace.screen.context import Depth
from pace.screen.regions import without
from pace.screen.scene import Scene

if TYPE_CHECKING:
    from pace.core.frames import Frame

Picture = tuple["Frame", ...]

REST_SECONDS = 0.08  # a few frames of an animation
OWN_MARGIN = 24  # pixels around a control, in which a focus ring or a pressed look may be drawn
_MOST_LOOKS = 10


async def read_front(kit: Kit, scene: Scene) -> Window | None:
    """With its text by OCR. An open menu takes every click, so its text stands for the window's."""
    if scene.front is None or scene.front.is_private:
        return None
    menus = {each.id for each in popups(await (await kit.display()).surfaces())}
    screen = await kit.screen.deepen(scene, Depth.ALL_TEXT if menus else Depth.FRONT_TEXT)
    items = tuple(item for each in screen.windows if each.id in menus for item in each.elements)
    is_menu = len(items) > 1  # and no tooltip
    return replace(screen.front, elements=items) if screen.front and is_menu else screen.front


def popups(surfaces: tuple[Surface, ...]) -> list[Surface]:
    """Those of the app in front."""
    pids = {each.pid for each in surfaces if each.is_active and each.pid}
    return [each for each in surfaces if each.is_popup and each.pid in pids]


async def at_rest(kit: Kit) -> tuple[Scene, bool]:
    """The screen once the window in front has stopped changing, and whether it ever did."""
    scene = await kit.screen.camera.look()
    for _ in range(_MOST_LOOKS):
        await asyncio.sleep(REST_SECONDS)
        earlier, scene = scene, await kit.screen.camera.look()
        if not await changes(earlier, scene):
            return scene, True
    return scene, False


async def changes(before: Scene, after: Scene) -> list[Box]:
    """Where the window that was in front looks different, but for carets and clocks."""
    if after.frames is before.frames or not (before.front and before.front.box):
        return []
    return await asyncio.to_thread(_changes, before.frames, after.frames, before.front.box)


async def picture_of_screen(kit: Kit) -> Picture:
    """Unmasked, so only for comparing."""
    try:
        return await (await kit.display()).capture()
    except UnavailableError:
        return ()


async def looks_different(kit: Kit, pressed: Target, before: Picture) -> bool:
    """Whether the window does, away from the control itself."""
    if not (before and pressed.window.box and pressed.control.box):
        return False
    after = await picture_of_screen(kit)
    changed = await asyncio.to_thread(_changes, before, after, pressed.window.box)
    return bool(without(tuple(changed), [pressed.control.box.grown(OWN_MARGIN)]))


def _changes(before: Picture, after: Picture, window: Box) -> list[Box]:
    from pace.screen.diffing import diff  # it loads OpenCV

    found: list[Box] = []
    for earlier, later in zip(before, after, strict=False):
        if (old := earlier.part(window)) and (new := later.part(window)):
            found += map(new.monitor.to_desktop, diff(old.pixels, new.pixels).regions)
    return found
