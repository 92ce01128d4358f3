"""Reaching the X server."""

import io
import os
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

from Xlib import X
from Xlib.display import Display
from Xlib.error import ConnectionClosedError, DisplayError
from Xlib.ext import res

MAX_PROPERTY_WORDS = 1024


def is_wayland() -> bool:
    session = os.environ.get("XDG_SESSION_TYPE")
    return bool(os.environ.get("WAYLAND_DISPLAY")) or session == "wayland"


def connect(failure: Callable[[str], Exception]) -> Any:
    """Open the session's display, or raise `failure(cause)`."""
    name = os.environ.get("DISPLAY")
    if not name:
        raise failure("there is no display")
    try:
        # python-xlib prints warnings on stdout, and tries TCP after a bare ":0" fails.
        with redirect_stdout(io.StringIO()):
            return Display(f"unix{name}" if name.startswith(":") else name)
    except (DisplayError, ConnectionClosedError, OSError) as error:
        raise failure(f"the display {name} cannot be opened") from error


def value(window: Any, name: str) -> Any:
    """A window's property: bytes or numbers, and empty if it has none."""
    atom = window.display.get_atom(name)
    found = window.get_property(atom, X.AnyPropertyType, 0, MAX_PROPERTY_WORDS)
    return found.value if found else ()


def title(window: Any) -> str:
    return _text(window, "_NET_WM_NAME") or _text(window, "WM_NAME")


def class_names(window: Any) -> tuple[str, str]:
    """The app's name, and its instance's."""
    instance, _, app = _text(window, "WM_CLASS").strip("\0").partition("\0")
    return app, instance.partition(" (")[0]  # Chromium adds its profile's path


def _text(window: Any, name: str) -> str:
    found, encoding = value(window, name), "utf-8" if name.startswith("_NET") else "latin-1"
    return found.decode(encoding, "replace") if isinstance(found, bytes) else ""


def owner_pid(display: Any, window: Any) -> int | None:
    """The server's word: a window's own is missing on menus, and wrong in a sandbox."""
    wanted = {"client": window.id, "mask": res.LocalClientPIDMask}
    ids = display.res_query_client_ids([wanted]).ids
    return next((int(pid) for each in ids for pid in each.value), None)
