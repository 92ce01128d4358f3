"""How the assistant starts and ends, and what its settings change."""

import os
import re
import signal
import socket
import time
from pathlib import Path

import pytest

from tests.support.desk import wait_until
from tests.support.program import PACE, Pace, assistant, at_terminal, dialog, needs, running
from tests.support.voices import spoken


def test_with_no_desktop_it_says_so_and_answers_a_pipe_to_its_end(pace):
    requests = f"What is the capital of France?\n\n{'x' * 9000}\nand of Spain?\n"
    result = pace(input=requests)
    assert result.returncode == 0
    assert re.search("Pace: .*Paris.*Pace: .*Madrid", result.stdout, re.DOTALL)
    for notice in ("no microphone", "cannot hear the talk key", "no speaker", "shorten it"):
        assert result.stderr.count(notice) == 1


@pytest.mark.parametrize("key", ["\x03", "\x04"], ids=["ctrl-c", "ctrl-d"])
def test_it_takes_requests_at_a_terminal_until_a_key_ends_it(pace, key):
    with at_terminal(PACE, "run", "--no-ui", env=pace.env) as terminal:
        assert "Type a request" in terminal.expect("Pace is ready")
        terminal.type("what is 6 times 7")
        assert terminal.reply() == "That's 42."
        terminal.type(key, end="")
        assert terminal.process.wait(30) == 0
    assert not (pace.home / "control.sock").exists()


def test_it_can_be_stopped_while_it_starts(pace):
    with running(PACE, "run", env=pace.env) as program:
        wait_until((pace.home / "control.sock").exists, "the socket")
        program.process.send_signal(signal.SIGINT)
        assert program.process.wait(60) == 0
    assert pace.json("status", status=1) == {"ready": False}


@pytest.mark.parametrize("command", [["run"], ["say", "hello", "--save", os.devnull]], ids=str)
def test_ctrl_c_again_does_not_wait_for_a_stalled_download(pace, tmp_path, command):
    with socket.create_server(("127.0.0.1", 0)) as hub:
        address = f"http://127.0.0.1:{hub.getsockname()[1]}"
        env = pace.env | {"HF_ENDPOINT": address, "PACE_MODELS": str(tmp_path / "models")}
        with running(PACE, *command, env=env) as program, hub.accept()[0]:

            def has_ended():
                program.process.send_signal(signal.SIGINT)
                time.sleep(0.2)
                return program.process.poll() is not None

            wait_until(has_ended, "Pace to end")
    assert "Traceback" not in "".join(program.output)


def test_it_starts_after_a_crash_and_outlives_its_output(pace, desk):
    with running(PACE, "run", env=pace.env) as crashed:
        wait_until((pace.home / "control.sock").exists, "the socket")
        crashed.process.kill()
    assert pace.json("status", status=1) == {"ready": False}
    with Path("/dev/full").open("w") as full:
        process = desk.spawn(PACE, "run", env=pace.env, stdout=full, stderr=full)
    wait_until(lambda: "is ready" in pace("status").stdout, "the assistant", 60)
    assert pace.json("ask", "what is 6 times 7")["reply"] == "That's 42."
    assert "microphone" in pace.error("listen", "start", status=1)
    process.terminate()
    process.wait(30)


def test_an_approval_can_be_typed_at_its_terminal(desk, tmp_path):
    pace = Pace(desk.env, tmp_path)
    with at_terminal(PACE, "run", env=pace.env) as terminal:
        assert "Hold Ctrl+Alt" in terminal.expect("Pace is ready")
        with dialog(desk, pace, "Delete a.txt?") as zenity:
            terminal.type("click continue")
            terminal.expect("Pace: This may delete")
            terminal.type("yes")
            assert zenity.wait(20) == 0


def test_a_warm_microphone_a_forgotten_toggle_and_stopping_under_a_client(desk, room, tmp_path):
    pace = Pace(desk.env, tmp_path, {"listen.keep_warm": True, "listen.timeout": 3})
    with assistant(pace.env) as terminal:
        assert "listen.keep_warm is on" in "".join(terminal.output)
        wait_until(lambda: "microphone is open" in pace("status").stdout, "the microphone")
        pace("listen", "toggle")
        room.say(spoken("What time is it?"))
        terminal.expect("Stopped listening after 3 s")
        terminal.expect("[idle]")
        assert pace.json("status")["microphone_open"]
        assert "You:" not in "".join(terminal.output)

        started = time.monotonic()
        with running(PACE, "say", "This takes a while. " * 200, env=pace.env) as client:
            wait_until(lambda: room.speaker.audible(started), "speech")
            terminal.process.terminate()
            assert "did not answer" in client.expect("Error:")
        assert terminal.process.wait(30) == 0
    assert not desk.recorders("Pace")


@needs("strace")
def test_a_spoken_turn_attempts_no_connection_and_ends_cleanly_mid_speech(desk, room, tmp_path):
    pace, trace = Pace(desk.env, tmp_path), tmp_path / "trace"
    strace = ("strace", "-f", "--seccomp-bpf", "-e", "trace=connect,bind,sendto,sendmsg,sendmmsg")
    with assistant(pace.env, (*strace, "-o", trace)) as terminal:
        room.ask(spoken("What is the capital of Germany?"))
        terminal.expect("[speaking]")
        os.kill(pace.json("status")["pid"], signal.SIGTERM)
        assert terminal.process.wait(30) == 0
    assert "Traceback" not in "".join(terminal.output)
    assert "AF_UNIX" in trace.read_text()
    assert "AF_INET" not in trace.read_text()
