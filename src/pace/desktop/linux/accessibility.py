"""The accessibility port over AT-SPI."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

from dbus_fast.aio import MessageBus

from pace.core.elements import Element, Role, Window
from pace.core.errors import UnavailableError
from pace.core.geometry import Box
from pace.desktop.connection import Reconnecting
from pace.desktop.linux import bus, reading, roles
from pace.desktop.linux.apps import App, Apps, TopLevel
from pace.desktop.linux.bus import CONNECTION_ERRORS, CallError
from pace.desktop.linux.node import Flags, Node
from pace.desktop.linux.placement import Placement
from pace.desktop.linux.tree import MAX_NODES, Sighting, Survey, visit
from pace.desktop.ports import Display, NotRespondingError, Surface

DIALOG_MARGIN = 24
PATIENCE_SECONDS = 1.0
READ_SECONDS = 0.85  # leaves time to capture and mask within the second
WAKING_POLL_SECONDS = 0.04
# dbus-fast drops the connection when its socket is full, which a few hundred calls make it.
WINDOWS_AT_ONCE = 4
REMEMBERED_PLACEMENTS = 4 * MAX_NODES


@dataclass(frozen=True)
class Front:
    app: App
    frame: TopLevel
    popups: list[Node]  # context menus are windows of their own


class AtspiAccessibility:
    def __init__(self, bus: MessageBus, display: Reconnecting[Display]) -> None:
        self._bus = bus
        self._display = display
        self._apps = Apps(bus)
        self._turns = asyncio.Semaphore(WINDOWS_AT_ONCE)
        self._placements: dict[str, Placement] = {}

    @property
    def connected(self) -> bool:
        return self._bus.connected

    async def front_window(self) -> Window | None:
        if (front := await self._front()) is None:
            return None
        with suppress(CallError):  # it closed as it was being read
            async with _patience():
                surface, placement = await self._find_on_display(front)
                root = await _taking_input(front.frame, placement)
                title = (await root.node.name()).strip()
                app = surface.app if surface else await front.app.root.name()
                box = surface.box if surface else await front.frame.node.box(placement)
            roots = [Sighting(root.node, root.placement, box, root.role)]
            roots += [Sighting(popup, placement) for popup in front.popups]
            deadline = asyncio.get_running_loop().time() + PATIENCE_SECONDS
            window = await self._read(front.app, roots, deadline)
            return replace(window, title=title, app=app, box=box)
        return None

    async def read(self, surface: Surface) -> Window | None:
        deadline = asyncio.get_running_loop().time() + READ_SECONDS
        async with _patience(READ_SECONDS):
            apps = await self._apps.running()
        # A sandboxed app reaches the bus through another process.
        own = [app for app in apps if app.pid == surface.pid]
        asked = own or ([] if surface.is_popup else await self._windowless(apps))
        answers = await asyncio.gather(*(_match(app, surface, deadline) for app in asked))
        if matches := [match for answer in answers for match in answer]:
            _, app, top, placement = min(matches, key=lambda match: match[0])
            roots = [Sighting(top.node, placement, surface.box, top.role)]
            window, dialog = await asyncio.gather(
                self._read(app, roots, deadline), _dialog_in(top, placement, deadline)
            )
            box = surface.box
            if dialog:
                window = await self._read(app, [dialog], deadline)
                box = _around(window) or box
            return replace(window, title=surface.title, app=surface.app, box=box)
        if any(app.is_silent for app in own):
            raise NotRespondingError
        return None

    async def is_on(self) -> bool:
        return await bus.is_on()

    async def switch_on(self) -> None:
        await bus.switch_on()

    async def is_in_front(self, window: Window) -> bool:
        if (front := await self._front()) is None:
            return False
        async with _patience():
            root = await _taking_input(front.frame, front.app.unplaced)
        return root.node.id == window.id

    async def menu_items(self, window: Window, wanted: Callable[[str], bool]) -> list[Element]:
        items = []
        placement = self._placements.get(window.id, Placement())

        async def read(node: Node) -> None:
            if wanted((await node.name()).strip()):
                items.append(await reading.reread(node, Role.MENU_ITEM, placement))

        async with _patience():
            root = Sighting(Node.from_id(self._bus, window.id), placement)
            survey = Survey([root], roles.MENU_ITEMS, closed_menus=True)
            await survey.run()
            await visit([each.node for each in survey.found], read)
        return items

    async def reread(self, element: Element) -> Element | None:
        node = Node.from_id(self._bus, element.id)
        placement = self._placements.get(element.id, Placement())
        async with _patience():
            try:
                return await reading.reread(node, element.role, placement)
            except CallError:
                return None

    async def press(self, element: Element) -> bool:
        node = Node.from_id(self._bus, element.id)
        async with _patience():
            with suppress(CallError):
                return await node.activate()
            with suppress(CallError):  # GTK's tabs have no action
                return element.role is Role.TAB and await node.select()
        return False

    async def close(self) -> None:
        self._bus.disconnect()
        await self._display.close()
        with suppress(*CONNECTION_ERRORS):  # it had already broken
            await self._bus.wait_for_disconnect()  # type: ignore[no-untyped-call]

    async def _read(self, app: App, roots: list[Sighting], deadline: float) -> Window:
        """The first root is the window, and any others are its popups."""
        top = roots[0]
        async with self._turns:
            read = await reading.read(roots, deadline)
            while not read.is_complete and app.is_waking:
                await asyncio.sleep(WAKING_POLL_SECONDS)
                read = await reading.read(roots, deadline)
        if len(self._placements) > REMEMBERED_PLACEMENTS:
            self._placements.clear()
        self._placements |= read.placements | {top.node.id: top.placement}
        return Window(
            top.node.id,
            "",
            read.elements,
            is_dialog=top.role in roles.DIALOGS,
            partial=not read.is_complete,
            focus=read.focus,
            selection=read.selection,
        )

    async def _surfaces(self) -> tuple[Surface, ...]:
        try:
            return await (await self._display.get()).surfaces()
        except UnavailableError:  # on Wayland, controls can still be read and pressed
            return ()

    async def _windowless(self, apps: list[App]) -> list[App]:
        pids = {surface.pid for surface in await self._surfaces()}
        return [app for app in apps if app.pid not in pids]

    async def _find_on_display(self, front: Front) -> tuple[Surface | None, Placement]:
        for surface in sorted(await self._surfaces(), key=lambda each: not each.is_active):
            is_likely = surface.is_active or surface.pid == front.app.pid
            if is_likely and (placed := await front.app.place(front.frame, surface)):
                return surface, placed[1]
        return None, front.app.unplaced

    async def _front(self) -> Front | None:
        """Ask all apps at once and take the first that is active, so a hung one costs nothing."""
        asking: list[asyncio.Task[Front | None]] = []
        try:
            async with _patience():
                asking = [asyncio.create_task(_front_of(app)) for app in await self._apps.running()]
                for answer in asyncio.as_completed(asking):
                    if front := await answer:
                        return front
        finally:
            for task in asking:
                task.cancel()
        return None


@asynccontextmanager
async def _patience(seconds: float = PATIENCE_SECONDS) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise NotRespondingError from None


async def _match(
    app: App, surface: Surface, deadline: float
) -> list[tuple[int, App, TopLevel, Placement]]:
    """The app's windows that can be this surface, each with how unlikely that is."""
    matches = []
    try:
        async with asyncio.timeout_at(deadline):
            for window in [] if app.is_silent else await app.windows():
                with suppress(CallError):
                    if placed := await app.place(window, surface):
                        matches.append((placed[0], app, window, placed[1]))
    except TimeoutError:
        app.fell_silent()
    return matches


