"""From a node to its element."""

import math
import re
from collections.abc import Awaitable

from pace.core.elements import Element, Role, State
from pace.desktop.linux.bus import CallError
from pace.desktop.linux.node import Flags, Node
from pace.desktop.linux.placement import Placement
from pace.desktop.linux.roles import ICON, STATIC, TERMINAL
from pace.desktop.linux.tree import Sighting
from pace.desktop.nesting import WORDS

WIDGET_CLASS = re.compile(r"(Gtk|Adw)[A-Z]\w+")  # what GTK 4 calls a widget with no name
NO_DESCRIPTION = re.compile(r"To get missing image descriptions.*")  # Chromium's stand-in
KEYS_AFTER = re.compile(r"\s(Ctrl|Strg|Alt|Shift)\+.+")  # in Chromium's menus
MAX_BLANK_LINES = 20
EMBEDDED_OBJECT = "\ufffc"  # stands for a child in its parent's text


async def reread(node: Node, role: Role, placement: Placement) -> Element:
    each = Sighting(node, placement)
    flags = await each.read_flags()
    if Flags.DEFUNCT in flags:
        raise CallError("defunct")
    if Flags.SHOWING in flags:
        each.box = await node.box(placement)
    return await describe(each, role)


async def outline(each: Sighting, role: Role) -> Element:
    """Without its content."""
    each.box = await each.node.box(each.placement)
    return await describe(each, role, with_text=False)


async def describe(each: Sighting, role: Role, with_text: bool = True) -> Element:
    node = each.node
    if each.role == STATIC:  # the bulk of a page: it has no states, and its spaces count
        words = await optional(_text_in_view(each)) if each.is_cut_off else ""
        return Element(node.id, role, words or await node.name(), box=each.box)
    label = await node.name()
    if each.placement.is_gtk_4 and WIDGET_CLASS.fullmatch(label):
        label = ""
    label = NO_DESCRIPTION.sub("", label) if role is Role.IMAGE else label
    label = KEYS_AFTER.sub("", label) if role is Role.MENU_ITEM else label
    flags = each.flags or await each.read_flags()
    if each.role == ICON and Flags.SELECTABLE in flags:  # a file in a grid of icons
        role = Role.ITEM
    text = ""
    if role is Role.FIELD and with_text:
        is_long = Flags.MULTI_LINE in flags or each.role == TERMINAL
        text = await optional(_text_in_view(each) if is_long else node.text())
    elif role is Role.SLIDER:
        text = await optional(_value(node))
    if not label and role in (Role.FIELD, Role.PASSWORD, Role.SLIDER):
        label = await optional(_caption(node))
        if not label and each.toolbar_item:  # LibreOffice names that, several layers up
            label = await optional(each.toolbar_item.name())
    elif not label and role in WORDS:
        label = await optional(node.text())
    label, text = (part.replace(EMBEDDED_OBJECT, "") for part in (label, text))
    return Element(node.id, role, label.strip(), _states(role, flags), each.box, text)


async def _text_in_view(view: Sighting) -> str:
    node, box = view.node, view.box
    length = await node.length()
    if box is None:
        return await node.text(0, length)

    async def first_below(edge: int, start: int) -> int:
        """Bisect for the first character whose middle is below the edge."""
        end = length
        while start < end:
            middle = (start + end) // 2
            if await _height_of(view, middle, end) > edge:
                end = middle
            else:
                start = middle + 1
        return start

    if await _height_of(view, 0, length) == math.inf:
        return await node.text(0, length)  # the app does not say where its text is
    start = await first_below(box.y, 0)
    return await node.text(start, await first_below(box.bottom, start))


async def _height_of(view: Sighting, offset: int, end: int) -> float:
    """Line breaks may have no box, and then go with the character after them."""
    for each in range(offset, min(end, offset + MAX_BLANK_LINES)):
        box = await view.node.character_box(each, view.placement)
        if box.height:
            return box.centre[1]
    return math.inf


async def _value(node: Node) -> str:
    return f"{await node.value():g}"


async def _caption(field: Node) -> str:
    names = [await label.name() for label in await field.labels()]
    return " ".join(names) or await field.placeholder()


async def optional(text: Awaitable[str]) -> str:
    try:
        return await text
    except CallError:  # the node lacks that interface
        return ""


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
