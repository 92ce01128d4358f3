from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.actions.approval import (
    Target,
    is_routine,
    judge_drop,
    judge_keys,
    judge_press,
    normal_chord,
    place_of,
)
from pace.core.elements import Role, State
from pace.core.geometry import Box
from pace.core.keys import MODIFIERS, NAMED_KEYS
from pace.desktop import Focus
from tests.support.fake_desktop import control, dialog, window

LINE, PAGE = Box(10, 500, 400, 30), Box(10, 100, 600, 300)


def on(element, *others, around=None, **options):
    around = around or window(**options)
    around = replace(around, elements=(element, *around.elements, *others))
    return Focus(replace(around, elements=()), element), around


def in_field(label, *others, multiline=False, box=LINE, text="", **options):
    focus, around = on(control(label, Role.FIELD, box=box, text=text), *others, **options)
    return replace(focus, text=text, is_editable=True, is_multiline=multiline), around


def beside(label):
    return control(label, box=Box(420, 500, 60, 30))


def unfocused(*controls, **options):
    around = window(*controls, **options)
    return Focus(replace(around, elements=())), around


OVERWRITE = dialog("a.txt already exists.", "Cancel", "OK")
UNSAVED = dialog("Save the changes?", "Don't Save", "Cancel")
SUBJECT = control("Subject", Role.FIELD, box=Box(10, 20, 400, 30))
TRASH = control("Move to Trash", Role.MENU_ITEM, State.SELECTED)
SPOTS = {
    "document": in_field("", multiline=True, app="Mousepad", title="*chat.txt - Mousepad"),
    "roomy field": in_field("", multiline=True, box=PAGE),
    "unknown field": in_field("", multiline=True),
    "letter": in_field("Message body", SUBJECT, beside("Send"), multiline=True),
    "chat by app": in_field("", multiline=True, box=PAGE, app="TelegramDesktop"),
    "chat by title": in_field("", multiline=True, title="general - Slack - Chromium"),
    "chat by label": in_field("Nachricht an Anna", multiline=True),
    "chat by button": in_field("", beside("Envoyer")),
    "unreadable chat": (None, window(app="Signal")),
    "terminal": (replace(in_field("")[0], is_terminal=True, is_editable=False), window()),
    "terminal in an editor": in_field("Terminal 1, bash", multiline=True, app="Code"),
    "unreadable terminal": (None, window(app="XTerm")),
    "unreadable editor": (None, window(app="Mousepad", title="a.txt - Mousepad")),
    "unreadable dialog": (None, window(app="Mousepad", title="Question")),
    "checkout": in_field(
        "Card number", control("Back"), control("Pay now"), text="4", app="Chromium"
    ),
    "login": in_field("User name", control("Sign in")),
    "search": in_field("Search mail", control("Delete"), text="tax", app="Chromium"),
    "address bar": in_field("Address and search bar", control("Share"), app="Chromium"),
    "file name": in_field("Name:", control("Save"), title="Save As", is_dialog=True),
    "calculator": on(control("", Role.FIELD), control("Clear"), app="Galculator"),
    "overwrite": on(control("OK"), around=OVERWRITE),
    "overwrite, on Cancel": on(control("Cancel"), around=OVERWRITE),
    "overwrite, on a checkbox": on(control("Always", Role.CHECKBOX), around=OVERWRITE),
    "unsaved": on(control("Save"), around=UNSAVED),
    "Löschen": on(control("Löschen")),
    "file": on(control("a.txt", Role.ITEM, State.SELECTED), control("Delete")),
    "script": on(control("go.sh", Role.ITEM, State.SELECTED)),
    "mail": on(control("Lunch?", Role.ITEM, State.SELECTED), app="Thunderbird"),
    "menu": unfocused(control("Copy", Role.MENU_ITEM), TRASH),
    "folder": unfocused(control("go.sh", Role.ITEM), app="Pcmanfm"),
    "find and replace": on(
        control("Replace"), title="Find and Replace", is_dialog=True, app="Kate"
    ),
    "drawing": unfocused(app="Sketcher", title="*cat.png - Sketcher"),
}


@pytest.mark.parametrize(
    ("place", "spots"),
    [
        ("document", ["document", "roomy field", "letter"]),
        ("chat", [name for name in SPOTS if "chat" in name]),
        ("terminal", [name for name in SPOTS if "terminal" in name]),
        ("form", ["unknown field", "unreadable editor", "login", "search", "file name", "file"]),
    ],
)
def test_places(place, spots):
    assert {name: place_of(*SPOTS[name]) for name in spots} == dict.fromkeys(spots, place)