async def _front_of(app: App) -> Front | None:
    """The window of this app that takes input, if the app is the active one."""
    showing = await app.windows()
    if not any(Flags.ACTIVE in window.flags for window in showing):
        return None
    newest_first = reversed(showing)
    frame = max(newest_first, key=lambda w: (Flags.MODAL in w.flags, Flags.ACTIVE in w.flags))
    popups = [w.node for w in showing if w.role in roles.POPUPS and w is not frame]
    return Front(app, frame, popups)


async def _taking_input(frame: TopLevel, placement: Placement) -> Sighting:
    """The frame, or a dialog in it: browsers draw their own, and a page's, inside the window."""
    survey = Survey([Sighting(frame.node, placement)], roles.DIALOGS)
    await survey.run()
    for each in reversed(survey.found):
        with suppress(CallError):
            flags = await each.read_flags()
            if Flags.SHOWING in flags and flags & (Flags.MODAL | Flags.ACTIVE):
                return each
    return Sighting(frame.node, placement, role=frame.role)


async def _dialog_in(frame: TopLevel, placement: Placement, deadline: float) -> Sighting | None:
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            taking_input = await _taking_input(frame, placement)
            return None if taking_input.node == frame.node else taking_input
    return None


def _around(dialog: Window) -> Box | None:
    """Its own box may be a veil over the whole page."""
    boxes = [each.box for each in dialog.elements if each.box]
    return reduce(or_, boxes).grown(DIALOG_MARGIN) if boxes else None
