"""Routing to commands: examples, dictation, the user's phrases, repair by sound, and tasks."""

from datetime import UTC, datetime

import jsonschema
import pytest

from pace.actions.tools import Risk
from pace.agent.routing import MAX_TYPED_CHARS, Router
from pace.core.actions import Situation, ToolCall
from pace.core.elements import Element, Role, Window
from pace.core.errors import BadInputError
from pace.core.events import Events
from pace.core.phrases import LANGUAGES
from pace.language.grammar import examples
from pace.language.grammar.repair import READ_ONLY
from tests.support.fake_desktop import FakeAccessibility
from tests.support.kit import all_tools, fake_kit

NOW = datetime(2026, 10, 5, 15, 30, tzinfo=UTC)
EDITOR = Situation("Mousepad", window=Window("1", "", (Element("s", Role.BUTTON, "Save"),)))
PHRASES = """
[[phrase]]
say = ["good morning", "start my 2 apps"]
do = ["open Firefox", "set the volume to 30"]
reply = "Morning."

[[phrase]]
say = "save"
app = "Writer"
do = "press control shift s"

[[phrase]]
say = ["lock the garden gate", "pause timer", "turn off the desk lamp", "dim to 50 percent"]
do = "press f9"

[[phrase]]
say = "is the oven hot"
do = "press f8"

[[phrase]]
say = "what's the build status"
reply = "Green."
"""


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("PACE_HOME", str(tmp_path))
    return tmp_path / "phrases.toml"


@pytest.fixture
def tools():
    return {each.name: each for each in all_tools(fake_kit(FakeAccessibility()))}


def route(text, situation=None, earlier=(), **how):
    return Router("en").route(text, earlier, NOW, situation, **how)


def tools_of(found):
    return [call.tool for call in found.calls]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_tool_has_examples_that_run_it(language, tools):
    router = Router(language)
    assert examples(language).keys() == tools.keys() | {"undo", "what_can_i_say"}
    for name in examples(language):
        assert 2 <= len(router.examples(name)) <= 3
        for text in router.examples(name):
            (call,) = router.route(text, [], NOW).calls
            assert call.tool == name, text
            if name in tools:
                jsonschema.validate(call.arguments, tools[name].schema)


def test_a_question_is_repaired_only_into_tools_that_only_read(tools):
    assert all(tools[name].risk is Risk.READ_ONLY for name in READ_ONLY & tools.keys())


def test_a_long_dictation_is_whole_and_a_longer_one_is_refused():
    text = "And then, no wait, press enter please. " * 500 + "End."
    assert route(f"Type {text}").calls[0].arguments == {"text": text}
    assert route(text, dictating=True).calls[0].arguments == {"text": text}
    for too_long in (text, "type " + "a" * MAX_TYPED_CHARS):
        with pytest.raises(BadInputError, match="shorten it"):
            route(too_long)


def test_words_are_taken_back_only_before_the_text_to_type():
    assert route("Click Save, no wait, type hi").calls == (ToolCall("type", {"text": "hi"}),)
    assert tools_of(route("Scratch that.")) == ["scratch_that"]
    assert not route("Select all, scratch that.").calls


@pytest.mark.parametrize(
    "text",
    [
        *("can you shorten this for me", "quit", "open the door", "Scroll town", "Never mind."),
        *("Literally everyone came.", "Pace is a good name.", "Type two is common.", "..."),
        *("Replace the filter with a new one every month.", "Press releases are due."),
    ],
)
def test_dictation_is_typed(text):
    found = route(text, spoken=True, dictating=True)
    assert found.calls == (ToolCall("type", {"text": text}),)


@pytest.mark.parametrize(
    ("text", "tool"),
    [
        ("Stop dictation.", "dictation"),
        ("Select all.", "shortcut"),
        ("Press enter.", "press_keys"),
        ("Select kind regards.", "select_text"),
        ("Replace Monday with Tuesday.", "replace_text"),
        ("Pace, open mousepad.", "open_app"),
        ("Literal scratch that.", "type"),
    ],
)
def test_editing_goes_on_while_dictating(text, tool):
    assert tools_of(route(text, dictating=True)) == [tool]


def test_a_timer_with_no_length_asks_for_one():
    asked = route("Set a timer.")
    assert (asked.reply, asked.calls) == ("For how long?", ())
    assert route("Ten minutes.", earlier=[asked]).calls[0].arguments == {"seconds": 600}


