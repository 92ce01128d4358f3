"""From the nodes in view to a window's elements."""

import asyncio
import math
import re
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from pace.core.elements import Element, Role, State
from pace.desktop.linux.bus import CallError
from pace.desktop.linux.node import Flags, Node
from pace.desktop.linux.placement import Placement
from pace.desktop.linux.roles import HOLDERS, ICON, ROLES, STATIC, TERMINAL
from pace.desktop.linux.tree import Sighting, Survey, visit
from pace.desktop.nesting import WORDS, Piece, lies_in, once_each
from pace.desktop.passwords import without_secrets

SURVEY_SHARE = 0.65  # of the time, so that some is left to read what was found
WIDGET_CLASS = re.compile(r"(Gtk|Adw)[A-Z]\w+")  # what GTK 4 calls a widget with no name
NO_DESCRIPTION = re.compile(r"To get missing image descriptions.*")  # Chromium's stand-in
MAX_BLANK_LINES = 20
EMBEDDED_OBJECT = "\ufffc"  # stands for a child in its parent's text


@dataclass(frozen=True)
class Reading:
    elements: tuple[Element, ...]
    placements: dict[str, Placement]
    focus: str | None
    selection: str
    is_complete: bool


async def read(roots: list[Sighting], deadline: float) -> Reading:
    """As much as the app tells before the loop's clock reaches the deadline."""
    now = asyncio.get_running_loop().time()
    survey = Survey(roots, ROLES)
    with suppress(TimeoutError):
        async with asyncio.timeout_at(now + SURVEY_SHARE * (deadline - now)):
            await survey.run()
    found = [each for each in survey.found if each.box]
    # Password fields are to be masked even if there is no time to read their labels.
    pieces = {
        each: Piece(Element(each.node.id, Role.PASSWORD, "", box=each.box))
        for each in found
        if ROLES[each.role] is Role.PASSWORD
    }
    fields_first = sorted(found, key=lambda each: ROLES[each.role] is not Role.FIELD)
    wrappers = {outer for outer, inner in pairwise(found) if _only_wraps(outer, inner)}

    async def read_piece(each: Sighting) -> None:
        role = ROLES[each.role]
        if each in wrappers:
            element = Element(each.node.id, role, "", box=each.box)
        else:
            element = await _describe(each, role)
        pieces[each] = Piece(element, each.role in HOLDERS, each.role == STATIC)

    def elements() -> list[Element]:
        return without_secrets(once_each([pieces[each] for each in found if each in pieces]))

    in_view, focus, selection, is_complete = None, None, "", False
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            await visit(fields_first, read_piece)
            in_view = elements()
            readable = {each.id for each in in_view if each.role is not Role.PASSWORD}
            focus = _focus(found, {each.id for each in in_view})
            if focus and focus.node.id in readable:
                selection = await _optional(_selection(focus.node))
            elif not focus:
                selection = await _page_selection(survey.pages, in_view)
            is_complete = survey.is_complete and all(page.children for page in survey.pages)
    in_view = elements() if in_view is None else in_view
    placements = {each.node.id: each.placement for each in found}
    focus_id = focus.node.id if focus else None
    return Reading(tuple(in_view), placements, focus_id, selection, is_complete and bool(in_view))


async def reread(node: Node, role: Role, placement: Placement) -> Element:
    each = Sighting(node, placement)
    flags = await each.read_flags()
    if Flags.DEFUNCT in flags:
        raise CallError("defunct")
    if Flags.SHOWING in flags:
        each.box = await node.box(placement)
    return await _describe(each, role)


async def outline(each: Sighting, role: Role) -> Element:
    """Without its content."""
    each.box = await each.node.box(each.placement)
    return await _describe(each, role, with_text=False)


async def _describe(each: Sighting, role: Role, with_text: bool = True) -> Element:
    node = each.node
    if each.role == STATIC:  # the bulk of a page: it has no states, and its spaces count
        words = await _optional(_text_in_view(each)) if each.is_cut_off else ""
        return Element(node.id, role, words or await node.name(), box=each.box)
    label = await node.name()
    if each.placement.is_gtk_4 and WIDGET_CLASS.fullmatch(label):
        label = ""
    label = NO_DESCRIPTION.sub("", label) if role is Role.IMAGE else label
    flags = each.flags or await each.read_flags()
    if each.role == ICON and Flags.SELECTABLE in flags:  # a file in a grid of icons
        role = Role.ITEM
    text = ""
    if role is Role.FIELD and with_text:
        is_long = Flags.MULTI_LINE in flags or each.role == TERMINAL
        text = await _optional(_text_in_view(each) if is_long else node.text())
    elif role is Role.SLIDER:
        text = await _optional(_value(node))
    if not label and role in (Role.FIELD, Role.PASSWORD, Role.SLIDER):
        label = await _optional(_caption(node))
    elif not label and role in WORDS:
        label = await _optional(node.text())
    label, text = (part.replace(EMBEDDED_OBJECT, "") for part in (label, text))
    return Element(node.id, role, label.strip(), _states(role, flags), each.box, text)


def _only_wraps(outer: Sighting, inner: Sighting) -> bool:
    """Whether the next node holds the text, so that asking for it here would be wasted."""
    role = ROLES[outer.role]
    return (
        outer.role in HOLDERS
        and role is not Role.ITEM  # whether it is selected matters
        and (inner.role == STATIC or (role is Role.CELL and ROLES[inner.role].pressable))
        and lies_in(inner.box, outer.box)
    )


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


def _focus(found: list[Sighting], kept: set[str]) -> Sighting | None:
    focused = (each for each in reversed(found) if each.flags and Flags.FOCUSED in each.flags)
    return next((each for each in focused if each.node.id in kept), None)


async def _selection(node: Node) -> str:
    selected = await node.selected_range()
    return (await node.text(*selected)).replace(EMBEDDED_OBJECT, "") if selected else ""


async def _page_selection(pages: list[Sighting], in_view: list[Element]) -> str:
    """A page says only that something is selected; each run of text knows its own share."""
    secrets = [each.box for each in in_view if each.role is Role.PASSWORD]
    runs: list[Sighting] = []
    for page in pages:
        with suppress(CallError):
            if await page.node.selected_range():
                runs += (each for each in page.children if each.role == STATIC and each.box)
    shares = {run: "" for run in runs if not any(lies_in(run.box, box) for box in secrets)}

    async def read_share(run: Sighting) -> None:
        shares[run] = await _selection(run.node)

    await visit(list(shares), read_share)
    return " ".join(" ".join(shares.values()).split())


async def _optional(text: Awaitable[str]) -> str:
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
