"""What is on the screen: windows, their elements, and where they are."""

from dataclasses import dataclass, field
from enum import StrEnum


@dataclass(frozen=True)
class Box:
    """A rectangle in screen coordinates, which may be negative."""

    x: int
    y: int
    width: int
    height: int


class Role(StrEnum):
    BUTTON = "button"
    TOGGLE = "toggle"
    CHECKBOX = "checkbox"
    RADIO = "radio"
    LINK = "link"
    TAB = "tab"
    MENU = "menu"
    MENU_ITEM = "menu_item"
    COMBO_BOX = "combo_box"
    FIELD = "field"
    PASSWORD = "password"
    TEXT = "text"

    @property
    def pressable(self) -> bool:
        return self not in (Role.FIELD, Role.PASSWORD, Role.TEXT)


class State(StrEnum):
    DISABLED = "disabled"
    HIDDEN = "hidden"  # as an item of a closed menu is
    CHECKED = "checked"
    EXPANDED = "expanded"
    SELECTED = "selected"


# Screen text stays out of every repr, so that it cannot reach a log by accident.
@dataclass(frozen=True)
class Element:
    id: str  # stable for as long as the element lives
    role: Role
    label: str = field(repr=False)
    states: frozenset[State] = frozenset()
    box: Box | None = None
    text: str = field(default="", repr=False)  # the start of a field's content; never a password


@dataclass(frozen=True)
class Window:
    id: str
    title: str = field(repr=False)
    elements: tuple[Element, ...] = ()
    is_dialog: bool = False
    partial: bool = False  # the app was too slow, or the window too large, to read all of it
