"""The talk key on X11, from XInput's raw key events, which arrive whoever has the focus."""

import asyncio
import logging
import struct
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from Xlib import XK, X
from Xlib.error import ConnectionClosedError
from Xlib.ext import ge, xinput

from pace.desktop.chord import MODIFIER_KEYS, Chord, Keyboard, KeyChange, key_down, key_up
from pace.desktop.linux import x11
from pace.desktop.linux.own_keys import OwnKeys
from pace.desktop.ports import HotkeyUnavailableError

log = logging.getLogger(__name__)

ALTGR_KEYSYM = 0xFE03  # ISO_Level3_Shift
X_NAMES = {
    "left_ctrl": "Control_L",
    "right_ctrl": "Control_R",
    "left_alt": "Alt_L",
    "right_alt": "Alt_R",
    "left_shift": "Shift_L",
    "right_shift": "Shift_R",
    "left_super": "Super_L",
    "right_super": "Super_R",
}
RAW_KEY = struct.Struct("=6xIH")  # python-xlib leaves raw events unparsed: keycode, source device


class X11Hotkey:
    def __init__(self, chord: Chord, on_change: Callable[[KeyChange], None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._chord = chord
        self._on_change = on_change
        self._keyboard = Keyboard()
        self._display = _open_display()
        self._socket: int | None = self._display.fileno()
        self._names = self._read_layout()
        if not chord.is_held_by(frozenset(self._names.values())):
            self.close()
            raise HotkeyUnavailableError("this keyboard layout does not have it")
        self._own_keys = _select_raw_keys(self._display)
        self._loop.add_reader(self._socket, self._read_events)
        self._loop.call_soon(self._read_events)  # some may have been queued during the setup

    def close(self) -> None:
        if self._socket is None:
            return
        self._loop.remove_reader(self._socket)
        self._socket = None
        with suppress(ConnectionClosedError):
            self._display.close()

    def _read_events(self) -> None:
        try:
            while self._socket is not None and self._display.pending_events():
                self._handle(self._display.next_event())
        except ConnectionClosedError:
            log.warning("The display closed, so the talk key is off; restart Pace to get it back.")
            self.close()
            self._forget_keys()

    def _handle(self, event: Any) -> None:
        if event.type == ge.GenericEventCode:
            keycode, device = RAW_KEY.unpack_from(event.data)
            if self._own_keys.claim(device):
                return
            step = key_down if event.evtype == xinput.RawKeyPress else key_up
            self._keyboard, change = step(self._chord, self._keyboard, self._names.get(keycode))
            if change:
                self._on_change(change)
        elif event.type == X.ClientMessage:
            self._own_keys.notice(event)
        elif event.type == X.MappingNotify:
            before, self._names = self._names, self._read_layout()
            # A held key that has changed its name would never be seen to come up.
            renamed = {name for code, name in before.items() if self._names.get(code) != name}
            if renamed & self._keyboard.held:
                self._forget_keys()

    def _forget_keys(self) -> None:
        was_talking, self._keyboard = self._keyboard.talking, Keyboard()
        if was_talking:
            self._on_change(KeyChange.ABORTED)

    def _read_layout(self) -> dict[int, str]:
        """Name the keycodes of the modifiers and the chord. All other keys stay anonymous."""
        wanted = {_keysym(name): name for name in MODIFIER_KEYS | self._chord.keys}
        info = self._display.display.info
        count = info.max_keycode - info.min_keycode + 1
        layout = self._display.get_keyboard_mapping(info.min_keycode, count)
        names = {}
        for keycode, keysyms in enumerate(layout, info.min_keycode):
            # With several layouts loaded, a key that is AltGr in any of them is not Alt.
            keysym = ALTGR_KEYSYM if ALTGR_KEYSYM in keysyms else keysyms[0]
            if keysym in wanted:
                names[keycode] = wanted[keysym]
        return names


def _keysym(name: str) -> int:
    if name == "altgr":
        return ALTGR_KEYSYM
    return int(XK.string_to_keysym(X_NAMES.get(name, name)) or XK.string_to_keysym(name.title()))


def _open_display() -> Any:
    # XWayland offers a display too, but passes on only the keys typed into its own windows.
    if x11.is_wayland():
        raise HotkeyUnavailableError("Wayland keeps keys from other programs")
    display = x11.connect(HotkeyUnavailableError)
    if not display.has_extension(xinput.extname):
        display.close()
        raise HotkeyUnavailableError("the display lacks the XInput extension")
    return display


def _select_raw_keys(display: Any) -> OwnKeys:
    # python-xlib asks for version 2.0, which goes deaf while a menu or shortcut grabs the keyboard.
    xinput.XIQueryVersion(
        display=display.display,
        opcode=display.display.get_extension_major(xinput.extname),
        major_version=2,
        minor_version=2,
    )
    mask = xinput.RawKeyPressMask | xinput.RawKeyReleaseMask
    display.screen().root.xinput_select_events([(xinput.AllMasterDevices, mask)])
    own_keys = OwnKeys(display)
    display.sync()
    return own_keys
