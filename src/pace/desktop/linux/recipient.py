"""The window that keys go to."""

import select
import time
from contextlib import suppress
from itertools import count
from typing import Any

import psutil
from Xlib import X
from Xlib.error import XError
from Xlib.protocol.event import ClientMessage

from pace.desktop.linux import x11

BUSY_SECONDS = 10.0
WORKING_SECONDS, WORKING_POLL_SECONDS = 0.5, 0.002
LOOKS_AT_REST = 6  # in a row, since a working app also sleeps between its steps
POLL_SECONDS = 0.05  # also what an app that cannot be asked is given
ANSWERS = X.SubstructureNotifyMask | X.StructureNotifyMask  # GTK's way, and Qt's

_serials = count(1)


class Recipient:
    """The one that has the focus as this is made."""

    def __init__(self, display: Any) -> None:
        self._display = display
        self._root = display.screen().root
        self.window = self._focused()
        self._lineage = self._lineage_of(self.window)

    def has_focus(self) -> bool:
        """An app may move it between the parts of one window."""
        window = self._focused()
        return window == self.window or self._lineage_of(window)[-1:] == self._lineage[-1:]

    def catch_up(self) -> bool:
        """Wait until the app has read all that was sent. False if it is too busy, or has gone.

        Apps answer a window manager's ping in the order of their events.
        """
        protocols, ping = map(self._display.get_atom, ("WM_PROTOCOLS", "_NET_WM_PING"))
        with suppress(XError):
            window = next((w for w in self._lineage if ping in w.get_wm_protocols()), None)
            if window is None:
                time.sleep(POLL_SECONDS)
                return True
            words = [ping, next(_serials), window.id, 0, 0]
            self._root.change_attributes(event_mask=ANSWERS)
            try:
                window.send_event(
                    ClientMessage(window=window, client_type=protocols, data=(32, words))
                )
                return self._await_answer(window, words)
            finally:
                self._root.change_attributes(event_mask=X.NoEventMask)
        return False

    def _await_answer(self, window: Any, words: list[int]) -> bool:
        deadline = time.monotonic() + BUSY_SECONDS
        while time.monotonic() < deadline:
            window.get_geometry()  # raises once it has closed
            while self._display.pending_events():
                event = self._display.next_event()
                if event.type == X.ClientMessage and list(event.data[1][:3]) == words[:3]:
                    self._await_rest(window)
                    return True
            select.select([self._display], [], [], POLL_SECONDS)
        return False

    def _await_rest(self, window: Any) -> None:
        """LibreOffice answers once it has queued the keys, which may be long before it is done."""
        deadline = time.monotonic() + WORKING_SECONDS
        with suppress(psutil.Error):
            if pid := x11.owner_pid(self._display, window):
                app, looks = psutil.Process(pid), 0
                while looks < LOOKS_AT_REST and time.monotonic() < deadline:
                    looks = 0 if app.status() == psutil.STATUS_RUNNING else looks + 1
                    time.sleep(WORKING_POLL_SECONDS)

    def _focused(self) -> Any:
        window = self._display.get_input_focus().focus
        return self._root if window in (X.NONE, X.PointerRoot) else window

    def _lineage_of(self, window: Any) -> list[Any]:
        """The window and its ancestors, up to its frame."""
        lineage = []
        with suppress(XError):  # it closed
            while window != self._root:
                lineage.append(window)
                window = window.query_tree().parent
        return lineage
