from unittest.mock import AsyncMock, Mock

import pytest

from pace.app import doctor
from pace.core.errors import UnavailableError
from tests.support.fake_desktop import FakeDisplay
from tests.support.model_server import serving_model


@pytest.fixture(autouse=True)
def healthy(monkeypatch, pace, tmp_path):
    for name in ("open_input", "open_output", "open_hotkey"):
        monkeypatch.setattr(doctor, name, Mock())
    monkeypatch.setattr(doctor, "open_accessibility", AsyncMock())
    monkeypatch.setattr(doctor, "open_display", FakeDisplay().open)
    for name in ("whisper-base", "piper-john"):
        (tmp_path / "models" / name).mkdir(parents=True)
    (tmp_path / "own.gguf").write_bytes(b"GGUF")
    pace("models", "use", "own.gguf")


def failures(pace):
    run = pace("doctor", "--json")
    found = {row["check"]: row["detail"] for row in run.rows if not row["ok"]}
    assert run.status == bool(found)
    assert run.rows[-1]["check"] == "assistant"
    return found


def test_a_healthy_machine_passes_without_connecting(pace, hub):
    assert failures(pace) == {}
    assert hub.requests == []


def test_every_fault_is_reported_with_its_fix(pace, home, tmp_path, monkeypatch):
    pace("models", "remove", "whisper-base")
    (tmp_path / "own.gguf").unlink()
    (home / "pace.db").write_text("not a database" * 100)
    monkeypatch.setattr(doctor, "open_input", Mock(side_effect=UnavailableError("Connect one.")))
    monkeypatch.setattr(doctor, "open_output", Mock(side_effect=RuntimeError))
    fixes = {
        "storage": "restore it",
        "planner": "check the path",
        "speech_to_text": "pace models fetch",
        "microphone": "Connect one",
        "speaker": "report it",
    }
    found = failures(pace)
    assert found.keys() == fixes.keys()
    assert all(fix in found[check] for check, fix in fixes.items())


@pytest.mark.parametrize(
    ("text", "cause"), [("language = de", "not valid TOML"), ("listen.hotkey = 'x'", "talk key")]
)
def test_broken_settings_are_a_finding(pace, home, text, cause):
    (home / "settings.toml").write_text(text)
    assert cause in failures(pace)["settings"]


def test_a_vision_server_is_checked(pace):
    with serving_model() as server:
        pace("config", "set", "vision.url", server.url)
        assert failures(pace) == {}
        server.routes["/api/show"] = {"remote_host": "far"}
        assert "another computer" in failures(pace)["vision"]


def test_a_vision_server_elsewhere_is_a_finding(pace, home):
    with (home / "settings.toml").open("a") as file:
        file.write("[vision]\nurl = 'http://models.invalid'")
    assert list(failures(pace)) == ["settings"]
