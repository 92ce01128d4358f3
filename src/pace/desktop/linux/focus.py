"""Where keys would go, found without reading the whole window."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from dbus_fast import Message
from dbus_fast.aio import MessageBus

from pace.core.elements import Role, Window
from pace.desktop.linux import reading, roles, text
from pace.desktop.linux.bus import CallError
from pace.desktop.linux.front import Front, holds_input, taking_input
from pace.desktop.linux.node import Flags, Node
from pace.desktop.linux.placement import Placement
from pace.desktop.linux.tree import MAX_NODES, Sighting, page_placement, visit
from pace.desktop.passwords import names_a_secret
from pace.desktop.ports import Focus

Lineage = list[tuple[Node, int]]  # a node's ancestors and their roles, the nearest first


class FocusFinder:
    """Apps announce the focus as it moves. That is only a hint, so it is checked before use."""

    def __init__(self, bus: MessageBus) -> None:
        self._bus = bus
        self._hint: Node | None = None
        self._traced: tuple[Node, Lineage] | None = None
        bus.add_message_handler(self._notice)

    async def find(self, front: Front, placement: Placement) -> tuple[Sighting, Sighting | None]:
        """The window or dialog that takes input, and what has the focus in it."""
        with suppress(CallError):
            if self._hint and (found := await self._check(self._hint, front, placement)):
                return found
        with suppress(CallError):
            self._hint = await _search(front.frame.node, placement)
            if self._hint and (found := await self._check(self._hint, front, placement)):
                return found
        return await taking_input(front.frame, placement), None

    def _notice(self, message: Message) -> None:
        if message.member == "StateChanged" and message.body[:2] == ["focused", 1]:
            self._hint = Node(self._bus, str(message.sender), str(message.path))

    async def _check(
        self, node: Node, front: Front, placement: Placement
    ) -> tuple[Sighting, Sighting] | None:
        focused = Sighting(node, placement)
        if node.peer != front.frame.node.peer or Flags.FOCUSED not in await focused.read_flags():
            return None
        if self._traced is None or self._traced[0] != node:
            ancestors = [each async for each in node.ancestors()]
            kinds = await asyncio.gather(*(each.role() for each in ancestors))
            self._traced = node, list(zip(ancestors, kinds, strict=True))
        lineage = self._traced[1]
        if not any(each == front.frame.node or each in front.popups for each, _ in lineage):
            return None
        focused.role = await node.role()
        root = Sighting(front.frame.node, placement, role=front.frame.role)
        for each, role in reversed(lineage):
            if role == roles.WEB_PAGE and placement.scale != 1:
                focused.placement = await page_placement(each, focused.placement)
            elif role in roles.DIALOGS and holds_input(await each.flags()):
                root = Sighting(each, focused.placement, role=role)
        return root, focused


async def describe_focus(window: Window, focused: Sighting, is_secret: bool) -> Focus:
    node, flags = focused.node, focused.flags or Flags(0)
    role = roles.ROLES.get(focused.role)
    is_editable = Flags.EDITABLE in flags
    is_terminal = focused.role == roles.TERMINAL
    is_multiline = is_terminal or Flags.MULTI_LINE in flags
    if is_editable and role is not Role.PASSWORD and await _has_text(node):
        role = Role.FIELD
    if role is None:
        return Focus(window)
    element = await reading.outline(focused, role)
    content, selection = None, (0, 0)
    if is_secret or (role is Role.FIELD and not is_multiline and names_a_secret(element.label)):
        element = replace(element, role=Role.PASSWORD)
    elif role is Role.FIELD:
        with suppress(CallError):
            node = await text.part_with_caret(node)
        with suppress(CallError):
            content, selection = await text.read(node)
        element = replace(element, id=node.id)
    return Focus(
        replace(window, focus=element.id),
        element,
        content,
        selection,
        is_editable and role in (Role.FIELD, Role.PASSWORD),
        is_multiline,
        is_terminal,
    )


async def _has_text(node: Node) -> bool:
    return "org.a11y.atspi.Text" in await node.interfaces()


async def _search(frame: Node, placement: Placement) -> Node | None:
    """The deepest node in view that says it has the focus."""
    found: list[Node] = []
    level, below, room = [frame], list[Node](), MAX_NODES

    async def look(node: Node) -> None:
        flags = await Sighting(node, placement).read_flags()
        found.extend([node] * (Flags.FOCUSED in flags))
        if Flags.SHOWING not in flags:
            return
        if await node.role() == roles.WEB_PAGE:
            found.extend(await node.search((), Flags.FOCUSED, 2))
        else:
            below.extend(await node.children() or ())

    while level and room > 0:
        await visit(level[:room], look)
        level, below, room = below, [], room - len(level)
    return found[-1] if found else None
