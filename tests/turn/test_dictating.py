"""Long speech, on its way from the microphone into a field."""

import asyncio

import pytest

from pace.core.events import Notice, TurnEnded
from tests.support.fake_desktop import editor
from tests.support.scripted import scripted, until

WORDS = [f"w{number}" for number in range(190)]  # about 50 s


@pytest.fixture
async def pace():
    async with scripted() as pace:
        page = editor()
        pace.desktop.windows, pace.desktop.multiline = page.windows, page.multiline
        yield pace


async def talk_at_length(pace, opening, words=WORDS):
    await pace.press()
    await pace.talk(opening)
    for at in range(0, len(words), 10):
        await pace.talk(" ".join(words[at : at + 10]))
        await pace.pause(25 if at == 50 else 5)


async def test_long_speech_is_recognised_as_it_goes_and_every_word_lands_once(pace):
    lengths, encode = [], pace.whisper.encode
    pace.whisper.encode = lambda audio: lengths.append(len(audio) / 16_000) or encode(audio)
    await talk_at_length(pace, "type")
    assert not pace.desktop.text
    await pace.release()
    await pace.turn(0)
    assert pace.desktop.text.split() == WORDS
    assert max(lengths) <= 20
    assert not pace.whisper.heard_slowly


async def test_a_long_silence_loses_nothing(pace):
    await pace.press()
    await pace.talk("type w1")
    await pace.pause(700)
    await pace.talk("w2")
    await pace.release()
    await pace.turn(0)
    assert pace.desktop.text == "w1 w2"


async def test_dictation_outlasts_the_timeout_and_is_typed_at_its_own_limit(pace, monkeypatch):
    monkeypatch.setattr("pace.turn.listening._LONGEST_DICTATION", 0)
    timeouts, timeout = {}, asyncio.timeout
    monkeypatch.setattr(
        asyncio, "timeout", lambda s: timeouts.update({s: timeout(s)}) or timeouts[s]
    )
    await pace.press()
    await pace.talk("type w1 w2")
    timeouts[pace.services.settings.listen.timeout].reschedule(0)
    await until(lambda: pace.seen(Notice))
    await pace.release()
    await pace.turn(0)
    assert pace.desktop.text == "w1 w2"
    assert "types what it heard" in pace.seen(Notice)[0].message


@pytest.mark.parametrize("mode", [False, True])
async def test_a_microphone_that_stops_keeps_what_was_dictated(pace, mode):
    if mode:
        await pace.type("start dictation")
    await pace.press()
    await pace.talk("w1 w2" if mode else "type w1 w2")
    await pace.pause()
    pace.listener.stop()
    await pace.turn(int(mode))
    assert pace.desktop.text == "w1 w2"
    assert "missing words" in pace.seen(Notice)[0].message


@pytest.mark.parametrize(("opening", "typed"), [("type", WORDS[:80]), ("click", [])])
async def test_a_stray_key_ends_a_long_dictation_but_calls_anything_else_off(pace, opening, typed):
    await talk_at_length(pace, opening, WORDS[:80])
    pace.listener.call_off()
    await pace.release()
    await pace.idle()
    assert (pace.desktop.text.split(), len(pace.seen(TurnEnded))) == (typed, bool(typed))
