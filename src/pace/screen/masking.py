"""What Pace must not see, and painting over it."""

import os
import re
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from pace.core.frames import Frame
from pace.core.geometry import Box
from pace.core.settings import Screen
from pace.core.tables import table
from pace.desktop import Surface
from pace.screen.regions import Region, within, without
from pace.screen.trees import Tree

OWN_NAME = "pace"
GREY = 128
PASSWORD_MARGIN = 2  # scaled boxes are rounded
SHORTEST_PART = 4  # a shorter name, such as "vim", counts only as a whole word
TITLE_SEPARATOR = re.compile(r"\s[-–—]\s")


class Exclusions:
    def __init__(self, settings: Screen) -> None:
        known = table(__package__, "private_apps")
        managers = known["password_managers"] if settings.exclude_password_managers else []
        names = (*settings.excluded_apps, *managers, *known["prompts"])
        self._users_words = {word for name in settings.excluded_apps for word in _words(name)}
        self._squashed = {"".join(_words(name)) for name in names} - {""}

    def private(self, surfaces: Sequence[Surface]) -> frozenset[str]:
        """The ids of Pace's own windows and of excluded apps', with their popups."""
        named = [
            each
            for each in surfaces
            if is_own(each) or self.hides(each.title, each.app, *each.aliases)
        ]
        pids = {each.pid for each in named if each.pid}
        popups = (each for each in surfaces if each.is_popup and each.pid in pids)
        return frozenset(each.id for each in (*named, *popups))

    def swept(self, earlier: Sequence[Surface], later: Sequence[Surface]) -> Region:
        """Wherever a private window may have shown between two listings."""
        private = self.private(earlier) | self.private(later)
        swept: Region = ()
        for id in sorted(private):
            path = reduce(or_, (each.box for each in (*earlier, *later) if each.id == id))
            always_covered = _covers(id, earlier) & _covers(id, later)
            swept += without((path,), (*always_covered, *swept))
        return swept

    def hides(self, title: str, *names: str) -> bool:
        """Whether a window of an app with these names is excluded."""
        # Titles end in the name that people know: "notes - Visual Studio Code" is the class "Code".
        signature = "".join(_words(TITLE_SEPARATOR.split(title)[-1]))
        return signature in self._squashed or any(map(self._is_excluded, names))

    def _is_excluded(self, name: str) -> bool:
        words = _words(name)
        whole = "".join(words)
        return whole in self._users_words or any(
            each in whole if len(each) >= SHORTEST_PART else each in words
            for each in self._squashed
        )


def is_own(surface: Surface) -> bool:
    names = (name.casefold() for name in (surface.app, *surface.aliases))
    return surface.pid == os.getpid() or OWN_NAME in names


def password_boxes(trees: Iterable[Tree], listings: Iterable[Sequence[Surface]]) -> list[Box]:
    """Their visible parts. The listings are from before the capture and after the trees."""
    others = [surface for listing in listings for surface in listing]
    boxes: list[Box] = []
    for tree in trees:
        surface = tree.view.surface
        places = {surface.box, *(each.box for each in others if each.id == surface.id)}
        if tree.passwords and len(places) > 1:  # pixels and tree are from different places
            boxes.append(reduce(or_, places))
        for field in tree.passwords:
            boxes += within(tree.view.visible, field.grown(PASSWORD_MARGIN))
        boxes += tree.doubts
        if tree.shown and tree.shown.box:
            # A page behind its modal dialog has no tree, so a password could be anywhere in it.
            boxes += without(tree.view.visible, [tree.shown.box])
    return boxes


def painted(frame: Frame, boxes: Iterable[Box]) -> Frame:
    """The frame itself if none of the boxes is on it, or else a copy."""
    here = [box for box in boxes if box & frame.monitor.box]
    if not here:
        return frame
    pixels = frame.pixels.copy()
    for box in here:
        pixels[frame.monitor.to_pixels(box).slices] = GREY
    return Frame(frame.monitor, pixels)


def _covers(id: str, surfaces: Sequence[Surface]) -> set[Box]:
    ids = [each.id for each in surfaces]
    above = surfaces[: ids.index(id)] if id in ids else ()
    return {box for each in above for box in each.opaque}


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold())
