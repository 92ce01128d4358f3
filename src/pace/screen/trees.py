"""Windows' trees, kept for as long as their pixels vouch for them."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from pace.core.elements import Element, Role, Window
from pace.core.errors import UnavailableError
from pace.core.geometry import Box
from pace.desktop import Accessibility, NotRespondingError, Surface
from pace.screen.changes import TILE
from pace.screen.regions import Region, is_visible, within, without

# Chromium paints first, and updates its tree up to half a second later.
SETTLE_SECONDS = 0.7
OVERLAP = 2  # of neighbours, whose boxes are rounded outwards


class Gap(Enum):
    """Why a window has no tree."""

    UNPUBLISHED = auto()
    SILENT = auto()


@dataclass(frozen=True)
class View:
    """A window at one look."""

    surface: Surface
    visible: Region
    changes: Region  # where its pixels differ from the last look's


@dataclass(frozen=True)
class Tree:
    view: View
    window: Window | Gap | UnavailableError
    changed_at: float  # when a look last found the window changed
    is_settled: bool  # it was read long enough after that
    passwords: tuple[Box, ...]  # the last known, even if the app has since gone silent
    doubts: Region  # where a password field may have moved without the tree saying so yet

    @cached_property
    def shown(self) -> Window | None:
        """The window without what others cover."""
        if not isinstance(window := self.window, Window):
            return None
        elements = tuple(each for each in window.elements if is_visible(each, self.view.visible))
        if window.focus is None or any(each.id == window.focus for each in elements):
            return replace(window, elements=elements)
        return replace(window, elements=elements, focus=None, selection="")


async def read_trees(
    accessibility: Callable[[], Awaitable[Accessibility]],
    views: Sequence[View],
    known: dict[str, Tree],
    reread: bool,
) -> dict[str, Tree]:
    # A menu's items are in its owner's tree, so whatever happens to a popup concerns that too.
    ids = {view.surface.id for view in views}
    stirred = [view for view in views if _has_changed(view, known.get(view.surface.id))]
    stirred += [tree.view for id, tree in known.items() if id not in ids]
    owners = {view.surface.pid for view in stirred if view.surface.is_popup}

    async def read(view: View) -> Tree:
        old = known.get(view.surface.id)
        if old is None or _has_changed(view, old) or view.surface.pid in owners:
            changed_at = time.monotonic()
        elif old.is_settled and not reread:
            return old
        else:
            changed_at = old.changed_at
        is_late_enough = time.monotonic() - changed_at >= SETTLE_SECONDS
        window = await _ask(accessibility, view.surface)
        # An empty tree may fill, and an app wake, with no change to its pixels.
        is_settled = is_late_enough and bool(_elements(window))
        tree = Tree(view, window, changed_at, is_settled, _passwords(window), ())
        return _wary(tree, old) if old else tree

    trees = await asyncio.gather(*map(read, views))
    return {tree.view.surface.id: tree for tree in trees}


async def _ask(
    accessibility: Callable[[], Awaitable[Accessibility]], surface: Surface
) -> Window | Gap | UnavailableError:
    try:
        return await (await accessibility()).read(surface) or Gap.UNPUBLISHED
    except NotRespondingError:
        return Gap.SILENT
    except UnavailableError as error:
        return error.with_traceback(None)


def _has_changed(view: View, old: Tree | None) -> bool:
    return old is None or view != replace(old.view, changes=())


def _elements(window: object) -> tuple[Element, ...]:
    return window.elements if isinstance(window, Window) else ()


def _passwords(window: object) -> tuple[Box, ...]:
    return tuple(each.box for each in _elements(window) if each.role is Role.PASSWORD and each.box)


def _wary(tree: Tree, old: Tree) -> Tree:
    """Add what the last look knew of password fields, where this one may know less."""
    now, before = tree.view.surface.box, old.view.surface.box
    former = tuple(box.moved(now.x - before.x, now.y - before.y) for box in old.passwords)
    is_whole = isinstance(tree.window, Window) and not tree.window.partial
    if not is_whole:
        taken = [each.box for each in _elements(tree.window) if each.box]
        unrefuted = tuple(box for box in former if not within(taken, box.grown(-OVERLAP)))
        tree = replace(tree, passwords=tree.passwords + unrefuted)
    if tree.is_settled or now != before:
        return tree
    changes = tree.view.changes if tree.view.visible == old.view.visible else ()
    # Typing changes the field alone. Scrolling changes it and its surroundings.
    near = [box.grown(2 * TILE) for box in former]
    may_have_moved = any(within(changes, box) for box in former) and without(changes, near)
    has_caught_up = is_whole and tree.passwords != former
    if has_caught_up:
        return tree
    return replace(tree, doubts=old.doubts + without(changes if may_have_moved else (), old.doubts))
