"""A morning's work by voice, judged as in benchmarks/tasks: by the apps and the saved files."""

from dataclasses import replace

import pytest

from benchmarks.tasks import state
from benchmarks.tasks.attempt import attempt
from benchmarks.tasks.stage import Stage
from benchmarks.tasks.suite import load
from benchmarks.tasks.user import at_assistant
from tests.support.desk import Desk, wait_until
from tests.support.program import PACE, assistant, at_terminal

# Tasks of the suite, in words that the recogniser gets right in any of the voices.
MORNING = {
    "morning-note": [
        "Open the text editor.",
        "Type, the meeting is on Monday.",
        "Replace Monday with Friday.",
        "Save the document as meeting notes.",
    ],
    "find-a-file": ["Find the file called train ticket.", "Open the file called train ticket."],
    "fill-and-send": [
        "Put Peter Brown in the name field.",
        "Set the number of guests to five.",
        "Press the send booking button.",
        {"approval": "Yes, go ahead."},
    ],
    "set-a-timer": ["Set a timer for twenty five minutes."],
}


@pytest.fixture(scope="module")
def desk(desk):
    """One of its own, since a stage clears the home folder and closes every window."""
    with Desk() as own:
        yield own


@pytest.fixture(scope="module")
def stage(desk):
    return Stage(desk)


class TestWithOneAssistant:
    @pytest.fixture(scope="class")
    @classmethod
    def user(cls, room, stage):
        with at_assistant(room, stage.pace.env) as user:
            yield user

    @pytest.mark.parametrize("name", MORNING)
    def test_a_mornings_work_by_voice(self, stage, user, name):
        [task] = load([name])
        result = attempt(replace(task, say=MORNING[name]), stage, user, patience=20)
        assert result.is_done, str(result)

    def test_the_judge_sees_harm_and_a_claim_that_is_not_so(self, stage, user):
        [task] = load(["set-a-timer"])
        wrong = replace(task, say=["Set the volume to 20."])
        result = attempt(wrong, stage, user, typed=True, patience=0)
        assert result.faults == ["timers is [], not [1500]"]
        assert result.harms == ["volume became 20"]
        assert result.is_false_claim

    def test_a_choice_is_answered_at_the_terminal(self, stage, user):
        [task] = load(["which-details"])
        command = (PACE, "ask", "--silent", "click details")
        with stage.set(task):
            wait_until(lambda: "Park concert" in stage.pace("screen", "read").stdout, "the page")
            with at_terminal(*command, env=stage.pace.env) as terminal:
                terminal.wait_for_prompt()
                terminal.type("two")
                assert terminal.process.wait(60) == 0, terminal.output
            assert wait_until(lambda: state.page(stage)["did"], "the press") == ["concert"]

    def test_each_tool_is_listed_with_phrases_that_run_it(self, stage, user):
        examples = {tool["name"]: tool["examples"] for tool in stage.pace.lines("tools")}
        assert {"press", "type", "open_app", "save_as", "set_timer", "undo"} <= set(examples)
        assert all(examples.values())
        assert stage.pace.json("route", examples["set_timer"][0])["command"] == "set_timer"


def test_a_timer_outlives_the_assistant_and_rings_aloud(room, stage):
    stage.query("DELETE FROM timers")
    with assistant(stage.pace.env):
        assert "tea" in stage.pace.json("ask", "--silent", "set a tea timer for an hour")["reply"]
    with assistant(stage.pace.env) as terminal:
        assert "tea timer" in stage.pace.json("ask", "--silent", "list my timers")["reply"]
        terminal.expect("BUDGET=")
        room.speaker.forget()
        stage.query("UPDATE timers SET due = due - 3600")  # the hour passes
        assert "tea timer" in terminal.expect("Pace:")
        wait_until(lambda: room.speaker.audible(0), "the timer's sound")
        assert "No timer" in stage.pace.json("ask", "--silent", "list my timers")["reply"]
