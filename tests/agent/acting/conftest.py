import pytest

from tests.support.controls import no_waiting
from tests.support.planner import Planner


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PACE_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture
def model(monkeypatch):
    no_waiting(monkeypatch)
    monkeypatch.setattr("pace.agent.acting.loop._SETTLE_SECONDS", 0)
    return Planner()
