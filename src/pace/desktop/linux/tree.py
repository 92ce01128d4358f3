"""Finding the nodes of a window that are in view, within bounds."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from pace.core.geometry import Box
from pace.desktop.linux.bus import CallError
from pace.desktop.linux.node import Flags, Node
from pace.desktop.linux.placement import Placement
from pace.desktop.linux.roles import (
    FILLER,
    ICON,
    MENU,
    MENU_BAR,
    MENUS,
    OPENERS,
    TOOL_BAR,
    VIEWPORTS,
    WEB_PAGE,
)

MAX_NODES = 5000
SLIVER = 12  # of a line that is scrolled almost away, less than this cannot be read
IN_FLIGHT = 32  # enough to hide the round trips, without flooding the app

T = TypeVar("T")


async def visit(items: Sequence[T], read: Callable[[T], Awaitable[object]]) -> None:
    """Read nodes side by side. Trees change as they are read, so a vanished node is skipped."""
    queue = iter(items)

    async def work() -> None:
        for item in queue:
            with suppress(CallError):
                await read(item)

    await asyncio.gather(*(work() for _ in items[:IN_FLIGHT]))


@dataclass(eq=False)
class Sighting:
    node: Node
    placement: Placement
    view: Box | None = None  # what its ancestors let show, if they cut anything off
    role: int = 0  # the invalid role, unless it is in view
    box: Box | None = None  # the part in view
    is_cut_off: bool = False
    flags: Flags | None = None  # if they had to be asked for
    toolbar_item: Node | None = None  # the one that it is a part of
    children: list["Sighting"] = field(default_factory=list)

    async def read_flags(self) -> Flags:
        flags = await self.node.flags()
        is_in_doubt = Flags.SELECTABLE in flags and Flags.SHOWING not in flags
        is_visible = self.placement.is_gtk_4 and Flags.VISIBLE in flags
        if is_visible or (is_in_doubt and await self._is_new_icon()):
            flags |= Flags.SHOWING
        self.flags = flags
        return flags

    async def _is_new_icon(self) -> bool:
        """PCManFM does not say that a file shows if it came after its folder was drawn."""
        if await self.node.role() != ICON:
            return False
        box, pane = [await n.box(self.placement) for n in (self.node, await self.node.parent())]
        return bool(box and pane and pane.contains(*box.centre))


class Survey:
    """The descendants that have one of the roles. Cancelled, it keeps what it has found.

    Apps can search their own trees, but they visit every node and freeze meanwhile, even in a
    table of a billion cells. So a window is walked, leaving out what is hidden, and only web
    pages are searched: they are finite, and most of their nodes are out of view.
    """

    def __init__(
        self, roots: list[Sighting], roles: Collection[int], closed_menus: bool = False
    ) -> None:
        self._roots = roots
        self._roles = roles
        self._closed_menus = closed_menus
        self._room = MAX_NODES
        self._has_gaps = False
        self.is_complete = False
        self.pages: list[Sighting] = []

    async def run(self) -> None:
        await visit(self._roots, self._descend)
        level = self._roots
        while level := [child for parent in level for child in parent.children]:
            await visit(level, self._walk)
        for page in self.pages:
            with suppress(CallError):
                await self._search(page)
        self.is_complete = not self._has_gaps

    @property
    def found(self) -> list[Sighting]:
        """In the tree's order, and each once."""
        found: dict[Node, Sighting] = {}
        pending = [child for root in self._roots for child in root.children][::-1]
        while pending:
            each = pending.pop()
            if each.role in self._roles:
                found.setdefault(each.node, each)
            pending += reversed(each.children)
        return list(found.values())

    async def _walk(self, each: Sighting) -> None:
        flags = await each.read_flags()
        is_showing = Flags.SHOWING in flags
        if not (is_showing or self._closed_menus):
            return
        role = await each.node.role()
        if role == MENU_BAR and is_showing and not await each.node.box(each.placement):
            return  # LibreOffice keeps a second one, with no height
        if (is_showing or role in MENUS) and self._take(1) and await self._place(each, role):
            if each.role == WEB_PAGE and await _can_search(each.node):
                self.pages.append(each)
            elif self._closed_menus or not (each.role == MENU and _is_closed(flags)):
                await self._descend(each)

    async def _descend(self, parent: Sighting) -> None:
        children = await parent.node.children()
        self._has_gaps |= children is None
        view = parent.view
        if parent.role in OPENERS:
            view = None
        elif parent.role in VIEWPORTS:
            view = parent.box or view
        parent.children = [Sighting(node, parent.placement, view) for node in children or ()]
        for child in parent.children:
            child.toolbar_item = child.node if parent.role == TOOL_BAR else parent.toolbar_item

    async def _search(self, page: Sighting) -> None:
        having = Flags(0) if self._closed_menus else Flags.SHOWING
        nodes = await page.node.search(self._roles, having, self._room + 1)
        nodes = nodes[: self._take(len(nodes))]
        page.children = [Sighting(node, page.placement, page.box) for node in nodes]
        await visit(page.children, self._place)

    async def _place(self, each: Sighting, role: int | None = None) -> bool:
        """Learn its role and box. False if it is scrolled away."""
        role = role or await each.node.role()
        if role == WEB_PAGE and each.placement.scale != 1:
            each.placement = await page_placement(each.node, each.placement)
        if not self._closed_menus and (role in self._roles or role in VIEWPORTS):
            box = await each.node.box(each.placement)
            if role == FILLER and box and each.view and _is_misplaced(box, each.view):
                each.placement = each.placement.moved(0, each.view.y - box.y)
                box = each.view
            each.box = box & each.view if box and each.view else box
            if box and not (each.box and each.box.height >= min(box.height / 2, SLIVER)):
                return False
            each.is_cut_off = each.box != box
        each.role = role
        return True

    def _take(self, wanted: int) -> int:
        granted = min(wanted, self._room)
        self._room -= granted
        self._has_gaps |= granted < wanted
        return granted


def _is_misplaced(box: Box, parent: Box) -> bool:
    """LibreOffice reports the fields in its toolbars too low, by the height of the menu bar."""
    return parent.y < box.y < parent.bottom and box.moved(0, parent.y - box.y) == parent


def _is_closed(menu: Flags) -> bool:
    return Flags.SELECTABLE in menu and not menu & (Flags.SELECTED | Flags.EXPANDED)


async def _can_search(node: Node) -> bool:
    return "org.a11y.atspi.Collection" in await node.interfaces()


async def page_placement(page: Node, window: Placement) -> Placement:
    """Chromium measures a page in other units than its window, but the page fills its parent."""
    told = await page.box(Placement())
    real = await (await page.parent()).box(window)
    return (told and real and Placement.fit(told, real)) or window
