"""A field's text and selection, counted in characters although some toolkits count UTF-16."""

import asyncio

from pace.desktop.linux.node import Node
from pace.desktop.linux.reading import EMBEDDED_OBJECT

MAX_LENGTH = 500_000  # a long book's worth


async def read(node: Node) -> tuple[str | None, tuple[int, int]]:
    (text, units), caret, selected = await asyncio.gather(
        _whole(node), node.get("Text", "CaretOffset"), node.selected_range()
    )
    if text is None:
        return None, (0, 0)
    offsets = selected if selected and selected[0] < selected[1] else (caret, caret)
    start, end = (min(max(each, 0), units) for each in offsets)
    if units != len(text):
        wide = text.encode("utf-16-le")
        start, end = (len(wide[: 2 * at].decode("utf-16-le", "ignore")) for at in (start, end))
    return text, (start, end)


async def select(node: Node, start: int, end: int) -> bool:
    text, units = await _whole(node)
    if text is None or not 0 <= start <= end <= len(text):
        return False
    if units != len(text):
        start, end = (len(text[:at].encode("utf-16-le")) // 2 for at in (start, end))
    is_placed = await node.call("Text.SetCaretOffset", "i", end)
    if start == end:
        return bool(is_placed)
    if await node.selected_range():
        return bool(await node.call("Text.SetSelection", "iii", 0, start, end))
    return bool(await node.call("Text.AddSelection", "ii", start, end))


async def part_with_caret(node: Node) -> Node:
    """A rich editor in a web page keeps each paragraph in a node of its own."""
    while (caret := await node.get("Text", "CaretOffset")) >= 0:
        at = min(caret, await node.length() - 1)
        if at < 0 or await node.text(at, at + 1) != EMBEDDED_OBJECT:
            break
        index = await node.call("Hypertext.GetLinkIndex", "i", at)
        link = Node(node.bus, *await node.call("Hypertext.GetLink", "i", index))
        part = Node(node.bus, *await link.call("Hyperlink.GetObject", "i", 0))
        if await part.get("Text", "CaretOffset") < 0:
            break
        node = part
    return node


async def _whole(node: Node) -> tuple[str | None, int]:
    """The text, and its length as the app counts it."""
    units = await node.length()
    if units > MAX_LENGTH:
        return None, units
    return (await node.call("Text.GetText", "ii", 0, units) if units else ""), units
