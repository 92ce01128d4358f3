import asyncio
from dataclasses import replace
from typing import get_args

import pytest

from pace.actions.executor import Executor
from pace.actions.keyboard import effects, keyboard_tools, saving, sending
from pace.actions.keyboard.file_names import file_name
from pace.actions.keyboard.shortcuts import Shortcut, chords_at
from pace.actions.spot import look
from pace.actions.tools import Occasion
from pace.core.actions import HIDDEN, Situation, ToolCall
from pace.core.elements import Role, State
from pace.core.geometry import Box
from pace.core.phrases import LANGUAGES, Phrases
from pace.desktop.keystrokes import split_chord
from tests.support.fake_desktop import (
    FakeAccessibility,
    FakeDisplay,
    control,
    dialog,
    editor,
    window,
)
from tests.support.fake_input import FakeInput
from tests.support.kit import User, fake_kit


class Seat:
    def __init__(self, desktop, **settings):
        self.desktop, self.keyboard, self.display = desktop, FakeInput(desktop), FakeDisplay()
        self.display.show(desktop.windows[-1], Box(0, 0, 800, 600))
        self.kit = fake_kit(desktop, self.keyboard, self.display, **settings)
        self.executor = Executor(keyboard_tools(self.kit))

    def open(self, front):
        self.desktop.windows.append(front)
        self.display.show(front, Box(0, 0, 400, 300))

    async def do(self, tool, occasion=None, **arguments):
        return await self.executor.run(ToolCall(tool, arguments), occasion or Occasion())


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    for module in (sending, saving):
        monkeypatch.setattr(module, "PATIENTLY", effects.A_WHILE)


async def test_an_edit_is_confirmed_and_undone_unless_the_user_has_edited_since():
    seat = Seat(editor("Hello"))
    assert (await seat.do("press_keys", keys="backspace", times=3)).outcome == "confirmed"
    assert seat.desktop.text == "He"
    assert (await seat.do("undo")).outcome == "confirmed"
    assert seat.desktop.text == "Hello"

    await seat.do("press_keys", keys="backspace")
    seat.desktop.write("Hell no")
    assert not (await seat.do("undo")).outcome.went_well
    assert seat.desktop.text == "Hell no"


async def test_only_a_key_that_must_show_has_no_effect():
    seat = Seat(editor(""))
    assert (await seat.do("press_keys", keys="backspace")).outcome == "no_effect"
    assert (await seat.do("press_keys", keys="home")).outcome == "unverified"
    assert (await seat.do("shortcut", name="save")).outcome == "unverified"


async def test_only_the_clipboard_proves_a_copy():
    seat = Seat(editor("$ ", terminal=True))
    seat.keyboard.effects["ctrl+shift+c"] = lambda: seat.desktop.write("$ more output")
    assert (await seat.do("shortcut", name="copy")).outcome == "unverified"
    seat.keyboard.effects["ctrl+shift+c"] = seat.display.copy
    assert (await seat.do("shortcut", name="copy")).outcome == "confirmed"


async def test_the_question_shows_the_line_and_covers_one_press():
    seat, user = Seat(editor("$ ls\na.txt\n$ rm a.txt", terminal=True)), User(True)
    assert (await seat.do("press_keys", keys="enter")).outcome == "needs_approval"
    assert not seat.keyboard.chords
    result = await seat.do("press_keys", Occasion(user), keys="enter", times=3)
    assert user.questions[0].endswith("Shall I press Enter to run “$ rm a.txt”?")
    assert (seat.keyboard.chords, result.outcome) == (["enter"], "failed")


async def test_the_question_names_the_shortcut_and_the_files():
    seat, user = Seat(editor("$ ", terminal=True)), User(False)
    await seat.do("shortcut", Occasion(user), name="paste")
    items = [control(name, Role.ITEM, State.SELECTED) for name in ("a.txt", "b.txt")]
    seat.open(window(*items, control("c.txt", Role.ITEM), focus=items[0].id))
    await seat.do("press_keys", Occasion(user), keys="delete")
    asked = [each.rpartition("Shall I ")[2] for each in user.questions]
    assert asked == ["paste?", "press Delete on a.txt, b.txt?"]


