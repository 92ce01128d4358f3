"""What kind of place the keys go to, which decides what Enter does there."""

import re
from enum import StrEnum

from pace.actions.approval.controls import Target
from pace.actions.approval.words import is_among, says
from pace.core.elements import Element, Role, Window
from pace.desktop import Focus
from pace.screen.layout import aligned, distance
from pace.screen.masking import TITLE_SEPARATOR

UNSAVED = re.compile(r"^[*•●]|[*•●](?:$| [-–—] )")  # in a title
NEARBY = 120  # pixels between a field and its Send button
ROOMY = 100  # pixels: a chat's field starts lower than this


class Place(StrEnum):
    TERMINAL = "terminal"
    CHAT = "chat"
    FORM = "form"  # Enter may submit: a one-line field, or a place that nothing is known of
    DOCUMENT = "document"


def place_of(focus: Focus | None, window: Window) -> Place:
    """For an app that publishes nothing, pass a window with the display's title and app name."""
    if focus and focus.is_terminal:
        return Place.TERMINAL
    if focus is None or focus.element is None:
        if is_among("terminals", window.app):
            return Place.TERMINAL
        return Place.CHAT if _is_chat_window(window) else Place.FORM
    field = focus.element
    if field.role.pressable or field.role is Role.PASSWORD:
        return Place.FORM
    label = field_label(field, window)
    if says("place.search", label) and not focus.is_multiline:
        return Place.FORM
    if says("place.terminal", label) or (
        is_among("terminals", window.app) and not window.is_dialog
    ):
        return Place.TERMINAL
    if not focus.is_editable:
        return Place.FORM
    is_letter = _is_under_subject(field, window)
    if not is_letter and (
        says("place.chat", label) or _is_chat_window(window) or _is_beside_send(field, window)
    ):
        return Place.CHAT
    is_known = is_letter or is_among("editors", window.app) or says("place.document", label)
    is_roomy = field.box is not None and field.box.height >= ROOMY and not window.partial
    return Place.DOCUMENT if focus.is_multiline and (is_known or is_roomy) else Place.FORM


def chooses_file(window: Window, to_save: bool = False) -> bool:
    kinds = ["place.saver"] if to_save else ["place.saver", "place.opener"]
    return window.is_dialog and any(says(kind, window.title) for kind in kinds)


def shows_unsaved(window: Window) -> bool:
    return bool(UNSAVED.search(window.title))


def field_label(field: Element, window: Window) -> str:
    """Empty for an editor's page: the text above it is only its tab's or its last paragraph's."""
    if field.role not in (Role.FIELD, Role.COMBO_BOX):
        return ""
    is_page = is_among("editors", window.app) and not window.is_dialog
    return field.label if is_page else Target(field, window).label


def _is_under_subject(field: Element, window: Window) -> bool:
    """A mail's body has Send beside it too, but Enter is a line break there."""
    fields = (each for each in window.elements if each.role is Role.FIELD)
    subjects = (each.box for each in fields if each.box and says("place.letter", each.label))
    box = field.box
    return box is not None and any(aligned(each, box) and each.y < box.y for each in subjects)


def _is_chat_window(window: Window) -> bool:
    if is_among("editors", window.app):  # its title is a file's name
        return False
    names = (window.app, *TITLE_SEPARATOR.split(window.title))
    return says("place.chat_title", window.title) or any(is_among("chats", each) for each in names)


def _is_beside_send(field: Element, window: Window) -> bool:
    if field.box is None or is_among("editors", window.app):
        return False
    near = [e for e in window.elements if e.box and distance(e.box, field.box) <= NEARBY]
    return any(e.role is Role.BUTTON and says("place.send_button", e.label) for e in near)
