"""The accessibility port over AT-SPI."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from dbus_fast.aio import MessageBus

from pace.core.elements import Element, Role, State, Window
from pace.core.errors import UnavailableError
from pace.desktop.linux.bus import CONNECTION_ERRORS, REGISTRY, CallError
from pace.desktop.linux.node import (
    DIALOG_ROLES,
    MENU_ITEM_ROLES,
    POPUP_ROLES,
    ROLES,
    ROOT_PATH,
    Flags,
    Node,
)
from pace.desktop.linux.tree import find, visit
from pace.desktop.ports import NotRespondingError

PATIENCE_SECONDS = 1.0
MAX_DIALOGS = 20


@dataclass(frozen=True)
class TopLevel:
    node: Node
    role: int
    flags: Flags


@dataclass(frozen=True)
class Front:
    window: TopLevel
    popups: list[Node]  # context menus are windows of their own


class AtspiAccessibility:
    def __init__(self, bus: MessageBus) -> None:
        self._bus = bus

    @property
    def connected(self) -> bool:
        return self._bus.connected

    async def front_window(self) -> Window | None:
        if front := await self._front():
            with suppress(CallError):  # it closed as it was being read
                return await _read_window(front)
        return None

    async def is_in_front(self, window: Window) -> bool:
        front = await self._front()
        return front is not None and front.window.node.id == window.id

    async def menu_items(self, window: Window, wanted: Callable[[str], bool]) -> list[Element]:
        items = []

        async def read(node: Node) -> None:
            if wanted(await node.name()):
                items.append(await node.element(Role.MENU_ITEM))

        async with _patience():
            with suppress(CallError):
                root = Node.from_id(self._bus, window.id)
                nodes, _ = await find(root, MENU_ITEM_ROLES, Flags(0))
                await visit(nodes, read)
        return items

    async def reread(self, element: Element) -> Element | None:
        async with _patience():
            try:
                return await Node.from_id(self._bus, element.id).element(element.role)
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
        with suppress(*CONNECTION_ERRORS):  # it had already broken
            await self._bus.wait_for_disconnect()  # type: ignore[no-untyped-call]

    async def _front(self) -> Front | None:
        """Ask all apps at once and take the first that is active, so a hung one costs nothing."""
        desktop = Node(self._bus, REGISTRY, ROOT_PATH)
        asking: list[asyncio.Task[Front | None]] = []
        try:
            async with _patience():
                asking = [asyncio.create_task(_front_of(app)) for app in await desktop.children()]
                for answer in asyncio.as_completed(asking):
                    if front := await answer:
                        return front
        except CallError as error:
            raise UnavailableError(
                "The accessibility registry does not answer; log out and in again to restart it."
            ) from error
        finally:
            for task in asking:
                task.cancel()
        return None


@asynccontextmanager
async def _patience() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            yield
    except TimeoutError:
        raise NotRespondingError from None


async def _front_of(app: Node) -> Front | None:
    """The window of this app that takes input, if the app is the active one."""
    showing = []
    with suppress(CallError):
        for node in await app.children():
            if Flags.SHOWING in (flags := await node.flags()):
                showing.append(TopLevel(node, await node.role(), flags))
    if not any(Flags.ACTIVE in window.flags for window in showing):
        return None
    newest_first = reversed(showing)
    front = max(newest_first, key=lambda w: (Flags.MODAL in w.flags, Flags.ACTIVE in w.flags))
    popups = [w.node for w in showing if w.role in POPUP_ROLES and w is not front]
    return Front(await _dialog_inside(front.node) or front, popups)


async def _dialog_inside(window: Node) -> TopLevel | None:
    """Browsers draw their own dialogs, and a page's, inside the window."""
    with suppress(CallError):
        for node in reversed(await window.search(DIALOG_ROLES, Flags.SHOWING, MAX_DIALOGS)):
            flags = await node.flags()
            if Flags.SHOWING in flags and flags & (Flags.MODAL | Flags.ACTIVE):
                return TopLevel(node, await node.role(), flags)
    return None


async def _read_window(front: Front) -> Window:
    window = front.window
    async with _patience():
        title = await window.node.name()
    nodes: list[Node] = []
    elements: dict[Node, Element] = {}

    async def read(node: Node) -> None:
        if role := ROLES.get(await node.role()):
            element = await node.element(role)
            if State.HIDDEN not in element.states:  # Qt's search ignores the flags asked for
                elements[node] = element

    complete = True
    try:
        async with _patience():
            for root in (window.node, *front.popups):
                found, is_all = await find(root, ROLES, Flags.SHOWING)
                nodes += found
                complete &= is_all
            await visit(nodes, read)
    except NotRespondingError:
        complete = False
    in_order = tuple(elements[node] for node in dict.fromkeys(nodes) if node in elements)
    return Window(window.node.id, title, in_order, window.role in DIALOG_ROLES, not complete)
