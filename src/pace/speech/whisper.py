"""Whisper on CTranslate2.

Stock Whisper encodes 30 s however short the speech, and merely shortening the window makes its
decoder loop. So short speech is encoded with one second of silence after it and, in front, a
sample of silent frames that carry positions from the rest of the window, which the encoder relies
on. Cached states of silence then fill the window for the decoder.
"""

import math
from functools import cached_property
from pathlib import Path

import numpy as np
from ctranslate2 import StorageView, models
from faster_whisper import WhisperModel
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from pace.models.hardware import engine_threads
from pace.models.whisper_window import FAR_POSITIONS
from pace.speech.audio import HEARING_RATE, Audio, Segment

_SAMPLES_PER_POSITION = HEARING_RATE // 50
_TOKENS_PER_SECOND = 12  # well over the fastest speech; it bounds a decoder that loops


class Whisper:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._short = models.Whisper(str(folder / "short"), intra_threads=engine_threads())
        self._silence = np.load(folder / "silence.npy")
        self._features = FeatureExtractor(feature_size=self._short.n_mels)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def encode(self, audio: Audio) -> np.ndarray:
        """The encoder's states for speech of up to about 25 s."""
        padding = HEARING_RATE + -len(audio) % _SAMPLES_PER_POSITION
        mel = self._features(np.pad(audio, (0, padding)))[:, :-1]
        mel = np.pad(mel, ((0, 0), (2 * len(FAR_POSITIONS), 0)), constant_values=mel.min())
        return np.array(self._short.encode(_view(mel[None])))[:, len(FAR_POSITIONS) :]

    def languages(self, states: np.ndarray) -> dict[str, float]:
        """The probability of each language."""
        (scores,) = self._short.detect_language(_view(states))
        return {token.strip("<|>"): probability for token, probability in scores}

    def decode(self, states: np.ndarray, language: str) -> tuple[str, float]:
        """The text, and the mean probability of its tokens."""
        length = states.shape[1]
        window = np.concatenate([states, self._silence[:, length:]], axis=1)
        prompt = ["<|startoftranscript|>", f"<|{language}|>", "<|transcribe|>", "<|notimestamps|>"]
        # CTranslate2 decodes half of `max_length`, keeping the rest for a prompt.
        max_length = min(448, 2 * _TOKENS_PER_SECOND * length // 50)
        (result,) = self._short.generate(
            _view(window), [prompt], beam_size=1, max_length=max_length, return_scores=True
        )
        return self._tokenizer.decode(result.sequences_ids[0]).strip(), math.exp(result.scores[0])

    def transcribe(self, audio: Audio, language: str) -> list[Segment]:
        """The stock way, with the whole window and a beam: slower, and timed by the sentence."""
        segments, _ = self._stock.transcribe(audio, language=language)
        seconds = len(audio) / HEARING_RATE
        return [
            Segment(float(each.start), min(float(each.end), seconds), each.text.strip())
            for each in segments
            if each.text.strip() and each.start < seconds
        ]

    @cached_property
    def _stock(self) -> WhisperModel:
        return WhisperModel(str(self._folder), device="cpu", cpu_threads=engine_threads())


def _view(array: np.ndarray) -> StorageView:
    return StorageView.from_array(np.ascontiguousarray(array, np.float32))
