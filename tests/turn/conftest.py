import pytest

from tests.support.scripted import scripted


@pytest.fixture
async def pace(monkeypatch):
    monkeypatch.setattr("pace.actions.controls.effects.PAUSES_SECONDS", (0, 0))
    monkeypatch.setattr("pace.speech.speaker._DRAIN", 0)
    async with scripted() as pace:
        pace.model.replies = {
            "What is the capital of France?": "The capital of France is Paris.",
            "And of Spain?": "It is Madrid.",
            "Why is the sky blue?": "Air scatters blue light more than red. So it looks blue.",
        }
        yield pace
