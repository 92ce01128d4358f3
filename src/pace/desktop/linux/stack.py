"""The windows on an X server: whose they are, where they lie, and what they hide."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import psutil
from Xlib import X
from Xlib.error import XError
from Xlib.ext import shape

from pace.core.geometry import Box
from pace.desktop.linux import x11
from pace.desktop.ports import Surface

FRAME_DEPTH = 3  # how deep a window manager may nest an app's window in its frame
DEPTH_WITH_ALPHA = 32
FULL_OPACITY = 0xFFFFFFFF
ORDINARY_TYPES = ("NORMAL", "DIALOG", "UTILITY")


class Stack:
    """Lists them again only after the server has reported a change."""

    def __init__(self, display: Any) -> None:
        self._display = display
        self._root = display.screen().root
        self._surfaces: tuple[Surface, ...] | None = None
        self._every_keystroke = display.get_atom("_NET_WM_USER_TIME")
        self._root.change_attributes(event_mask=X.SubstructureNotifyMask | X.PropertyChangeMask)

    def notice(self, event: Any) -> None:
        if event.type != X.PropertyNotify or event.atom != self._every_keystroke:
            self._surfaces = None

    def surfaces(self) -> tuple[Surface, ...]:
        if self._surfaces is None:
            self._surfaces = self._list()
        return self._surfaces

    def _list(self) -> tuple[Surface, ...]:
        active = x11.value(self._root, "_NET_ACTIVE_WINDOW")
        compositor = self._display.get_atom(f"_NET_WM_CM_S{self._display.get_default_screen()}")
        blends = bool(self._display.get_selection_owner(compositor))
        found = []
        for frame in reversed(self._root.query_tree().children):
            with suppress(XError):  # it closed
                if _is_drawn(frame) and (surface := self._describe(frame, active, blends)):
                    found.append(surface)
        # Menus often have no class of their own.
        apps = {surface.pid: surface.app for surface in found if not surface.is_popup}
        return tuple(
            replace(each, app=apps[each.pid], aliases=(each.app, *each.aliases))
            if each.is_popup and each.pid and each.pid in apps
            else each
            for each in found
        )

    def _describe(self, frame: Any, active: Any, blends: bool) -> Surface | None:
        outer = frame.get_geometry()
        border = 2 * outer.border_width
        box = Box(outer.x, outer.y, outer.width + border, outer.height + border)
        if box.area <= 1:  # toolkits and window managers keep such windows for their own ends
            return None
        managed = self._app_window(frame)
        window = managed or frame
        for each in {frame, window}:
            each.change_attributes(event_mask=X.PropertyChangeMask | X.StructureNotifyMask)
        frame.shape_select_input(True)
        inner, corner = window.get_geometry(), self._root.translate_coords(window, 0, 0)
        inside = Box(corner.x, corner.y, inner.width, inner.height)
        opaque = _outline(frame, box)
        if blends:
            solid = self._solid(frame, outer.depth, box, window, inner.depth, inside)
            opaque = [both for one in opaque for other in solid if (both := one & other)]
        shadow = x11.value(window, "_GTK_FRAME_EXTENTS")
        if len(shadow) == 4:
            left, right, top, bottom = shadow
            box = Box.between(box.x + left, box.y + top, box.right - right, box.bottom - bottom)
        pid = x11.owner_pid(self._display, window)
        app, instance = x11.class_names(window)
        program = _program(pid)
        return Surface(
            id=hex(window.id),
            app=app or program,
            title=x11.title(window),
            pid=pid,
            box=box,
            inside=inside,
            opaque=tuple(opaque),
            aliases=(instance, program),
            is_active=window.id in active,
            is_popup=not (managed and self._is_ordinary(window)),
        )

    def _app_window(self, frame: Any) -> Any:
        """The window that the window manager has marked as managed, if there is one."""
        own_bits = self._display.display.info.resource_id_mask
        level = [frame]
        for _ in range(FRAME_DEPTH + 1):
            for window in level:
                # The dozens of parts of a frame are all its maker's, which their ids tell.
                is_part = window != frame and window.id | own_bits == frame.id | own_bits
                if not is_part and x11.value(window, "WM_STATE"):
                    return window
            level = [child for window in level for child in window.query_tree().children[::-1]]
        return None

    def _solid(
        self, frame: Any, frame_depth: int, box: Box, window: Any, depth: int, inside: Box
    ) -> list[Box]:
        """Where a compositor lets nothing show through."""
        for each in {frame, window}:
            if min(x11.value(each, "_NET_WM_WINDOW_OPACITY"), default=FULL_OPACITY) < FULL_OPACITY:
                return []
        if depth != DEPTH_WITH_ALPHA:
            return [inside if frame_depth == DEPTH_WITH_ALPHA else box]
        numbers = x11.value(window, "_NET_WM_OPAQUE_REGION")
        starts = range(0, len(numbers) - 3, 4)
        return [Box(*numbers[start : start + 4]).moved(inside.x, inside.y) for start in starts]

    def _is_ordinary(self, window: Any) -> bool:
        types = x11.value(window, "_NET_WM_WINDOW_TYPE")
        ordinary = (self._display.get_atom(f"_NET_WM_WINDOW_TYPE_{t}") for t in ORDINARY_TYPES)
        return not types or types[0] in ordinary


def _is_drawn(window: Any) -> bool:
    attributes = window.get_attributes()
    return bool(attributes.map_state == X.IsViewable and attributes.win_class == X.InputOutput)


def _outline(frame: Any, box: Box) -> list[Box]:
    if not frame.shape_query_extents().bounding_shaped:
        return [box]
    parts = frame.shape_get_rectangles(shape.SK.Bounding).rectangles
    return [both for p in parts if (both := Box(box.x + p.x, box.y + p.y, p.width, p.height) & box)]


def _program(pid: int | None) -> str:
    with suppress(psutil.Error):
        return psutil.Process(pid).name() if pid else ""
    return ""
