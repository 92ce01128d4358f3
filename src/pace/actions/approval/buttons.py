"""The buttons and menu items that a key may stand for."""

from pace.actions.approval.controls import Target, judge_press
from pace.actions.approval.verdict import Consequence, Verdict, gravest, presumed
from pace.actions.approval.words import says
from pace.core.elements import Element, Role, State, Window
from pace.desktop import Focus

BUTTONS_OF_A_FORM = 12  # after a field: many only show the password, count or go back


def judge_any(buttons: list[Element], window: Window) -> Verdict:
    labelled = (each for each in buttons if each.label and State.DISABLED not in each.states)
    verdicts = [judge_press(Target(each, window)) for each in labelled]
    if window.partial:
        verdicts.append(Verdict(Consequence.UNKNOWN, "the window was not all read"))
    return gravest(verdicts or [presumed("no button goes with it")])


def submitters(field: Element, window: Window) -> list[Element]:
    """The buttons that Enter may press: no app says which is the default."""
    if window.is_dialog:
        return buttons_of(window)
    ids = [each.id for each in window.elements]
    after = window.elements[ids.index(field.id) :] if field.id in ids else ()
    return [each for each in after if each.role is Role.BUTTON][:BUTTONS_OF_A_FORM]


def buttons_of(window: Window) -> list[Element]:
    return [each for each in window.elements if each.role is Role.BUTTON]


def cannot_save(window: Window) -> bool:
    return any(State.DISABLED in e.states and says("saving", e.label) for e in buttons_of(window))


def judge_in_menu(
    chord: str, focus: Focus | None, window: Window, has_popup: bool
) -> Verdict | None:
    """None unless an open menu may take the key."""
    items, chooses = _open_items(window), chord in ("enter", "space")
    if focus and (focus.is_editable or focus.is_terminal):  # its popup suggests words
        return None
    if chooses and items and (has_popup or not (focus and focus.element)):
        return judge_any(highlighted(window) or items, window)
    if has_popup and not items and (chooses or len(chord) == 1):
        return Verdict(Consequence.UNKNOWN, "a menu is open that cannot be read")
    return None


def _open_items(window: Window) -> list[Element]:
    return [each for each in window.elements if each.role is Role.MENU_ITEM]


def highlighted(window: Window) -> list[Element]:
    """An open menu takes the keys without taking the focus."""
    return [each for each in _open_items(window) if State.SELECTED in each.states]
