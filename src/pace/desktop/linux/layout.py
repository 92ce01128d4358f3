"""Which key gives a symbol. What the layout lacks is put on unused keys for a moment."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from Xlib import XK

from pace.core.errors import UnavailableError
from pace.desktop.linux.xkb import Key, Xkb

UNICODE_KEYSYMS = 0x1000000
NO_KEY = 8  # the keycode that toolkits take to mean so
OLD_CODES = {1: "iso8859-2", 6: "koi8-r"}
ENGLISH_ROWS = {24: "qwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm"}  # by their first keycodes
X_NAMES = {
    "ctrl": "Control_L",
    "alt": "Alt_L",
    "shift": "Shift_L",
    "super": "Super_L",
    "enter": "Return",
    "backspace": "BackSpace",
    "page_up": "Prior",
    "page_down": "Next",
    "space": "space",
    "plus": "plus",
}


class Place(NamedTuple):
    keycode: int
    is_shifted: bool


def keysym(key: str) -> int:
    """Of a character, or of a name in `pace.core.keys`."""
    if len(key) > 1:
        return int(XK.string_to_keysym(X_NAMES.get(key, key.title())))
    return ord(key) if ord(key) < 0x100 else UNICODE_KEYSYMS + ord(key)


class Layout:
    """Of the virtual keyboard, which apps go by for its keys. It need not be the real one's."""

    def __init__(self, xkb: Xkb, keyboard: Any) -> None:
        self._xkb = xkb
        # Apps read the master's layout, which becomes that of whichever keyboard was last used.
        self._devices = keyboard.deviceid, keyboard.attachment
        self._keys: Mapping[int, Key] = {}
        self._borrowed: dict[int, Key] = {}  # as they were
        self._places: dict[int, Place] = {}
        self.group = 0

    @property
    def is_changed(self) -> bool:
        return bool(self._borrowed)

    def read(self, group: int) -> None:
        keys = self._xkb.keys(self._devices[0])
        if (keys, group) != (self._keys, self.group):
            self._keys, self.group, self._places = keys, group, {}
            for keycode, key in keys.items():
                for level, symbol in enumerate(key.levels(group)):
                    self._places.setdefault(_modern(symbol), Place(keycode, bool(level)))

    def find(self, symbol: int) -> Place | None:
        return self._places.get(symbol)

    def add(self, symbols: Sequence[int]) -> None:
        """Find a place for as many of these as there is room for, from the first on."""
        unused = {code for code, key in self._keys.items() if not key.symbols}
        spare = sorted((unused | self._borrowed.keys()) - {NO_KEY})
        missing = [
            symbol
            for symbol in dict.fromkeys(symbols)
            if not (place := self.find(symbol)) or place.keycode in self._borrowed
        ]
        pairs = zip_longest(missing[: len(spare)], missing[len(spare) : 2 * len(spare)])
        keys = (Key.of(plain, shifted or plain) for plain, shifted in pairs)
        self._borrow(dict(zip(spare, keys, strict=False)))
        if not self.find(missing[0]):
            raise UnavailableError(
                "The keyboard layout lacks a character and has no unused key to put it on; "
                "switch to a layout that has it."
            )

    def add_as_in_english(self, symbol: int) -> None:
        """For a shortcut under a layout with no Latin letters: Chromium goes by the key's place."""
        for first_keycode, row in ENGLISH_ROWS.items():
            for keycode, letter in enumerate(row, first_keycode):
                if symbol in (key := Key.of(ord(letter), ord(letter.upper()))).symbols:
                    self._borrow({keycode: key})

    def restore(self) -> None:
        borrowed, self._borrowed = self._borrowed, {}
        for device in self._devices if borrowed else ():
            keys = self._xkb.keys(device)  # the master's may be the real keyboard's again
            ours = {code: old for code, old in borrowed.items() if keys[code] == self._keys[code]}
            self._xkb.change(device, ours)

    def _borrow(self, keys: Mapping[int, Key]) -> None:
        self._borrowed = {keycode: self._keys[keycode] for keycode in keys} | self._borrowed
        for device in self._devices:
            self._xkb.change(device, keys)
        self.read(self.group)


def _modern(symbol: int) -> int:
    """Layouts name most letters by older keysyms, which are their bytes in an 8-bit code."""
    page, byte = divmod(symbol, 0x100)
    if page in OLD_CODES and byte >= 0xC0:
        return keysym(bytes([byte]).decode(OLD_CODES[page]))
    return symbol
