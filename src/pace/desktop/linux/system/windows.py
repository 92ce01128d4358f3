"""Windows, through the requests and properties that EWMH gives every X11 window manager."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil
from Xlib import X, Xutil
from Xlib.error import ConnectionClosedError, XError
from Xlib.protocol.event import ClientMessage

from pace.core.geometry import Box
from pace.desktop.linux import x11
from pace.desktop.linux.system.link import Link
from pace.desktop.ports import DisplayUnavailableError
from pace.desktop.system import AppWindow, Shape

FROM_PAGER = 2  # the request is the user's, so no guard against focus stealing holds it back
ALL_FOUR = 0xF  # x, y, width and height are given
MAXIMISED = ("_NET_WM_STATE_MAXIMIZED_VERT", "_NET_WM_STATE_MAXIMIZED_HORZ")


def display_link() -> Link:
    async def connect() -> Any:
        if x11.is_wayland():
            raise DisplayUnavailableError("Wayland keeps it from other programs")
        display = x11.connect(DisplayUnavailableError)
        display.set_error_handler(lambda *_: None)  # windows vanish while they are asked about
        return display

    return Link("display", connect, (ConnectionClosedError, OSError))


class EwmhWindows:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def all(self) -> list[AppWindow]:
        return await self._link.run(lambda display: _Manager(display).windows())

    async def work_area(self, box: Box) -> Box:
        return await self._link.run(lambda display: _Manager(display).work_area(box))

    async def activate(self, id: str) -> None:
        await self._change(id, _Manager.activate)

    async def ask_to_close(self, id: str) -> None:
        await self._change(id, _Manager.ask_to_close)

    async def reshape(self, id: str, shape: Shape) -> None:
        await self._change(id, lambda manager, window: manager.reshape(window, shape))

    async def move(self, id: str, box: Box) -> None:
        await self._change(id, lambda manager, window: manager.move(window, box))

    async def _change(self, id: str, change: Callable[["_Manager", Any], None]) -> None:
        def job(display: Any) -> None:
            with suppress(XError):  # it has gone
                change(_Manager(display), display.create_resource_object("window", int(id, 16)))
            display.sync()

        await self._link.run(job)


class _Manager:
    def __init__(self, display: Any) -> None:
        self._display = display
        self._atom = display.get_atom
        self._root = display.screen().root

    def windows(self) -> list[AppWindow]:
        active = x11.value(self._root, "_NET_ACTIVE_WINDOW")
        found = []
        for id in reversed(x11.value(self._root, "_NET_CLIENT_LIST_STACKING")):
            with suppress(XError):  # it closed
                window = self._display.create_resource_object("window", id)
                if described := self._describe(window, id in active):
                    found.append(described)
        return found

    def work_area(self, box: Box) -> Box:
        size = self._root.get_geometry()
        whole = Box(0, 0, size.width, size.height)
        monitors = [
            Box(each.x, each.y, each.width_in_pixels, each.height_in_pixels)
            for each in self._root.xrandr_get_monitors().monitors
        ]
        monitor = max(monitors or [whole], key=lambda m: both.area if (both := m & box) else 0)
        start = 4 * next(iter(x11.value(self._root, "_NET_CURRENT_DESKTOP")), 0)
        area = x11.value(self._root, "_NET_WORKAREA")[start : start + 4]
        return (Box(*area) if area else whole) & monitor or monitor

    def activate(self, window: Any) -> None:
        # Some window managers would drag it here, and others would only mark it as urgent.
        workspaces = range(max(x11.value(self._root, "_NET_NUMBER_OF_DESKTOPS"), default=0))
        for workspace in x11.value(window, "_NET_WM_DESKTOP"):
            if workspace in workspaces:
                self._send(self._root, "_NET_CURRENT_DESKTOP", workspace, X.CurrentTime)
        self._send(window, "_NET_ACTIVE_WINDOW", FROM_PAGER, X.CurrentTime)

    def ask_to_close(self, window: Any) -> None:
        # Window managers cut the connection of an app that cannot be asked.
        if self._atom("WM_DELETE_WINDOW") in x11.value(window, "WM_PROTOCOLS"):
            self._send(window, "_NET_CLOSE_WINDOW", X.CurrentTime, FROM_PAGER)

    def reshape(self, window: Any, shape: Shape) -> None:
        if shape is Shape.MINIMISED:
            self._send(window, "WM_CHANGE_STATE", Xutil.IconicState)
            return
        self.activate(window)
        is_on = int(shape is Shape.MAXIMISED)
        self._send(window, "_NET_WM_STATE", is_on, *map(self._atom, MAXIMISED), FROM_PAGER)

    def move(self, window: Any, box: Box) -> None:
        # With this gravity the place is the frame's, but the size is the app's own window's.
        left, right, top, bottom = self._margins(window)
        shadow_left, _, shadow_top, _ = self._extents(window, "_GTK_FRAME_EXTENTS")
        place = box.x - shadow_left, box.y - shadow_top
        size = box.width - left - right, box.height - top - bottom
        flags = X.NorthWestGravity | ALL_FOUR << 8 | FROM_PAGER << 12
        self._send(window, "_NET_MOVERESIZE_WINDOW", flags, *place, *size)

    def _describe(self, window: Any, is_active: bool) -> AppWindow | None:
        normal, dialog = (self._atom(f"_NET_WM_WINDOW_TYPE_{t}") for t in ("NORMAL", "DIALOG"))
        kind = next(iter(x11.value(window, "_NET_WM_WINDOW_TYPE")), normal)
        if kind not in (normal, dialog):
            return None
        size, corner = window.get_geometry(), self._root.translate_coords(window, 0, 0)
        left, right, top, bottom = self._margins(window)
        width, height = size.width + left + right, size.height + top + bottom
        parent = window.get_wm_transient_for()
        programs = (*self._programs(parent), *self._programs(window))
        return AppWindow(
            id=hex(window.id),
            title=x11.title(window),
            programs=tuple(dict.fromkeys(filter(None, programs))),
            box=Box(corner.x - left, corner.y - top, width, height),
            shape=self._shape(window),
            is_active=is_active,
            is_dialog=kind == dialog or bool(parent),
        )

    def _shape(self, window: Any) -> Shape:
        states = x11.value(window, "_NET_WM_STATE")
        if self._atom("_NET_WM_STATE_HIDDEN") in states:
            return Shape.MINIMISED
        return Shape.MAXIMISED if all(self._atom(s) in states for s in MAXIMISED) else Shape.NORMAL

    def _margins(self, window: Any) -> list[int]:
        """How far what the user sees reaches past the app's window: left, right, top, bottom."""
        frame, shadow = (self._extents(window, f"_{by}_FRAME_EXTENTS") for by in ("NET", "GTK"))
        return [outer - inner for outer, inner in zip(frame, shadow, strict=True)]

    def _extents(self, window: Any, name: str) -> list[int]:
        extents = x11.value(window, name)
        return list(extents) if len(extents) == 4 else [0] * 4

    def _programs(self, window: Any) -> list[str]:
        names: list[str] = []
        with suppress(XError, psutil.Error):  # a dialog may outlive its parent
            if window:
                names += x11.class_names(window)
                names += [psutil.Process(pid).name() for pid in x11.value(window, "_NET_WM_PID")]
        return names

    def _send(self, window: Any, name: str, *numbers: int) -> None:
        data = [number & 0xFFFFFFFF for number in (*numbers, 0, 0, 0, 0)[:5]]
        message = ClientMessage(window=window, client_type=self._atom(name), data=(32, data))
        self._root.send_event(message, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
