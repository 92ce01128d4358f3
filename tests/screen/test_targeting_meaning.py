"""The finder with the real embedding model."""

from contextlib import closing
from datetime import datetime

import pytest

from pace.core.errors import BadInputError, UnavailableError
from pace.core.events import Events
from pace.core.settings import Settings
from pace.models.embedder import Embedder
from pace.models.store import ModelStore
from pace.screen.targeting import Finder, Status
from tests.support.fake_desktop import window

NOW = datetime(2027, 1, 4)


@pytest.fixture(scope="module")
def finder():
    with closing(Embedder(Settings(), ModelStore(Events()))) as embedder:
        yield Finder("en", embedder, Events())


async def picked(finder, phrase, labels):
    match = await finder.find(phrase, window(*labels.split(", ")).elements, NOW)
    return match.candidates[0].label if match.status is Status.FOUND else None


@pytest.mark.parametrize(
    ("phrase", "labels", "label"),
    [
        ("take that back", "Redo, Undo, Back", "Undo"),
        ("cancel my last edit", "Redo, Undo, Cut", "Undo"),
        ("make the writing bigger", "Zoom Out, Zoom In", "Zoom In"),
        ("reduce the size", "Zoom In, Zoom Out", "Zoom Out"),
        ("how many words is this", "Word count, Print", "Word count"),
        ("send some money", "Transfer money, Pay a bill", "Transfer money"),
        ("write a comment", "Add a comment, Delete comment", "Add a comment"),
        ("make the writing bigger", "Zoom Out, Print", None),
        ("take that back", "Redo, Print", None),
        ("I accept these terms", "Decline, Help", None),
        ("don't print this", "Print, Help", None),
        ("delete account", "Delete draft, Account", None),
        ("rename the folder", "Move to folder, New folder", None),
        ("the blue kettle", "Steel kettle, Toaster", None),
        ("the flight on Tuesday", "Flight on Monday, Help", None),
        ("order a pizza", "Place order, Save", None),
    ],
)
async def test_meaning_finds_a_control_but_not_its_opposite(finder, phrase, labels, label):
    assert await picked(finder, phrase, labels) == label


class Missing:
    calls = 0

    async def embed(self, texts):
        self.calls += 1
        raise UnavailableError("The model is missing; fetch it.")


async def test_the_model_is_a_last_resort_and_its_loss_is_told_once():
    model, events = Missing(), Events()
    finder = Finder("en", model, events)
    assert await picked(finder, "take that back", "Undo, Redo") == "Undo"
    assert model.calls == 0
    for _ in range(2):
        assert await picked(finder, "cancel my last edit", "Undo, Redo") is None
    assert model.calls == len(events.announced) == 1
    assert "fetch it" in events.announced[0]


async def test_a_very_long_phrase_is_refused(finder):
    with pytest.raises(BadInputError, match="over 500 characters"):
        await finder.find("save " * 101, (), NOW)
