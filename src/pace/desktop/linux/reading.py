"""From the nodes in view to a window's elements."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from pace.core.elements import Element, Role
from pace.desktop.linux.bus import CallError
from pace.desktop.linux.describing import EMBEDDED_OBJECT, describe, optional
from pace.desktop.linux.node import Flags, Node
from pace.desktop.linux.placement import Placement
from pace.desktop.linux.roles import HOLDERS, ROLES, STATIC
from pace.desktop.linux.tree import Sighting, Survey, visit
from pace.desktop.nesting import Piece, lies_in, once_each
from pace.desktop.passwords import without_secrets

SURVEY_SHARE = 0.65  # of the time, so that some is left to read what was found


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
            element = await describe(each, role)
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
                selection = await optional(_selection(focus.node))
            elif not focus:
                selection = await _page_selection(survey.pages, in_view)
            is_complete = survey.is_complete and all(page.children for page in survey.pages)
    in_view = elements() if in_view is None else in_view
    placements = {each.node.id: each.placement for each in found}
    focus_id = focus.node.id if focus else None
    return Reading(tuple(in_view), placements, focus_id, selection, is_complete and bool(in_view))


def _only_wraps(outer: Sighting, inner: Sighting) -> bool:
    """Whether the next node holds the text, so that asking for it here would be wasted."""
    role = ROLES[outer.role]
    return (
        outer.role in HOLDERS
        and role is not Role.ITEM  # whether it is selected matters
        and (inner.role == STATIC or (role is Role.CELL and ROLES[inner.role].pressable))
        and lies_in(inner.box, outer.box)
    )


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
