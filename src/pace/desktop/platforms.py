"""The one place that picks adapters. Imports are late: each platform has only its own libraries."""

import sys
from collections.abc import Callable
from typing import Any

from pace.core.errors import UnavailableError
from pace.desktop.chord import KeyChange, parse_chord
from pace.desktop.ports import Accessibility, Display, Hotkey, HotkeyUnavailableError, Input
from pace.desktop.system import System


def open_hotkey(chord: str, on_change: Callable[[KeyChange], None]) -> Hotkey:
    """Call `on_change` on the running loop whenever the chord is pressed, released or aborted."""
    keys = parse_chord(chord)
    if sys.platform != "linux":
        raise HotkeyUnavailableError("that works only on Linux so far")
    from pace.desktop.linux.hotkey import X11Hotkey

    return X11Hotkey(keys, on_change)


async def open_display() -> Display:
    if sys.platform != "linux":
        raise UnavailableError(
            "Pace can see the screen only on Linux so far; "
            "give a screenshot to `pace screen read --image` instead."
        )
    from pace.desktop.linux.display import X11Display

    return X11Display()


async def open_input() -> Input:
    if sys.platform != "linux":
        raise UnavailableError("Pace can type and click only on Linux so far.")
    from pace.desktop.linux.input import X11Input

    return X11Input()


async def open_accessibility() -> Accessibility:
    if sys.platform != "linux":
        raise UnavailableError(
            "Pace can read and press other apps' controls only on Linux so far; "
            "use the mouse or keyboard for this."
        )
    from pace.desktop.connection import Reconnecting
    from pace.desktop.linux.accessibility import AtspiAccessibility
    from pace.desktop.linux.bus import connect

    return AtspiAccessibility(await connect(), Reconnecting(open_display))


def open_system() -> System:
    if sys.platform != "linux":
        return _NoSystem()
    from pace.desktop.linux.system import LinuxSystem

    return LinuxSystem()


class _NoSystem:
    def __getattr__(self, port: str) -> Any:
        raise UnavailableError(
            "Pace can work apps, windows, sound and the clipboard only on Linux so far; "
            "use the mouse or keyboard for this."
        )

    async def close(self) -> None:
        pass
