"""Small ports for the operating system, with an adapter for each platform behind them."""

from pace.desktop.chord import Chord, KeyChange, parse_chord
from pace.desktop.connection import Connection, Reconnecting
from pace.desktop.platforms import open_accessibility, open_display, open_hotkey
from pace.desktop.ports import (
    Accessibility,
    Clipboard,
    Display,
    Hotkey,
    NotRespondingError,
    Surface,
)

__all__ = [
    "Accessibility",
    "Chord",
    "Clipboard",
    "Connection",
    "Display",
    "Hotkey",
    "KeyChange",
    "NotRespondingError",
    "Reconnecting",
    "Surface",
    "open_accessibility",
    "open_display",
    "open_hotkey",
    "parse_chord",
]
