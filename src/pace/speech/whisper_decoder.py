"""Greedy decoding for short speech, which checks a guess at the text many tokens at a time.

CTranslate2 spends a whole step on each token of a known prefix, so this runs on ONNX Runtime.
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from pace.models.runtime import session

Memory = dict[str, np.ndarray]


class Decoder:
    def __init__(self, folder: Path) -> None:
        self._memory = session(folder / "memory.onnx")
        self._decoder = session(folder / "decoder.onnx")
        self._caches = [each.name for each in self._memory.get_outputs()]

    def memory(self, states: np.ndarray, counts: np.ndarray) -> Memory:
        """What the decoder attends to. Each state stands for its count of states like it."""
        projected = self._memory.run(None, {"states": states})
        emphasis = np.log(counts, dtype=np.float32)
        return dict(zip(self._caches, projected, strict=True), emphasis=emphasis)

    def scores(self, memory: Memory, prompt: Sequence[int]) -> np.ndarray:
        """The log probability of each token after `prompt`."""
        last: np.ndarray = self._step(memory, self._no_past(memory), prompt)[0][-1]
        return last

    def tokens(
        self,
        memory: Memory,
        prompt: Sequence[int],
        guess: Sequence[int],
        pick_first: Callable[[np.ndarray], int],
    ) -> Iterator[tuple[int, np.ndarray]]:
        """The likeliest tokens, each with its step's scores. `guess` only makes them sooner."""
        past, unread = self._no_past(memory), list(prompt)
        while True:
            known = past[0].shape[2] + len(unread)
            scores, past = self._step(memory, past, [*unread, *guess])
            for right, row in enumerate(scores[len(unread) - 1 :]):
                token = pick_first(row) if known + right == len(prompt) else int(row.argmax())
                yield token, row
                if right == len(guess) or token != guess[right]:
                    break
            past, unread = [each[:, :, : known + right] for each in past], [token]
            # After a word that changed or a comma that came or went, the rest may still hold.
            near = list(guess[right : right + 3])
            guess = guess[right + near.index(token) + 1 :] if token in near else guess[right + 1 :]

    def _no_past(self, memory: Memory) -> list[np.ndarray]:
        heads = memory["k0"].shape[-1] // 64  # in Whisper of any size, a head is 64 wide
        return [np.empty((1, heads, 0, 64), np.float32)] * len(self._caches)

    def _step(
        self, memory: Memory, past: list[np.ndarray], tokens: Sequence[int]
    ) -> tuple[np.ndarray, list[np.ndarray]]:
        start, count = past[0].shape[2], len(tokens)
        inputs = {
            **memory,
            **{f"past_{name}": each for name, each in zip(self._caches, past, strict=True)},
            "emphasis": np.tile(memory["emphasis"], (count, 1)),
            "tokens": np.array([tokens]),
            "positions": np.arange(start, start + count),
            "causal": np.triu(np.full((count, start + count), -np.inf, np.float32), start + 1),
        }
        *present, scores = self._decoder.run(None, inputs)
        return scores[0], present
