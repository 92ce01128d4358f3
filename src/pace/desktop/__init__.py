"""Small ports for the operating system, with an adapter for each platform behind them."""

from pace.desktop.chord import Chord, KeyChange, parse_chord
from pace.desktop.connection import Connection, Reconnecting
from pace.desktop.platforms import open_accessibility, open_display, open_hotkey, open_input
from pace.desktop.ports import (
    Accessibility,
    Button,
    Clipboard,
    Display,
    Focus,
    Hotkey,
    Input,
    NotRespondingError,
    Point,
    Surface,
)

__all__ = [
    "Accessibility",
    "Button",
    "Chord",
    "Clipboard",
    "Connection",
    "Display",
    "Focus",
    "Hotkey",
    "Input",
    "KeyChange",
    "NotRespondingError",
    "Point",
    "Reconnecting",
    "Surface",
    "open_accessibility",
    "open_display",
    "open_hotkey",
    "open_input",
    "parse_chord",
]
