"""What scripts rely on, for requests that need no model."""

import subprocess
from pathlib import Path

import pytest

ENGINES = {"av", "ctranslate2", "miniaudio", "numpy", "onnxruntime", "piper", "xllamacpp"}


@pytest.fixture(autouse=True)
def _no_models(pace, tmp_path):
    (tmp_path / "a-file").touch()
    pace.env["PACE_MODELS"] = str(tmp_path / "a-file")  # so that any use of one fails


@pytest.mark.parametrize("command", ["--help", "status"])
def test_quick_commands_load_no_engine(pace, command):
    report = pace(command, env=pace.env | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "click" in imported
    assert not imported & {*ENGINES, "asyncio", "pydantic"}


def test_with_no_assistant_running(pace):
    assert pace.json("status", status=1) == {"ready": False}
    assert "pace run" in pace.error("listen", "toggle", status=1)
    assert pace.lines("stats") == []


def test_route_answers_each_line_in_order(pace):
    routes = {
        "click Save": ("screen_action", "press"),
        "what is the capital of Peru?": ("pure_knowledge", None),
        "": ("unknown", None),
        "hello": ("chitchat", None),
    }
    lines = pace.lines("route", "-", input="\r\n".join(routes), status=2)
    assert [(each["text"], (each["intent"], each["command"])) for each in lines] == [
        *routes.items()
    ]


def test_piped_requests_share_a_history_and_one_that_fails_gets_its_line(pace):
    requests = f"what is 6 times 7\n{'x' * 9000}\nand divided by 2?\n"
    result = pace("ask", "-", "--silent", input=requests)
    assert result.stdout.splitlines() == ["That's 42.", "", "That's 21."]
    assert result.returncode == 2
    assert "shorten it" in result.stderr


def test_a_session_keeps_its_history_between_commands(pace):
    def ask(session, *request):
        return pace("ask", "--silent", "--session", session, *request).stdout

    ask("a", "what is 6 times 7")
    assert ask(b"not UTF-8: \xff", "what is 5 times 2") == "That's 10.\n"
    ask("a", "what is 1 plus 1", "--dry-run")
    assert ask("a", "and divided by 2?") == "That's 21.\n"


def test_a_request_may_start_with_a_minus_sign(pace):
    answer = pace.json("ask", "-5 plus 8", "--silent")
    assert (answer["transcript"], answer["reply"]) == ("-5 plus 8", "That's 3.")
    assert pace("ask", "--slient", "hello").returncode == 2


def test_a_press_with_no_desktop_fails(pace):
    [action] = pace.json("ask", "--silent", "click Save", status=1)["actions"]
    assert action["outcome"] == "failed"


def test_output_to_a_full_disk_is_an_error(pace):
    with Path("/dev/full").open("w") as full:
        streams = {"capture_output": False, "stdout": full, "stderr": subprocess.PIPE}
        assert "free space" in pace.error("route", "hello", status=1, **streams)


def test_stats_count_turns(pace):
    pace("ask", "-", "--silent", input="what is 1 plus 1\n" * 3)
    [total] = (row for row in pace.lines("stats") if row["stage"] == "total")
    assert (total["turns"], total["count"]) == ("typed", 3)


def test_a_broken_database_does_not_cost_the_answer(pace):
    (pace.home / "pace.db").write_text("not a database " * 100)
    result = pace("ask", "--silent", "what is 6 times 7")
    assert (result.returncode, result.stdout) == (0, "That's 42.\n")
    assert "pace.db" in result.stderr
    assert "pace.db" in pace.error("stats", status=1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ask"], "either a request or --audio"),
        (["ask", "hello", "--audio", "a.wav"], "either a request or --audio"),
        (["ask", "--audio", "missing.wav"], "missing.wav"),
        (["ask", "-", "--save", "a.wav"], "one reply"),
        (["say", "**"], "nothing to say"),
        (["say", "word " * 5000], "shorten it"),
        (["transcribe", __file__], "not audio"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_bad_input_gets_one_sentence(pace, arguments, cause):
    assert cause in pace.error(*arguments, status=2)


@pytest.mark.parametrize("arguments", [["run"], ["ask", "hello"], ["route", "hello"]], ids=str)
def test_a_broken_settings_file_is_named_and_left_alone(pace, arguments):
    (pace.home / "settings.toml").write_text("language = ")
    assert "settings.toml" in pace.error(*arguments, status=2)
    assert (pace.home / "settings.toml").read_text() == "language = "
