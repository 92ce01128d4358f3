"""The keyboard's state and layout, by requests of XKB and XInput that python-xlib lacks."""

from dataclasses import dataclass
from typing import Any

from Xlib import X
from Xlib.ext import xinput
from Xlib.protocol import rq

EXTENSION = "XKEYBOARD"
CORE_KEYBOARD = 0x100
NUM_LOCK = X.Mod2Mask


@dataclass(frozen=True)
class KeyboardState:
    is_held: bool  # whether a modifier is down
    locked: int  # as by Caps Lock; Num Lock changes no key that Pace presses, so it is left out
    latched: int  # as by sticky keys
    group: int  # which of the loaded layouts is in use


def _request(number: int, *fields: Any, reply: tuple[Any, ...] = ()) -> Any:
    members = {
        "_request": rq.Struct(rq.Card8("opcode"), rq.Opcode(number), rq.RequestLength(), *fields)
    }
    if reply:
        first, *rest = reply
        head = (rq.ReplyCode(), first, rq.Card16("sequence_number"), rq.ReplyLength())
        members["_reply"] = rq.Struct(*head, *rest)
    return type("Request", (rq.ReplyRequest if reply else rq.Request,), members)


_UseExtension = _request(0, rq.Card16("major"), rq.Card16("minor"), reply=(rq.Pad(1), rq.Pad(24)))
_GetState = _request(
    4,
    *(rq.Card16("device"), rq.Pad(2)),
    reply=(
        *(rq.Pad(1), rq.Pad(1), rq.Card8("base"), rq.Card8("latched"), rq.Card8("locked")),
        *(rq.Pad(1), rq.Card8("group"), rq.Int16("base_group"), rq.Pad(16)),
    ),
)
_LatchLockState = _request(
    5,
    *(rq.Card16("device"), rq.Card8("affect_locks"), rq.Card8("locks")),
    *(rq.Bool("affect_group"), rq.Card8("group"), rq.Card8("affect_latches"), rq.Pad(5)),
)
_GetDeviceKeyMapping = _request(
    24,
    *(rq.Card8("device"), rq.Card8("first"), rq.Card8("count"), rq.Pad(1)),
    reply=(rq.Pad(1), rq.Card8("width"), rq.Pad(23), rq.List("keysyms", rq.Card32Obj)),
)


class Xkb:
    def __init__(self, display: Any) -> None:
        self._link = display.display
        self._xkb = {
            "display": self._link,
            "opcode": display.query_extension(EXTENSION).major_opcode,
        }
        _UseExtension(**self._xkb, major=1, minor=0)

    def state(self) -> KeyboardState:
        told = _GetState(**self._xkb, device=CORE_KEYBOARD)
        is_held = bool(told.base or told.base_group)
        return KeyboardState(is_held, told.locked & ~NUM_LOCK, told.latched, told.group)

    def lock(self, state: KeyboardState, locks: int, group: int) -> None:
        """Set the group, and which of the state's locks are on. Its latches are let go."""
        _LatchLockState(
            **self._xkb,
            device=CORE_KEYBOARD,
            affect_locks=state.locked,
            locks=locks,
            affect_group=True,
            group=group,
            affect_latches=state.latched,
        )

    def keysyms(self, device: int) -> dict[int, list[int]]:
        """By keycode: plain and shifted in the first group, the same in the second, and more."""
        keycodes = range(self._link.info.min_keycode, self._link.info.max_keycode + 1)
        told = _GetDeviceKeyMapping(
            display=self._link,
            opcode=self._link.get_extension_major(xinput.extname),
            device=device,
            first=keycodes.start,
            count=len(keycodes),
        )
        keysyms, width = told.keysyms, told.width
        return {code: keysyms[n * width : (n + 1) * width] for n, code in enumerate(keycodes)}
