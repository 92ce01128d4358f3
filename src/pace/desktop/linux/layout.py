"""Which key gives a symbol. What the layout lacks is put on unused keycodes for a moment."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from Xlib import XK, X

from pace.core.errors import UnavailableError

UNICODE_KEYSYMS = 0x1000000
FIRST_REAL_KEYCODE = 9  # toolkits take 8 for "no key"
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
    def __init__(self, display: Any) -> None:
        self._display = display
        self._lent: dict[Place, int] = {}
        self._native: dict[int, Place] = {}
        self._spare: list[int] = []

    def read(self, keysyms: dict[int, list[int]], group: int) -> None:
        borrowed = {place.keycode for place in self._lent}
        self._native, self._spare = {}, []
        for keycode, row in keysyms.items():
            if keycode in borrowed or not any(row):
                self._spare += [keycode] * (keycode >= FIRST_REAL_KEYCODE)
                continue
            levels = row[2 * group : 2 * group + 2]
            for level, symbol in enumerate(levels if any(levels) else row[:2]):
                if symbol not in self._native:
                    self._native[symbol] = Place(keycode, bool(level))

    @property
    def has_lent(self) -> bool:
        return bool(self._lent)

    def find(self, symbol: int) -> Place | None:
        lent = (place for place, each in self._lent.items() if each == symbol)
        return self._native.get(symbol) or next(lent, None)

    def lend(self, symbols: Iterable[int]) -> None:
        """Find a place for as many of these as there is room for, from the first on."""
        if not self._spare:
            raise UnavailableError(
                "The keyboard layout lacks a character and has no unused key to put it on; "
                "switch to a layout that has it."
            )
        places = [Place(code, shifted) for shifted in (False, True) for code in self._spare]
        missing = dict.fromkeys(each for each in symbols if each not in self._native)
        wanted = list(islice(missing, len(places)))
        # Every app reloads the layout for each key that changes, so what is in place stays.
        free = [place for place in places if self._lent.get(place) not in wanted]
        new = dict(zip(free, [each for each in wanted if not self.find(each)], strict=False))
        self._lent |= new
        for keycode in {place.keycode for place in new}:
            plain = self._lent[Place(keycode, False)]
            self._map(keycode, [plain, self._lent.get(Place(keycode, True), _capital(plain))])

    def give_back(self) -> None:
        lent, self._lent = self._lent, {}
        for keycode in {place.keycode for place in lent}:
            self._map(keycode, [X.NoSymbol] * 2)

    def _map(self, keycode: int, symbols: Sequence[int]) -> None:
        self._display.change_keyboard_mapping(keycode, [symbols])


def _capital(symbol: int) -> int:
    """What a shortcut such as Ctrl+Shift+S expects of its key."""
    return keysym(chr(symbol).upper()) if symbol < 0x80 else symbol
