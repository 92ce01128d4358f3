"""What a key may lead to: as much as the button or the menu item that it stands for."""

import re

from pace.actions.approval.controls import (
    ITEMS,
    Target,
    holds_draft,
    judge_opening,
    judge_press,
    selected_items,
)
from pace.actions.approval.places import Place, chooses_file, field_label, place_of, shows_unsaved
from pace.actions.approval.verdict import Consequence, Verdict, gravest, presumed
from pace.actions.approval.words import is_among, says
from pace.core.elements import Element, Role, State, Window
from pace.core.keys import MODIFIERS
from pace.core.tables import table
from pace.desktop import Focus
from pace.screen.masking import TITLE_SEPARATOR

CHARACTER = re.compile(r"(shift\+)?(.|space|plus)")
BUTTONS_OF_A_FORM = 3  # after a field: one may only show the password, or go back


def judge_keys(chord: str, focus: Focus | None, window: Window) -> Verdict:
    """For an app that publishes nothing, pass a window with the display's title and app name."""
    chord = normal_chord(chord)
    *held, key = chord.split("+")
    if _is("ending", chord):
        return Verdict(Consequence.ENDING, "the desktop takes it for that")
    if only_moves(chord):
        return Verdict(None, "it only moves")
    place = place_of(focus, window)
    if place is Place.TERMINAL:
        return _in_terminal(chord, key)
    if _is("sending", chord) and (place is Place.CHAT or _can_send(window)):
        return Verdict(Consequence.SENDING, "it is a key for Send")
    if key == "enter":
        return _enter(held, place, focus, window)
    if key in ("delete", "backspace"):
        return _delete(key, focus, window)
    if _is("closing", chord) or _is("reloading", chord):
        return _leave(chord, window)
    if _is("pasting", chord) and place is Place.CHAT:
        return Verdict(Consequence.SENDING, "a pasted line break may send the message")
    if _is("ordinary", chord) or edits(chord, focus):
        return Verdict(None, "it is an ordinary shortcut, or edits text")
    if is_among("calculators", window.app) and CHARACTER.fullmatch(chord):
        return Verdict(None, "it is a key of the calculator")
    if key == "space" and focus and focus.element and focus.element.role.pressable:
        return judge_press(Target(focus.element, window))
    if len(key) == 1 and held in ([], ["shift"], ["alt"], ["alt", "shift"]):
        return _letter(key, "alt" in held, window)
    if _is_mail(window) and chord == "ctrl+d":
        return Verdict(Consequence.DELETING, "a mail program takes it for Delete")
    return presumed("nothing is known of it")


def normal_chord(chord: str) -> str:
    """With its modifiers in order, once each, and its letter in lower case."""
    *held, key = chord.lower().split("+")
    return "+".join((*(each for each in MODIFIERS if each in held), key))


def only_moves(chord: str) -> bool:
    *held, key = chord.split("+")
    return _is("moving", key) and {*held} <= {"ctrl", "shift"}


def is_routine(chord: str, focus: Focus | None) -> bool:
    """Whether `judge_keys` can do without the window's elements, which are slow to read."""
    if _is("pasting", chord):  # only they may show that a field is a chat's
        return edits(chord, focus) and focus is not None and is_among("editors", focus.window.app)
    return only_moves(chord) or _is("ordinary", chord) or edits(chord, focus)


def edits(chord: str, focus: Focus | None) -> bool:
    """Whether it does no more than change the text that has the focus."""
    is_edit = _is("editing", chord) or bool(CHARACTER.fullmatch(chord))
    return is_edit and focus is not None and focus.is_editable


def _is(kind: str, chord: str) -> bool:
    return chord in table(__package__, "keys")[kind].split()


def _in_terminal(chord: str, key: str) -> Verdict:
    if key == "enter" or _is("terminal.running", chord):
        return Verdict(Consequence.RUNNING, "it runs the line")
    if _is("pasting", chord):
        return Verdict(Consequence.RUNNING, "a pasted line break runs the line")
    if _is("terminal.ending", chord):
        return Verdict(Consequence.ENDING, "it stops what runs in the terminal")
    if _is("terminal.ordinary", chord):
        return Verdict(None, "it is an ordinary shortcut")
    return presumed("a program in the terminal may take it for a command")


