"""Texts as vectors, whose dot product says how close they are in meaning."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pace.core.settings import Settings
from pace.core.worker import Worker
from pace.models.catalogue import Role, preferences
from pace.models.store import ModelStore

Vectors = NDArray[np.float32]

_CACHED_TEXTS = 4096  # 6 MB
_LONGEST_TEXT = 2000  # characters; the model reads only the first 128 tokens
_TEXTS_PER_JOB = 32  # so that a caller who leaves frees the cores soon


class Embedder:
    def __init__(self, settings: Settings, store: ModelStore) -> None:
        self._worker = Worker(lambda: store.load(preferences(Role.EMBEDDER, settings), _MiniLM))

    async def embed(self, texts: Sequence[str]) -> Vectors:
        """One row of length 1 for each text. The first call fetches and loads the model."""
        parts = [
            await self._embed_few(texts[start : start + _TEXTS_PER_JOB])
            for start in range(0, len(texts) or 1, _TEXTS_PER_JOB)
        ]
        return np.concatenate(parts)

    def close(self) -> None:
        self._worker.close()

    async def _embed_few(self, texts: Sequence[str]) -> Vectors:
        return await self._worker.run(lambda model: model.embed(texts))


class _MiniLM:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        from pace.models.runtime import session

        (weights,) = folder.glob("*.onnx")
        model = session(weights)
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.no_padding()

        # One text a run: eight-bit weights scale a batch as a whole, so in a batch a text's
        # vector would depend on its neighbours.
        @lru_cache(_CACHED_TEXTS)
        def vector(text: str) -> Vectors:
            ids = np.array([tokenizer.encode(text.encode(errors="replace").decode()).ids], np.int64)
            inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            mean: Vectors = model.run(None, inputs)[0][0].mean(axis=0)
            return mean / np.linalg.norm(mean)

        self._vector = vector
        self._width: int = model.get_outputs()[0].shape[-1]

    def embed(self, texts: Sequence[str]) -> Vectors:
        rows = [self._vector(text[:_LONGEST_TEXT]) for text in texts]
        return np.array(rows, np.float32).reshape(len(texts), self._width)
