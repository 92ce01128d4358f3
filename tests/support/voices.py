"""Requests spoken by stock Piper, as a stand-in for a person."""

from functools import cache

import av
import numpy as np

from pace.core.events import Events
from pace.models.catalogue import find
from pace.models.store import ModelStore

RATE = 16_000


@cache
def model_path(name):
    return ModelStore(Events()).fetch(find(name))


@cache
def _voice(name):
    from piper import PiperVoice

    return PiperVoice.load(model_path(name) / "voice.onnx")


def spoken(text, voice="piper-john", steady=True):
    """`text` at 16 kHz, from its first sound to its last. When `steady`, the same every time."""
    from piper import SynthesisConfig

    config = SynthesisConfig(noise_scale=0, noise_w_scale=0) if steady else None
    chunks = _voice(voice).synthesize(text, config)
    audio = resampled(np.concatenate([chunk.audio_float_array for chunk in chunks]) / 2, 22_050)
    audible = np.flatnonzero(np.abs(audio) > 0.01)
    return audio[audible[0] : audible[-1]]


def words_in(sound):
    """What stock Whisper hears in `sound`, in lower case."""
    segments, _ = _listener().transcribe(sound, language="en", beam_size=1, temperature=0)
    return "".join(segment.text for segment in segments).strip().lower()


@cache
def _listener():
    from faster_whisper import WhisperModel

    return WhisperModel(str(model_path("whisper-base")))


def resampled(audio, rate):
    frame = av.AudioFrame.from_ndarray(audio[None].astype(np.float32), "flt", "mono")
    frame.sample_rate = rate
    resampler = av.AudioResampler("flt", "mono", RATE)
    frames = [*resampler.resample(frame), *resampler.resample(None)]
    return np.concatenate([each.to_ndarray()[0] for each in frames])


def recorded(path, audio, codec="pcm_s16le", rate=RATE, layout="mono"):
    """Write `audio` to `path`, in the container that its suffix names."""
    frame = av.AudioFrame.from_ndarray(audio[None].astype(np.float32), "flt", "mono")
    frame.sample_rate, frame.pts = RATE, 0
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, rate=rate, layout=layout)
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def silence(seconds):
    return np.zeros(int(seconds * RATE), np.float32)


def hum(seconds, level, seed=0):
    """Noise with the falling spectrum of a fan or a room, at the given RMS level."""
    samples = int(seconds * RATE)
    spectrum = np.fft.rfft(np.random.default_rng(seed).normal(size=samples))
    noise = np.fft.irfft(spectrum / np.sqrt(np.fft.rfftfreq(samples, 1 / RATE) + 50), samples)
    return (noise * level / noise.std()).astype(np.float32)
