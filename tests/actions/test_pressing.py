import logging
from dataclasses import replace
from itertools import count

import pytest

from pace.actions.tools import ActionError, Occasion
from pace.core.actions import Outcome, ToolCall
from pace.core.elements import Role, State
from pace.desktop import Connection
from tests.support.controls import FakeControls, no_waiting
from tests.support.drawing import drawn
from tests.support.fake_desktop import FakeAccessibility, control, dialog, window
from tests.support.kit import User


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    no_waiting(monkeypatch)


async def press(desktop, target, asker=None, language="en", **options):
    return await FakeControls(desktop, language=language)("press", target, asker=asker, **options)


def test_the_schema_comes_from_the_declaration():
    schema = FakeControls(FakeAccessibility()).executor.tools["press"].schema
    assert (schema["title"], schema["required"]) == ("press", ["target"])
    assert list(schema["properties"]) == ["target", "modifiers"]


@pytest.mark.parametrize(
    "call",
    [
        ToolCall("launch", {}),
        ToolCall("press", {}),
        ToolCall("press", {"target": "  "}),
        ToolCall("press", {"target": 7}),
        ToolCall("press", {"target": "Save", "approved": True}),
    ],
)
async def test_a_bad_call_fails_and_presses_nothing(call):
    desktop = FakeAccessibility(window("Save", "7"))
    result = await FakeControls(desktop).executor.run(call, Occasion())
    assert (result.outcome, desktop.pressed) == (Outcome.FAILED, [])


@pytest.mark.parametrize(
    ("language", "message"), [("en", "Pressed Save."), ("de", "Save gedrückt.")]
)
async def test_an_ordinary_press_asks_nothing_and_says_the_real_label(language, message):
    user = User(False)
    result = await press(FakeAccessibility(dialog("Delete?", "_Save…")), "safe", user, language)
    assert (result.outcome, result.message, user.questions) == (Outcome.CONFIRMED, message, [])


@pytest.mark.parametrize(
    ("effect", "outcome"),
    [
        (lambda d: d.windows.append(dialog("Done")), Outcome.CONFIRMED),
        (lambda d: d.change("Go", states=frozenset({State.CHECKED})), Outcome.CONFIRMED),
        (lambda d: d.change("Name", text="7"), Outcome.CONFIRMED),
        (lambda d: d.change("Name", box=None), Outcome.NO_EFFECT),
        (lambda d: None, Outcome.NO_EFFECT),
        (lambda d: d.windows.append(replace(d.windows.pop(), partial=True)), Outcome.UNVERIFIED),
        (lambda d: setattr(d, "responding", False), Outcome.UNVERIFIED),
        (lambda d: setattr(d, "connected", False), Outcome.UNVERIFIED),
    ],
)
async def test_the_outcome_is_read_back_and_the_press_never_repeated(effect, outcome):
    desktop = FakeAccessibility(window("Go", control("Name", Role.FIELD)))
    desktop.effects["Go"] = lambda: effect(desktop)
    assert (await press(desktop, "go")).outcome is outcome
    assert desktop.pressed == ["Go"]


@pytest.mark.parametrize(
    ("desktop", "message"),
    [
        (FakeAccessibility(), "can't read the window"),
        (FakeAccessibility(window("Open")), "don't see save in"),
        (FakeAccessibility(window("Open", partial=True)), "only part"),
        (FakeAccessibility(window("Don't Save")), "only Don't Save"),
        (FakeAccessibility(window("Save", "Save")), "2 things"),
        (FakeAccessibility(window(control("Save", Role.BUTTON, State.DISABLED))), "greyed out"),
    ],
)
async def test_what_stands_in_the_way_is_said(desktop, message):
    for dry_run, outcome in ((False, Outcome.FAILED), (True, Outcome.PLANNED)):
        result = await press(desktop, "save", dry_run=dry_run)
        assert result.outcome is outcome
        assert message in result.message


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
@pytest.mark.parametrize(
    ("asker", "dry_run", "outcome", "pressed"),
    [
        (None, False, Outcome.NEEDS_APPROVAL, []),
        (User(False), False, Outcome.REFUSED, []),
        (User(True), False, Outcome.CONFIRMED, ["OK"]),
        (User(True), True, Outcome.PLANNED, []),
    ],
)
async def test_a_harmful_press_needs_a_yes(asker, dry_run, outcome, pressed, language):
    desktop = FakeAccessibility(dialog("Overwrite a.txt?", "OK"))
    result = await press(desktop, "okay", asker, language, dry_run=dry_run)
    assert (result.outcome, desktop.pressed) == (outcome, pressed)
    assert "OK" in result.message


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda d: d.windows.append(dialog("Delete a.txt?", "OK")),
        lambda d: d.windows.clear(),
        lambda d: d.change("OK", label="Pay"),
        lambda d: d.change("OK", states=frozenset({State.DISABLED})),
        lambda d: d.change("Delete a.txt?", label="Delete everything?"),
    ],
)
async def test_an_approval_covers_only_what_was_asked(meanwhile):
    desktop = FakeAccessibility(dialog("Delete a.txt?", "OK"))
    user = User(True, lambda: meanwhile(desktop))
    result = await press(desktop, "OK", user)
    assert user.questions == ["This may delete something, and I can't undo it. Shall I press OK?"]
    assert (result.outcome, desktop.pressed) == (Outcome.FAILED, [])


