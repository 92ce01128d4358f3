"""The window in front as its pixels show it, for what no tree tells."""

import asyncio
from dataclasses import replace

from pace.actions.kit import Kit
from pace.core.elements import Window
from pace.core.geometry import Box
from pace.desktop import Surface
from pace.screen.context import Depth
from pace.screen.scene import Scene

REST_SECONDS = 0.08  # a few frames of an animation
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
    return await asyncio.to_thread(_changes, before, after, before.front.box)


def _changes(before: Scene, after: Scene, window: Box) -> list[Box]:
    from pace.screen.diffing import diff  # it loads OpenCV

    found: list[Box] = []
    for earlier, later in zip(before.frames, after.frames, strict=False):
        if (old := earlier.part(window)) and (new := later.part(window)):
            found += map(new.monitor.to_desktop, diff(old.pixels, new.pixels).regions)
    return found
