"""Small ports for the operating system, with an adapter for each platform behind them."""

from pace.desktop.chord import Chord, KeyChange, parse_chord
from pace.desktop.connection import Connection, Reconnecting
from pace.desktop.platforms import (
    open_accessibility,
    open_display,
    open_hotkey,
    open_input,
    open_system,
)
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
from pace.desktop.system import System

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
    "System",
    "open_accessibility",
    "open_display",
    "open_hotkey",
    "open_input",
    "open_system",
    "parse_chord",
]
