"""Small ports for the operating system, with an adapter for each platform behind them."""

from pace.desktop.chord import Chord, KeyChange, parse_chord
from pace.desktop.connection import Connection
from pace.desktop.platforms import open_accessibility, open_hotkey
from pace.desktop.ports import Accessibility, Hotkey, NotRespondingError

__all__ = [
    "Accessibility",
    "Chord",
    "Connection",
    "Hotkey",
    "KeyChange",
    "NotRespondingError",
    "open_accessibility",
    "open_hotkey",
    "parse_chord",
]
