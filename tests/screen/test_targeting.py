from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.core.elements import Role, State
from pace.screen.targeting import Status, choose
from tests.support.fake_desktop import control, window

NOW = datetime(2027, 1, 4, 12)


def outcome(phrase, *controls, language="en"):
    roles = [role for role in Role if role.pressable]
    match = choose(phrase, window(*controls).elements, language, NOW, roles=roles)
    return match.status, [element.label for element in match.candidates]


@pytest.mark.parametrize(
    ("phrase", "label", "rivals"),
    [
        ("Save.", "_Save", ["Don't Save", "Save As…", "Save All"]),
        ("save as", "Save &As...", ["Save"]),
        ("do not save", "Don’t Save", ["Save"]),
        ("the OK button", "OK", ["Cancel"]),
        ("okay", "OK", ["Cancel"]),
        ("O.K.", "OK", ["Cancel"]),
        ("safe", "Save", ["Don't Save", "Save As"]),
        ("safe", "Safe", ["Save"]),
        ("seven", "7", ["1", "17", "-7"]),
        ("twenty five", "25", ["2.5", "5"]),
        ("for", "4", ["5"]),
        ("plus", "+", ["+/-", "M+", "-"]),
        ("minus", "−", ["+/-", "<-"]),
        ("C", "C", ["C++", "C#"]),
        ("log in", "Login", ["Log out"]),
        ("find and replace", "Find & Replace…", ["Find"]),
        ("cafe", "Café", ["Cave"]),
        ("bold", "Bold (Ctrl+B)", ["Bolt"]),
        ("保存", "保存(_S)", ["取消(_C)"]),
        ("the new tab", "New Tab", ["New"]),
        ("economy", "Economy - $129", ["Premium Economy - $349"]),
        ("road map", "Roadmap.docx", ["Road signs.docx"]),
        ("inbox", "Inbox", ["Inbox (3)"]),
        ("glass cattle", "Glass kettle", ["Steel kettle"]),
        ("archive this recipe", "Archive", ["Delete"]),
    ],
)
def test_a_phrase_finds_its_control(phrase, label, rivals):
    assert outcome(phrase, *rivals, label) == (Status.FOUND, [label])


@pytest.mark.parametrize(
    ("language", "phrase", "label"),
    [
        ("de", "die Schaltfläche Öffnen", "Ö_ffnen"),
        ("de", "fünf", "5"),
        ("es", "el botón Guardar", "Guardar"),
        ("fr", "le bouton precedent", "Précédent"),
        ("ja", "okay", "OK"),
    ],
)
def test_other_languages(language, phrase, label):
    assert outcome(phrase, label, "X", language=language) == (Status.FOUND, [label])


@pytest.mark.parametrize(
    ("phrase", "label"),
    [
        ("save", "Don't Save"),
        ("save", "Save As"),
        ("save as", "Save"),
        ("don't save", "Save"),
        ("install", "Uninstall"),
        ("close tab", "Close"),
        ("undo", "Redo"),
        ("close this tab", "Close all tabs"),
        ("turn everything on", "All off"),
        ("update the editor", "Install editor"),
        ("take a picture", "Picture in picture"),
        ("delete this account", "Delete"),
        ("the dropdown", "Sign in"),
        ("Tim Smith", "Tom Smith"),
        ("11", "1"),
        ("v", "F"),
        ("?", ""),
    ],
)
def test_a_near_miss_is_never_picked(phrase, label):
    assert outcome(phrase, label)[0] is Status.NONE


def test_near_misses_are_offered():
    assert outcome("save", "Cancel", "Save As") == (Status.NONE, ["Save As"])


def test_twins_are_ambiguous_until_a_role_tells_them_apart():
    twins = (control("Help", Role.MENU), control("Help", Role.LINK))
    assert outcome("help", *twins)[0] is Status.AMBIGUOUS
    assert choose("the help menu", twins, "en", NOW).candidates == twins[:1]


def test_a_disabled_control_is_reported_and_nothing_stands_in_for_it():
    disabled = control("Save", Role.BUTTON, State.DISABLED)
    assert outcome("save", disabled, "Safe") == (Status.DISABLED, ["Save"])


def test_plain_text_is_not_pressable():
    assert outcome("save", control("Save", Role.TEXT)) == (Status.NONE, [])


LABELS = ["Save", "Save As", "Don't Save", "Save All", "Open", "Reopen", "Send", "7", "17"]


@given(st.lists(st.sampled_from(LABELS), unique=True), st.sampled_from(LABELS))
def test_only_the_named_label_is_ever_found(labels, phrase):
    status, picked = outcome(phrase.lower(), *labels)
    assert (status is Status.FOUND) == (phrase in labels)
    assert status is not Status.FOUND or picked == [phrase]


@given(st.text(max_size=20), st.lists(st.text(max_size=20), max_size=4))
def test_the_order_of_controls_never_decides(phrase, labels):
    status, picked = outcome(phrase, *labels)
    backwards = outcome(phrase, *reversed(labels))
    assert backwards[0] is status
    assert status is not Status.FOUND or backwards[1] == picked


@pytest.mark.parametrize(
    ("phrase", "labels", "picked"),
    [
        ("clear", [*"0123456789=", "AC", "C"], ["C"]),
        ("point", [*"0123456789=", ","], [","]),
        ("clear", ["A", "B", "C"], []),
        ("delete the videos", ["Delete", "Open"], []),
        ("delete the file", ["Delete", "Open"], ["Delete"]),
        ("the team meeting", ["Team plan", "Budget"], []),
    ],
)
def test_a_word_for_a_key_or_a_thing_picks_only_that(phrase, labels, picked):
    status, found = outcome(phrase, *labels)
    assert (found if status is Status.FOUND else []) == picked
