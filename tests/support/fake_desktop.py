"""The desktop ports in memory. The contract suites hold them to the real adapters' behaviour."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count

import numpy as np

from pace.core.elements import Element, Role, State, Window
from pace.core.errors import UnavailableError
from pace.core.frames import Frame
from pace.core.geometry import Box, Monitor
from pace.desktop import Clipboard, Focus, NotRespondingError, Surface, parse_chord
from pace.desktop.chord import MODIFIER_KEYS, Keyboard, key_down, key_up

_ids = count()


def control(label, role=Role.BUTTON, *states, text="", box=None):
    """Give a `box` to each control that is to be clicked: by default all lie in one place."""
    box = None if State.HIDDEN in states else box or Box(10, 10, 80, 30)
    return Element(f"element-{next(_ids)}", role, label, frozenset(states), box, text)


def window(*controls, title="Editor", **options):
    """A control given as a string is a button."""
    elements = tuple(control(c) if isinstance(c, str) else c for c in controls)
    return Window(f"window-{next(_ids)}", title, elements, **options)


def dialog(text, *controls, **options):
    return window(control(text, Role.TEXT), *controls, title="Question", is_dialog=True, **options)


def editor(text="", *controls, role=Role.FIELD, multiline=True, terminal=False, **options):
    """A desktop whose front window has the focus in a field, "Text", with the caret at its end."""
    field = control("Text", role, box=Box(10, 100, 600, 300))
    desktop = FakeAccessibility(window(field, *controls, focus=field.id, **options))
    desktop.write(text)
    if multiline and role is Role.FIELD:
        desktop.multiline.add(field.id)
    if terminal:
        desktop.terminals.add(field.id)
    return desktop


async def eventually(read):
    """Await `read()` until it gives something true. The test's timeout bounds the wait."""
    while not (value := await read()):  # noqa: ASYNC110 (other programs offer no event to await)
        await asyncio.sleep(0.02)
    return value


async def focus_with(desktop, **expected):
    """Wait until the focus has these attributes, and give it."""
    seen = None
    with suppress(TimeoutError):
        async with asyncio.timeout(30):
            while True:
                with suppress(NotRespondingError):  # an app that is starting
                    focus = await desktop.focus()
                    seen = focus and {name: getattr(focus, name) for name in expected}
                    if seen == expected:
                        return focus
                await asyncio.sleep(0.02)
    raise AssertionError(f"The focus has {seen}, not {expected}.")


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
        # These are all by an element's id.
        self.multiline, self.terminals = set(), set()
        self.selections = {}  # (anchor, caret); the caret starts at the end of the text
        self.secrets = {}  # what a password field holds
        self.ancestors = {}  # the control that it is a part of
        self.offers = {}  # a combo box's options, as elements
        self.ranges = {}  # a slider's or a spin box's (lowest, highest); a slider's is 0 to 100

    @property
    def focused(self):
        elements = self.windows[-1].elements if self.windows else ()
        return next((e for e in elements if e.id == self.windows[-1].focus), None)

    @property
    def text(self):
        """What the focused element holds, even if it is a password."""
        return self.secrets.get(self.focused.id, self.focused.text)

    @property
    def selection(self):
        """The focused element's (anchor, caret)."""
        end = len(self.text)
        return tuple(min(each, end) for each in self.selections.get(self.focused.id, (end, end)))

    def write(self, text, selection=None):
        """Replace the focused element's text."""
        if self.focused.role is Role.PASSWORD:
            self.secrets[self.focused.id] = text
        else:
            self._update(self.focused, text=text)
        self.selections[self.focused.id] = selection or (len(text), len(text))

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
        known = chain(*(w.elements for w in self.windows), *self.offers.values())
        return next((e for e in known if e.id == element.id), None)

    async def press(self, element):
        element = await self._enabled(element)
        return bool(element) and self.activate(element)

    def activate(self, element):
        """What a press does, whether it comes through the port or from the pointer."""
        self.pressed.append(element.label)
        if element.label in self.effects:
            self.effects[element.label]()
        elif self.windows[-1].is_dialog:
            self.windows.pop()
        return True

    async def pressable_ancestor(self, element):
        self._answer()
        return self.ancestors.get(element.id)

    async def focus(self):
        self._answer()
        if not self.windows:
            return None
        front, element = replace(self.windows[-1], elements=()), self.focused
        if element is None or element.role not in (Role.FIELD, Role.PASSWORD):
            return Focus(front, element)
        is_terminal = element.id in self.terminals
        is_secret = element.role is Role.PASSWORD
        return Focus(
            front,
            replace(element, text=""),
            None if is_secret else element.text,
            (0, 0) if is_secret else tuple(sorted(self.selection)),
            is_editable=not is_terminal and State.DISABLED not in element.states,
            is_multiline=is_terminal or element.id in self.multiline,
            is_terminal=is_terminal,
        )

    async def give_focus(self, element):
        if not await self._enabled(element):
            return False
        self.windows = [
            replace(w, focus=element.id) if any(e.id == element.id for e in w.elements) else w
            for w in self.windows
        ]
        return True

    async def select_text(self, element, start, end):
        element = await self._enabled(element)
        if not (element and element.role is Role.FIELD and 0 <= start <= end <= len(element.text)):
            return False
        self.selections[element.id] = (start, end)
        return True

    async def set_number(self, element, number):
        limits = self.ranges.get(element.id, (0, 100) if element.role is Role.SLIDER else None)
        if not (await self._enabled(element) and limits and limits[0] <= number <= limits[1]):
            return False
        self._update(element, text=f"{number:g}")
        return True

    async def options(self, element):
        self._answer()
        return list(self.offers.get(element.id, ()))

    async def select(self, element):
        if not (element := await self._enabled(element)):
            return False
        for box in (e for w in self.windows for e in w.elements):
            if element in self.offers.get(box.id, ()):
                self._update(box, text=element.label)
                return True
        if element.role not in (Role.ITEM, Role.CELL, Role.TAB):
            return False
        for each in self.windows[-1].elements:
            if each.role is element.role:
                self._update(each, states=each.states - {State.SELECTED})
        self._update(element, states=element.states | {State.SELECTED})
        return True

    async def close(self):
        self.connected = False

    async def _enabled(self, element):
        element = await self.reread(element)
        return element if element and State.DISABLED not in element.states else None

    def _update(self, element, **changes):
        for index, each in enumerate(self.windows):
            elements = (replace(e, **changes) if e.id == element.id else e for e in each.elements)
            self.windows[index] = replace(each, elements=tuple(elements))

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
