from contextlib import closing

import numpy as np
import pytest

from pace.core.errors import UnavailableError
from pace.core.events import Events
from pace.core.settings import Settings
from pace.models.embedder import Embedder
from pace.models.store import ModelStore
from tests.support.voices import model_path


@pytest.fixture(scope="module")
def embedder():
    model_path("minilm-l6")
    with closing(Embedder(Settings(), ModelStore(Events()))) as embedder:
        yield embedder


async def test_near_meanings_are_near_vectors(embedder):
    asked, *labels = await embedder.embed(["get rid of it", "Print", "Delete", "Zoom in"])
    assert np.argmax(np.array(labels) @ asked) == 1


@pytest.mark.parametrize("texts", [[], [""], ["\ud800\0", "語" * 10**6], [*map(str, range(70))]])
async def test_each_text_gets_a_unit_row(embedder, texts):
    rows = await embedder.embed(texts)
    assert (rows.shape, rows.dtype) == ((len(texts), 384), np.float32)
    assert np.allclose(np.linalg.norm(rows, axis=1), 1)


async def test_a_caller_cannot_spoil_the_cache(embedder):
    first = await embedder.embed(["Save"])
    expected = first.copy()
    first[:] = 0
    assert np.array_equal((await embedder.embed(["Open a file", "Save"]))[1:], expected)


async def test_nothing_is_fetched_until_it_is_used(hub):
    with closing(Embedder(Settings(), ModelStore(Events()))) as embedder:
        assert hub.requests == []
        with pytest.raises(UnavailableError, match="Could not fetch minilm-l6"):
            await embedder.embed(["Save"])
