"""One object in an app's AT-SPI tree, and the protocol's numbers."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import IntFlag
from typing import Any, Self

from dbus_fast.aio import MessageBus

from pace.core.elements import Element, Role, State
from pace.core.errors import UnavailableError
from pace.core.geometry import Box
from pace.desktop.linux.bus import CONNECTION_ERRORS, CallError, call

ROOT_PATH = "/org/a11y/atspi/accessible/root"
MAX_CHILDREN = 1000  # a spreadsheet claims a billion
MAX_TEXT = 2000
ACTION_REPLY_SECONDS = 0.2

# AtspiRole
ROLES = {
    7: Role.CHECKBOX,
    8: Role.MENU_ITEM,  # check menu item
    11: Role.COMBO_BOX,
    29: Role.TEXT,  # label
    33: Role.MENU,
    35: Role.MENU_ITEM,
    37: Role.TAB,
    40: Role.PASSWORD,
    43: Role.BUTTON,
    44: Role.RADIO,
    45: Role.MENU_ITEM,  # radio menu item
    52: Role.FIELD,  # spin button
    61: Role.FIELD,  # text
    62: Role.TOGGLE,
    79: Role.FIELD,  # entry
    88: Role.LINK,
    116: Role.TEXT,  # static
    129: Role.BUTTON,  # menu button
    130: Role.CHECKBOX,  # switch
}
MENU_ITEM_ROLES = frozenset(number for number, role in ROLES.items() if role is Role.MENU_ITEM)
DIALOG_ROLES = frozenset({2, 16, 19})  # alert, dialog, file chooser
POPUP_ROLES = frozenset({33, 41, 69})  # menu, popup menu, undecorated window

MATCH_ALL, MATCH_ANY = 1, 2
TREE_ORDER = 1
SCREEN_COORDINATES = 0


class Flags(IntFlag):
    """AtspiStateType"""

    ACTIVE = 1 << 1
    CHECKED = 1 << 4
    DEFUNCT = 1 << 6
    EXPANDED = 1 << 10
    MODAL = 1 << 16
    PRESSED = 1 << 20
    SELECTED = 1 << 23
    SENSITIVE = 1 << 24
    SHOWING = 1 << 25


@dataclass(frozen=True)
class Node:
    """Every method raises CallError if the object is gone, and waits as long as the app takes."""

    bus: MessageBus
    peer: str
    path: str

    @classmethod
    def from_id(cls, bus: MessageBus, id: str) -> Self:
        return cls(bus, *id.split(" "))

    @property
    def id(self) -> str:
        return f"{self.peer} {self.path}"

    async def name(self) -> str:
        return str(await self._get("Accessible", "Name")).strip()

    async def role(self) -> int:
        return int(await self._call("Accessible.GetRole"))

    async def flags(self) -> Flags:
        words = await self._call("Accessible.GetState")
        return Flags(words[0]) if words else Flags.DEFUNCT

    async def children(self) -> list["Node"]:
        if not 0 < await self._get("Accessible", "ChildCount") <= MAX_CHILDREN:
            return []
        return self._nodes(await self._call("Accessible.GetChildren"))

    async def search(self, roles: Collection[int], having: Flags, limit: int) -> list["Node"]:
        """Have the app search its own tree, which is many times faster than walking it."""
        role_bits = _bit_set(sum(1 << role for role in roles))
        rule = [_bit_set(having), MATCH_ALL, {}, MATCH_ALL, role_bits, MATCH_ANY]
        rule += [[], MATCH_ALL, False]
        signature = "(aiia{ss}iaiiasib)uib"
        return self._nodes(
            await self._call("Collection.GetMatches", signature, rule, TREE_ORDER, limit, True)
        )

    async def element(self, role: Role) -> Element:
        flags = await self.flags()
        if Flags.DEFUNCT in flags:
            raise CallError("defunct")
        box = await self._box() if Flags.SHOWING in flags else None
        text = await self._text() if role is Role.FIELD else ""
        return Element(self.id, role, await self.name(), _states(role, flags), box, text)

    async def activate(self) -> bool:
        """Run the default action, over a connection of its own where the app offers one.

        GTK 3 runs a modal dialog inside the call that opened it, and answers nothing else on that
        connection until the dialog closes. On the shared bus, that would hide the dialog from
        Pace and from any screen reader.
        """
        direct = await self._connect_directly()
        try:
            async with asyncio.timeout(ACTION_REPLY_SECONDS):
                node = replace(self, bus=direct or self.bus)
                return bool(await node._call("Action.DoAction", "i", 0))
        except TimeoutError:  # Qt replies only once a dialog that the action opened has closed
            return True
        except UnavailableError:  # the app quit before replying, and took the connection with it
            return True
        finally:
            if direct:
                direct.disconnect()

    async def select(self) -> bool:
        parent = Node(self.bus, *await self._get("Accessible", "Parent"))
        index = await self._call("Accessible.GetIndexInParent")
        return bool(await parent._call("Selection.SelectChild", "i", index))

    async def _connect_directly(self) -> MessageBus | None:
        try:
            app = replace(self, path=ROOT_PATH)
            address = await app._call("Application.GetApplicationBusAddress")
            return await MessageBus(address).connect() if address.startswith("unix:") else None
        except (CallError, *CONNECTION_ERRORS):  # none offered, or it is inside a sandbox
            return None

    async def _box(self) -> Box | None:
        try:
            return Box(*await self._call("Component.GetExtents", "u", SCREEN_COORDINATES))
        except CallError:
            return None

    async def _text(self) -> str:
        try:
            length = min(await self._get("Text", "CharacterCount"), MAX_TEXT)
            return str(await self._call("Text.GetText", "ii", 0, length))
        except CallError:
            return ""

    async def _call(self, method: str, signature: str = "", *arguments: object) -> Any:
        method = f"org.a11y.atspi.{method}"
        return await call(self.bus, self.peer, self.path, method, signature, *arguments)

    async def _get(self, interface: str, name: str) -> Any:
        get = ("org.freedesktop.DBus.Properties.Get", "ss", f"org.a11y.atspi.{interface}", name)
        return (await call(self.bus, self.peer, self.path, *get)).value

    def _nodes(self, references: list[tuple[str, str]]) -> list["Node"]:
        return [Node(self.bus, peer, path) for peer, path in references if peer]


def _states(role: Role, flags: Flags) -> frozenset[State]:
    # A plain button is also PRESSED for a moment, before it has done anything.
    stays_down = role is Role.TOGGLE and Flags.PRESSED in flags
    holds = {
        State.DISABLED: Flags.SENSITIVE not in flags,
        State.HIDDEN: Flags.SHOWING not in flags,
        State.CHECKED: Flags.CHECKED in flags or stays_down,
        State.EXPANDED: Flags.EXPANDED in flags,
        State.SELECTED: Flags.SELECTED in flags,
    }
    return frozenset(state for state, value in holds.items() if value)


def _bit_set(bits: int) -> list[int]:
    """AT-SPI passes a set as signed 32-bit words."""
    words = range(bits.bit_length() // 32 + 1)
    return [((bits >> 32 * word) + 2**31) % 2**32 - 2**31 for word in words]
