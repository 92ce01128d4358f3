import logging
from dataclasses import replace

import pytest

from pace.actions import Executor, builtin_tools
from pace.actions.tools import ActionError
from pace.core.actions import Outcome, ToolCall
from pace.core.elements import Role, State
from pace.core.errors import UnavailableError
from pace.core.events import Events
from pace.core.settings import Screen
from pace.desktop import Connection
from pace.screen.masking import Exclusions
from pace.screen.targeting import Finder
from tests.support.drawing import drawn
from tests.support.fake_desktop import FakeAccessibility, control, dialog, window


class User:
    def __init__(self, answer, meanwhile=lambda: None):
        self.questions = []
        self._answer = answer
        self._meanwhile = meanwhile

    async def confirm(self, question):
        self.questions.append(question)
        self._meanwhile()
        return self._answer


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr("pace.actions.controls.effects.PAUSES_SECONDS", (0, 0))


def executor(desktop, language="en"):
    async def connect():
        if desktop is None:
            raise UnavailableError("There is no desktop; start one.")
        return desktop

    return Executor(
        builtin_tools(connect, language, Finder(language, None, Events()), Exclusions(Screen())),
        language,
    )


async def press(desktop, target, asker=None, language="en", **options):
    call = ToolCall("press", {"target": target})
    return await executor(desktop, language).run(call, asker=asker, **options)


def test_the_schema_comes_from_the_declaration():
    (tool,) = builtin_tools(None, "en", None, None)
    assert (tool.schema["title"], tool.schema["required"]) == ("press", ["target"])
    assert tool.schema["description"].startswith("Press a button")
    assert tool.schema["properties"]["target"]["type"] == "string"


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
    result = await executor(desktop).run(call, asker=None)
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
        (None, "There is no desktop"),
        (FakeAccessibility(), "can't read the window"),
        (FakeAccessibility(window("Open")), "don't see save in"),
        (FakeAccessibility(window("Open", partial=True)), "only part"),
        (FakeAccessibility(window("Don't Save")), "only Don't Save"),
        (FakeAccessibility(window("Save", "Save")), "2 controls"),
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
    (tool,) = builtin_tools(
        Connection(lambda: ready(desktop)).get,
        "en",
        Finder("en", None, Events()),
        Exclusions(Screen()),
    )
    plan = await tool.plan(target="save")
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
