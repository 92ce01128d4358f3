import random

import pytest

from pace.models import hardware
from pace.models.hardware import Hardware
from tests.core.fixtures import home, pace, settings_path  # noqa: F401
from tests.support.hub import serving_hub


@pytest.fixture
def weights():
    return b"GGUF" + random.Random(0).randbytes(200_000)


@pytest.fixture(autouse=True)
def hub(monkeypatch, weights):
    with serving_hub() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.delenv("HF_TOKEN", raising=False)
        hub.repositories["ana/chat"] = {"README.md": b"", "chat-Q4_K_M.gguf": weights}
        yield hub


@pytest.fixture(autouse=True)
def on_hardware(monkeypatch):
    def pretend(kind):
        monkeypatch.setattr(hardware, "detect", lambda: kind)

    pretend(Hardware.GPU)
    return pretend
