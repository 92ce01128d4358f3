"""The accessibility port over AT-SPI."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import TypeVar

from dbus_fast.aio import MessageBus

from pace.core.elements import Element, Role, Window
from pace.core.errors import PaceError, UnavailableError
from pace.desktop.connection import Reconnecting
from pace.desktop.linux import bus, describing, operating, reading, roles, text
from pace.desktop.linux.apps import App, Apps
from pace.desktop.linux.bus import CONNECTION_ERRORS, CallError
from pace.desktop.linux.focus import FocusFinder, describe_focus
from pace.desktop.linux.front import (
    Front,
    around,
    dialog_in,
    find_front,
    has_open_menu,
    matching,
    on_display,
    outline,
    taking_input,
)
from pace.desktop.linux.node import Node
from pace.desktop.linux.placement import Placement
from pace.desktop.linux.presser import Presser
from pace.desktop.linux.tree import MAX_NODES, Sighting, Survey, visit
from pace.desktop.ports import Display, Focus, NotRespondingError, Surface

PATIENCE_SECONDS = 1.0
READ_SECONDS = 0.85  # leaves time to capture and mask within the second
WAKING_POLL_SECONDS = 0.04
# dbus-fast drops the connection when its socket is full, which a few hundred calls make it.
WINDOWS_AT_ONCE = 4
REMEMBERED_PLACEMENTS = 4 * MAX_NODES

T = TypeVar("T")


class AtspiAccessibility:
    def __init__(self, bus: MessageBus, display: Reconnecting[Display]) -> None:
        self._bus = bus
        self._display = display
        self._apps = Apps(bus)
        self._focus = FocusFinder(bus)
        self._presser = Presser()
        self._turns = asyncio.Semaphore(WINDOWS_AT_ONCE)
        self._placements: dict[str, Placement] = {}
        self._secrets: set[str] = set()  # fields that only the text beside them gives away

    @property
    def connected(self) -> bool:
        return self._bus.connected

    async def front_window(self) -> Window | None:
        if (front := await self._front()) is None:
            return None
        with suppress(CallError):  # it closed as it was being read
            async with _patience():
                surface, placement = await on_display(front, await self._surfaces())
                root = await taking_input(front.frame, placement)
                frame = await outline(front, root, surface, placement)
            roots = [Sighting(root.node, root.placement, frame.box, root.role)]
            roots += [Sighting(popup, placement) for popup in front.popups]
            deadline = asyncio.get_running_loop().time() + PATIENCE_SECONDS
            window = await self._read(front.app, roots, deadline)
            return replace(window, title=frame.title, app=frame.app, box=frame.box)
        return None

    async def focus(self) -> Focus | None:
        if (front := await self._front()) is None:
            return None
        async with _patience():
            with suppress(CallError):
                surfaces = await self._surfaces()
                surface, placement = await on_display(front, surfaces)
                root, focused = await self._focus.find(front, placement)
                window = await outline(front, root, surface, placement)
                if focused is None or await has_open_menu(front, placement, surfaces):
                    return Focus(window)
                is_secret = focused.node.id in self._secrets
                focus = await describe_focus(front.app, window, focused, is_secret)
                if focus.element:
                    self._placements[focus.element.id] = focused.placement
                return focus
        return None

    async def read(self, surface: Surface) -> Window | None:
        deadline = asyncio.get_running_loop().time() + READ_SECONDS
        async with _patience(READ_SECONDS):
            apps = await self._apps.running()
        # A sandboxed app reaches the bus through another process.
        own = [app for app in apps if app.pid == surface.pid]
        asked = own or ([] if surface.is_popup else await self._windowless(apps))
        answers = await asyncio.gather(*(matching(app, surface, deadline) for app in asked))
        if matches := [match for answer in answers for match in answer]:
            _, app, top, placement = min(matches, key=lambda match: match[0])
            roots = [Sighting(top.node, placement, surface.box, top.role)]
            window, dialog = await asyncio.gather(
                self._read(app, roots, deadline), dialog_in(top, placement, deadline)
            )
            box = surface.box
            if dialog:
                window = await self._read(app, [dialog], deadline)
                box = around(window) or box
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
            root = await taking_input(front.frame, front.app.unplaced)
        return root.node.id == window.id

    async def menu_items(self, window: Window, wanted: Callable[[str], bool]) -> list[Element]:
        items = []
        placement = self._place(window)

        async def read(node: Node) -> None:
            if wanted((await node.name()).strip()):
                items.append(await describing.reread(node, Role.MENU_ITEM, placement))

        async with _patience():
            root = Sighting(Node.from_id(self._bus, window.id), placement)
            survey = Survey([root], roles.MENU_ITEMS, closed_menus=True)
            await survey.run()
            await visit([each.node for each in survey.found], read)
        return items

    async def reread(self, element: Element) -> Element | None:
        now = await self._ask(element, None, describing.reread, element.role, self._place(element))
        if now and now.role is Role.FIELD and not now.label:  # only its window could name it
            return replace(now, label=element.label)
        return now

    async def press(self, element: Element) -> bool:
        return await self._ask(element, False, operating.press, element.role, self._presser)

    async def pressable_ancestor(self, element: Element) -> Element | None:
        found = await self._ask(element, None, operating.pressable_ancestor, self._place(element))
        if found:
            self._placements[found.id] = self._place(element)
        return found

    async def give_focus(self, element: Element) -> bool:
        return await self._ask(element, False, operating.give_focus)

    async def select_text(self, element: Element, start: int, end: int) -> bool:
        is_open = element.role is not Role.PASSWORD
        return is_open and await self._ask(element, False, text.select, start, end)

    async def set_number(self, element: Element, number: float) -> bool:
        return await self._ask(element, False, operating.set_number, number)

    async def options(self, element: Element) -> list[Element]:
        found: list[Element] = await self._ask(element, [], operating.options, self._place(element))
        self._placements |= {each.id: self._place(element) for each in found}
        return found

    async def select(self, element: Element) -> bool:
        return await self._ask(element, False, operating.select, self._presser)

    async def close(self) -> None:
        with suppress(PaceError):
            if self._presser.holds and (front := await self._front()):
                self._presser.let_go(front, older_than=0)
        self._bus.disconnect()
        await self._display.close()
        with suppress(*CONNECTION_ERRORS):  # it had already broken
            await self._bus.wait_for_disconnect()  # type: ignore[no-untyped-call]

    async def _ask(
        self, element: Element, refusal: T, job: Callable[..., Awaitable[T]], *arguments: object
    ) -> T:
        async with _patience():
            with suppress(CallError):
                return await job(Node.from_id(self._bus, element.id), *arguments)
        return refusal

    def _place(self, of: Element | Window) -> Placement:
        return self._placements.get(of.id, Placement())

    async def _front(self) -> Front | None:
        async with _patience():
            if front := await find_front(self._apps):
                self._presser.let_go(front)
        return front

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
            self._secrets.clear()
        self._secrets |= {each.id for each in read.elements if each.role is Role.PASSWORD}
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


@asynccontextmanager
async def _patience(seconds: float = PATIENCE_SECONDS) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise NotRespondingError from None