def _enter(held: list[str], place: Place, focus: Focus | None, window: Window) -> Verdict:
    if place is Place.CHAT:
        if held == ["shift"] and focus and focus.is_multiline:
            return presumed("it starts a new line in most chats")
        return Verdict(Consequence.SENDING, "it sends the message")
    if place is Place.DOCUMENT and held in ([], ["shift"]):
        return Verdict(None, "it starts a new line")
    if not window.is_dialog and is_among("calculators", window.app):
        return Verdict(None, "it works out a sum")
    element = focus.element if focus else None
    if focus is None or element is None:
        if window.is_dialog and window.elements:
            return _any_of(_buttons(window), window)
        if items := selected_items(window):
            return gravest(judge_opening(Target(each, window)) for each in items)
        return _unseen(Consequence.UNKNOWN, window)
    if element.role in (Role.BUTTON, Role.LINK, Role.MENU, Role.MENU_ITEM, Role.TAB):
        return judge_press(Target(element, window))
    if focus.is_editable and chooses_file(window):
        return Verdict(None, "it chooses a file, and the app asks before it overwrites one")
    if not focus.is_multiline and says("place.search", field_label(element, window)):
        return Verdict(None, "it looks something up")
    verdicts = [_any_of(_submitters(element, window), window)]
    if element.role in ITEMS and not focus.is_editable:
        opening = (
            judge_opening(Target(each, window)) for each in (element, *selected_items(window))
        )
        verdicts = [*opening, *(verdicts if window.is_dialog else ())]
    return gravest(verdicts)


def _delete(key: str, focus: Focus | None, window: Window) -> Verdict:
    if (focus and focus.is_editable) or is_among("calculators", window.app):
        return Verdict(None, "it deletes only text")
    if focus is None or focus.element is None:
        return _unseen(Consequence.DELETING, window)
    if key == "backspace" and not _is_mail(window):
        return presumed("outside a text it goes back")
    return Verdict(Consequence.DELETING, "it deletes what is selected")


def _unseen(consequence: Consequence, window: Window) -> Verdict:
    if is_among("editors", window.app) and not window.is_dialog:
        return presumed("it is an editor's window")
    return Verdict(consequence, "the app does not say what has the focus")


def _leave(chord: str, window: Window) -> Verdict:
    """Closing or reloading."""
    if window.is_dialog or is_among("editors", window.app):
        return Verdict(None, "the app asks before it loses work")
    if holds_draft(window):
        return Verdict(Consequence.DISCARDING, "a field of the page holds text")
    if shows_unsaved(window) and _is("closing", chord):
        return Verdict(Consequence.DISCARDING, "the title marks unsaved work")
    return presumed("no unsaved work shows")


def _letter(key: str, with_alt: bool, window: Window) -> Verdict:
    """No app says which letter is a control's mnemonic, so it may be any in its label."""
    if key == "#" and _is_mail(window):
        return Verdict(Consequence.DELETING, "a mail program takes it for Delete")
    menus = (each.label.casefold() for each in window.elements if each.role is Role.MENU)
    is_taken = is_among("browsers", window.app) or any(each.startswith(key) for each in menus)
    reaches_buttons = window.is_dialog or (with_alt and not is_taken)
    roles = (Role.BUTTON, Role.MENU_ITEM) if reaches_buttons else (Role.MENU_ITEM,)
    fitting = [e for e in window.elements if e.role in roles and key in e.label.casefold()]
    return gravest(
        [presumed("it may be a mnemonic"), *([_any_of(fitting, window)] if fitting else [])]
    )


def _any_of(buttons: list[Element], window: Window) -> Verdict:
    labelled = (each for each in buttons if each.label and State.DISABLED not in each.states)
    verdicts = [judge_press(Target(each, window)) for each in labelled]
    if window.partial:
        verdicts.append(Verdict(Consequence.UNKNOWN, "the window was not all read"))
    return gravest(verdicts or [presumed("no button goes with it")])


def _submitters(field: Element, window: Window) -> list[Element]:
    """The buttons that Enter may press: no app says which is the default."""
    if window.is_dialog:
        return _buttons(window)
    ids = [each.id for each in window.elements]
    after = window.elements[ids.index(field.id) :] if field.id in ids else ()
    return [each for each in after if each.role is Role.BUTTON][:BUTTONS_OF_A_FORM]


def _buttons(window: Window) -> list[Element]:
    return [each for each in window.elements if each.role is Role.BUTTON]


def _can_send(window: Window) -> bool:
    return _is_mail(window) or any(says("place.send_button", e.label) for e in _buttons(window))


def _is_mail(window: Window) -> bool:
    pages = TITLE_SEPARATOR.split(window.title) if is_among("browsers", window.app) else []
    return any(is_among("mail", each) for each in (window.app, *pages))
