"""The desktop ports in memory. The contract suites hold them to the real adapters' behaviour."""

import asyncio
import time
from dataclasses import replace
from itertools import count

import numpy as np

from pace.core.elements import Element, Role, State, Window
from pace.core.errors import UnavailableError
from pace.core.frames import Frame
from pace.core.geometry import Box, Monitor
from pace.desktop import Clipboard, NotRespondingError, Surface, parse_chord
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
        self.on = True
        self.reads = []  # the ids of the surfaces asked about

    def change(self, old_label, /, **changes):
        """Change the front window's element of that label."""
        front = self.windows[-1]
        elements = (replace(e, **changes) if e.label == old_label else e for e in front.elements)
        self.windows[-1] = replace(front, elements=tuple(elements))

    async def front_window(self):
        self._answer()
        return _showing(self.windows[-1]) if self.windows else None

    async def read(self, surface):
        self._answer()
        self.reads.append(surface.id)
        found = next((w for w in self.windows if w.id == surface.id), None)
        return found and replace(
            _showing(found), title=surface.title, app=surface.app, box=surface.box
        )

    async def is_on(self):
        return self.on

    async def switch_on(self):
        self.on = True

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


def _showing(window):
    return replace(
        window, elements=tuple(e for e in window.elements if State.HIDDEN not in e.states)
    )


class FakeDisplay:
    """Each window is one flat shade. `Camera(display.open, ...)` uses it."""

    def __init__(self, *monitors):
        self.monitors = list(monitors) or [Monitor("main", Box(0, 0, 1920, 1080))]
        self.stack = []  # topmost first
        self.connected = True
        self._paint = {}  # id -> the shades of boxes that are relative to the window
        self._clipboard = Clipboard()

    def show(self, window, box, app="Editor", shade=255, **options):
        """Put a window on top. Unless it is a popup, it becomes the active one."""
        options = {
            "pid": None,
            "opaque": (box,),
            "is_active": not options.get("is_popup"),
        } | options
        surface = Surface(window.id, app, window.title, box=box, inside=box, **options)
        if surface.is_active:
            self.stack = [replace(each, is_active=False) for each in self.stack]
        self.stack = [surface, *(each for each in self.stack if each.id != window.id)]
        self._paint[window.id] = [(Box(0, 0, box.width, box.height), shade)]
        return surface

    def hide(self, window):
        rest = [each for each in self.stack if each.id != window.id]
        top = next((each for each in rest if not each.is_popup), None)
        self.stack = [replace(each, is_active=each is top) for each in rest]

    def draw(self, window, box, shade):
        (place,) = (each.box for each in self.stack if each.id == window.id)
        self._paint[window.id].append((box.moved(-place.x, -place.y), shade))

    def copy(self):
        self._clipboard = Clipboard(self._clipboard.changes + 1, time.time())

    async def open(self):
        self.connected = True
        return self

    async def capture(self):
        await self._answer()
        return tuple(map(self._picture, self.monitors))

    async def surfaces(self):
        await self._answer()
        return tuple(self.stack)

    async def clipboard(self):
        await self._answer()
        return self._clipboard

    async def close(self):
        self.connected = False

    def _picture(self, monitor):
        size = monitor.to_pixels(monitor.box)
        pixels = np.zeros((size.height, size.width, 4), np.uint8)
        for surface in reversed(self.stack):
            for box, shade in self._paint[surface.id]:
                pixels[monitor.to_pixels(box.moved(surface.box.x, surface.box.y)).slices] = shade
        return Frame(monitor, pixels)

    async def _answer(self):
        await asyncio.sleep(0)
        if not self.connected:
            raise UnavailableError("The connection was lost; try again.")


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
