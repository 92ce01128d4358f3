"""One assistant on the private desktop, and a person who talks to it."""

import stat
import time

import numpy as np
import psutil
import pytest

from pace.speech.files import read_frames
from tests.support.desk import wait_until
from tests.support.program import PACE, Pace, assistant, at_terminal, dialog
from tests.support.voices import hum, recorded, silence, spoken, words_in

LONG_TEXT = "This sentence is here to take up time. " * 40


@pytest.fixture(scope="module")
def pace(desk, tmp_path_factory):
    return Pace(desk.env, tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="module")
def started(pace):
    with assistant(pace.env) as program:
        yield program


@pytest.fixture(autouse=True)
def terminal(started):
    started.skip()
    return started


def was_accepted(zenity):
    return zenity.wait(20) == 0


def reply_to(room, terminal, speech):
    terminal.skip()
    room.ask(speech)
    return terminal.reply()


def assert_no_turn_was_taken(terminal):
    """A turn that had started would show before the next one does."""
    terminal.type("what is 1 plus 1")
    assert terminal.expect("You:") == "what is 1 plus 1"
    terminal.reply()


def test_a_spoken_question_gets_a_spoken_answer(room, terminal):
    release = room.ask(spoken("What is the capital of Germany?"))
    terminal.expect("[listening]")
    assert "capital of Germany" in terminal.expect("You:")
    assert "Berlin" in terminal.expect("Pace:")
    assert "first_audio:" in terminal.expect("BUDGET=")
    assert "berlin" in words_in(room.speaker.since(release))
    assert "Madrid" in reply_to(room, terminal, spoken("And what about Spain?"))


def test_the_last_word_counts_when_the_key_comes_up_during_it(room, terminal):
    room.ask(spoken("What is two plus fifteen?"), release_after=-0.15)
    assert "17" in terminal.reply()


def test_a_spoken_click_saves_a_file_in_a_real_editor(desk, room, pace, terminal, tmp_path):
    note = tmp_path / "note.txt"
    note.touch()

    def title():
        return desk.run("xdotool", "getactivewindow", "getwindowname").stdout

    with desk.app("mousepad", "--disable-server", note):
        wait_until(lambda: str(note) in title(), "the file to open")
        desk.run("xdotool", "type", "x")
        wait_until(lambda: title().startswith("*"), "the edit")
        assert reply_to(room, terminal, spoken("Please click the save button.")) == "Pressed Save."
    assert note.read_text() == "x"


def test_a_risky_press_waits_for_a_spoken_yes(desk, room, pace, terminal):
    with dialog(desk, pace, "Overwrite a.txt?") as zenity:
        terminal.skip()
        room.ask(spoken("Click the continue button."))
        assert "Shall I press Continue?" in terminal.expect("Pace:")
        assert "Okay, I won't" in reply_to(room, terminal, spoken("No, thank you."))
        room.ask(spoken("Click the continue button."))
        terminal.expect("Pace: This may overwrite")
        assert zenity.poll() is None
        assert reply_to(room, terminal, spoken("Yes, go ahead.")) == "Pressed Continue."
        assert was_accepted(zenity)


def test_a_request_that_is_taken_back_does_nothing(desk, room, pace, terminal):
    speech = [spoken("Click the continue button."), silence(1), spoken("No wait, never mind.")]
    with dialog(desk, pace) as zenity:
        assert reply_to(room, terminal, np.concatenate(speech)) == "Okay."
        assert zenity.poll() is None


def test_only_a_person_at_a_terminal_can_approve(desk, pace, terminal):
    with dialog(desk, pace, "Overwrite a.txt?") as zenity:
        piped, _ = pace.lines("ask", "-", "--silent", input="click continue\nyes\n", status=1)
        assert piped["actions"][0]["outcome"] == "needs_approval"
        terminal.skip()
        terminal.type("click continue")  # the assistant's own input is a pipe too
        assert "won't press" in terminal.reply()
        assert zenity.poll() is None
        with at_terminal(PACE, "ask", "--silent", "click continue", env=pace.env) as asking:
            asking.wait_for_prompt()
            asking.type("y")
            assert asking.process.wait(60) == 0
        assert was_accepted(zenity)


def test_a_new_press_ends_the_speech(desk, room, pace):
    started = time.monotonic()
    saying = desk.spawn(PACE, "say", LONG_TEXT, env=pace.env)
    wait_until(lambda: room.speaker.audible(started), "speech")
    with room.holding():
        saying.wait(20)  # far less than the text takes
        time.sleep(0.5)  # the device plays what it had taken
        hushed = time.monotonic()
        time.sleep(0.5)
    time.sleep(0.5)
    assert not room.speaker.audible(hushed)


