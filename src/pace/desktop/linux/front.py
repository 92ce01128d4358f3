"""Which of the apps' windows takes input, and which is the one that the display shows."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from operator import or_

from pace.core.elements import Window
from pace.core.geometry import Box
from pace.desktop.linux import roles
from pace.desktop.linux.apps import App, Apps, TopLevel
from pace.desktop.linux.bus import CallError
from pace.desktop.linux.node import Flags, Node
from pace.desktop.linux.placement import Placement
from pace.desktop.linux.tree import Sighting, Survey
from pace.desktop.ports import Surface

DIALOG_MARGIN = 24


@dataclass(frozen=True)
class Front:
    app: App
    frame: TopLevel
    popups: list[Node]  # context menus are windows of their own


async def find_front(apps: Apps) -> Front | None:
    """Ask all apps at once and take the first that is active, so a hung one costs nothing."""
    asking = [asyncio.create_task(_front_of(app)) for app in await apps.running()]
    try:
        for answer in asyncio.as_completed(asking):
            if front := await answer:
                return front
    finally:
        for task in asking:
            task.cancel()
    return None


async def on_display(front: Front, shown: Sequence[Surface]) -> tuple[Surface | None, Placement]:
    for surface in sorted(shown, key=lambda each: not each.is_active):
        is_likely = surface.is_active or surface.pid == front.app.pid
        if is_likely and (placed := await front.app.place(front.frame, surface)):
            return surface, placed[1]
    return None, front.app.unplaced


async def outline(
    front: Front, root: Sighting, surface: Surface | None, placement: Placement
) -> Window:
    """The window without its elements."""
    return Window(
        root.node.id,
        (await root.node.name()).strip(),
        is_dialog=root.role in roles.DIALOGS,
        app=surface.app if surface else await front.app.root.name(),
        box=surface.box if surface else await front.frame.node.box(placement),
    )


async def matching(
    app: App, surface: Surface, deadline: float
) -> list[tuple[int, App, TopLevel, Placement]]:
    """The app's windows that can be this surface, each with how unlikely that is."""
    matches = []
    try:
        async with asyncio.timeout_at(deadline):
            for window in [] if app.is_silent else await app.windows():
                with suppress(CallError):
                    if placed := await app.place(window, surface):
                        matches.append((placed[0], app, window, placed[1]))
    except TimeoutError:
        app.fell_silent()
    return matches


async def _front_of(app: App) -> Front | None:
    """The window of this app that takes input, if the app is the active one."""
    showing = await app.windows()
    if not any(Flags.ACTIVE in window.flags for window in showing):
        return None
    newest_first = reversed(showing)
    frame = max(newest_first, key=lambda w: (Flags.MODAL in w.flags, Flags.ACTIVE in w.flags))
    popups = [w.node for w in showing if w.role in roles.POPUPS and w is not frame]
    return Front(app, frame, popups)


async def taking_input(frame: TopLevel, placement: Placement) -> Sighting:
    """The frame, or a dialog in it: browsers draw their own, and a page's, inside the window."""
    survey = Survey([Sighting(frame.node, placement)], roles.DIALOGS)
    await survey.run()
    for each in reversed(survey.found):
        with suppress(CallError):
            if holds_input(await each.read_flags()):
                return each
    return Sighting(frame.node, placement, role=frame.role)


async def has_open_menu(front: Front, placement: Placement, shown: Sequence[Surface]) -> bool:
    """Keys go to the menu then, although Qt and LibreOffice say that a field has the focus."""
    popups = [each.box for each in shown if each.is_popup and each.pid == front.app.pid]
    if not popups:
        return False
    roots = [Sighting(node, placement) for node in (front.frame.node, *front.popups)]
    survey = Survey(roots, roles.MENU_ITEMS)
    await survey.run()
    items = [each.box.centre for each in survey.found if each.box]
    return any(popup.contains(*item) for popup in popups for item in items)


def holds_input(dialog: Flags) -> bool:
    return Flags.SHOWING in dialog and bool(dialog & (Flags.MODAL | Flags.ACTIVE))


async def dialog_in(frame: TopLevel, placement: Placement, deadline: float) -> Sighting | None:
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            root = await taking_input(frame, placement)
            return None if root.node == frame.node else root
    return None


def around(dialog: Window) -> Box | None:
    """Its own box may be a veil over the whole page."""
    boxes = [each.box for each in dialog.elements if each.box]
    return reduce(or_, boxes).grown(DIALOG_MARGIN) if boxes else None