@pytest.mark.parametrize(
    ("spot", "chords", "expected"),
    [
        ("document", "enter delete shift+delete ctrl+v ctrl+x ctrl+s ctrl+w alt+f4 a space", None),
        ("document", "ctrl+alt+delete alt+ctrl+delete", "ending"),
        ("letter", "enter", None),
        ("folder", "enter", None),
        ("find and replace", "enter", None),
        ("letter", "ctrl+enter", "sending"),
        ("chat by label", "enter ctrl+enter ctrl+j ctrl+m ctrl+v", "sending"),
        ("chat by label", "shift+enter backspace a", None),
        ("chat by button", "enter shift+enter", "sending"),
        ("unreadable chat", "enter", "sending"),
        ("terminal", "enter ctrl+j ctrl+M ctrl+shift+v shift+insert", "running"),
        ("terminal", "ctrl+c ctrl+d ctrl+shift+w", "ending"),
        ("terminal", "ctrl+shift+c backspace delete q", None),
        ("unreadable terminal", "enter", "running"),
        ("unreadable editor", "enter delete space", None),
        ("unreadable dialog", "enter space alt+r", "unknown"),
        ("checkout", "enter", "paying"),
        ("checkout", "ctrl+w ctrl+q alt+f4 f5", "discarding"),
        ("login", "enter", None),
        ("search", "enter ctrl+w f5", None),
        ("address bar", "enter", None),
        ("file name", "enter", None),
        ("calculator", "enter delete 7 plus", None),
        ("overwrite", "enter space alt+o", "overwriting"),
        ("overwrite, on Cancel", "enter space alt+c", None),
        ("overwrite, on a checkbox", "enter", "overwriting"),
        ("unsaved", "alt+d alt+n", "discarding"),
        ("unsaved", "enter alt+c", None),
        ("Löschen", "enter space", "deleting"),
        ("file", "delete shift+delete", "deleting"),
        ("file", "enter backspace f2", None),
        ("script", "enter", "running"),
        ("mail", "delete backspace ctrl+d #", "deleting"),
        ("menu", "enter space t", "deleting"),
        ("drawing", "ctrl+q alt+f4", "discarding"),
    ],
)
def test_keys(spot, chords, expected):
    found = {chord: judge_keys(chord, *SPOTS[spot]).consequence for chord in chords.split()}
    assert found == dict.fromkeys(found, expected)


def test_a_menu_that_cannot_be_read_may_be_on_anything():
    assert judge_keys("enter", *SPOTS["file"], has_popup=True).consequence == "unknown"
    assert judge_keys("enter", *SPOTS["address bar"], has_popup=True).consequence is None


@pytest.mark.parametrize(
    ("spot", "chord", "asks"),
    [("document", "ctrl+alt+k", True), ("login", "enter", True), ("document", "ctrl+s", False)],
)
def test_a_model_may_press_only_keys_that_are_known(spot, chord, asks):
    assert bool(judge_keys(chord, *SPOTS[spot]).if_by_model) == asks


@pytest.mark.parametrize("chord", ["up", "shift+tab", "escape", "page_down", "ctrl+shift+left"])
def test_moving_never_asks(chord):
    verdicts = [judge_keys(chord, *spot) for spot in SPOTS.values()]
    assert not any(each.consequence or each.if_by_model for each in verdicts)


@given(
    st.sampled_from(list(SPOTS)),
    st.lists(st.sampled_from(MODIFIERS), max_size=3),
    st.sampled_from([*NAMED_KEYS, *"acdjmsvwxV#"]),
)
def test_neither_spelling_nor_skipping_the_slow_read_changes_a_verdict(spot, held, key):
    focus, around = SPOTS[spot]
    chord = "+".join((*held, key))
    plain = normal_chord(chord)
    seen = replace(around, elements=()) if is_routine(plain, focus) else around
    assert judge_keys(chord, focus, around) == judge_keys(plain, focus, seen)


def test_enter_in_a_form_asks_for_a_button_that_is_far_down_or_out_of_view():
    buttons = [control(label) for label in ("Minus", "Plus", "Max", "Pay now")]
    assert judge_keys("enter", *in_field("Amount", *buttons)).consequence == "paying"
    assert judge_keys("enter", *in_field("Amount", app="Chromium")).consequence == "sending"


@pytest.mark.parametrize(("line", "asks"), [("Remove all files? [y/N] ", True), ("$ sa", False)])
def test_a_letter_asks_where_it_answers_a_terminals_question(line, asks):
    focus, around = in_field("", text=line)
    focus = replace(focus, is_terminal=True, is_editable=False, selection=(len(line),) * 2)
    assert bool(judge_keys("y", focus, around).consequence) is asks


@pytest.mark.parametrize(
    ("label", "app"),
    [
        *((label, "Chromium") for label in ("Withdraw", "HD $3.99", "Place bid", "Cancel booking")),
        ("Close Window", "lxterminal"),
    ],
)
def test_a_press_asks_and_so_does_a_drag_that_amounts_to_it(label, app):
    around = window(label, app=app)
    target = Target(around.elements[0], around)
    assert judge_press(target).consequence and judge_drop(target, target).consequence
