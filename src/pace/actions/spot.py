"""Where keys would go, at one quick look."""

import asyncio
from dataclasses import dataclass, replace

from pace.actions.kit import Kit
from pace.actions.tools import ActionError, Occasion
from pace.core.elements import Element, Role, Window
from pace.core.phrases import Phrases
from pace.desktop import Focus, Surface

TOOLTIP_HEIGHT = 45


@dataclass(frozen=True)
class Spot:
    surface: Surface | None  # the active one
    focus: Focus | None
    window: Window  # without its elements, until it is read
    copies: int  # how often the clipboard has changed
    is_private: bool  # an excluded app's
    has_popup: bool = False  # the app has a menu or the like open

    @property
    def control(self) -> Element | None:
        return self.focus.element if self.focus else None

    @property
    def is_password(self) -> bool:
        return self.control is not None and self.control.role is Role.PASSWORD

    @property
    def window_key(self) -> tuple[str, str]:
        """Both ids, as a browser draws its dialogs inside one surface."""
        return self.surface.id if self.surface else "", self.window.id

    def is_at(self, other: "Spot") -> bool:
        """Whether keys go to the same control of the same window."""
        mine, theirs = self.control, other.control
        is_same = (mine and (mine.id, mine.role)) == (theirs and (theirs.id, theirs.role))
        return is_same and self.window_key == other.window_key


async def look(kit: Kit) -> Spot:
    desktop, display = await kit.accessibility(), await kit.display()
    focus = await desktop.focus()  # first, since a busy app would leave the others stale
    surfaces, clipboard = await asyncio.gather(display.surfaces(), display.clipboard())
    surface = next((each for each in surfaces if each.is_active), None)
    window = focus.window if focus else Window("", surface.title if surface else "")
    if surface and not window.app:
        window = replace(window, app=surface.app)
    aliases = surface.aliases if surface else ()
    is_private = kit.exclusions.hides(window.title, window.app, *aliases)
    popups = (each for each in surfaces if each.is_popup and surface and each.pid == surface.pid)
    has_popup = any(each.pid and each.box.height > TOOLTIP_HEIGHT for each in popups)
    return Spot(surface, focus, window, clipboard.changes, is_private, has_popup)


async def find_spot(kit: Kit, occasion: Occasion) -> Spot:
    """The spot that a request is about: none, if the user has gone to another window since."""
    spot, began_in = await look(kit), occasion.situation.surface
    if began_in and began_in != spot.window_key[0]:
        raise moved(kit)
    return spot


async def with_elements(kit: Kit, spot: Spot) -> Spot:
    if spot.focus is None:
        return spot
    window = await (await kit.accessibility()).front_window()
    if window is None or window.id != spot.window.id:
        raise moved(kit)
    return replace(spot, window=replace(window, app=spot.window.app))


def moved(kit: Kit) -> ActionError:
    return ActionError(Phrases(__package__, kit.language)("moved"))