async def test_a_change_made_while_asking_is_not_taken_for_the_effect():
    desktop = FakeAccessibility(window("Send", control("12:00", Role.TEXT)))
    user = User(True, lambda: desktop.change("12:00", label="12:01"))
    assert (await press(desktop, "send", user)).outcome is Outcome.NO_EFFECT


async def test_a_button_relabelled_after_planning_is_not_pressed():
    desktop = FakeAccessibility(window("Save"))
    tool = FakeControls(desktop).executor.tools["press"]
    plan = await tool.plan({"target": "save"}, Occasion())
    desktop.change("Save", label="Delete")
    with pytest.raises(ActionError, match="window changed"):
        await plan.perform(False)
    assert desktop.pressed == []


async def test_screen_text_stays_out_of_the_log(caplog):
    caplog.set_level(logging.DEBUG, "pace")
    await press(FakeAccessibility(dialog("Delete zebra?", "Remove zebra")), "remove zebra")
    assert caplog.records
    assert "zebra" not in caplog.text


async def test_the_connection_is_kept_until_it_dies():
    connection = Connection(lambda: ready(FakeAccessibility()))
    first = await connection.get()
    assert await connection.get() is first
    first.connected = False
    second = await connection.get()
    assert second.connected
    await connection.close()
    assert not second.connected


async def ready(value):
    return value


@pytest.mark.parametrize(
    ("phrase", "showing", "partial", "pressed"),
    [
        ("save", "Save", False, ["Save"]),
        ("save", "Safe", False, ["_Save"]),
        ("keep my changes", "Quit", False, ["_Save"]),
        ("safe", "Quit", False, []),
        ("save", "Safe", True, []),
    ],
)
async def test_closed_menus_are_searched_but_not_by_sound(phrase, showing, partial, pressed):
    item = control("_Save", Role.MENU_ITEM, State.HIDDEN)
    desktop = FakeAccessibility(window(showing, item, partial=partial))
    await press(desktop, phrase)
    assert desktop.pressed == pressed


def agenda():
    meetings = ("Stand-up | $5", "Budget review | $3", "Lunch | $9")
    return FakeAccessibility(window(*drawn(*(f"{row} | [Book] | [Remove]" for row in meetings))))


@pytest.mark.parametrize(
    ("phrase", "action"),
    [
        ("Remove next to Budget review", "press Remove for Budget review?"),
        ("get rid of lunch", "press Remove for Lunch?"),
        ("cheapest", "press Book for Budget review?"),
    ],
)
async def test_the_user_hears_the_real_label_and_its_row_before_harm(phrase, action):
    desktop, user = agenda(), User(False)
    await press(desktop, phrase, user)
    assert user.questions[0].endswith(action)
    assert desktop.pressed == []


async def test_an_approval_does_not_pass_to_another_row():
    desktop = agenda()
    user = User(True, lambda: desktop.change("Lunch", label="Payroll"))
    assert (await press(desktop, "the last Remove", user)).outcome is Outcome.FAILED
    assert desktop.pressed == []


@pytest.mark.parametrize(
    ("line", "phrase", "question"),
    [
        ("<checkbox:> | Erase my backups", "erase backups", "Shall I press Erase my backups?"),
        ("[Help] | []", "the last button", "Shall I press the control with no label?"),
    ],
)
async def test_a_control_with_no_label_does_not_slip_past_the_gate(line, phrase, question):
    user = User(False)
    await press(FakeAccessibility(window(*drawn(line))), phrase, user)
    assert user.questions[0].endswith(question)


async def test_an_excluded_app_is_pressed_by_whole_label_and_nothing_of_it_is_told():
    desktop = FakeAccessibility(window("Unlock", "Bank of Example", app="KeePassXC"))
    for phrase in ("bank", "the second button", "Bang of Exemple"):
        assert (await press(desktop, phrase)).message == f"I don't see {phrase} in this window."
    await press(desktop, "unlock")
    assert desktop.pressed == ["Unlock"]


async def test_what_changes_by_itself_confirms_no_press():
    desktop = FakeAccessibility(
        window("Go", control("12:59", Role.TEXT), control("Shop", Role.TAB))
    )

    def time_passes():
        desktop.change("12:59", label="1:00")
        desktop.change("Shop", label="Shop - Memory usage - 20 MB")

    desktop.effects["Go"] = time_passes
    assert (await press(desktop, "Go")).outcome is Outcome.NO_EFFECT


