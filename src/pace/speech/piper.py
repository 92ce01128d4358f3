"""A Piper voice, run in two halves so that speech starts before its sentence is finished.

The encoder turns text into latent frames, and the vocoder turns a few frames at a time into sound.
When a sentence grows, all of it is encoded again and only the new frames are kept. So later words
get the melody of the whole sentence, and the seam passes through the vocoder like any other frame.
"""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from piper.phonemize_espeak import EspeakPhonemizer
from rapidfuzz.distance import Levenshtein

from pace.models.runtime import session
from pace.speech.audio import Audio
from pace.text.speakable import pronounce

_SAMPLES_PER_FRAME = 256
_CONTEXT = 12  # frames on each side of a chunk that the vocoder sees
_FIRST_CHUNK = 12
_LONGEST_CHUNK = 48
_SEAM = 3  # frames before a seam, which wait to learn what follows them
# Encoded after an unfinished sentence and never heard, so that the voice does not fall and slow
# down as it would at an end. It starts with a breath: a consonant would colour the word before.
_MORE_TO_COME = "happening"
_VARIATION = 0.5  # of the voice's own: each encoding draws new noise, and they must agree at a seam
_PEAK = 0.5  # of the sentence that sets the gain; others peak at up to twice that


class Piper:
    def __init__(self, folder: Path, language: str, speed: float) -> None:
        config = json.loads((folder / "voice.onnx.json").read_bytes())
        self._language = language
        self._ids: dict[str, list[int]] = config["phoneme_id_map"]
        # A voice of another language keeps its accent, but reads by the rules of the text's.
        code = language.partition("_")[0]
        self._rules = config["espeak"]["voice"] if config["language"]["family"] == code else code
        tuning = config["inference"]
        scales = [tuning[name] for name in ("noise_scale", "length_scale", "noise_w")]
        self._scales = np.multiply(scales, [_VARIATION, 1 / speed, _VARIATION], dtype=np.float32)
        onnxruntime.set_seed(0)  # the encoder draws noise: let each start sound the same
        self._encoder = session(folder / "encoder.onnx")
        self._vocoder = session(folder / "vocoder.onnx")
        # Chunks cannot each be normalised, so one sentence sets the gain. It also warms the engine.
        self._gain = 1.0
        latents, _ = self.encode(self.phonemes("Hello, 1 km is far."))
        self._gain = _PEAK / float(np.abs(self.vocode(latents)).max())

    def sentence(self) -> "Sentence":
        return Sentence(self)

    def phonemes(self, text: str) -> str:
        parts = _espeak().phonemize(self._rules, pronounce(text, self._language))
        spoken = " ".join("".join(part) for part in parts)
        return "".join(each for each in spoken if each in self._ids).strip()

    def encode(self, phonemes: str) -> tuple[np.ndarray, np.ndarray]:
        """The latent frames, and the frame at which each phoneme starts."""
        ids = [self._ids[each][0] for each in "_".join(f"^{phonemes}$")]
        inputs = {"input": [ids], "input_lengths": [len(ids)], "scales": self._scales}
        latents, durations = self._encoder.run(None, inputs)
        return latents[0], np.cumsum(durations).astype(int)[1::2]

    def vocode(self, latents: np.ndarray) -> Audio:
        (sound,) = self._vocoder.run(None, {self._vocoder.get_inputs()[0].name: latents[None]})
        louder: Audio = sound.ravel() * self._gain
        return louder.clip(-1, 1)


class Sentence:
    def __init__(self, voice: Piper) -> None:
        self._voice = voice
        self._phonemes = ""
        self._frames: list[np.ndarray] = []
        self._sounded = 0

    def grow(self, text: str, finished: bool) -> Iterator[Audio]:
        """The sound of what `text`, the whole sentence so far, adds to the last call's."""
        phonemes = self._voice.phonemes(text if finished else f"{text} {_MORE_TO_COME}")
        start = _end_of(self._phonemes, phonemes)
        end = len(phonemes) if finished else max(start, phonemes.rfind(" "))
        if not end:
            return
        latents, starts = self._voice.encode(phonemes)
        first = starts[start] if self._phonemes else 0
        last = latents.shape[1] if finished else starts[end]
        self._phonemes = phonemes[:end]
        self._frames.extend(latents.T[first:last])
        known = np.array([*self._frames, *latents.T[last : last + _CONTEXT]]).T
        yield from self._sound(known, len(self._frames) - (0 if finished else _SEAM))

    def _sound(self, latents: np.ndarray, until: int) -> Iterator[Audio]:
        while (start := self._sounded) < until:
            # Each chunk is made while the ones before it play, so it can be as long as they are.
            self._sounded = min(until, start + max(_FIRST_CHUNK, min(start, _LONGEST_CHUNK)))
            left = max(0, start - _CONTEXT)
            sound = self._voice.vocode(latents[:, left : self._sounded + _CONTEXT])
            yield sound.reshape(-1, _SAMPLES_PER_FRAME)[start - left : self._sounded - left].ravel()


@cache
def _espeak() -> EspeakPhonemizer:
    """Its state is the process's, and starting it again corrupts that."""
    return EspeakPhonemizer()


def _end_of(said: str, phonemes: str) -> int:
    """Where `said` ends in `phonemes`. Later words can change how the earlier ones are read."""
    ends = range(max(0, len(said) - 12), min(len(phonemes), len(said) + 12) + 1)
    return min(
        ends or [len(phonemes)],
        key=lambda end: (Levenshtein.distance(said, phonemes[:end]), abs(end - len(said))),
    )
