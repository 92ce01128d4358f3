"""Reaching the X server."""

import io
import os
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

from Xlib.display import Display
from Xlib.error import ConnectionClosedError, DisplayError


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