async def test_a_message_that_changed_while_pace_asked_is_not_sent():
    seat = Seat(editor("See you", app="Slack"))
    user = User(True, meanwhile=lambda: seat.desktop.write("See you never"))
    assert (await seat.do("press_keys", Occasion(user), keys="enter")).outcome == "failed"
    assert "“See you”" in user.questions[0]
    assert not seat.keyboard.chords


async def test_repeats_stop_at_a_dialog_that_nobody_has_judged():
    seat, ok = Seat(editor("a")), control("OK")
    seat.keyboard.effects["enter"] = lambda: seat.open(dialog("Delete all?", ok, focus=ok.id))
    result = await seat.do("press_keys", keys="enter", times=2)
    assert (seat.keyboard.chords, result.outcome) == (["enter"], "failed")


async def test_no_key_follows_the_focus_to_another_window():
    seat = Seat(editor("a"))
    began = Occasion(situation=Situation(surface=seat.desktop.windows[-1].id))
    planned = await seat.executor.tools["press_keys"].plan({"keys": "enter"}, began)
    seat.open(editor("Hi", app="Slack").windows[0])
    tool = seat.executor.tools["press_keys"]
    ahead = await seat.executor.use(tool, {}, began, asyncio.sleep(0, planned))
    late = await seat.do("press_keys", began, keys="down")
    assert (ahead.outcome, late.outcome, seat.keyboard.chords) == ("failed", "failed", [])


@pytest.mark.parametrize(
    "desktop", [editor(role=Role.PASSWORD), editor("Password: ", terminal=True)]
)
async def test_a_character_of_a_password_is_not_shown(desktop):
    seat = Seat(desktop)
    for occasion in (Occasion(dry_run=True), Occasion()):
        result = await seat.do("press_keys", occasion, keys="7")
        assert "7" not in result.message
        assert result.arguments == {"keys": HIDDEN}


async def test_an_excluded_apps_text_is_not_quoted():
    seat = Seat(editor("my secret", app="Signal"), screen={"excluded_apps": ["Signal"]})
    result = await seat.do("press_keys", keys="enter")
    assert result.outcome == "needs_approval"
    assert "secret" not in result.message


async def test_a_shortcut_that_would_edit_in_this_app_is_not_pressed():
    seat = Seat(editor("a b", app="Mousepad"))
    assert (await seat.do("shortcut", name="back")).outcome == "failed"
    assert not seat.keyboard.chords


async def test_every_shortcut_has_a_name_and_keys_on_both_platforms():
    spot = await look(Seat(editor()).kit)
    for name in get_args(Shortcut):
        assert all(Phrases("pace.actions.keyboard", each)(name) for each in LANGUAGES)
        assert all(split_chord(chords_at(spot, each)[name]) for each in ("linux", "darwin"))
    terminal = replace(spot, focus=replace(spot.focus, is_terminal=True))
    assert chords_at(terminal, "darwin")["copy"] == "super+c"


async def test_no_name_is_typed_unless_the_dialog_takes_it():
    seat = Seat(editor("a"))
    assert (await seat.do("save_as", name="report")).outcome == "failed"
    assert not seat.keyboard.typed
    asking = Seat(FakeAccessibility(dialog("Quit?", "OK")))
    assert (await asking.do("save_as", name="report")).outcome == "failed"
    assert not asking.keyboard.chords


@pytest.mark.parametrize(
    ("said", "language", "name"),
    [
        ("report dot txt", "en", "report.txt"),
        ("Report.txt.", "en", "Report.txt"),
        ("Report. TXT", "en", "Report.txt"),
        ("my report, dot T X T", "en", "my report.txt"),
        ("notes dot text", "en", "notes.txt"),
        ("“tax underscore 2027 dot c s v”.", "en", "tax_2027.csv"),
        ("polka dot dress", "en", "polka dot dress"),
        ("power point talk dot odp", "en", "power point talk.odp"),
        ("v1.2.tar.gz", "en", "v1.2.tar.gz"),
        ("Bericht Punkt txt", "de", "Bericht.txt"),
        ("mi guion bajo carta punto odt", "es", "mi_carta.odt"),
    ],
)
def test_file_names_as_spoken(said, language, name):
    assert file_name(said, language) == name
