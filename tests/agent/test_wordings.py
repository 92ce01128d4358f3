"""Everyday wordings, whose meaning may depend on the window or on the request before."""

from datetime import UTC, datetime

import jsonschema
import pytest

from pace.agent.routing import Router
from pace.core.actions import Situation
from pace.core.elements import Element, Role, State, Window
from tests.support.fake_desktop import FakeAccessibility
from tests.support.kit import all_tools, fake_kit

NOW = datetime(2026, 10, 5, 15, 30, tzinfo=UTC)
SCHEMAS = {each.name: each.schema for each in all_tools(fake_kit(FakeAccessibility()))}


def app(name, *elements):
    return Situation(name, window=Window("1", "", elements, focus=elements[0].id))


APPS = {
    "none": None,
    "editor": app("Mousepad", Element("1", Role.FIELD, "", text="A small boat. Thank you.")),
    "writer": app(
        "libreoffice-writer", Element("1", Role.TEXT, "Hi,"), Element("2", Role.TEXT, "a red boat")
    ),
    "calculator": app("Galculator", *(Element(key, Role.BUTTON, key) for key in "0123456789=")),
    "files": app(
        "Files",
        Element("1", Role.ITEM, "budget.txt", frozenset({State.SELECTED})),
        *(Element(name, Role.ITEM, name) for name in ("Travel", "plan.txt", "plan.odt")),
    ),
    "form": app(
        "Chromium", Element("1", Role.FIELD, "Name"), Element("2", Role.CHECKBOX, "Newsletter")
    ),
}

COMMANDS = {
    "none": {
        "Replace Friday with Saturday, then save.": "replace_text Friday Saturday; shortcut save",
        "Replace x with 50%, and then save": "replace_text x 50%; shortcut save",
        "Replace x with now and then": "replace_text x now and then",
        "Replace x with cut and paste": "replace_text x cut and paste",
        "Set Name to Ada and click Send": "set_value Name Ada; press Send",
        "Write hello, then save": "type hello, then save",
        "No, undo that.": "undo False",
        "No, click Cancel.": "press Cancel",
        "Get rid of the word small.": "delete_text small",
        "Put the cursor after thank you, please.": "place_caret after thank you",
        "Change small to large": "set_value small large",
        "Find my packing list.": "find_file packing list",
        "How long is left on the 10 minute timer?": "list_timers",
        "Make a folder called Tax.": "menu_item New Folder; type Tax True; press_keys enter",
        "and do that.": "undo False",
        "Press the backspiss key.": "press_keys backspace",
    },
    "editor": {
        "Delete thank you.": "delete_text thank you",
        "Add very before small.": "place_caret small before; type very",
        "Right good morning.": "type good morning.",
    },
    "writer": {
        "Make red boat bold.": "select_text red boat; shortcut bold",
        "Centre it.": "press_keys ctrl+e",
    },
    "calculator": {
        "Press seven plus two equals.": "type 7+2= True",
        "Enter -2.5": "type -2.5 True",
        "Press nine twice.": "type 9 True; type 9 True",
        "Subtract 5 from 20.": (
            "press_keys escape; type 20 True; press_keys -; type 5 True; press_keys enter"
        ),
    },
    "files": {
        "Open it.": "double_click budget.txt",
        "Go into travel.": "double_click Travel",
        "Move it to the trash.": "press_keys delete",
        "Delete the budget file.": "select budget.txt; press_keys delete",
        "Rename it to costs.": "menu_item Rename; type costs True; press_keys enter",
    },
    "form": {"Take the newsletter box.": "set_value on newsletter"},
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PACE_HOME", str(tmp_path))


def route(text, where="none", earlier=()):
    return Router("en").route(text, earlier, NOW, APPS[where], spoken=True)


def written(calls):
    return "; ".join(" ".join(map(str, (each.tool, *each.arguments.values()))) for each in calls)


@pytest.mark.parametrize(
    ("where", "text"), [(where, text) for where, texts in COMMANDS.items() for text in texts]
)
def test_commands(where, text):
    calls = route(text, where).calls
    assert written(calls) == COMMANDS[where][text]
    for call in calls:
        jsonschema.validate(call.arguments, SCHEMAS.get(call.tool, {}))


@pytest.mark.parametrize(
    ("where", "text"),
    [
        ("none", "Do that."),
        ("none", "Write an email to Sam."),
        ("editor", "Delete it."),
        ("editor", "Enter 250."),
        ("editor", "Centre it."),
        ("editor", "Right, good morning."),
        ("files", "Delete plan."),
        ("form", "Check the name."),
        ("form", "Take the name box."),
        ("form", "Take the newsletter box away."),
    ],
)
def test_runs_no_command(where, text):
    assert not route(text, where).calls


def test_it_is_the_file_that_was_just_found():
    found = [route("Find my packing list.")]
    for text in ("Open it.", "Open that file."):
        assert written(route(text, "files", found).calls) == "open_file it"
    assert not route("Delete it.", "files", found).calls


@pytest.mark.parametrize(
    "text",
    [
        "I want the newsletter and the large size",
        "I don't want the newsletter.",
        "Set the name to Ada and the city to Leeds.",
        "Don't save, just close it.",
        "Write ring twice in the delivery notes.",
        "Embolden the title.",
    ],
)
def test_a_wish_or_an_unknown_order_is_the_planners(text):
    assert route(text, "form").is_task


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("Don't delete it.", "Okay, I won't."),
        ("Leave it alone.", "Okay, I won't."),
        ("I think that looks fine now.", "I heard no question"),
    ],
)
def test_words_that_ask_nothing_never_reach_the_model(text, reply):
    assert route(text, earlier=[route("Select recipes.")]).reply.startswith(reply)
