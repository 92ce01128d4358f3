"""The microphone and the speaker, on a real sound server."""

import asyncio
import time

import numpy as np
import pytest

from pace.core.errors import UnavailableError
from pace.core.events import Events
from pace.speech.audio import SPEAKING_RATE
from pace.speech.devices import open_input, open_output
from pace.speech.microphone import Microphone
from pace.speech.speaker import Speaker
from pace.speech.track import Track
from tests.support.desk import wait_until
from tests.support.room import AUDIBLE, Room
from tests.support.voices import RATE

PITCH = 440


def tone(seconds, rate=RATE):
    return 0.3 * np.sin(2 * np.pi * PITCH * np.arange(seconds * rate) / rate).astype(np.float32)


def track(seconds):
    sound = Track()
    sound.write(tone(seconds, SPEAKING_RATE))
    sound.complete = True
    return sound


def pitch(audio):
    return pytest.approx(np.abs(np.fft.rfft(audio)).argmax() * RATE / len(audio), abs=10)


def loud_seconds(audio):
    return np.count_nonzero(np.abs(audio) > AUDIBLE) / RATE


async def until(condition, what):
    await asyncio.to_thread(wait_until, condition, what)


@pytest.fixture
def room(desk, monkeypatch):
    desk.adopt(monkeypatch)
    with Room(desk) as room:
        yield room


@pytest.fixture
def notices():
    return []


@pytest.fixture
async def microphone(room, notices):
    events = Events()
    with events.subscribed(lambda notice: notices.append(notice.message)):
        microphone = Microphone(open_input, events)
        yield microphone
        await microphone.closed()


async def hear_tone(room, blocks):
    blocks.clear()
    await until(lambda: blocks, "the microphone")
    await asyncio.to_thread(room.say, tone(0.5))
    await until(lambda: loud_seconds(np.concatenate(blocks)) > 0.4, "the tone")
    return np.concatenate(blocks)


async def test_listeners_share_one_stream_that_closes_after_the_last(desk, room, microphone):
    first, second = [], []
    with microphone.listening(first.append):
        with microphone.listening(second.append):
            assert pitch(await hear_tone(room, second)) == PITCH
            assert desk.recorders("Pace") == 1
        assert pitch(np.concatenate(first)) == PITCH
        assert microphone.is_open
    await microphone.closed()
    assert not microphone.is_open
    assert desk.recorders("Pace") == 0


async def test_checking_the_microphone_leaves_it_closed(desk, microphone):
    await microphone.check()
    assert desk.recorders("Pace") == 0


async def test_a_muted_microphone_is_reported(microphone, notices):
    with microphone.listening(lambda _: None):
        await until(lambda: notices, "a warning")
    assert "muted" in notices[0]


async def test_a_microphone_that_stops_and_returns_at_another_rate(desk, room, microphone, notices):
    blocks = []
    with microphone.listening(blocks.append):
        await until(lambda: blocks, "the microphone")
        with desk.microphone_unplugged(returns_at=44_100):
            await until(lambda: notices, "a warning")
        assert pitch(await hear_tone(room, blocks)) == PITCH
        assert desk.recorders("Pace") == 1
    assert "stopped" in notices[0]


async def test_tracks_are_played_whole_and_one_after_the_other(room):
    speaker, started, sounds = Speaker(open_output), time.monotonic(), []
    await asyncio.gather(*(speaker.play(track(0.5), lambda: sounds.append(1)) for _ in range(2)))
    await until(lambda: loud_seconds(room.speaker.since(started)) > 0.95, "both tones")
    assert pitch(room.speaker.since(started)) == PITCH
    assert len(sounds) == 2


async def test_hushing_ends_a_track_and_holds_back_the_next(room):
    speaker, long, following = Speaker(open_output), track(60), track(0.1)
    playing = asyncio.create_task(speaker.play(long))
    waiting = asyncio.create_task(speaker.play(following))
    await until(lambda: long.played, "the first sound")
    with speaker.hushed():
        await playing
        await asyncio.sleep(0.1)
        assert not following.played
    await waiting
    assert following.ended
    assert not long.ended


async def test_missing_devices_are_errors_and_not_silence(desk, monkeypatch):
    desk.adopt(monkeypatch)
    monkeypatch.setenv("PULSE_SERVER", f"unix:{desk.home}/no-sound")
    with pytest.raises(UnavailableError, match="no microphone"):
        await Microphone(open_input, Events()).check()
    with pytest.raises(UnavailableError, match="no speaker"):
        await Speaker(open_output).play(track(0.1))


async def test_both_devices_come_back_after_the_sound_server_does(desk, monkeypatch):
    desk.adopt(monkeypatch)
    microphone, speaker = Microphone(open_input, Events()), Speaker(open_output)
    blocks, long = [], track(60)
    with microphone.listening(blocks.append):
        playing = asyncio.create_task(speaker.play(long))
        await until(lambda: blocks and long.played, "both devices")
        with desk.sound_server_down(), pytest.raises(UnavailableError, match="stopped"):
            await playing
        with Room(desk) as room:
            assert pitch(await hear_tone(room, blocks)) == PITCH
    await microphone.closed()
    await speaker.play(short := track(0.1))
    assert short.ended
