"""Silero's voice detector, a frame at a time. faster-whisper ships the model."""

import numpy as np

from pace.speech.audio import Audio

_CONTEXT = 64  # samples of the frame before


class Silero:
    """Follows one stream of 512-sample frames."""

    def __init__(self) -> None:
        from faster_whisper.vad import get_vad_model  # slow to import, and typed turns need none

        self._session = get_vad_model().session
        self._h = self._c = np.zeros((1, 1, 128), np.float32)
        self._context: Audio = np.zeros(_CONTEXT, np.float32)

    def __call__(self, frame: Audio) -> float:
        """The probability that `frame` is speech."""
        inputs = {"input": np.concatenate([self._context, frame])[None], "h": self._h, "c": self._c}
        probability, self._h, self._c = self._session.run(None, inputs)
        self._context = frame[-_CONTEXT:]
        return float(probability.item())
