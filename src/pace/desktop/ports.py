"""What Pace needs from a desktop."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Protocol

from pace.core.elements import Element, Window
from pace.core.errors import PaceError, UnavailableError
from pace.core.geometry import Box

if TYPE_CHECKING:  # it would load NumPy for commands that see nothing
    from pace.core.frames import Frame


class NotRespondingError(PaceError):
    def __init__(self) -> None:
        super().__init__("The app is not responding; wait for it and try again.")


class HotkeyUnavailableError(UnavailableError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"Pace cannot hear the talk key because {cause}; "
            "bind a key to `pace listen toggle` in your keyboard settings instead."
        )


class DisplayUnavailableError(UnavailableError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"Pace cannot see the screen because {cause}; run it in an X11 desktop session."
        )


@dataclass(frozen=True)
class Surface:
    """A window as the display knows it: from the outside."""

    id: str
    app: str
    title: str = field(repr=False)
    pid: int | None
    box: Box  # with its title bar and borders
    inside: Box  # the part that the app draws
    opaque: tuple[Box, ...]  # where nothing behind it shows through
    aliases: tuple[str, ...] = ()  # the app's other names, such as its program's
    is_active: bool = False
    is_popup: bool = False  # a menu, tooltip, toast, panel or the like


@dataclass(frozen=True)
class Clipboard:
    """What has happened to it since the display was opened. Its content is never asked for."""

    changes: int = 0
    changed_at: float | None = None  # in seconds since the epoch


@dataclass(frozen=True)
class Focus:
    """Where keys would go now.

    In a word processor or a page's rich editor, the element and the text are those of the paragraph
    with the caret, and there is no text while several are selected. In a list, the element is the
    selected item.
    """

    window: Window  # without its elements
    element: Element | None = None  # None if the app does not say
    text: str | None = field(default=None, repr=False)  # None if unreadable, or a password
    selection: tuple[int, int] = (0, 0)  # in characters of `text`; empty at the caret
    is_editable: bool = False
    is_multiline: bool = False
    is_terminal: bool = False


class Button(StrEnum):
    LEFT = "left"
    MIDDLE = "middle"
    RIGHT = "right"


Point = tuple[int, int]


class Display(Protocol):
    """The monitors and what lies on them. Calls raise UnavailableError once it is lost."""

    @property
    def connected(self) -> bool:
        """False once closed or lost. It never comes back: open a new one."""

    async def capture(self) -> "tuple[Frame, ...]":
        """A new, unmasked picture of each monitor, the main one first."""

    async def surfaces(self) -> tuple[Surface, ...]:
        """The showing windows, covered or not, topmost first."""

    async def clipboard(self) -> Clipboard: ...

    async def close(self) -> None: ...


class Hotkey(Protocol):
    def close(self) -> None:
        """Stop listening for the key. Closing twice is harmless."""


class Input(Protocol):
    """The keyboard and the pointer. The hotkey never hears what is sent through here.

    Each call first waits until the user holds no modifier, and leaves no key or button down.
    """

    @property
    def connected(self) -> bool:
        """False once closed or lost. It never comes back: open a new one."""

    async def ready(self) -> None:
        """Only wait. Call it before the last look at a target, which must not be a stale one."""

    async def keys(self, chord: str) -> None:
        """Press and release a chord such as "ctrl+shift+s" or "enter"; see `pace.core.keys`."""

    async def type(self, text: str, may_resume: Callable[[], Awaitable[bool]] | None = None) -> int:
        """How many characters were typed: it stops if the app hangs or loses the focus.

        It pauses while the user holds a modifier, and then asks `may_resume`.

        Any layout gives the same text, and the clipboard is left alone. A control character,
        such as a line break, is refused: it would be a key that nobody has judged.
        """

    async def move(self, point: Point) -> None: ...

    async def click(
        self, point: Point, button: Button, count: int = 1, modifiers: Sequence[str] = ()
    ) -> None: ...

    async def drag(self, start: Point, end: Point) -> None: ...

    async def scroll(self, point: Point, right: int, down: int) -> None:
        """Turn the wheel by so many notches."""

    async def close(self) -> None: ...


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

    async def read(self, surface: Surface) -> Window | None:
        """Any window and its showing elements, or None if its app does not publish it.

        An app that has been found silent raises at once, until it answers again.
        """

    async def is_on(self) -> bool:
        """Whether the desktop asks apps to publish their controls. Some do so regardless."""

    async def switch_on(self) -> None:
        """Have the desktop ask that. Some apps notice only when they start."""

    async def is_in_front(self, window: Window) -> bool:
        """Whether `front_window` would still give this window, without reading all of it."""

    async def menu_items(self, window: Window, wanted: Callable[[str], bool]) -> list[Element]:
        """The items of the window's menus, open or closed, whose label is wanted."""

    async def reread(self, element: Element) -> Element | None:
        """The element as it is now, or None if it is gone."""

    async def press(self, element: Element) -> bool:
        """Here and below, False means that the app declines, and True is no proof."""

    async def pressable_ancestor(self, element: Element) -> Element | None:
        """The nearest control that a text or picture is a part of."""

    async def focus(self) -> Focus | None:
        """Without reading the whole window. None if no app that publishes itself is in front."""

    async def give_focus(self, element: Element) -> bool: ...

    async def select_text(self, element: Element, start: int, end: int) -> bool:
        """In the offsets of `Focus.text`. An empty range places the caret."""

    async def set_number(self, element: Element, number: float) -> bool:
        """Move a slider or a spin box. False if the number is out of its range."""

    async def options(self, element: Element) -> list[Element]:
        """What a combo box offers, open or closed."""

    async def select(self, element: Element) -> bool:
        """Make an item, a cell or an option the one that is selected. Qt declines an option."""

    async def close(self) -> None: ...
