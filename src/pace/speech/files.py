"""Reading audio files of any common format and length, and writing WAV."""

import io
import os
import wave
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer

from pace.core.errors import BadInputError
from pace.core.files import replace_file
from pace.speech.audio import HEARING_RATE, SPEAKING_RATE, Audio
from pace.speech.recording import FRAME, FRAME_SECONDS, Recording
from pace.speech.silero import Silero

MAX_REQUEST_SECONDS = 300
_UNKNOWN_SIZE = 0x7FFF0000  # and above: what recorders put in a WAV header when they cannot seek
_LONGEST_OGG_PAGE = 65_307


class CutOffError(BadInputError):
    """Raised after all the audio that could be read has been given."""


def read_frames(path: Path) -> Iterator[Audio]:
    try:
        if path.is_file() and not path.stat().st_size:
            raise BadInputError(f"{path} is empty: record or copy it again.")
        # As an open file its name is never taken for an address, nor may a playlist name one.
        with (
            path.open("rb") as file,
            av.open(file, "r", container_options={"protocol_whitelist": "file"}) as container,
        ):
            for frame in _resample(_decode(path, file, container)):
                yield np.nan_to_num(frame.to_ndarray()[0].astype(np.float32).clip(-1, 1))
    except (av.FFmpegError, IndexError):
        raise _not_audio(path) from None
    except OSError as error:
        raise BadInputError(f"Could not read {path} ({error.strerror}): check the path.") from None


def read_request(path: Path) -> Audio | None:
    """The speech in a recording of one request, or None if it has none."""
    recording = Recording(Silero())
    for count, frame in enumerate(read_frames(path)):
        if count * FRAME_SECONDS > MAX_REQUEST_SECONDS:
            raise BadInputError(
                f"{path} is over {MAX_REQUEST_SECONDS} s, too long for one request: "
                "`pace transcribe` takes any length."
            )
        recording.add(frame)
    return recording.speech() if recording.has_speech else None


def write_wav(path: Path, audio: Audio) -> None:
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, SPEAKING_RATE, 0, "NONE", ""))
        file.writeframes((audio.clip(-1, 1) * 32767).astype("<i2").tobytes())
    replace_file(path, content.getvalue())


def _decode(path: Path, file: BinaryIO, container: InputContainer) -> Iterator[av.AudioFrame]:
    seconds, ends_well = 0.0, True
    try:
        for packet in container.demux(container.streams.audio[0]):
            try:
                frames = packet.decode()
            except av.InvalidDataError:  # one bad spot must not cost the rest
                ends_well = container.format.name == "mp3"  # whose tags look like bad packets
                continue
            if packet.size:  # in a WAV of unknown length, the last packet is always short
                ends_well = not packet.is_corrupt or container.format.name == "wav"
            for frame in frames:
                seconds += frame.samples / frame.sample_rate
                yield frame
    except av.FFmpegError:
        ends_well = False
    if not seconds:
        raise _not_audio(path)
    if not ends_well or seconds < _promised_seconds(container) - 0.25 or _lacks_its_end(file):
        raise CutOffError(
            f"{path} is cut off or damaged, and only {seconds:.1f} s could be read: copy it again."
        )


def _resample(frames: Iterable[av.AudioFrame]) -> Iterator[av.AudioFrame]:
    # Recordings that were joined can change their rate or channels on the way.
    for _, alike in groupby(frames, lambda each: (each.format.name, each.layout.name, each.rate)):
        resampler = av.AudioResampler("flt", "mono", HEARING_RATE, frame_size=FRAME)
        for frame in alike:
            frame.pts = None  # or the resampler refuses a gap in the timestamps
            yield from resampler.resample(frame)
        yield from resampler.resample(None)


def _not_audio(path: Path) -> BadInputError:
    return BadInputError(
        f"{path} is not audio, or is damaged: give a whole WAV, FLAC, MP3, Ogg or M4A file."
    )


def _promised_seconds(container: InputContainer) -> float:
    stream = container.streams.audio[0]
    # FFmpeg only estimates the length of raw AAC, and of an MP3 without its encoder's header.
    if container.format.name == "aac" or (container.format.name == "mp3" and not stream.start_time):
        return 0
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    return (container.duration or 0) / av.time_base if len(container.streams) == 1 else 0


def _lacks_its_end(file: BinaryIO) -> bool:
    """For WAV and Ogg, FFmpeg reports the length that is there and not the one that should be."""
    if not file.seekable():
        return False
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    head = file.read(8)
    if head.startswith(b"RIFF"):
        return size < int.from_bytes(head[4:], "little") < _UNKNOWN_SIZE
    if head.startswith(b"OggS"):
        file.seek(max(0, size - _LONGEST_OGG_PAGE))
        last_page_flags = file.read().rpartition(b"OggS\0")[2][:1]
        return not int.from_bytes(last_page_flags) & 4  # end of stream
    return False
