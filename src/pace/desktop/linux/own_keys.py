"""How the hotkey of any Pace process tells Pace's keys from the user's.

All programs that send keys share one virtual keyboard, and some do so for the user, as a remote
desktop does. So Pace announces how many of that keyboard's next events are its own.
"""

from collections.abc import Sequence
from typing import Any

from Xlib import X
from Xlib.ext import xinput
from Xlib.protocol.event import ClientMessage

ANNOUNCEMENT = "_PACE_OWN_KEYS"
CHANNEL = X.OwnerGrabButtonMask  # selecting it brings no event of the server's own

Event = tuple[int, int]  # its type, and the keycode or button


def virtual_keyboard(display: Any) -> Any:
    devices = display.xinput_query_device(xinput.AllDevices).devices
    return next(each for each in devices if each.name.endswith("XTEST keyboard"))


def send(display: Any, events: Sequence[Event]) -> None:
    """Queue the events so that no other program's can come between them."""
    root = display.screen().root
    keys = sum(kind in (X.KeyPress, X.KeyRelease) for kind, _ in events)
    message = ClientMessage(
        window=root, client_type=display.get_atom(ANNOUNCEMENT), data=(32, [keys, 0, 0, 0, 0])
    )
    display.grab_server()  # nothing below waits for a reply, so the desktop never waits for Pace
    root.send_event(message, event_mask=CHANNEL)
    for event in events:
        display.xtest_fake_input(*event)
    display.ungrab_server()


class OwnKeys:
    def __init__(self, display: Any) -> None:
        self._announcement = display.get_atom(ANNOUNCEMENT)
        self._keyboard = virtual_keyboard(display).deviceid
        self._to_come = 0
        display.screen().root.change_attributes(event_mask=CHANNEL)

    def notice(self, message: Any) -> None:
        if message.client_type == self._announcement:
            self._to_come += message.data[1][0]

    def claim(self, device: int) -> bool:
        """Whether the key event that has just come from this device is Pace's."""
        is_own = device == self._keyboard and self._to_come > 0
        self._to_come -= is_own
        return is_own