def test_too_many_repeats_do_nothing():
    found = route("scroll down 500 times")
    assert not found.calls
    assert "at most 20" in found.reply


@pytest.mark.parametrize(
    ("text", "is_task"),
    [
        ("Rename the report to final", True),
        ("Could you turn on dark mode?", True),
        ("open mousepad and write a poem", True),
        ("Is dark mode on?", False),
        ("don't delete it", False),
        ("how do I empty the trash?", False),
        ("order me a taxi", False),
        ("turn off the lights", False),
        ("Open.", False),
    ],
)
def test_only_an_order_for_this_computer_is_a_task(text, is_task):
    found = route(text, spoken=True)
    assert (found.is_task, found.calls) == (is_task, ())


def test_own_phrases_win_and_may_hold_in_one_app(file):
    file.write_bytes(b"\xef\xbb\xbf" + PHRASES.replace("\n", "\r\n").encode())
    for text in ("Good morning!", "Please start my two apps."):
        found = route(text)
        assert (tools_of(found), found.reply) == (["open_app", "set_volume"], "Morning.")
    assert (
        tools_of(route("select all and save", Situation("LibreOffice Writer")))[1] == "press_keys"
    )
    assert tools_of(route("save", EDITOR)) == ["shortcut"]
    assert tools_of(route("Is the oven hot?")) == ["press_keys"]
    router = Router("en")
    assert router.depends_on_app
    assert router.own_phrases("libreoffice-writer")[0] == "save"
    assert "save" not in router.own_phrases("Mousepad")


def test_the_file_is_read_again_when_it_changes(file):
    router = Router("en")
    for reply in ("One.", "And two."):
        file.write_text(f'[[phrase]]\nsay = "banana"\nreply = "{reply}"')
        assert router.route("banana", [], NOW).reply == reply
    file.unlink()
    assert router.own_phrases("") == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'[[phrase]]\nsay = "a"\ndo = "frobnicate"', "phrase 1 does 'frobnicate'"),
        (b'[[phrase]]\nsay = "a"\nrun = "copy"', "phrase 1 has the unknown key 'run'"),
        (b'[[phrase]]\nsay = "a"', "phrase 1 is not whole"),
        (b'[[phrase]]\nsay = 5\ndo = "copy"', "phrase 1 has no text for say"),
        (b'[[phrase]]\nsay = "?"\ndo = "copy"', "phrase 1 cannot be said"),
        (b'[[phrase]]\nsay="a"\ndo="copy"\n[[phrase]]\nsay="A"\ndo="cut"', "phrase 2 says 'A'"),
        (b'say = "a"', "[[phrase]]"),
        (b"[[phrase]\n", "line 1"),
        (b"\xff\xfe[", "UTF-8"),
    ],
)
def test_a_mistake_is_announced_once_and_leaves_the_built_in_commands(file, content, cause):
    file.write_bytes(content)
    events = Events()
    router = Router("en", events=events)
    assert [tools_of(router.route("paste", [], NOW)) for _ in range(2)] == [["shortcut"]] * 2
    (message,) = events.announced
    assert str(file) in message
    assert cause in message


@pytest.mark.parametrize(
    ("heard", "said"),
    [
        ("Scroll town.", "scroll down"),
        ("Clique save.", "click Save"),
        ("Clicksave.", "click Save"),
        ("Sat a timer for three hours.", "set a timer for three hours"),
        ("Pause time.", "pause timer"),
        ("Look the garden gate.", "lock the garden gate"),
        ("What's the built status?", "what's the build status"),
    ],
)
def test_what_was_misheard_is_repaired_only_if_spoken(file, heard, said):
    file.write_text(PHRASES)
    meant, repaired, typed = route(said, EDITOR), route(heard, EDITOR, spoken=True), route(heard)
    assert (repaired.calls, repaired.reply) == (meant.calls, meant.reply)
    assert (typed.calls, typed.reply) != (meant.calls, meant.reply)


@pytest.mark.parametrize(
    "heard",
    [
        *("Unlock the garden gate.", "Don't lock the garden gate.", "Turn on the desk lamp."),
        *("Turn off the deck lamp.", "Dim to 15 percent.", "Is the oven hod?", "Clique cancel."),
        *("How do I scroll town?", "Past.", "Typed hello.", "Good evening."),
    ],
)
def test_a_near_miss_runs_nothing(file, heard):
    file.write_text(PHRASES)
    assert not route(heard, EDITOR, spoken=True).calls
