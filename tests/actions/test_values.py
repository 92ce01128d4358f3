"""Setting values and selecting, on the fakes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.actions.controls.spoken import as_address, as_number, as_switch
from pace.actions.dictation import Dictation
from pace.actions.tools import Plan, Report, Risk, tool
from pace.core.actions import Outcome
from pace.core.elements import Role, State
from pace.core.geometry import Box
from pace.core.phrases import LANGUAGES
from tests.support.controls import Controls, FakeControls, no_waiting
from tests.support.fake_desktop import FakeAccessibility, control, editor, window
from tests.support.fake_input import FakeInput
from tests.support.kit import User, fake_kit


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    no_waiting(monkeypatch)


def form(*controls):
    return FakeControls(FakeAccessibility(window(*controls)))


def first(controls):
    return controls.desktop.windows[0].elements[0]


@pytest.mark.parametrize(
    ("label", "role", "old", "said", "new"),
    [
        ("Name", Role.FIELD, "Ana", "Zoë at home", "Zoë at home"),
        ("Name", Role.FIELD, "Ana", "", ""),
        ("City", Role.FIELD, "Leeds", "London.", "London"),
        ("Street", Role.FIELD, "", "10 Mill Lane.", "10 Mill Lane"),
        ("Company", Role.FIELD, "", "Acme Inc.", "Acme Inc."),
        ("Name", Role.FIELD, "", "Seven", "Seven"),
        ("Code", Role.FIELD, "12", "007", "007"),
        ("Seats", Role.FIELD, "1", "twelve", "12"),
        ("E-mail", Role.FIELD, "", "Ana dot Li at example dot com.", "ana.li@example.com"),
        ("Volume", Role.SLIDER, "50", "seventy-five percent", "75"),
    ],
)
async def test_a_value_is_set_and_can_be_put_back(label, role, old, said, new):
    controls = form(control(label, role, text=old))
    assert (await controls("set_value", label, said)).outcome is Outcome.CONFIRMED
    assert first(controls).text == new
    assert (await controls("undo")).outcome is Outcome.CONFIRMED
    assert first(controls).text == old


@pytest.mark.parametrize("role", [Role.FIELD, Role.SLIDER])
async def test_undo_leaves_a_later_edit_alone(role):
    controls = form(control("Size", role, text="1"))
    await controls("set_value", "size", "2")
    controls.desktop.change("Size", text="3")
    assert (await controls("undo")).outcome is Outcome.REFUSED
    assert first(controls).text == "3"


@pytest.mark.parametrize(
    ("desktop", "value", "outcome"),
    [
        (editor(), "one\ntwo", Outcome.FAILED),
        (editor(terminal=True), "ls", Outcome.FAILED),
        (editor("A whole\ndocument"), "x", Outcome.NEEDS_APPROVAL),
    ],
)
async def test_what_could_run_or_lose_text_is_not_typed(desktop, value, outcome):
    controls = FakeControls(desktop)
    assert (await controls("set_value", "text", value)).outcome is outcome
    assert controls.input.chords == controls.input.typed == []


async def test_a_number_past_a_spin_box_s_range_is_not_typed():
    controls = form(control("Seats", Role.FIELD, text="1"))
    controls.desktop.ranges[first(controls).id] = (0, 9)
    assert (await controls("set_value", "seats", "twenty")).message == "Seats doesn't go to 20."
    assert first(controls).text == "1"


@pytest.mark.parametrize("dry_run", [False, True])
@pytest.mark.parametrize(
    ("target", "value", "characters"),
    [
        ("key", "zebra", None),
        ("key", "zebra", 2),
        ("key", "zebra\nx", None),
        ("password", "zebra", None),
    ],
)
async def test_a_password_is_in_no_result(target, value, characters, dry_run):
    controls = form(control("Key", Role.PASSWORD))
    controls.input.characters_left = characters
    result = await controls("set_value", target, value, dry_run=dry_run)
    assert "zebra" not in repr(result)
    assert result.outcome is not Outcome.CONFIRMED


async def test_a_checkbox_is_pressed_only_if_need_be_and_judged():
    controls = form(control("Gift wrap", Role.CHECKBOX), control("Erase all", Role.CHECKBOX))
    desktop = controls.desktop
    desktop.effects["Gift wrap"] = lambda: desktop.change(
        "Gift wrap", states=first(controls).states ^ {State.CHECKED}
    )
    assert (await controls("set_value", "gift wrap", "off")).message == "Gift wrap is already off."
    assert (await controls("set_value", "erase all", "on")).outcome is Outcome.NEEDS_APPROVAL
    assert desktop.pressed == []
    await controls("set_value", "gift wrap", "on")
    assert State.CHECKED in first(controls).states
    await controls("undo")
    assert State.CHECKED not in first(controls).states


async def test_an_option_is_picked_or_asked_about():
    controls = form(control("Country", Role.COMBO_BOX, text="Spain"))
    names = ("Spain", "United Kingdom", "United States")
    options = [control(name, Role.MENU_ITEM, State.HIDDEN) for name in names]
    controls.desktop.offers[first(controls).id] = options
    assert (await controls("set_value", "country", "Peru")).outcome is Outcome.FAILED
    await controls("set_value", "country", "united", asker=User("states"))
    assert first(controls).text == "United States"
    await controls("undo")
    assert first(controls).text == "Spain"


@pytest.mark.parametrize(
    ("phrase", "message"),
    [
        ("lazy dog", "lazy dog"),
        ("report", "report"),
        ("budget", "Selected Budget."),
        ("notes", "Selected Notes."),
    ],
)
async def test_words_that_name_no_control_are_selected_as_text(phrase, message):
    @tool(risk=Risk.HARMLESS, undo=None)
    async def select_text(phrase: str):
        async def perform(_):
            return Report(Outcome.CONFIRMED, phrase)

        return Plan("select", perform)

    items = (control(name, Role.ITEM) for name in ("Budget", "Notes", "Annual report"))
    desktop = editor("The lazy dog ate the budget report.", *items)
    controls = FakeControls(desktop, text_tools=[select_text])
    assert (await controls("select", phrase)).message == message


@pytest.mark.parametrize(
    ("language", "said", "number"),
    [
        ("en", "minus two point five", -2.5),
        ("en", "1,200", 1200),
        ("en", "50%.", 50),
        ("de", "zwei Komma fünf", 2.5),
        ("es", "treinta por ciento", 30),
        ("fr", "quatre-vingts", 80),
        *(("en", text, None) for text in ("nan", "1e9", "two cats", "")),
    ],
)
def test_spoken_numbers(language, said, number):
    assert as_number(said, language) == number


@given(st.text(), st.sampled_from([*LANGUAGES, "nl"]))
def test_text_becomes_an_address_or_stays_as_it_was(text, language):
    address = as_address(text, "Email", language)
    assert address == text or address.count("@") == 1
    assert as_address(text, "Name", language) == text
    assert as_switch(text, language) is None or as_number(text, language) is None


async def test_a_text_area_keeps_a_sentence_s_full_stop():
    controls = FakeControls(editor())
    await controls("set_value", "text", "Ring the bell twice.")
    assert controls.desktop.text == "Ring the bell twice."


async def test_words_of_the_focused_text_are_replaced_and_not_the_whole(monkeypatch, tmp_path):
    monkeypatch.setenv("PACE_HOME", str(tmp_path))
    desktop = editor("In the small room.")
    kit = fake_kit(desktop, FakeInput(desktop))
    await Controls(kit, Dictation(kit).tools)("set_value", "small", "large.")
    assert desktop.text == "In the large room."


async def test_a_caption_stands_for_its_own_radio_buttons():
    controls = form(
        *(
            control(label, Role.RADIO if x else Role.TEXT, box=Box(100 * x, 40 * y, 80, 20))
            for y, caption in enumerate(("Parking", "Breakfast", "Towels"))
            for x, label in enumerate((caption, "Yes", "No"))
        )
    )
    assert (
        "for Breakfast" in (await controls("set_value", "breakfast", "yes", by_model=True)).message
    )
    assert controls.desktop.pressed == ["Yes"]
    assert (await controls("set_value", "dinner", "no")).outcome is Outcome.FAILED


@pytest.mark.parametrize(
    ("phrase", "label"), [("archive folder", "Archive"), ("comments feel", "Comments")]
)
async def test_a_word_for_the_kind_is_no_part_of_the_name(phrase, label):
    controls = form(control("Archive", Role.ITEM), control("Comments", Role.FIELD))
    assert (await controls("select", phrase)).message == f"Selected {label}."
