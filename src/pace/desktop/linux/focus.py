"""Where keys would go, found without describing the whole window."""

import asyncio
from collections import deque
from contextlib import suppress
from dataclasses import replace

from dbus_fast import Message
from dbus_fast.aio import MessageBus

from pace.core.elements import Element, Role, Window
from pace.desktop.linux import describing, roles, text
from pace.desktop.linux.apps import App
from pace.desktop.linux.bus import CallError
from pace.desktop.linux.front import Front, holds_input, taking_input
from pace.desktop.linux.node import Flags, Node
from pace.desktop.linux.placement import Placement
from pace.desktop.linux.tree import MAX_NODES, Sighting, page_placement, visit
from pace.desktop.passwords import names_a_secret
from pace.desktop.ports import Focus

HINTS = 8  # some apps announce nothing when the focus comes back from a dialog

Lineage = list[tuple[Node, int]]  # a node's ancestors and their roles, the nearest first


class FocusFinder:
    """Apps announce the focus as it moves. That is only a hint, so it is checked before use."""

    def __init__(self, bus: MessageBus) -> None:
        self._bus = bus
        self._hints: deque[Node] = deque(maxlen=HINTS)  # the newest first
        self._traced: tuple[Node, Lineage] | None = None
        bus.add_message_handler(self._notice)

    async def find(self, front: Front, placement: Placement) -> tuple[Sighting, Sighting | None]:
        """The window or dialog that takes input, and what has the focus in it."""

        async def first(nodes: list[Node]) -> tuple[Sighting, Sighting] | None:
            for node in nodes:
                with suppress(CallError):
                    if found := await self._check(node, front, placement):
                        return found
            return None

        found = await first(list(self._hints))
        if not found or roles.ROLES.get(found[1].role) is Role.TAB:  # Qt's always claims it
            found = await first(await _search(front.frame.node, placement))
        if found:
            self._remember(found[1].node)
            return found
        return await taking_input(front.frame, placement), None

    def _notice(self, message: Message) -> None:
        if message.member == "StateChanged" and message.body[:2] == ["focused", 1]:
            self._remember(Node(self._bus, str(message.sender), str(message.path)))

    def _remember(self, node: Node) -> None:
        if node in self._hints:
            self._hints.remove(node)
        self._hints.appendleft(node)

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
        if not await _leads_to(front, lineage):
            return None
        focused.role = await node.role()
        root = Sighting(front.frame.node, placement, role=front.frame.role)
        for each, role in reversed(lineage):
            if role == roles.WEB_PAGE and placement.scale != 1:
                focused.placement = await page_placement(each, focused.placement)
            elif role in roles.DIALOGS and holds_input(await each.flags()):
                root = Sighting(each, focused.placement, role=role)
        return root, focused


async def _leads_to(front: Front, lineage: Lineage) -> bool:
    frame = front.frame
    if any(each == frame.node or each in front.popups for each, _ in lineage):
        return True
    # If LibreOffice started before anyone listened, its parts name a twin of their frame.
    twin = next((each for each, role in lineage[::-1] if role == frame.role), None)
    if twin is None or Flags.ACTIVE not in await twin.flags():
        return False
    return await twin.name() == await frame.node.name()


async def describe_focus(app: App, window: Window, focused: Sighting, is_secret: bool) -> Focus:
    node, flags = focused.node, focused.flags or Flags(0)
    role = roles.ROLES.get(focused.role)
    is_editable = Flags.EDITABLE in flags
    is_terminal = focused.role == roles.TERMINAL
    is_multiline = is_terminal or Flags.MULTI_LINE in flags
    if is_editable and role is not Role.PASSWORD and await _has_text(node):
        role = Role.FIELD
    if role is None:
        item = await _selected_item(focused)
        return Focus(replace(window, focus=item.id if item else None), item)
    element = await describing.outline(focused, role)
    content, selection = None, (0, 0)
    if is_secret or (role is Role.FIELD and not is_multiline and names_a_secret(element.label)):
        element = replace(element, role=Role.PASSWORD)
    elif role is Role.FIELD:
        node = await text.part_with_caret(node) if is_multiline else node
        with suppress(CallError):
            content, selection = await text.read(node, app.toolkit) or (None, (0, 0))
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


async def _selected_item(view: Sighting) -> Element | None:
    """A list keeps the focus itself, or leaves it with the pane that scrolls it."""
    for holder in (view.node, *(await view.node.children() or ())[:1]):
        with suppress(CallError):
            node = Node(holder.bus, *await holder.call("Selection.GetSelectedChild", "i", 0))
            for part in (node, *(await node.children() or ())):  # GTK's cells have parts
                item = Sighting(part, view.placement, role=await part.role())
                role = roles.ROLES.get(item.role)
                if role and (element := await describing.outline(item, role)).label:
                    return element
    return None


async def _has_text(node: Node) -> bool:
    return "org.a11y.atspi.Text" in await node.interfaces()


async def _search(frame: Node, placement: Placement) -> list[Node]:
    """The nodes in view that claim the focus, the likeliest first."""
    ranks: dict[Node, int] = {}
    level, below, room = [frame], list[Node](), MAX_NODES

    async def look(node: Node) -> None:
        flags = await Sighting(node, placement).read_flags()
        if Flags.SHOWING not in flags:
            return
        role = await node.role()
        if Flags.FOCUSED in flags:
            ranks[node] = (Flags.EDITABLE in flags) - (roles.ROLES.get(role) is Role.TAB)
        if role == roles.WEB_PAGE:
            ranks.update(dict.fromkeys(await node.search((), Flags.FOCUSED, 2), 0))
        else:
            below.extend(await node.children() or ())

    while level and room > 0:
        await visit(level[:room], look)
        level, below, room = below, [], room - len(level)
    return sorted(ranks, key=ranks.__getitem__)[::-1]  # among equals, the deepest
