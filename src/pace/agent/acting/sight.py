"""The controls that a step may use. Here, what is private stays behind."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from pace.actions.controls.found import is_private
from pace.actions.kit import Kit
from pace.core.elements import Element, Role, State
from pace.core.errors import PaceError

_MOST_LISTS = 12  # each takes a call to the app


@dataclass(frozen=True)
class Sight:
    elements: Sequence[Element] = ()  # with the items of closed menus
    options: Mapping[Element, Element] = field(default_factory=dict)  # each with its combo box
    at_password: bool = False


async def look(kit: Kit) -> Sight:
    """Empty where there is nothing to see: many tools need no screen."""
    with suppress(PaceError):
        accessibility = await kit.accessibility()
        window = await accessibility.front_window()
        if window is None or is_private(kit, window):
            return Sight()
        items = []
        if any(each.role is Role.MENU for each in window.elements):
            items = await accessibility.menu_items(window, bool)
        lists = [each for each in window.elements if each.role is Role.COMBO_BOX][:_MOST_LISTS]
        options = {option: each for each in lists for option in await accessibility.options(each)}
        elements = {each.id: each for each in (*window.elements, *items)}
        focus = elements.get(window.focus or "")
        for option in options:  # the chosen one shows
            elements.pop(option.id, None)
        usable = [each for each in elements.values() if State.DISABLED not in each.states]
        return Sight(usable, options, bool(focus and focus.role is Role.PASSWORD))
    return Sight()