async def test_a_heading_is_text_that_ok_answers():
    desktop = FakeAccessibility(window(control("Delete account?", Role.HEADING), "OK"))
    assert (await press(desktop, "OK")).outcome is Outcome.NEEDS_APPROVAL


@pytest.mark.parametrize(
    ("ticks", "outcome"), [(True, Outcome.UNVERIFIED), (False, Outcome.CONFIRMED)]
)
async def test_a_count_is_proof_only_if_it_then_stays(ticks, outcome, monkeypatch):
    desktop = FakeAccessibility(window("Go", control("0 votes", Role.TEXT)))
    read, numbers = desktop.front_window, count(1)

    async def counting():
        if desktop.pressed:
            label = f"{next(numbers) if ticks else 1} votes"
            desktop.change(desktop.windows[-1].elements[1].label, label=label)
        return await read()

    monkeypatch.setattr(desktop, "front_window", counting)
    assert (await press(desktop, "Go")).outcome is outcome


@pytest.mark.parametrize(
    ("lines", "options", "reply"),
    [
        (["Tea | [Open]", "Jam | [Open]"], "1: Open for Tea. 2: Open for Jam.", "the jam one"),
        (["[Open]", "<link:Open>"], "1: Open, the button. 2: Open, the link.", "the link"),
        (["[Open]", "[Open]"], "1: Open at the top. 2: Open at the bottom.", "two"),
    ],
)
async def test_a_doubt_is_put_to_the_user_in_names_that_differ(lines, options, reply):
    controls, user = FakeControls(FakeAccessibility(window(*drawn(*lines)))), User(reply)
    await controls("point_at", "open", asker=user)
    assert user.questions == [f"{options} Which one?"]
    assert controls.input.moves == [drawn(*lines)[-1].box.centre]


async def test_a_button_that_has_passed_to_another_row_is_not_pressed():
    desktop = FakeAccessibility(window(*drawn("Tea | [Open]", "Jam | [Open]")))
    tool = FakeControls(desktop).executor.tools["press"]
    plan = await tool.plan({"target": "Open next to Jam"}, Occasion())
    desktop.windows[0] = replace(desktop.windows[0], elements=drawn("Jam | [Open]", "Tea | [Open]"))
    with pytest.raises(ActionError, match="window changed"):
        await plan.perform(False)
    assert desktop.pressed == []


async def test_a_handle_is_that_very_element_or_nothing():
    elements = drawn("[Open] | [Open]")
    controls = FakeControls(FakeAccessibility(window(*elements)))
    await controls("point_at", "x", handles={"x": elements[1]})
    gone = await controls("point_at", "x", handles={"x": control("Open")})
    assert (controls.input.moves, gone.outcome) == ([elements[1].box.centre], Outcome.FAILED)


@pytest.mark.parametrize(("holder", "pressed"), [("Show more", ["Show more"]), ("Delete", [])])
@pytest.mark.parametrize("tool", ["press", "double_click"])
async def test_text_does_what_the_control_around_it_does_and_is_judged_so(tool, holder, pressed):
    text = control("Holiday", Role.TEXT)
    desktop = FakeAccessibility(window(holder, text))
    desktop.ancestors[text.id] = desktop.windows[0].elements[0]
    result = await FakeControls(desktop)(tool, "holiday")
    assert desktop.pressed == pressed
    assert pressed or "Delete" in result.message


async def test_a_field_gets_the_focus_and_never_its_own_action():
    desktop = FakeAccessibility(window(control("Message", Role.FIELD)))
    assert (await press(desktop, "message")).outcome is Outcome.CONFIRMED
    assert (desktop.focused.label, desktop.pressed) == ("Message", [])


@pytest.mark.parametrize(
    ("line", "phrase", "mark", "pressed"),
    [
        ("[Show map] | [Back]", "the map", 2, ["Show map", "Back"]),
        ("[Show map] | [Back]", "the map", 1, ["Show map"]),
        ("[Show map] | [Back]", "show map", 2, ["Show map"]),
        ("[Show map] | [Delete map]", "the first button", 2, ["Show map"]),
        ("[Show map] | [Frobnicate]", "the map", 2, ["Show map"]),
        ("<toggle:Show map> | [Back]", "the map", 2, ["Show map"]),
        ("[Send map] | [Back]", "the first button", 2, ["Send map"]),
    ],
)
async def test_a_miss_gets_one_more_try_where_that_can_do_no_harm(line, phrase, mark, pressed):
    controls = FakeControls(FakeAccessibility(window(*drawn(line))))
    controls.vision.mark = mark
    result = await controls("press", phrase, asker=User(True))
    assert (controls.desktop.pressed, controls.input.clicks) == (pressed, [])
    assert result.outcome is Outcome.NO_EFFECT
