import os
import threading
import wave

import numpy as np
import pytest

from pace.core.errors import BadInputError
from pace.speech.audio import SPEAKING_RATE
from pace.speech.files import (
    MAX_REQUEST_SECONDS,
    CutOffError,
    read_frames,
    read_request,
    write_wav,
)
from tests.support.voices import RATE, hum, recorded, silence

PITCH = 440
TONE = 0.3 * np.sin(2 * np.pi * PITCH * np.arange(4 * RATE) / RATE)
FORMATS = [
    ("a.wav", "pcm_s16le", 16_000, "mono"),
    ("a.wav", "pcm_s24le", 44_100, "stereo"),
    ("a.wav", "pcm_mulaw", 8_000, "mono"),
    ("a.wav", "pcm_f32le", 96_000, "5.1"),
    ("a.aiff", "pcm_s16be", 22_050, "mono"),
    ("a.flac", "flac", 48_000, "stereo"),
    ("a.mp3", "libmp3lame", 44_100, "stereo"),
    ("a.ogg", "libopus", 48_000, "mono"),
    ("a.webm", "libopus", 48_000, "stereo"),
    ("a.aac", "aac", 44_100, "mono"),
]


def read(path):
    return np.concatenate(list(read_frames(path)))


def seconds(audio):
    return pytest.approx(len(audio) / RATE, abs=0.2)


@pytest.mark.parametrize("kind", [*FORMATS, ("a.m4a", "aac", 44_100, "stereo")], ids=str)
def test_any_format_keeps_its_length_and_pitch(tmp_path, kind):
    name, *encoding = kind
    audio = read(recorded(tmp_path / name, TONE, *encoding))
    assert seconds(audio) == 4
    assert np.abs(np.fft.rfft(audio[RATE : 2 * RATE])).argmax() == PITCH


@pytest.mark.parametrize("kind", FORMATS, ids=str)
def test_a_cut_off_file_gives_what_it_has_and_then_an_error(tmp_path, kind):
    name, *encoding = kind
    path = recorded(tmp_path / name, TONE + hum(4, 0.05), *encoding)
    os.truncate(path, path.stat().st_size * 2 // 3)
    frames = []
    with pytest.raises(CutOffError, match="cut off"):
        for frame in read_frames(path):
            frames.append(frame)
    assert len(np.concatenate(frames)) > RATE


def test_the_last_samples_are_kept(tmp_path):
    audio = read(recorded(tmp_path / "a.wav", TONE[:1000]))
    assert audio[:1000] == pytest.approx(TONE[:1000], abs=0.001)


def test_joined_recordings_are_read_to_the_end(tmp_path):
    first = recorded(tmp_path / "first.mp3", TONE, "libmp3lame", 44_100, "stereo")
    last = recorded(tmp_path / "last.mp3", TONE, "libmp3lame", 22_050, "mono")
    (tmp_path / "both.mp3").write_bytes(first.read_bytes() + last.read_bytes())
    assert seconds(read(tmp_path / "both.mp3")) == 8


def test_damage_in_the_middle_is_reported_and_does_not_cost_the_rest(tmp_path):
    path = recorded(tmp_path / "a.flac", hum(20, 0.1), "flac")
    content = bytearray(path.read_bytes())
    content[len(content) // 5 : len(content) // 4] = bytes(len(content) // 4 - len(content) // 5)
    path.write_bytes(content)
    frames = []
    with pytest.raises(CutOffError, match="damaged"):
        for frame in read_frames(path):
            frames.append(frame)
    assert len(np.concatenate(frames)) > 15 * RATE


@pytest.mark.parametrize("size", [0, 0x7FFFFFFF, 0xFFFFFFFF])
def test_a_wav_from_a_recorder_that_could_not_seek_is_whole(tmp_path, size):
    path = recorded(tmp_path / "a.wav", TONE)
    content = bytearray(path.read_bytes())
    for at in (4, content.index(b"data") + 4):
        content[at : at + 4] = size.to_bytes(4, "little")
    path.write_bytes(content)
    assert seconds(read(path)) == 4


def test_a_pipe_can_be_read(tmp_path):
    content = recorded(tmp_path / "a.wav", TONE).read_bytes()
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[content], daemon=True).start()
    assert seconds(read(pipe)) == 4


def test_samples_that_are_not_numbers_do_not_reach_the_engines(tmp_path):
    broken = np.concatenate([TONE, [np.nan, np.inf, -1e30], TONE])
    assert np.abs(read(recorded(tmp_path / "a.wav", broken, "pcm_f32le"))).max() <= 1


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.wav", b"", "is empty"),
        ("a.wav", b"RIFF\x24\x10\0\0WAVEfmt ", "not audio"),
        ("a.wav", b"Dear Ana,\n" * 100, "not audio"),
        ("a.txt", b"Dear Ana,\n" * 100, "not audio"),
        ("a.pbm", b"P1\n2 2\n0 1\n1 0\n", "not audio"),
        ("a.mp3", np.random.default_rng(0).bytes(100_000), "not audio"),
    ],
    ids=["empty", "header", "misnamed", "text", "image", "random"],
)
def test_a_file_with_no_audio_is_named_with_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInputError, match=f"{name}.*{cause}"):
        read(tmp_path / name)


@pytest.mark.parametrize("name", ["missing.wav", "."])
def test_a_path_that_is_no_file_is_bad_input(tmp_path, name):
    with pytest.raises(BadInputError, match="check the path"):
        read(tmp_path / name)


@pytest.mark.parametrize("sound", [silence(3), hum(3, 0.05)], ids=["zeros", "fan"])
def test_a_recording_with_no_speech_is_no_request(tmp_path, sound):
    assert read_request(recorded(tmp_path / "a.wav", sound)) is None


def test_a_request_has_a_longest_length(tmp_path):
    path = recorded(tmp_path / "a.flac", silence(MAX_REQUEST_SECONDS + 1), "flac")
    with pytest.raises(BadInputError, match="pace transcribe"):
        read_request(path)


def test_sound_that_is_too_loud_is_written_clipped(tmp_path):
    write_wav(tmp_path / "a.wav", np.array([0, 0.5, 1.5, -1.5], np.float32))
    with wave.open(str(tmp_path / "a.wav")) as file:
        assert (file.getframerate(), file.getnchannels()) == (SPEAKING_RATE, 1)
        assert np.frombuffer(file.readframes(9), "<i2").tolist() == [0, 16383, 32767, -32767]
