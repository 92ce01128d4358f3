"""The element map: what the accessibility tree says, and what other sources add to it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from pace.core.elements import Element, Role, Window
from pace.core.frames import Pixels
from pace.core.geometry import Box
from pace.screen.layout import level
from pace.screen.regions import without
from pace.screen.scene import Scene

DESKTOP = "desktop"  # the id of what lies in no window
_THINNEST_TEXT = 3  # pixels


@dataclass(frozen=True, eq=False)
class ScreenMap:
    scene: Scene
    windows: tuple[Window, ...]  # topmost first

    @classmethod
    def of(cls, scene: Scene) -> "ScreenMap":
        """A tree also holds text that is transparent, or meant only for screen readers."""

        def shows(element: Element) -> bool:
            if element.role not in (Role.TEXT, Role.HEADING) or not element.box:
                return True
            parts = (frame.part(element.box) for frame in scene.frames)
            return any(_has_ink(part.pixels) for part in parts if part)

        shown = (replace(w, elements=tuple(filter(shows, w.elements))) for w in scene.windows)
        return cls(scene, tuple(shown))

    @property
    def front(self) -> Window | None:
        active = self.scene.front
        return next((each for each in self.windows if active and each.id == active.id), None)

    @property
    def front_first(self) -> list[Window]:
        front = self.front
        return sorted(self.windows, key=lambda window: window is not front)

    @property
    def elements(self) -> list[Element]:
        return [element for window in self.front_first for element in window.elements]

    def including(self, elements: Iterable[Element]) -> "ScreenMap":
        """Each element joins the window that shows where it is."""
        added: dict[str, list[Element]] = defaultdict(list)
        # The words beside a tick box lie outside it, but are known as its label.
        named: dict[str, list[Box]] = defaultdict(list)
        for known in self.elements:
            if known.box and known.role in (Role.CHECKBOX, Role.RADIO):
                named[known.label].append(known.box)
        for element in elements:
            assert element.box
            under = (w.id for w in self.windows if w.box and w.box.contains(*element.box.centre))
            if not any(level(box, element.box) for box in named.get(element.label, ())):
                added[next(under, DESKTOP)].append(element)
        windows = list(self.windows)
        if DESKTOP in added and all(window.id != DESKTOP for window in windows):
            windows.append(Window(DESKTOP, ""))
        grown = (
            each if each.is_private else replace(each, elements=(*each.elements, *added[each.id]))
            for each in windows
        )
        return ScreenMap(self.scene, tuple(grown))

    def explained(self) -> Iterator[Box]:
        """Where there is nothing more to read. An image's label does not tell the text in it."""
        yield from self.scene.masked
        above: list[Box] = []
        for window in self.windows:
            told = (e for e in window.elements if e.role is not Role.IMAGE and (e.label or e.text))
            yield from without(tuple(each.box for each in told if each.box), above)
            above += [window.box] if window.box else []


def _has_ink(pixels: Pixels) -> bool:
    green = pixels[..., 1]
    is_tall = len(green) > _THINNEST_TEXT
    return is_tall and bool(
        green.min() != green.max() or (pixels[..., :3] != pixels[0, 0, :3]).any()
    )
