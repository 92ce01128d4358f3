"""`ask`, `say` and `transcribe` on the real models, with no assistant running."""

import http.server
import os
import resource
import subprocess
import threading
from pathlib import Path

import numpy as np
import pytest

from pace.speech.files import read_frames
from tests.support.program import MODELS, PACE, Pace, at_terminal, dialog, headless, needs
from tests.support.voices import RATE, hum, model_path, recorded, silence, spoken, words_in


def words_saved(path):
    return words_in(np.concatenate(list(read_frames(path))))


def test_a_recorded_question_gets_a_saved_answer(pace, tmp_path):
    speech = spoken("What is the capital of Germany?")
    question = recorded(tmp_path / "in.mp3", speech, "libmp3lame", 44_100, "stereo")
    answer = pace.json("ask", "--audio", question, "--save", tmp_path / "out.wav")
    assert "capital of Germany" in answer["transcript"]
    assert (answer["intent"], answer["actions"]) == ("pure_knowledge", [])
    assert "Berlin" in answer["reply"]
    assert {"speech_to_text", "first_token", "total"} <= answer["timings_ms"].keys()
    assert "berlin" in words_saved(tmp_path / "out.wav")


def test_with_no_speaker_a_reply_is_shown_and_say_fails(pace):
    result = pace("ask", "what is 6 times 7")
    assert (result.returncode, result.stdout) == (0, "That's 42.\n")
    assert "no speaker" in result.stderr
    assert "no speaker" in pace.error("say", "hello", status=1)


def test_a_recording_with_no_speech_asks_nothing(pace, tmp_path):
    result = pace("ask", "--audio", recorded(tmp_path / "fan.wav", hum(3, 0.05)))
    assert (result.returncode, result.stdout.strip()) == (0, "")
    assert "no speech" in result.stderr


def test_say_speaks_no_marks_or_addresses(pace, tmp_path):
    text = "**Save** it, see [help](https://example.com/a). 2 * 3 is 6."
    said = pace.json("say", text, "--save", tmp_path / "out.wav")
    assert said == {"spoken": "Save it, see help. 2 times 3 is 6."}
    assert "times" in words_saved(tmp_path / "out.wav")


def test_a_full_disk_loses_neither_the_old_file_nor_the_reply(pace, tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    (folder := tmp_path / "saved").mkdir()
    (old := folder / "out.wav").write_text("old")
    request = ("ask", "what is 1234 times 1000", "--save", old)
    answer = pace.json(*request, status=1, preexec_fn=limit_file_size)
    assert "1,234,000" in answer["reply"]
    assert "free space" in answer["error"]
    assert [file.read_text() for file in folder.iterdir()] == ["old"]


def test_each_file_gets_its_line_whatever_is_wrong_with_another(pace, tmp_path):
    speech = np.concatenate([spoken("Good morning, everybody."), silence(3)])
    files = [recorded(tmp_path / name, speech) for name in ("cut.wav", "empty.wav", "whole.wav")]
    os.truncate(files[0], files[0].stat().st_size * 2 // 3)
    os.truncate(files[1], 0)
    files.append(recorded(tmp_path / "quiet.wav", silence(3)))
    cut, empty, whole, quiet = lines = pace.lines("transcribe", *files, status=2)
    assert [line["file"] for line in lines] == list(map(str, files))
    assert "morning" in cut["text"] and "cut off" in cut["error"]
    assert "empty" in empty["error"]
    assert "morning" in whole["text"] and "error" not in whole
    assert (quiet["text"], quiet["segments"]) == ("", [])


def test_a_long_recording_is_transcribed_to_its_end_with_times(pace, tmp_path):
    sentences = {
        1: "The meeting starts in the morning.",
        28: "We talked about the budget for a long time.",
        90: "Everybody went home in the evening.",
    }
    sound = hum(100, 0.001)
    for second, sentence in sentences.items():
        speech = spoken(sentence)
        sound[second * RATE :][: len(speech)] += speech
    result = pace.json("transcribe", recorded(tmp_path / "long.flac", sound, "flac"))
    assert [each["start"] for each in result["segments"]] == pytest.approx([*sentences], abs=1)
    for word, segment in zip(("meeting", "budget", "evening"), result["segments"], strict=True):
        assert word in segment["text"]


@needs("espeak-ng")
def test_speech_in_another_language_is_not_translated(pace, tmp_path):
    text, file = (
        "Guten Morgen, ich möchte heute mit dem Zug nach Berlin fahren.",
        tmp_path / "a.wav",
    )
    subprocess.run(["espeak-ng", "-v", "de", "-s", "140", "-w", file, text], check=True)
    result = pace.json("transcribe", file)
    assert result["language"] == "de"
    assert "nach Berlin" in result["text"]
    assert "German" in pace.json("ask", "--silent", "--audio", file)["reply"]


@pytest.fixture
def empty_hub():
    class NotFound(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), NotFound) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_german_with_no_german_voice_says_so_and_still_answers(tmp_path, empty_hub):
    settings = {"language": "de", "text_to_speech.model": "auto"}
    pace = Pace(headless(tmp_path), tmp_path / "home", settings)
    (models := tmp_path / "models").mkdir()
    english = MODELS["text_to_speech"]
    Path(models, english).symlink_to(model_path(english))
    pace.env |= {"HF_ENDPOINT": empty_hub, "PACE_MODELS": str(models)}
    result = pace("ask", "Was ist sechs mal sieben?", "--save", tmp_path / "out.wav")
    assert (result.returncode, result.stdout) == (0, "Das ergibt 42.\n")
    assert "piper-thorsten" in result.stderr and english in result.stderr
    assert np.abs(np.concatenate(list(read_frames(tmp_path / "out.wav")))).max() > 0.1


def test_a_risky_press_is_planned_then_declined_then_approved(desk, tmp_path):
    pace, request = Pace(desk.env, tmp_path), ("ask", "--silent", "click continue")
    with dialog(desk, pace, "Overwrite a.txt?") as zenity:
        [action] = pace.json(*request, "--dry-run")["actions"]
        assert action["tool"] == "press"
        assert (action["arguments"], action["outcome"]) == ({"target": "continue"}, "planned")
        [action] = pace.json(*request, input="y\n", status=1)["actions"]
        assert action["outcome"] == "needs_approval"
        for keys, status in (("\x03", 1), ("y\n", 0)):
            assert zenity.poll() is None
            with at_terminal(PACE, *request, env=pace.env) as terminal:
                terminal.wait_for_prompt()
                terminal.type(keys, end="")
                assert terminal.process.wait(30) == status
        assert zenity.wait(20) == 0
