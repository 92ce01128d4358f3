"""The desktop ports in memory. The contract suites hold them to the real adapters' behaviour."""

import asyncio
from dataclasses import replace
from itertools import count

from pace.core.elements import Element, Role, State, Window
from pace.core.errors import UnavailableError
from pace.core.geometry import Box
from pace.desktop import NotRespondingError, parse_chord
from pace.desktop.chord import MODIFIER_KEYS, Keyboard, key_down, key_up

_ids = count()


def control(label, role=Role.BUTTON, *states):
    box = None if State.HIDDEN in states else Box(10, 10, 80, 30)
    return Element(f"element-{next(_ids)}", role, label, frozenset(states), box)


def window(*controls, title="Editor", **options):
    """A control given as a string is a button."""
    elements = tuple(control(c) if isinstance(c, str) else c for c in controls)
    return Window(f"window-{next(_ids)}", title, elements, **options)


def dialog(text, *controls, **options):
    return window(control(text, Role.TEXT), *controls, title="Question", is_dialog=True, **options)


async def eventually(read):
    """Await `read()` until it gives something true. The test's timeout bounds the wait."""
    while not (value := await read()):  # noqa: ASYNC110 (other programs offer no event to await)
        await asyncio.sleep(0.02)
    return value


class FakeAccessibility:
    """A stack of windows, the last in front. A press closes a dialog unless `effects` says else."""

    def __init__(self, *windows):
        self.windows = list(windows)
        self.effects = {}  # label -> what pressing it does
        self.pressed = []
        self.connected = True
        self.responding = True

    def change(self, old_label, /, **changes):
        """Change the front window's element of that label."""
        front = self.windows[-1]
        elements = (replace(e, **changes) if e.label == old_label else e for e in front.elements)
        self.windows[-1] = replace(front, elements=tuple(elements))

    async def front_window(self):
        self._answer()
        if not self.windows:
            return None
        front = self.windows[-1]
        showing = tuple(e for e in front.elements if State.HIDDEN not in e.states)
        return replace(front, elements=showing)

    async def is_in_front(self, window):
        self._answer()
        return bool(self.windows) and self.windows[-1].id == window.id

    async def menu_items(self, window, wanted):
        self._answer()
        elements = (e for w in self.windows if w.id == window.id for e in w.elements)
        return [e for e in elements if e.role is Role.MENU_ITEM and wanted(e.label)]

    async def reread(self, element):
        self._answer()
        return next((e for w in self.windows for e in w.elements if e.id == element.id), None)

    async def press(self, element):
        element = await self.reread(element)
        if element is None or State.DISABLED in element.states:
            return False
        self.pressed.append(element.label)
        if element.label in self.effects:
            self.effects[element.label]()
        elif self.windows[-1].is_dialog:
            self.windows.pop()
        return True

    async def close(self):
        self.connected = False

    def _answer(self):
        if not self.connected:
            raise UnavailableError("The connection was lost; try again.")
        if not self.responding:
            raise NotRespondingError


class FakeHotkey:
    """Takes the place of `open_hotkey`. Keys have a chord's names: `down("left_ctrl")`."""

    def __init__(self, chord, on_change):
        self._chord = parse_chord(chord)
        self._on_change = on_change
        self._keyboard = Keyboard()
        self._closed = False

    def down(self, *keys):
        self._feed(key_down, keys)

    def up(self, *keys):
        self._feed(key_up, keys)

    def close(self):
        self._closed = True

    def _feed(self, step, keys):
        for key in keys:
            name = key if key in MODIFIER_KEYS | self._chord.keys else None
            self._keyboard, change = step(self._chord, self._keyboard, name)
            if change and not self._closed:
                self._on_change(change)
