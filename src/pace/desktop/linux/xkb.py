"""The keyboard's state and layout, by requests of XKB, which python-xlib lacks."""

import struct
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from Xlib import X
from Xlib.protocol import rq

EXTENSION = "XKEYBOARD"
CORE_KEYBOARD = 0x100
NUM_LOCK = X.Mod2Mask
KEY_SYMBOLS = 1 << 1  # the one part of a keymap that is read or changed
TWO_LEVELS = bytes([1, 0, 0, 0])  # the type of key that only Shift changes, in the first group

_KEY = struct.Struct("=4sBBH")


class Key(NamedTuple):
    symbols: tuple[int, ...] = ()
    width: int = 0  # how many of them are in each group
    groups: int = 0
    types: bytes = bytes(4)

    @classmethod
    def of(cls, plain: int, shifted: int) -> "Key":
        return cls((plain, shifted), 2, 1, TWO_LEVELS)

    def levels(self, group: int) -> tuple[int, ...]:
        """Plain, and shifted if it has that."""
        start = group * self.width % len(self.symbols) if self.symbols else 0
        return self.symbols[start : start + min(self.width, 2)]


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
_GetMap = _request(
    8,
    *(rq.Card16("device"), rq.Card16("parts"), rq.Pad(20)),
    reply=(rq.Pad(1), rq.Pad(32), rq.Binary("keys")),
)
_SetMap = _request(
    9,
    *(rq.Card16("device"), rq.Card16("parts"), rq.Pad(2), rq.Card8("lowest"), rq.Card8("highest")),
    *(rq.Pad(2), rq.Card8("first"), rq.Card8("count"), rq.Card16("symbols"), rq.Pad(18)),
    rq.Binary("keys"),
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

    def keys(self, device: int) -> Mapping[int, Key]:
        told = _GetMap(**self._xkb, device=device, parts=KEY_SYMBOLS)
        return _parse(told.keys, self._link.info.min_keycode)

    def change(self, device: int, changes: Mapping[int, Key]) -> None:
        """In one request, since every app reloads the layout for each."""
        if not changes:
            return
        every = {**self.keys(device), **changes}
        keys = [every[keycode] for keycode in range(min(changes), max(changes) + 1)]
        _SetMap(
            **self._xkb,
            device=device,
            parts=KEY_SYMBOLS,
            lowest=min(every),
            highest=max(every),
            first=min(changes),
            count=len(keys),
            symbols=sum(len(key.symbols) for key in keys),
            keys=b"".join(map(_packed, keys)),
        )


@lru_cache(maxsize=1)
def _parse(data: bytes, first_keycode: int) -> Mapping[int, Key]:
    keys: dict[int, Key] = {}
    at = 0
    while at < len(data):
        types, groups, width, count = _KEY.unpack_from(data, at)
        symbols = struct.unpack_from(f"={count}I", data, at + _KEY.size)
        keys[first_keycode + len(keys)] = Key(symbols, width, groups, types)
        at += _KEY.size + 4 * count
    return keys


def _packed(key: Key) -> bytes:
    head = _KEY.pack(key.types, key.groups, key.width, len(key.symbols))
    return head + struct.pack(f"={len(key.symbols)}I", *key.symbols)
