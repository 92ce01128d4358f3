"""The screen at one moment: its pixels, with what is private painted over, and its windows."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from pace.core.elements import Role, Window
from pace.core.frames import Frame
from pace.core.geometry import Box
from pace.core.settings import Screen
from pace.desktop import Accessibility, Display, NotRespondingError, Reconnecting, Surface
from pace.screen.changes import changed_tiles
from pace.screen.masking import Exclusions, is_own, painted, password_boxes
from pace.screen.notices import notices_for
from pace.screen.regions import Region, is_visible, visible_parts, within, without
from pace.screen.trees import Tree, View, read_trees

JOINING_SECONDS = 0.5  # for the apps that notice the switch without a restart


@dataclass(frozen=True, eq=False)
class Scene:
    frames: tuple[Frame, ...]  # one a monitor, already masked
    windows: tuple[Window, ...]  # those with a visible part, topmost first, with what is visible
    front: Window | None  # the active one, but never Pace's own
    masked: tuple[Box, ...]
    notices: tuple[str, ...]  # fallbacks, one sentence each with cause and fix


@dataclass(frozen=True)
class Glance:
    surface: str  # its id
    app: str
    title: str = field(repr=False)
    clipboard_changes: int
    clipboard_changed_at: float | None  # in seconds since the epoch


@dataclass(frozen=True, eq=False)
class _Look:
    """All that one look leaves for the next. It is replaced whole, so cancelling is harmless."""

    scene: Scene
    unmasked: tuple[Frame, ...]
    trees: dict[str, Tree]
    private: Region


class Camera:
    def __init__(
        self,
        open_display: Callable[[], Awaitable[Display]],
        accessibility: Callable[[], Awaitable[Accessibility]],
        settings: Screen,
    ) -> None:
        self._display = Reconnecting(open_display)
        self._accessibility = accessibility
        self._exclusions = Exclusions(settings)
        self._looking = asyncio.Lock()
        self._last = _Look(Scene((), (), None, (), ()), (), {}, ())

    async def look(self, reread: bool = False) -> Scene:
        """The screen as it is now: the very same Scene if nothing has changed."""
        async with self._looking:
            self._last = await self._look(self._last, reread)
            return self._last.scene

    async def glance(self) -> Glance:
        """What is in front, with no capture and no tree."""
        display = await self._display.get()
        surfaces, clipboard = await display.surfaces(), await display.clipboard()
        id = app = title = ""
        if front := _front(surfaces):
            id, app = front.id, front.app
            title = "" if front.id in self._exclusions.private(surfaces) else front.title
        return Glance(id, app, title, clipboard.changes, clipboard.changed_at)

    async def accessibility_is_on(self) -> bool:
        return await (await self._accessibility()).is_on()

    async def enable_accessibility(self) -> list[str]:
        """Switch it on, and name the apps that publish nothing until they are restarted."""
        surfaces = await (await self._display.get()).surfaces()
        accessibility = await self._accessibility()
        await accessibility.switch_on()
        await asyncio.sleep(JOINING_SECONDS)
        private = self._exclusions.private(surfaces)
        apps = set()
        for surface in surfaces:
            with suppress(NotRespondingError):
                is_readable = not surface.is_popup and surface.id not in private
                if is_readable and await accessibility.read(surface) is None:
                    apps.add(surface.app)
        return sorted(apps - {""})

    async def close(self) -> None:
        """The accessibility connection is its owner's to close."""
        await self._display.close()

    async def _look(self, last: _Look, reread: bool) -> _Look:
        display = await self._display.get()
        earlier = await display.surfaces()
        unmasked = await display.capture()
        surfaces = await display.surfaces()
        changes = await asyncio.to_thread(_changes, last.unmasked, unmasked)
        monitors = [frame.monitor.box for frame in unmasked]
        visible = visible_parts(surfaces, monitors)
        private_ids = self._exclusions.private(surfaces)
        views = [
            View(each, visible[each.id], _changes_in(visible[each.id], changes))
            for each in surfaces
            if each.id in visible and each.id not in private_ids
        ]
        trees = await read_trees(self._accessibility, views, last.trees, reread)
        notices = await notices_for(trees.values(), self._accessibility)

        private = tuple(box for id in visible if id in private_ids for box in visible[id])
        if earlier != surfaces:
            private += without(self._exclusions.swept(earlier, surfaces), private)
        # A window that has gone leaves its picture behind until the one below has repainted.
        left = without(last.private, private)
        private += tuple(box for box in left if not within(changes, box))
        passwords = password_boxes(trees.values(), (earlier, await display.surfaces()))
        masked = tuple(part for box in (*private, *passwords) for part in within(monitors, box))

        windows = {
            each.id: _window(each, trees, visible[each.id])
            for each in surfaces
            if each.id in visible
        }
        front = _front([each for each in surfaces if each.id in visible])
        frames = last.scene.frames
        if changes or masked != last.scene.masked or len(frames) != len(unmasked):
            frames = await asyncio.to_thread(_masked, unmasked, masked, frames)
        scene = Scene(
            frames, tuple(windows.values()), windows[front.id] if front else None, masked, notices
        )
        return _Look(
            last.scene if vars(scene) == vars(last.scene) else scene, unmasked, trees, private
        )


def _front(surfaces: Sequence[Surface]) -> Surface | None:
    """While Pace's own window is active, the user means the one that they were in before."""
    active = next((each for each in surfaces if each.is_active), None)
    if active and is_own(active):
        return next((each for each in surfaces if not each.is_popup and not is_own(each)), None)
    return active


def _changes(before: Sequence[Frame], after: Sequence[Frame]) -> Region:
    old = {frame.monitor: frame.pixels for frame in before}
    changes: list[Box] = []
    for frame in after:
        if frame.monitor in old:
            changes += map(
                frame.monitor.to_desktop, changed_tiles(old[frame.monitor], frame.pixels)
            )
        else:
            changes.append(frame.monitor.box)
    return tuple(changes)


def _changes_in(visible: Region, changes: Region) -> Region:
    return tuple(change for part in visible for change in within(changes, part))


def _masked(unmasked: Sequence[Frame], boxes: Region, before: Sequence[Frame]) -> tuple[Frame, ...]:
    """A monitor that looks as it did keeps its Frame."""
    old = {frame.monitor: frame for frame in before}
    frames = (painted(frame, boxes) for frame in unmasked)
    return tuple(each if _changes(before, [each]) else old[each.monitor] for each in frames)


def _window(surface: Surface, trees: dict[str, Tree], visible: Region) -> Window:
    bare = Window(surface.id, surface.title, partial=True, app=surface.app, box=surface.box)
    if surface.id not in trees:
        return replace(bare, title="", partial=False, is_private=True)
    if shown := trees[surface.id].shown:
        return shown
    return _menu(bare, surface, trees, visible) if surface.is_popup else bare


def _menu(bare: Window, popup: Surface, trees: dict[str, Tree], visible: Region) -> Window:
    """An open menu is a window of its own, but its items are in the tree of its owner."""
    owners = (tree.window for tree in trees.values() if tree.view.surface.pid == popup.pid)
    items = tuple(
        element
        for owner in owners
        if isinstance(owner, Window)
        for element in owner.elements
        if element.role in (Role.MENU, Role.MENU_ITEM) and is_visible(element, visible)
    )
    return replace(bare, elements=items, partial=not items)
