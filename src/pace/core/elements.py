"""What is on the screen: windows, their elements, and where they are."""

from dataclasses import dataclass, field
from enum import StrEnum

from pace.core.geometry import Box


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
    SLIDER = "slider"
    ITEM = "item"  # of a list or a tree
    CELL = "cell"
    HEADING = "heading"
    IMAGE = "image"
    TEXT = "text"

    @property
    def pressable(self) -> bool:
        return self in _PRESSABLE


_PRESSABLE = frozenset(
    {Role.BUTTON, Role.TOGGLE, Role.CHECKBOX, Role.RADIO, Role.LINK, Role.TAB}
    | {Role.MENU, Role.MENU_ITEM, Role.COMBO_BOX}
)


class Source(StrEnum):
    ACCESSIBILITY = "accessibility"
    OCR = "ocr"
    VISION = "vision"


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
    text: str = field(default="", repr=False)  # a field's content or a value; never a password
    source: Source = Source.ACCESSIBILITY


@dataclass(frozen=True)
class Window:
    id: str
    title: str = field(repr=False)
    elements: tuple[Element, ...] = ()
    is_dialog: bool = False
    partial: bool = False  # the app was too slow, or the window too large, to read all of it
    app: str = ""
    box: Box | None = None
    focus: str | None = None  # the id of the element that takes the keys
    selection: str = field(default="", repr=False)
    is_private: bool = False  # an excluded app's, so it has no title and no elements

    @property
    def focused(self) -> Element | None:
        return next((each for each in self.elements if each.id == self.focus), None)