def test_a_new_question_replaces_the_answer_being_spoken(room, terminal):
    room.ask(spoken("What is two to the power of forty?"))
    terminal.expect("[speaking]")
    room.ask(spoken("What is three plus four?"))
    terminal.expect("BUDGET=")  # the first turn ends before the second is heard
    terminal.expect("You:")
    assert terminal.reply() == "That's 7."


def test_the_microphone_is_open_only_while_the_key_is_held(desk, room, pace, terminal):
    wait_until(lambda: not desk.recorders("Pace"), "the microphone to close")
    assert not pace.json("status")["microphone_open"]
    with room.holding():
        terminal.expect("[listening]")
        assert desk.recorders("Pace") == 1
        assert pace("status").stdout == "Pace is ready and listening. The microphone is open.\n"
    terminal.expect("[idle]")
    wait_until(lambda: not desk.recorders("Pace"), "the microphone to close")


@pytest.mark.parametrize("sound", [silence(1), hum(2, 0.03)], ids=["zeros", "fan"])
def test_sound_with_no_speech_is_no_turn(room, terminal, sound):
    with room.holding():
        terminal.expect("[listening]")
        room.play(sound)
    terminal.expect("[idle]")
    assert_no_turn_was_taken(terminal)


def test_a_real_thank_you_is_a_turn(room, terminal):
    room.ask(spoken("Thank you."))
    assert "thank you" in terminal.expect("You:").lower()
    terminal.reply()


def test_another_shortcut_with_the_same_keys_is_no_turn(room, terminal):
    with room.holding():
        room.say(spoken("What time is it?"))
        with room.holding("t"):
            terminal.expect("[idle]")
    assert_no_turn_was_taken(terminal)


def test_listen_stands_in_for_the_key(room, pace, terminal):
    assert pace.json("listen", "stop") == {"listening": False}
    assert pace.json("listen", "toggle") == {"listening": True}
    assert pace.json("listen", "start") == {"listening": True}
    room.say(spoken("What is six times seven?"))
    assert pace.json("listen", "toggle") == {"listening": False}
    assert "42" in terminal.reply()


def test_ask_is_answered_by_the_running_assistant(room, pace, terminal, tmp_path):
    recorded(tmp_path / "in.wav", spoken("What is the capital of Italy?"))
    answer = pace.json("ask", "--audio", "in.wav", "--save", "out.wav", cwd=tmp_path)
    assert terminal.reply() == answer["reply"]
    assert "rome" in words_in(np.concatenate(list(read_frames(tmp_path / "out.wav"))))


def test_say_is_heard_at_the_speaker(room, pace):
    started = time.monotonic()
    assert pace.json("say", "**Good** morning.") == {"spoken": "Good morning."}
    assert "good morning" in words_in(room.speaker.since(started))


def test_a_client_that_leaves_takes_its_speech_with_it(desk, room, pace):
    started = time.monotonic()
    saying = desk.spawn(PACE, "say", LONG_TEXT, env=pace.env)
    wait_until(lambda: room.speaker.audible(started), "speech")
    saying.terminate()
    wait_until(lambda: not room.speaker.audible(time.monotonic() - 1), "a second of quiet")


def test_dev_stdin_means_the_input_of_the_command(pace, tmp_path):
    content = recorded(tmp_path / "a.wav", spoken("Good morning.")).read_bytes()
    assert b"morning" in pace("transcribe", "/dev/stdin", input=content, text=False).stdout


def test_timings_are_kept_and_words_are_not(room, pace, terminal):
    reply_to(room, terminal, spoken("What is the capital of Japan?"))
    log = pace.home / "pace.log"
    wait_until(lambda: log.exists() and "BUDGET=speech_to_text" in log.read_text(), "the log")
    rows = {(row["turns"], row["stage"]): row for row in pace.lines("stats")}
    assert rows["spoken", "first_audio"]["p50"] <= rows["spoken", "first_audio"]["p90"]
    for file in filter(lambda each: each.is_file(), pace.home.iterdir()):
        assert b"Japan" not in file.read_bytes()


def test_a_second_assistant_is_refused_and_the_first_goes_on(pace):
    assert "already running" in pace.error("run", status=1)
    assert pace.json("status")["ready"]


def test_the_only_way_in_is_a_socket_for_its_owner(pace, terminal):
    assert stat.S_IMODE((pace.home / "control.sock").stat().st_mode) == 0o600
    assert psutil.Process(terminal.process.pid).net_connections("inet") == []
