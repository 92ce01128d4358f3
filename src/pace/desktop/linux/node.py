"""One object in an app's AT-SPI tree, and the protocol's numbers."""

from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass
from enum import IntFlag
from typing import Any, Self

from dbus_fast.aio import MessageBus

from pace.core.geometry import Box
from pace.desktop.linux.bus import CallError, call
from pace.desktop.linux.placement import Placement

ROOT_PATH = "/org/a11y/atspi/accessible/root"
NULL_PATH = "/org/a11y/atspi/null"
MAX_DEPTH = 200  # a broken tree may have a loop
MAX_CHILDREN = 1000  # a spreadsheet claims a billion
MAX_TEXT = 20_000  # more than a full-screen terminal shows

MATCH_ALL, MATCH_ANY = 1, 2
TREE_ORDER = 1
LABELLED_BY = 2
SCREEN_COORDINATES, WINDOW_COORDINATES = 0, 1


class Flags(IntFlag):
    """AtspiStateType"""

    ACTIVE = 1 << 1
    CHECKED = 1 << 4
    DEFUNCT = 1 << 6
    EDITABLE = 1 << 7
    EXPANDED = 1 << 10
    FOCUSED = 1 << 12
    MODAL = 1 << 16
    MULTI_LINE = 1 << 17
    PRESSED = 1 << 20
    SELECTABLE = 1 << 22
    SELECTED = 1 << 23
    SENSITIVE = 1 << 24
    SHOWING = 1 << 25
    VISIBLE = 1 << 30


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
        return str(await self.get("Accessible", "Name"))

    async def role(self) -> int:
        return int(await self.call("Accessible.GetRole"))

    async def flags(self) -> Flags:
        words = await self.call("Accessible.GetState")
        return Flags(words[0]) if words else Flags.DEFUNCT

    async def interfaces(self) -> list[str]:
        return list(await self.call("Accessible.GetInterfaces"))

    async def toolkit(self) -> str:
        return str(await self.get("Application", "ToolkitName"))

    async def parent(self) -> "Node":
        return Node(self.bus, *await self.get("Accessible", "Parent"))

    async def children(self) -> list["Node"] | None:
        """None if there are too many to ask for."""
        count = await self.get("Accessible", "ChildCount")
        if not 0 <= count <= MAX_CHILDREN:
            return None
        return self._nodes(await self.call("Accessible.GetChildren")) if count else []

    async def labels(self) -> list["Node"]:
        relations = await self.call("Accessible.GetRelationSet")
        return self._nodes([n for kind, nodes in relations if kind == LABELLED_BY for n in nodes])

    async def placeholder(self) -> str:
        return str((await self.call("Accessible.GetAttributes")).get("placeholder-text", ""))

    async def search(self, roles: Collection[int], having: Flags, limit: int) -> list["Node"]:
        """Have the app search its own tree, which is many times faster than walking it."""
        role_bits = _bit_set(sum(1 << role for role in roles))
        rule = [_bit_set(having), MATCH_ALL, {}, MATCH_ALL, role_bits, MATCH_ANY]
        rule += [[], MATCH_ALL, False]
        signature = "(aiia{ss}iaiiasib)uib"
        return self._nodes(
            await self.call("Collection.GetMatches", signature, rule, TREE_ORDER, limit, True)
        )

    async def box(self, placement: Placement) -> Box | None:
        try:
            box = Box(*await self.call("Component.GetExtents", "u", _coordinates(placement)))
        except CallError:
            return None
        return placement.to_desktop(box) if box.area else None

    async def value(self) -> float:
        return float(await self.get("Value", "CurrentValue"))

    async def text(self, start: int = 0, end: int | None = None) -> str:
        if end is None:
            end = await self.length()
        end = min(end, start + MAX_TEXT)
        return str(await self.call("Text.GetText", "ii", start, end)) if start < end else ""

    async def length(self) -> int:
        return int(await self.get("Text", "CharacterCount"))

    async def character_box(self, offset: int, placement: Placement) -> Box:
        extents = await self.call("Text.GetCharacterExtents", "iu", offset, _coordinates(placement))
        return placement.to_desktop(Box(*extents))

    async def selected_range(self) -> tuple[int, int] | None:
        if await self.call("Text.GetNSelections") < 1:
            return None
        start, end = sorted(await self.call("Text.GetSelection", "i", 0))
        return start, end

    async def ancestors(self) -> AsyncIterator["Node"]:
        """The nearest first, up to its window."""
        node = self
        for _ in range(MAX_DEPTH):
            node = await node.parent()
            if node.path in (ROOT_PATH, NULL_PATH):
                return
            yield node

    async def call(self, method: str, signature: str = "", *arguments: object) -> Any:
        method = f"org.a11y.atspi.{method}"
        return await call(self.bus, self.peer, self.path, method, signature, *arguments)

    async def get(self, interface: str, name: str) -> Any:
        get = ("org.freedesktop.DBus.Properties.Get", "ss", f"org.a11y.atspi.{interface}", name)
        return (await call(self.bus, self.peer, self.path, *get)).value

    def _nodes(self, references: list[tuple[str, str]]) -> list["Node"]:
        return [Node(self.bus, peer, path) for peer, path in references if peer]


def _coordinates(placement: Placement) -> int:
    return WINDOW_COORDINATES if placement.is_gtk_4 else SCREEN_COORDINATES


def _bit_set(bits: int) -> list[int]:
    """AT-SPI passes a set as signed 32-bit words."""
    words = range(bits.bit_length() // 32 + 1)
    return [((bits >> 32 * word) + 2**31) % 2**32 - 2**31 for word in words]
