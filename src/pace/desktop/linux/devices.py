"""The keyboard and the pointer, through XTEST. These calls block, and are for one thread.

A call that finds a modifier held does nothing, and returns 0 or False.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import takewhile
from typing import Any

from Xlib import X
from Xlib.error import ConnectionClosedError

from pace.core.errors import UnavailableError
from pace.desktop.linux import own_keys
from pace.desktop.linux.layout import Layout, Place, keysym
from pace.desktop.linux.own_keys import Event
from pace.desktop.linux.recipient import Recipient
from pace.desktop.linux.xkb import Xkb
from pace.desktop.ports import Point

BURST = 32  # keys between two looks at the focus
GROUPS = 4  # as many layouts as can be loaded
DRAG_STEPS = 8  # apps start a drag, and accept a drop, only after talking it over
PAUSE_SECONDS = 0.03
SHORTCUT_SECONDS = 0.3
EMOJI = keysym("\U00010000")  # and all else that takes two units of UTF-16


class Devices:
    def __init__(self, display: Any) -> None:
        self._display = display
        display.set_error_handler(lambda *_: None)  # windows vanish while keys are sent to them
        self._xkb = Xkb(display)
        self._layout = Layout(self._xkb, own_keys.virtual_keyboard(display))
        self._shortcut_runs_until = 0.0

    def recipient(self) -> Recipient:
        # LibreOffice runs a shortcut only when idle, so keys that come close behind overtake it.
        if time.monotonic() < self._shortcut_runs_until:
            self._let_finish(Recipient(self._display))
        return Recipient(self._display)

    def is_free(self) -> bool:
        return not self._xkb.state().is_held

    def strike(self, to: Recipient, keys: Sequence[str], modifiers: Sequence[str] = ()) -> int:
        """Press and release the first few of the keys, and tell how many."""
        symbols = [keysym(key) for key in keys]
        # LibreOffice takes an emoji by a faster way than letters, so it starts a burst, and late.
        if symbols[0] >= EMOJI:
            self._let_finish(to)
        places = self._places(symbols, is_shortcut=bool(modifiers))
        starts = (n for n in range(1, len(places)) if symbols[n - 1] < EMOJI <= symbols[n])
        places = places[: next(starts, None)]
        events = []
        for place in places:
            held = self._keycodes([*modifiers, *["shift"] * place.is_shifted])
            events += _holding([*held, place.keycode], [])
        own = {keycode for _, keycode in events}
        with self._diverted(to, own) as caught, self._plain_keyboard() as is_free:
            if not is_free:
                return 0
            if "alt" in modifiers:  # Qt closes a menu again if its letter comes with the Alt
                own_keys.send(self._display, events[: len(held)])
                events = events[len(held) :]
                self._pause()
            own_keys.send(self._display, events)
        self._shortcut_runs_until = time.monotonic() + SHORTCUT_SECONDS * ("ctrl" in modifiers)
        struck = {place.keycode for place in places}
        return len(places) - sum(keycode in struck for keycode in caught)

    def needs_time(self) -> bool:
        """Whether the app must read the keys before the layout is put back."""
        return self._layout.is_changed

    def restore_layout(self) -> None:
        self._layout.restore()
        self._display.sync()

    def click(
        self, point: Point, buttons: Sequence[int], modifiers: Sequence[str] = (), times: int = 1
    ) -> bool:
        """With no buttons, this only moves."""
        self._layout.read(self._xkb.state().group)
        clicks = [(kind, each) for each in buttons for kind in (X.ButtonPress, X.ButtonRelease)]
        with self._plain_keyboard() as is_free:
            for done in range(times if is_free else 0):
                if done:  # Chromium takes two clicks at one instant for the same one
                    self._pause()
                self._move(point)
                own_keys.send(self._display, _holding(self._keycodes(modifiers), clicks))
        return is_free

    def drag(self, start: Point, end: Point) -> bool:
        if not self.click(start, []):
            return False
        self._display.xtest_fake_input(X.ButtonPress, X.Button1)
        try:
            for step in range(DRAG_STEPS + 2):
                share = min(step / DRAG_STEPS, 1)
                x, y = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
                self._move((x, y))
                self._pause()
        finally:
            self._display.xtest_fake_input(X.ButtonRelease, X.Button1)
            self._display.sync()
        return True

    def close(self) -> None:
        with suppress(ConnectionClosedError, OSError):
            self.restore_layout()
            self._display.close()

    def _places(self, symbols: list[int], is_shortcut: bool) -> list[Place]:
        # A window manager knows its shortcuts by their keys in the Latin layout, if one is loaded.
        active = self._xkb.state().group
        for group in (active, *range(GROUPS), active) if is_shortcut else (active,):
            self._layout.read(group)
            if self._layout.find(symbols[0]):
                break
        else:
            if is_shortcut:
                self._layout.add_as_in_english(symbols[0])
        if not all(map(self._layout.find, symbols[:BURST])):
            self._layout.add(symbols)
        return list(filter(None, takewhile(bool, map(self._layout.find, symbols[:BURST]))))

    @contextmanager
    def _plain_keyboard(self) -> Iterator[bool]:
        """Caps Lock is off in the block. It gives False if a modifier is held."""
        state, group = self._xkb.state(), self._layout.group
        is_altered = not state.is_held and (state.locked or state.latched or state.group != group)
        if is_altered:
            self._xkb.lock(state, 0, group)
        try:
            yield not state.is_held
        finally:
            if is_altered:
                self._xkb.lock(state, state.locked, state.group)
            self._display.sync()

    @contextmanager
    def _diverted(self, to: Recipient, own: set[int]) -> Iterator[list[int]]:
        """The user may press a modifier just after the look at them.

        Then a grab on it brings the rest of the keys here, where they fire no shortcut. After the
        block, the list has their keycodes.
        """
        modifiers = {code for codes in self._display.get_modifier_mapping() for code in codes}
        for keycode in modifiers - own - {0}:
            to.window.grab_key(keycode, X.AnyModifier, False, X.GrabModeAsync, X.GrabModeAsync)
        caught: list[int] = []
        try:
            yield caught
        finally:
            to.window.ungrab_key(X.AnyKey, X.AnyModifier)
            self._display.ungrab_keyboard(X.CurrentTime)
            self._display.sync()
            events = [self._display.next_event() for _ in range(self._display.pending_events())]
            caught += (event.detail for event in events if event.type == X.KeyPress)

    def _let_finish(self, app: Recipient) -> None:
        """Also what it has put off with a timer."""
        if app.catch_up():
            self._pause()
            app.catch_up()

    def _pause(self) -> None:
        self._display.sync()
        time.sleep(PAUSE_SECONDS)

    def _move(self, point: Point) -> None:
        self._display.xtest_fake_input(X.MotionNotify, x=point[0], y=point[1])

    def _keycodes(self, modifiers: Sequence[str]) -> list[int]:
        keycodes = []
        for name in dict.fromkeys(modifiers):
            if (place := self._layout.find(keysym(name))) is None:
                raise UnavailableError(
                    f"The keyboard layout has no {name} key; switch to a layout that has one."
                )
            keycodes.append(place.keycode)
        return keycodes


def _holding(keycodes: Sequence[int], events: Sequence[Event]) -> list[Event]:
    down = [(X.KeyPress, keycode) for keycode in keycodes]
    return [*down, *events, *((X.KeyRelease, keycode) for keycode in reversed(keycodes))]
