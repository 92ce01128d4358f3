"""Whisper on CTranslate2, with a quicker way for short speech.

Stock Whisper encodes 30 s however short the speech, and merely shortening the window makes its
decoder loop. So short speech is encoded with one second of silence after it and, in front, a
sample of silent frames that carry positions from the rest of the window, which the encoder relies
on. For the decoder, a sample of cached states of silence stands for the rest of the window.
"""

import json
import math
import re
from collections.abc import Mapping
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

import numpy as np
from ctranslate2 import StorageView, models
from faster_whisper import WhisperModel
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from pace.models.hardware import engine_threads
from pace.models.whisper_window import FAR_POSITIONS
from pace.speech.audio import HEARING_RATE, Audio, Decoded, Segment
from pace.speech.whisper_decoder import Decoder, Memory

_SAMPLES_PER_POSITION = HEARING_RATE // 50
_TOKENS_PER_SECOND = 12  # well over the fastest speech; it bounds a decoder that loops
_SILENCE_STEP = 10
_MAY_END = math.log(0.05)


class Whisper:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._encoder = models.Whisper(str(folder / "short"), intra_threads=engine_threads())
        self._decoder = Decoder(folder)
        self._silence = np.load(folder / "silence.npy")
        self._features = FeatureExtractor(feature_size=self._encoder.n_mels)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._language_ids = json.loads((folder / "config.json").read_bytes())["lang_ids"]

    def encode(self, audio: Audio) -> np.ndarray:
        """The encoder's states for speech of up to about 25 s."""
        padding = HEARING_RATE + -len(audio) % _SAMPLES_PER_POSITION
        mel = self._features(np.pad(audio, (0, padding)))[:, :-1]
        mel = np.pad(mel, ((0, 0), (2 * len(FAR_POSITIONS), 0)), constant_values=mel.min())
        features = StorageView.from_array(np.ascontiguousarray(mel[None], np.float32))
        return np.array(self._encoder.encode(features))[:, len(FAR_POSITIONS) :]

    def languages(self, states: np.ndarray) -> dict[str, float]:
        """The probability of each language."""
        scores = self._decoder.scores(self._memory(states), self._ids("<|startoftranscript|>"))
        odds = np.exp(scores[self._language_ids].astype(float))
        names = self._tokenizer.decode(self._language_ids, skip_special_tokens=False)
        codes = re.findall(r"\w+", names)
        return dict(zip(codes, odds / odds.sum(), strict=True))

    def decode(
        self, states: np.ndarray, language: str, guess: str = "", openers: Mapping[str, float] = {}
    ) -> Decoded:
        """A good `guess` at the text saves time, and a bad one changes nothing.

        As the first word, each of the `openers` gets its lead in log probability.
        """
        prompt = self._ids(f"<|startoftranscript|><|{language}|><|transcribe|><|notimestamps|>")
        (end,) = self._ids("<|endoftext|>")
        pick = partial(_opening, self._ids(" ".join(["", *openers])), list(openers.values()))
        guessed = self._ids(f" {guess}".rstrip())
        decoding = self._decoder.tokens(self._memory(states), prompt, guessed, pick)
        tokens: list[int] = []
        scores, endings, is_endless = [], [], False
        for token, row in islice(decoding, _TOKENS_PER_SECOND * states.shape[1] // 50):
            scores.append(float(row[token]))
            if token == end:
                break
            tokens.append(token)
            endings.append(row[end])
            # On speech that is cut off at its last sound, Whisper may start over for ever.
            half = len(tokens) // 2
            if half > 1 and tokens[:half] == tokens[half:] and endings[half] > _MAY_END:
                del tokens[half:], scores[half:]
                break
        else:
            is_endless = True
        in_words = (
            math.exp(score)
            for token, score in zip(tokens, scores, strict=False)
            if any(map(str.isalnum, self._tokenizer.decode([token])))
        )
        text = self._tokenizer.decode(tokens).strip()
        confidence = math.exp(sum(scores) / max(1, len(tokens)))
        return Decoded(text, confidence, min(in_words, default=0), is_endless)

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

    def _memory(self, states: np.ndarray) -> Memory:
        silence = self._silence[:, states.shape[1] :: _SILENCE_STEP]
        counts = np.repeat([1, _SILENCE_STEP], [states.shape[1], silence.shape[1]])
        return self._decoder.memory(np.concatenate([states, silence], axis=1), counts)

    def _ids(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids


def _opening(favoured: list[int], leads: list[float], scores: np.ndarray) -> int:
    weighed = scores.copy()
    weighed[favoured] += leads
    return int(weighed.argmax())
