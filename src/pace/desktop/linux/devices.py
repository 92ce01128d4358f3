"""The keyboard and the pointer, through XTEST. These calls block, and are for one thread.

A call that finds a modifier held does nothing, and returns 0 or False.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any

from Xlib import X
from Xlib.error import ConnectionClosedError

from pace.core.errors import UnavailableError
from pace.desktop.linux import own_keys
from pace.desktop.linux.layout import Layout, keysym
from pace.desktop.linux.own_keys import Event
from pace.desktop.linux.recipient import Recipient
from pace.desktop.linux.xkb import KeyboardState, Xkb
from pace.desktop.ports import Point

BURST = 32  # keys between two looks at the focus
DRAG_STEPS = 12
DRAG_STEP_SECONDS = 0.02  # apps start a drag, and accept a drop, only after talking it over


class Devices:
    def __init__(self, display: Any) -> None:
        self._display = display
        display.set_error_handler(lambda *_: None)  # windows vanish while keys are sent to them
        self._xkb = Xkb(display)
        self._layout = Layout(display)
        self._keyboard = own_keys.virtual_keyboard(display)

    def recipient(self) -> Recipient:
        return Recipient(self._display)

    def is_free(self) -> bool:
        return not self._xkb.state().is_held

    def strike(self, to: Recipient, keys: Sequence[str], modifiers: Sequence[str] = ()) -> int:
        """Press and release the first few of the keys, and tell how many."""
        group = self._read_layout()
        symbols = [keysym(key) for key in keys]
        if not all(map(self._layout.find, symbols[:BURST])):
            self._layout.lend(symbols)
        places = list(filter(None, takewhile(bool, map(self._layout.find, symbols[:BURST]))))
        events = []
        for place in places:
            held = self._keycodes([*modifiers, *["shift"] * place.is_shifted])
            events += _holding([*held, place.keycode], [])
        # The user may press a modifier just after the look at them. Then a grab on it brings the
        # rest of the keys here, where they fire no shortcut and can be counted.
        guarded = {code for codes in self._display.get_modifier_mapping() for code in codes}
        for keycode in guarded - {0} - {keycode for _, keycode in events}:
            to.window.grab_key(keycode, X.AnyModifier, False, X.GrabModeAsync, X.GrabModeAsync)
        try:
            is_sent = self._send(events, group)
        finally:
            to.window.ungrab_key(X.AnyKey, X.AnyModifier)
            self._display.ungrab_keyboard(X.CurrentTime)
            caught = self._presses_caught()
        struck = {place.keycode for place in places}
        return len(places) - sum(keycode in struck for keycode in caught) if is_sent else 0

    def needs_time(self) -> bool:
        """Whether the app must read the keys before the layout is put back."""
        return self._layout.has_lent

    def restore_layout(self) -> None:
        self._layout.give_back()
        self._display.sync()

    def click(self, point: Point, buttons: Sequence[int], modifiers: Sequence[str] = ()) -> bool:
        """With no buttons, this only moves."""
        group = self._read_layout()
        clicks = [(kind, each) for each in buttons for kind in (X.ButtonPress, X.ButtonRelease)]
        return self._send(_holding(self._keycodes(modifiers), clicks), group, point)

    def drag(self, start: Point, end: Point) -> bool:
        if not self._send([(X.ButtonPress, X.Button1)], self._read_layout(), start):
            return False
        try:
            for step in range(DRAG_STEPS + 2):
                time.sleep(DRAG_STEP_SECONDS)
                share = min(step / DRAG_STEPS, 1)
                x, y = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
                self._move((x, y))
                self._display.sync()
        finally:
            self._display.xtest_fake_input(X.ButtonRelease, X.Button1)
            self._display.sync()
        return True

    def close(self) -> None:
        with suppress(ConnectionClosedError, OSError):
            self.restore_layout()
            self._display.close()

    def _read_layout(self) -> int:
        """The group to type in: the user's, if it is one of the two whose keys can be told."""
        group = self._xkb.state().group
        group = group if group < 2 else 0
        # Apps will go by the virtual keyboard's layout, which need not be the real one's.
        self._layout.read(self._xkb.keysyms(self._keyboard), group)
        return group

    def _send(self, events: Sequence[Event], group: int, point: Point | None = None) -> bool:
        state = self._xkb.state()
        if state.is_held:
            return False
        is_plain = state == KeyboardState(is_held=False, locked=0, latched=0, group=group)
        if not is_plain:
            self._xkb.lock(state, 0, group)
        if point:
            self._move(point)
        own_keys.send(self._display, events)
        if not is_plain:
            self._xkb.lock(state, state.locked, state.group)
        self._display.sync()
        return True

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

    def _presses_caught(self) -> list[int]:
        self._display.sync()
        events = [self._display.next_event() for _ in range(self._display.pending_events())]
        return [event.detail for event in events if event.type == X.KeyPress]


def _holding(keycodes: Sequence[int], events: Sequence[Event]) -> list[Event]:
    down = [(X.KeyPress, keycode) for keycode in keycodes]
    return [*down, *events, *((X.KeyRelease, keycode) for keycode in reversed(keycodes))]
