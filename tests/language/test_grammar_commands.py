"""Commands other than a plain press."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.core.actions import HIDDEN, Situation, ToolCall
from pace.core.elements import Element, Role, Window
from pace.language.grammar import Context, Grammar

FORM = Window(
    "form",
    "Form",
    (
        Element("name", Role.FIELD, "Name:", text="Dear Ana, see you on Monday."),
        Element("dark", Role.TOGGLE, "Dark mode"),
        Element("delete", Role.BUTTON, "Delete"),
        Element("both", Role.BUTTON, "Save and close tab"),
    ),
    focus="name",
)


def call(tool, **arguments):
    return ToolCall(tool, arguments)


def keys(chord, **more):
    return call("press_keys", keys=chord, **more)


def shortcut(name):
    return call("shortcut", name=name)


def calls(text, language="en", window=None, **context):
    found = Grammar(language).match(text, Context(Situation(window=window), **context))
    return list(found.calls) if found else None


COMMANDS = {
    "press control shift s": [keys("ctrl+shift+s")],
    "Press Shift-Ctrl-S.": [keys("ctrl+shift+s")],
    "Press Ctrl, Shift, Tab.": [keys("ctrl+shift+tab")],
    "set a tea timer for 1 hour and 1 minute": [call("set_timer", seconds=3660, name="tea")],
    "press control plus": [keys("ctrl+plus")],
    "press alt f four": [keys("alt+f4")],
    "Page down.": [keys("page_down")],
    "press delete": [keys("delete")],
    "press the enter button": [call("press", target="enter button")],
    "click Enter": [call("press", target="Enter")],
    "shift-click the last file": [call("press", target="last file", modifiers=["shift"])],
    "press tab three times": [keys("tab", times=3)],
    "press f five two times": [keys("f5", times=2)],
    "zoom in twice": [shortcut("zoom_in")] * 2,
    "select all, then copy": [shortcut("select_all"), shortcut("copy")],
    "select all and delete that": [shortcut("select_all"), keys("delete")],
    "click Copy and Paste": [call("press", target="Copy and Paste")],
    "click Name, then paste": [call("press", target="Name"), shortcut("paste")],
    "open mousepad and type hello": [call("open_app", name="mousepad"), call("type", text="hello")],
    "untick Remember me": [call("set_value", target="Remember me", value="off")],
    "fill in the email field with a@b.org": [call("set_value", target="email", value="a@b.org")],
    "put O'Neil, Jr. in the name field and press enter": [
        call("set_value", target="name", value="O'Neil, Jr."),
        keys("enter"),
    ],
    "replace colour with hue, please": [call("replace_text", old="colour", new="hue, please")],
    "Save as notes dot txt.": [call("save_as", name="notes.txt")],
    "save as draft (2)": [call("save_as", name="draft (2)")],
    "open ~/Documents/a.txt": [call("open_file", name="~/Documents/a.txt")],
    "open the file manager": [call("open_app", name="file manager")],
    "go to localhost:8000/a.html?b=1": [call("open_link", url="localhost:8000/a.html?b=1")],
    "turn the volume down by twenty five": [call("change_volume", by=-25)],
    "I'd like the volume to be a bit lower now": [call("change_volume", by=-10)],
    "put ten minutes on the timer for me": [call("set_timer", seconds=600)],
    "Set the volume to 40%.": [call("set_volume", percent=40)],
    "set a ten minute tea timer": [call("set_timer", seconds=600, name="tea")],
    "delete the last three words": [
        call("move_caret", then="delete", direction="back", count=3, unit="word")
    ],
    "undo that": [call("undo", or_in_app=False)],
    "undo": [call("undo", or_in_app=True)],
    "type it here": [call("type_kept")],
    "Type, hello.": [call("type", text="hello.")],
    "type ?": [call("type", text="?")],
    "literally scratch that": [call("type", text="scratch that", literally=True)],
}


@pytest.mark.parametrize("text", COMMANDS)
def test_commands(text):
    assert calls(text) == COMMANDS[text]


@pytest.mark.parametrize(
    "text",
    [
        "Is dark mode on?",
        "don't delete it",
        "how do I scroll down",
        "you should not close the window",
        "press enter if it fails",
        "close mousepad without saving",
        "select all, then frobnicate",
        "open mousepad and write a poem",
        "open the door",
        "open a savings account",
        "set the thermostat to 20",
        "set the volume to -5",
        "set a timer for 5 minutes or 10 minutes",
        "type of cloud that brings rain",
        "type-safe languages",
        "spell necessary",
        "mute the microphone",
        "I turned the volume up",
        "should I turn the volume up",
        "the volume is down",
        "the timer is at five minutes",
        "ten minutes",
    ],
)
def test_is_no_command(text):
    assert calls(text) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("press delete", call("press", target="delete")),
        ("press the delete key", keys("delete")),
        ("click Save and close tab", call("press", target="Save and close tab")),
        ("turn on dark mode", call("set_value", target="dark mode", value="on")),
        ("type Ada in the name field", call("set_value", target="name", value="Ada")),
        ("type Ada in the corn field", call("type", text="Ada in the corn field")),
        ("select Monday", call("select_text", phrase="Monday")),
        ("delete see you", call("delete_text", phrase="see you")),
    ],
)
def test_the_window_decides_between_readings(text, expected):
    assert calls(text, window=FORM) == [expected]


@pytest.mark.parametrize(
    ("language", "text", "seconds"),
    [
        ("en", "timer for an hour and a half", 5400),
        ("en", "timer for half an hour", 1800),
        ("en", "timer for two and a half minutes", 150),
        ("en", "timer for three quarters of an hour", 2700),
        ("en", "timer for 1.5 hours", 5400),
        ("en", "set a thirty-second timer", 30),
        ("de", "Timer für eine halbe Stunde", 1800),
        ("de", "Timer auf 1,5 Stunden", 5400),
        ("es", "temporizador de dos horas y media", 9000),
        ("fr", "minuteur d'un quart d'heure", 900),
        ("fr", "minuteur de trente secondes", 30),
    ],
)
def test_lengths_of_time(language, text, seconds):
    assert calls(text, language) == [call("set_timer", seconds=seconds)]


@given(st.integers(1, 23), st.integers(1, 59), st.sampled_from([" ", " and ", ", "]))
def test_hours_and_minutes_add_up(hours, minutes, link):
    found = calls(f"Set a timer for {hours} hours{link}{minutes} minutes.")
    assert found == [call("set_timer", seconds=hours * 3600 + minutes * 60)]


PIECES = ["Zoë,", "5 €.", "then", "press enter", "no, wait", "please", "twice", "“x”", "\n", "and"]


@given(st.lists(st.sampled_from(PIECES), max_size=150), st.sampled_from(["type", "Please type,"]))
def test_text_to_type_is_never_touched(pieces, order):
    text = " ".join(["Well", *pieces, "end."])
    assert calls(f"{order} {text}") == [call("type", text=text)]


def test_again_is_the_last_request_but_never_a_hidden_text():
    last = (shortcut("copy"), keys("tab"))
    assert calls("do that again", last=last) == list(last)
    assert calls("again twice", last=last) == list(last) * 2
    assert calls("again", last=(call("type", text=HIDDEN),)) == []


def test_delete_that_is_what_was_just_typed_or_selected():
    assert calls("delete that", last=(call("type", text="a"),)) == [call("scratch_that")]
    selected = (call("select_text", phrase="a"),)
    assert calls("Delete that.", last=selected, dictating=True) == [keys("delete")]
