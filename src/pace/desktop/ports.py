"""What Pace needs from a desktop."""

from collections.abc import Callable
from typing import Protocol

from pace.core.elements import Element, Window
from pace.core.errors import PaceError, UnavailableError


class NotRespondingError(PaceError):
    def __init__(self) -> None:
        super().__init__("The app is not responding; wait for it and try again.")


class HotkeyUnavailableError(UnavailableError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"Pace cannot hear the talk key because {cause}; "
            "bind a key to `pace listen toggle` in your keyboard settings instead."
        )


class Hotkey(Protocol):
    def close(self) -> None:
        """Stop listening for the key. Closing twice is harmless."""


class Accessibility(Protocol):
    """The controls of other apps. No call waits much more than a second for an app.

    Calls raise NotRespondingError when the app stays silent, and UnavailableError when the
    connection to the desktop is lost.
    """

    @property
    def connected(self) -> bool:
        """False once closed or lost. It never comes back: open a new one."""

    async def front_window(self) -> Window | None:
        """The active window and its showing elements. A modal dialog wins over its parent."""

    async def is_in_front(self, window: Window) -> bool:
        """Whether `front_window` would still give this window, without reading all of it."""

    async def menu_items(self, window: Window, wanted: Callable[[str], bool]) -> list[Element]:
        """The items of the window's menus, open or closed, whose label is wanted."""

    async def reread(self, element: Element) -> Element | None:
        """The element as it is now, or None if it is gone."""

    async def press(self, element: Element) -> bool:
        """Ask the app to press the element. False if it declines; True is no proof."""

    async def close(self) -> None: ...
