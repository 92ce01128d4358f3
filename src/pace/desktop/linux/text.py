"""A field's text and selection, counted in characters although some toolkits count UTF-16."""

import asyncio
from contextlib import suppress

from pace.desktop.linux.apps import CHROMIUM
from pace.desktop.linux.bus import CallError
from pace.desktop.linux.describing import EMBEDDED_OBJECT
from pace.desktop.linux.node import NULL_PATH, Node
from pace.desktop.linux.roles import BLOCKS

MAX_LENGTH = 500_000  # a long book's worth


async def read(node: Node, toolkit: str) -> tuple[str, tuple[int, int]] | None:
    """None if there is too much text, or if the selection cannot be told in terms of it."""
    (text, units), caret, selected, role = await asyncio.gather(
        _whole(node), node.get("Text", "CaretOffset"), node.selected_range(), node.role()
    )
    if text is None:
        return None
    if selected and toolkit == CHROMIUM and _in_units(text, len(text)) != units:
        # It converts a selection from UTF-16 twice, and gives up halfway through an emoji.
        if selected[0] == selected[1]:
            return None
        if caret not in selected or caret in [_in_units(text, at) for at in selected]:
            selected = _in_units(text, selected[0]), _in_units(text, selected[1])
    offsets = selected if selected and selected[0] < selected[1] else (caret, caret)
    start, end = (min(max(each, 0), units) for each in offsets)
    if units != len(text):
        start, end = _in_characters(text, start), _in_characters(text, end)
    if role in BLOCKS:
        if text == "\n":  # what keeps an empty paragraph open
            return "", (0, 0)
        if start < end and (EMBEDDED_OBJECT in text[start:end] or await _selects_on(node)):
            return None
    return text, (start, end)


async def select(node: Node, start: int, end: int) -> bool:
    text, units = await _whole(node)
    if text is None or not 0 <= start <= end <= len(text):
        return False
    if units != len(text):
        start, end = _in_units(text, start), _in_units(text, end)
    is_selected = await node.selected_range()
    if start < end and is_selected:
        return bool(await node.call("Text.SetSelection", "iii", 0, start, end))
    if start < end:
        return bool(await node.call("Text.AddSelection", "ii", start, end))
    if is_selected:  # LibreOffice would keep it, if the caret is already there
        await node.call("Text.RemoveSelection", "i", 0)
    return bool(await node.call("Text.SetCaretOffset", "i", end))


async def part_with_caret(node: Node) -> Node:
    """A rich editor in a web page keeps each paragraph in a node of its own."""
    with suppress(CallError):
        while await node.call("Hypertext.GetNLinks"):
            (text, _), caret = await asyncio.gather(_whole(node), node.get("Text", "CaretOffset"))
            if not text or caret < 0 or text[caret : caret + 1] != EMBEDDED_OBJECT:
                break
            index = text.count(EMBEDDED_OBJECT, 0, caret)
            link = Node(node.bus, *await node.call("Hypertext.GetLink", "i", index))
            part = Node(node.bus, *await link.call("Hyperlink.GetObject", "i", 0))
            if await part.role() not in BLOCKS and await part.get("Text", "CaretOffset") < 0:
                break  # the caret is only beside it, as beside a link
            node = part
    return node


async def _selects_on(paragraph: Node) -> bool:
    """Whether its selection runs on into a neighbour."""
    parent, index = await paragraph.parent(), await paragraph.call("Accessible.GetIndexInParent")
    for beside in (index - 1, index + 1):
        with suppress(CallError):
            other = Node(parent.bus, *await parent.call("Accessible.GetChildAtIndex", "i", beside))
            if (
                other.path != NULL_PATH
                and (told := await other.selected_range())
                and told[0] < told[1]
            ):
                return True
    return False


async def _whole(node: Node) -> tuple[str | None, int]:
    """The text, and its length as the app counts it."""
    units = await node.length()
    if units > MAX_LENGTH:
        return None, units
    return (await node.call("Text.GetText", "ii", 0, units) if units else ""), units


def _in_units(text: str, characters: int) -> int:
    return len(text[:characters].encode("utf-16-le")) // 2


def _in_characters(text: str, units: int) -> int:
    return len(text.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore"))
