"""The system's default microphone and speaker, through miniaudio."""

from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any, Protocol

import miniaudio
import numpy as np

from pace.core.errors import UnavailableError
from pace.speech.audio import HEARING_RATE, SPEAKING_RATE, Audio

_BLOCK_MS = 10
# Left to itself, miniaudio falls back to a device that records silence and plays to nowhere.
_BACKENDS = [miniaudio.Backend.COREAUDIO, miniaudio.Backend.PULSEAUDIO]
if Path("/dev/snd").exists():  # with no sound card, ALSA fills the terminal with complaints
    _BACKENDS.append(miniaudio.Backend.ALSA)


class Stream(Protocol):
    def close(self) -> None: ...


# Both callbacks run on the device's own thread.
OpenInput = Callable[[Callable[[Audio], None]], Stream]
OpenOutput = Callable[[Callable[[int], Audio]], Stream]


def open_input(deliver: Callable[[Audio], None]) -> Stream:
    def receive() -> Generator[None, Any]:
        while True:
            deliver(np.frombuffer((yield), np.float32))

    return _open("microphone", miniaudio.CaptureDevice, HEARING_RATE, receive())


def open_output(pull: Callable[[int], Audio]) -> Stream:
    def supply() -> Generator[bytes, int]:
        samples = yield b""
        while True:
            samples = yield pull(samples).tobytes()  # miniaudio leaves the rest silent

    return _open("speaker", miniaudio.PlaybackDevice, SPEAKING_RATE, supply())


def _open(what: str, kind: Any, rate: int, callback: Generator[Any, Any]) -> Stream:
    next(callback)
    try:
        device = kind(
            miniaudio.SampleFormat.FLOAT32,
            nchannels=1,
            sample_rate=rate,
            buffersize_msec=_BLOCK_MS,
            backends=_BACKENDS,
            app_name="Pace",
        )
        device.start(callback)
    except miniaudio.MiniaudioError as error:
        raise UnavailableError(
            f"There is no {what} that Pace can open: connect one, or check the sound settings."
        ) from error
    stream: Stream = device
    return stream
