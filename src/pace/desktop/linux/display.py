"""The display port on X11, where a unit of the desktop is one pixel on every monitor."""

import asyncio
import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np
from mss import MSS, ScreenShotError
from Xlib import X
from Xlib.error import ConnectionClosedError
from Xlib.ext import xfixes

from pace.core.errors import UnavailableError
from pace.core.frames import Frame
from pace.core.geometry import Box, Monitor
from pace.core.worker import Worker
from pace.desktop.linux import x11
from pace.desktop.linux.stack import Stack
from pace.desktop.ports import Clipboard, DisplayUnavailableError, Surface

EXTENSIONS = ("RANDR", "SHAPE", "X-Resource", "XFIXES")

T = TypeVar("T")


class X11Display:
    def __init__(self) -> None:
        # XWayland offers a display too, but it holds only some of the windows and no pixels.
        if x11.is_wayland():
            raise DisplayUnavailableError("Wayland keeps it from other programs")
        display = x11.connect(DisplayUnavailableError)
        if missing := [name for name in EXTENSIONS if not display.has_extension(name)]:
            display.close()
            raise DisplayUnavailableError(f"the display lacks the {missing[0]} extension")
        server = _Server(display, os.environ["DISPLAY"])
        self._worker = Worker(lambda: server)
        self._is_lost = self._is_closed = False
        self._following = asyncio.create_task(self._follow(display.fileno()))

    @property
    def connected(self) -> bool:
        return not (self._is_lost or self._is_closed)

    async def capture(self) -> tuple[Frame, ...]:
        return await self._ask(_Server.capture)

    async def surfaces(self) -> tuple[Surface, ...]:
        return await self._ask(_Server.surfaces)

    async def clipboard(self) -> Clipboard:
        return await self._ask(_Server.clipboard)

    async def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._following.cancel()
            await self._worker.run(_Server.close)
            self._worker.close()

    async def _ask(self, question: Callable[["_Server"], T]) -> T:
        def ask(server: _Server) -> T:
            answer = question(server)
            server.take_events()  # those that came with a reply will not wake `_follow`
            return answer

        try:
            if self.connected:
                return await self._worker.run(ask)
        except (ConnectionClosedError, OSError):
            self._is_lost = True
        except ScreenShotError as error:
            self._is_lost = True
            raise DisplayUnavailableError("the display did not give its pixels") from error
        raise UnavailableError("The connection to the display was lost; try again.")

    async def _follow(self, descriptor: int) -> None:
        """Take events as they come, so that they have their time and do not pile up."""
        loop = asyncio.get_running_loop()
        readable = asyncio.Event()
        # A copy, because python-xlib closes its own on the worker's thread if the server dies.
        with suppress(UnavailableError, OSError), os.fdopen(os.dup(descriptor)) as socket:
            while True:
                await self._ask(lambda _: None)
                readable.clear()
                loop.add_reader(socket, readable.set)
                try:
                    await readable.wait()
                finally:
                    loop.remove_reader(socket)


class _Server:
    """The blocking side, for one thread at a time."""

    def __init__(self, display: Any, name: str) -> None:
        self._display = display
        self._name = name
        self._root = display.screen().root
        self._grabber: tuple[Box, MSS] | None = None
        self._clipboard = Clipboard()
        display.set_error_handler(lambda *_: None)  # windows vanish while they are asked about
        self._stack = Stack(display)
        display.xfixes_query_version()
        owner_set = xfixes.XFixesSetSelectionOwnerNotifyMask
        display.xfixes_select_selection_input(self._root, display.get_atom("CLIPBOARD"), owner_set)
        display.sync()

    def capture(self) -> tuple[Frame, ...]:
        size = self._root.get_geometry()
        whole = Box(0, 0, size.width, size.height)
        if self._grabber is None or self._grabber[0] != whole:  # its buffer fits one size
            self._close_grabber()
            self._grabber = whole, MSS(display=self._name)
        frames = []
        for monitor in self._monitors(whole):
            box = monitor.box
            shot = self._grabber[1].grab((box.x, box.y, box.right, box.bottom))
            pixels = np.frombuffer(shot.raw, np.uint8).reshape(box.height, box.width, 4)
            frames.append(Frame(monitor, pixels))
        return tuple(frames)

    def surfaces(self) -> tuple[Surface, ...]:
        self._catch_up()
        return self._stack.surfaces()

    def clipboard(self) -> Clipboard:
        self._catch_up()
        return self._clipboard

    def take_events(self) -> None:
        owner_set = self._display.extension_event.SetSelectionOwnerNotify
        while self._display.pending_events():
            event = self._display.next_event()
            if (event.type, getattr(event, "sub_code", None)) == owner_set:
                self._clipboard = Clipboard(self._clipboard.changes + 1, time.time())
            elif event.type != X.MappingNotify:
                self._stack.notice(event)

    def close(self) -> None:
        self._close_grabber()
        with suppress(ConnectionClosedError, OSError):
            self._display.close()

    def _catch_up(self) -> None:
        self._display.sync()
        self.take_events()

    def _monitors(self, whole: Box) -> list[Monitor]:
        found: dict[Box, Monitor] = {}  # mirrored monitors show one picture
        for each in sorted(self._root.xrandr_get_monitors().monitors, key=lambda m: not m.primary):
            if box := Box(each.x, each.y, each.width_in_pixels, each.height_in_pixels) & whole:
                found.setdefault(box, Monitor(self._display.get_atom_name(each.name), box))
        return list(found.values()) or [Monitor("screen", whole)]  # as over VNC, with no output

    def _close_grabber(self) -> None:
        grabber, self._grabber = self._grabber, None
        if grabber:
            with suppress(ScreenShotError):  # it reports a lost connection once more
                grabber[1].close()
