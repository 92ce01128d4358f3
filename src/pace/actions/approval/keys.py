"""What a key may lead to: as much as the button or the menu item that it stands for."""

import re

from pace.actions.approval.buttons import buttons_of, judge_any, judge_in_menu, submitters
from pace.actions.approval.chords import CHARACTER, edits, is_kind, normal_chord, only_moves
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
from pace.core.elements import Role, Window
from pace.desktop import Focus
from pace.screen.masking import TITLE_SEPARATOR

_YES_OR_NO = re.compile(r"(?i)[\[(](?:y|yes|j|ja|s|o)/n[\w/]*[\])]\W*$")


def judge_keys(chord: str, focus: Focus | None, window: Window, has_popup: bool = False) -> Verdict:
    """For an app that publishes nothing, pass a window with the display's title and app name."""
    chord = normal_chord(chord)
    *held, key = chord.split("+")
    if is_kind("ending", chord):
        return Verdict(Consequence.ENDING, "the desktop takes it for that")
    if only_moves(chord):
        return Verdict(None, "it only moves")
    control = focus.element if focus else None
    if verdict := judge_in_menu(chord, focus, window, has_popup):
        return verdict
    place = place_of(focus, window)
    if place is Place.TERMINAL:
        return (judge_answering(focus) if len(key) == 1 else None) or _in_terminal(chord, key)
    if is_kind("sending", chord) and (place is Place.CHAT or _can_send(window)):
        return Verdict(Consequence.SENDING, "it is a key for Send")
    if key == "enter":
        return _enter(held, place, focus, window)
    if key in ("delete", "backspace"):
        return _delete(key, focus, window)
    if is_kind("closing", chord) or is_kind("reloading", chord):
        return _leave(chord, window)
    if is_kind("pasting", chord) and place is Place.CHAT:
        return Verdict(Consequence.SENDING, "a pasted line break may send the message")
    if is_kind("ordinary", chord) or edits(chord, focus):
        return Verdict(None, "it is an ordinary shortcut, or edits text")
    if is_among("calculators", window.app) and CHARACTER.fullmatch(chord):
        return Verdict(None, "it is a key of the calculator")
    if key == "space" and control and control.role.pressable:
        return judge_press(Target(control, window))
    is_mnemonic = len(key) == 1 and "alt" in held and "ctrl" not in held
    if focus is None and (key == "space" or is_mnemonic) and not _is_main(window):
        return Verdict(Consequence.UNKNOWN, "it may answer a dialog that cannot be read")
    if key == "space" and control is None and window.is_dialog:
        return judge_any(buttons_of(window), window)
    if len(key) == 1 and held in ([], ["shift"], ["alt"], ["alt", "shift"]):
        return _letter(key, "alt" in held, window)
    if _is_mail(window) and chord == "ctrl+d":
        return Verdict(Consequence.DELETING, "a mail program takes it for Delete")
    return presumed("nothing is known of it")


def judge_answering(focus: Focus | None) -> Verdict | None:
    """A terminal's "Remove all? [y/N]" may take a single letter, and wait for no Enter."""
    before = (focus.text or "")[: focus.selection[0]] if focus and focus.is_terminal else ""
    is_asked = _YES_OR_NO.search(before.rpartition("\n")[2])
    return Verdict(Consequence.RUNNING, "it answers a program's question") if is_asked else None


def _in_terminal(chord: str, key: str) -> Verdict:
    if key == "enter" or is_kind("terminal.running", chord):
        return Verdict(Consequence.RUNNING, "it runs the line")
    if is_kind("pasting", chord):
        return Verdict(Consequence.RUNNING, "a pasted line break runs the line")
    if is_kind("terminal.ending", chord):
        return Verdict(Consequence.ENDING, "it stops what runs in the terminal")
    if is_kind("terminal.ordinary", chord):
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
            return judge_any(buttons_of(window), window)
        if items := selected_items(window):
            return gravest(judge_opening(Target(each, window)) for each in items)
        if is_among("file_managers", window.app) and window.elements and not window.partial:
            return presumed("nothing is selected for it to open")
        return _unseen(Consequence.UNKNOWN, window)
    if element.role in (Role.BUTTON, Role.LINK, Role.MENU, Role.MENU_ITEM, Role.TAB):
        return judge_press(Target(element, window))
    if focus.is_editable and chooses_file(window):
        return Verdict(None, "it chooses a file, and the app asks before it overwrites one")
    if not focus.is_multiline and says("place.search", field_label(element, window)):
        return Verdict(None, "it looks something up")
    buttons = submitters(element, window)
    if focus.is_editable and not buttons and is_among("browsers", window.app):
        return Verdict(Consequence.SENDING, "it submits a form whose button is out of view")
    verdicts = [judge_any(buttons, window)]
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
    if is_among("editors", window.app) and _is_main(window):
        return presumed("it is an editor's window")
    return Verdict(consequence, "the app does not say what has the focus")


def _is_main(window: Window) -> bool:
    """Of a window that cannot be read, only a title such as "notes - Editor" tells."""
    return not window.is_dialog and bool(TITLE_SEPARATOR.search(window.title))


def _leave(chord: str, window: Window) -> Verdict:
    """Closing or reloading."""
    if window.is_dialog or is_among("editors", window.app):
        return Verdict(None, "the app asks before it loses work")
    if holds_draft(window):
        return Verdict(Consequence.DISCARDING, "a field of the page holds text")
    if shows_unsaved(window) and is_kind("closing", chord):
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
        [presumed("it may be a mnemonic"), *([judge_any(fitting, window)] if fitting else [])]
    )


def _can_send(window: Window) -> bool:
    return _is_mail(window) or any(says("place.send_button", e.label) for e in buttons_of(window))


def _is_mail(window: Window) -> bool:
    pages = TITLE_SEPARATOR.split(window.title) if is_among("browsers", window.app) else []
    return any(is_among("mail", each) for each in (window.app, *pages))
