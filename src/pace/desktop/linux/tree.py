"""Reading many nodes at once, within bounds."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress
from typing import TypeVar

from pace.desktop.linux.bus import CallError
from pace.desktop.linux.node import Flags, Node

MAX_NODES = 2000
IN_FLIGHT = 32  # enough to hide the round trips, without flooding the app

T = TypeVar("T")


async def visit(items: Iterable[T], read: Callable[[T], Awaitable[None]]) -> None:
    """Read nodes side by side. Trees change as they are read, so a vanished node is skipped."""
    queue = iter(items)

    async def work() -> None:
        for item in queue:
            with suppress(CallError):
                await read(item)

    await asyncio.gather(*(work() for _ in range(IN_FLIGHT)))


async def find(root: Node, roles: Collection[int], having: Flags) -> tuple[list[Node], bool]:
    """The descendants with one of the roles and all of the flags, and whether that is all."""
    try:
        nodes = await root.search(roles, having, MAX_NODES)
    except CallError:  # not every toolkit can search
        return await _walk(root, roles, having)
    return nodes, len(nodes) < MAX_NODES


async def _walk(root: Node, roles: Collection[int], having: Flags) -> tuple[list[Node], bool]:
    matches: set[Node] = set()
    children: dict[Node, list[Node]] = {}

    async def read(node: Node) -> None:
        if having in await node.flags():
            if await node.role() in roles:
                matches.add(node)
            children[node] = await node.children()

    seen: list[Node] = []
    level = await root.children()
    while level and len(seen) + len(level) <= MAX_NODES:
        await visit(level, read)
        seen += level
        level = [child for node in level for child in children.get(node, ())]
    return [node for node in seen if node in matches], not level
