"""Reading the X11 clipboard, which means asking the app that owns it (ICCCM, section 2)."""

import select
import time
from collections.abc import Callable
from typing import Any

from Xlib import X

from pace.desktop.linux.system.link import Link
from pace.desktop.ports import NotRespondingError
from pace.desktop.system import Copied

SECRET_MARK = "x-kde-passwordManagerHint"  # KDE's by origin; password managers set it everywhere
ENCODINGS = {"UTF8_STRING": "utf-8", "text/plain;charset=utf-8": "utf-8", "STRING": "latin-1"}
MOST_BYTES = 2**20
ANSWER_SECONDS = 3.0


class X11Clipboard:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def read(self) -> Copied:
        return await self._link.run(_read)


def _read(display: Any) -> Copied:
    if not display.get_selection_owner(display.get_atom("CLIPBOARD")):
        return Copied("empty")
    window = display.screen().root.create_window(
        0, 0, 1, 1, 0, X.CopyFromParent, event_mask=X.PropertyChangeMask
    )
    try:
        return _Request(display, window).copied()
    finally:
        window.destroy()
        display.flush()


class _Request:
    def __init__(self, display: Any, window: Any) -> None:
        self._display = display
        self._window = window
        self._clipboard = display.get_atom("CLIPBOARD")  # also names the property for answers
        self._deadline = time.monotonic() + ANSWER_SECONDS

    def copied(self) -> Copied:
        formats = self._formats()
        if SECRET_MARK in formats:
            return Copied("secret")
        if format := next((each for each in ENCODINGS if each in formats), None):
            text = bytes(self._fetch(format)).decode(ENCODINGS[format], "replace")
            if SECRET_MARK in self._formats():  # it was copied this very moment
                return Copied("secret")
            return Copied("text", text) if text.strip() else Copied("empty")
        if any(each.startswith("image/") for each in formats):
            return Copied("image")
        return Copied("other" if formats else "empty")

    def _formats(self) -> set[str]:
        return {self._display.get_atom_name(atom) for atom in self._fetch("TARGETS") if atom}

    def _fetch(self, format: str) -> Any:
        target = self._display.get_atom(format)
        self._window.convert_selection(self._clipboard, target, self._clipboard, X.CurrentTime)
        answer = self._wait(lambda e: e.type == X.SelectionNotify and e.requestor == self._window)
        found = self._take() if answer.property else None
        if found and found.property_type == self._display.get_atom("INCR"):
            return self._pieces()
        return found.value[:MOST_BYTES] if found else b""

    def _pieces(self) -> bytes:
        """Taken to the end, even past the limit: the owner would be left waiting."""
        content = b""
        while True:
            self._wait(lambda e: e.type == X.PropertyNotify and e.state == X.PropertyNewValue)
            piece = self._take()
            if not (piece and piece.value):
                return content
            content += piece.value[: MOST_BYTES - len(content)]

    def _take(self) -> Any:
        found = self._window.get_full_property(self._clipboard, X.AnyPropertyType)
        self._window.delete_property(self._clipboard)
        return found

    def _wait(self, is_awaited: Callable[[Any], bool]) -> Any:
        self._display.flush()
        while (left := self._deadline - time.monotonic()) > 0:
            if not self._display.pending_events():
                select.select([self._display], [], [], left)
            elif is_awaited(event := self._display.next_event()):
                return event
        raise NotRespondingError
