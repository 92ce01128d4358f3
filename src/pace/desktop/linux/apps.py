"""The apps on the accessibility bus, and which of their windows is which on the display."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from dbus_fast.aio import MessageBus

from pace.core.errors import UnavailableError
from pace.desktop.linux.bus import REGISTRY, CallError, ask_daemon
from pace.desktop.linux.node import ROOT_PATH, Flags, Node
from pace.desktop.linux.placement import ROUNDING, Placement
from pace.desktop.linux.tree import visit
from pace.desktop.ports import Surface

CHROMIUM = "Chromium"
GTK_4 = "GTK"  # GTK 3 calls itself "gtk"
GTK_4_BORDERS = (5, 10, 15)  # at each scale; it leaves the one it draws out of its size
WAKING_SECONDS = 0.6


@dataclass(frozen=True)
class TopLevel:
    node: Node
    role: int
    flags: Flags


class App:
    def __init__(self, root: Node, pid: int) -> None:
        self.root = root
        self.pid = pid
        self.toolkit = ""
        self.unplaced = Placement()  # for when the display cannot tell where a window is
        self._awake_by: float | None = None
        self._unanswered: asyncio.Task[None] | None = None

    @property
    def is_silent(self) -> bool:
        return self._unanswered is not None and not self._unanswered.done()

    @property
    def is_waking(self) -> bool:
        """Whether an empty tree may only mean that the app is still building it."""
        return asyncio.get_running_loop().time() < (self._awake_by or 0)

    def fell_silent(self) -> None:
        """Leave a question open, whose answer will tell when the app is back."""

        async def ask() -> None:
            with suppress(CallError, UnavailableError):
                await self.root.role()

        if not self.is_silent:
            self._unanswered = asyncio.create_task(ask())

    async def windows(self) -> list[TopLevel]:
        """Those that are showing, oldest first."""
        showing = []
        with suppress(CallError):
            await self._introduce()
            for node in await self.root.children() or ():
                with suppress(CallError):
                    if Flags.SHOWING in (flags := await node.flags()):
                        showing.append(TopLevel(node, await node.role(), flags))
        return showing

    async def place(self, window: TopLevel, surface: Surface) -> tuple[int, Placement] | None:
        """If the window can be this surface: how unlikely that is, and where its content lies."""
        told = await window.node.box(self.unplaced)
        places = [surface.box, surface.inside]
        if is_gtk_4 := self.unplaced.is_gtk_4:
            places += (surface.box.grown(-border) for border in GTK_4_BORDERS)
        fit = told and Placement.fit(told, *places, is_gtk_4=is_gtk_4)
        if not fit:
            return None
        title = (await window.node.name()).strip()
        has_title = bool(title and surface.title) and title.startswith(surface.title.strip())
        is_there = not fit.is_gtk_4 and fit.shift <= ROUNDING
        is_own = self.pid == surface.pid
        if not (has_title or (is_own and (is_there or (fit.scale == 1 and not surface.is_popup)))):
            return None
        is_as_active = (Flags.ACTIVE in window.flags) == surface.is_active
        return 4 * (not has_title) + 2 * (not is_there) + (not is_as_active), fit

    async def _introduce(self) -> None:
        if self._awake_by is not None:
            return
        with suppress(CallError):
            self.toolkit = await self.root.toolkit()
            # Chromium builds its trees once it is asked something that only screen readers ask.
            await self.root.labels()
        self.unplaced = Placement(is_gtk_4=self.toolkit == GTK_4)
        now = asyncio.get_running_loop().time()
        self._awake_by = now + WAKING_SECONDS if self.toolkit == CHROMIUM else now


class Apps:
    def __init__(self, bus: MessageBus) -> None:
        self._bus = bus
        self._known: dict[Node, App] = {}

    async def running(self) -> list[App]:
        """This asks none of them, so a hung one cannot hold it up."""
        try:
            roots = await Node(self._bus, REGISTRY, ROOT_PATH).children() or []
        except CallError as error:
            raise UnavailableError(
                "The accessibility registry does not answer; log out and in again to restart it."
            ) from error
        await visit([root for root in roots if root not in self._known], self._meet)
        self._known = {root: self._known[root] for root in roots if root in self._known}
        return list(self._known.values())

    async def _meet(self, root: Node) -> None:
        pid = await ask_daemon(self._bus, "GetConnectionUnixProcessID", root.peer)
        self._known.setdefault(root, App(root, pid))
