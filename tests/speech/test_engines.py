"""The recogniser and the voice, on the real models."""

import jiwer
import numpy as np
import pytest

from pace.core.tables import table
from pace.speech.piper import Piper
from pace.speech.recogniser import pieces
from pace.speech.recording import FRAME
from pace.speech.silero import Silero
from pace.speech.whisper import Whisper
from tests.support.voices import RATE, hum, model_path, resampled, silence, spoken

SENTENCE = "The train to the coast leaves early in the morning."


@pytest.fixture(scope="module")
def whisper():
    return Whisper(model_path("whisper-base"))


@pytest.fixture(scope="module")
def states(whisper):
    return whisper.encode(spoken(SENTENCE))


def test_the_quick_way_hears_what_the_stock_way_does(whisper, states):
    (stock,) = whisper.transcribe(spoken(SENTENCE), "en")
    quick = whisper.decode(states, "en")
    assert quick.text == stock.text == SENTENCE
    assert quick.confidence > 0.6 and quick.weakest > 0.2
    assert whisper.languages(states)["en"] > 0.8


@pytest.mark.parametrize(
    "guess",
    [
        "The train to the",
        SENTENCE,
        "the rain, to the ghost leaves",
        "The train leaves early in the morning, and then some more.",
        "Click delete <|endoftext|> <|de|>",
        "word " * 230,
    ],
)
def test_a_guess_never_changes_what_is_heard(whisper, states, guess):
    assert whisper.decode(states, "en", guess).text == SENTENCE


@pytest.mark.parametrize("order", ["Press the escape key.", "Click replace."])
def test_speech_cut_off_at_its_last_sound_is_heard_once(whisper, order):
    speech = np.concatenate([silence(0.3), spoken(order, "piper-ljspeech"), silence(0.03)])
    heard = whisper.decode(whisper.encode(speech + hum(9, 0.001)[: len(speech)]), "en")
    assert heard.text.lower() == order.lower() and not heard.is_endless


def test_the_openers_of_orders_leave_clear_speech_alone(whisper, states):
    openers = table("pace.speech", "openers")["en"]
    assert whisper.decode(states, "en", "", openers).text == SENTENCE
    alike = whisper.encode(np.concatenate([silence(0.3), spoken("Take a screenshot.")]))
    assert whisper.decode(alike, "en", "", openers).text.startswith("Take")


def test_a_sentence_that_grows_word_by_word_is_understood(whisper):
    sentence, words = Piper(model_path("piper-ljspeech"), "en", 1).sentence(), SENTENCE.split()
    sounds = [
        sound
        for count in range(2, len(words) + 1)
        for sound in sentence.grow(" ".join(words[:count]), count == len(words))
    ]
    text = whisper.decode(whisper.encode(resampled(np.concatenate(sounds), 22_050)), "en").text
    assert jiwer.cer(SENTENCE.lower(), text.lower()) < 0.2


def test_speech_is_cut_at_long_pauses_and_noise_is_left_out():
    speech = spoken(SENTENCE)
    audio = np.concatenate([silence(3), speech, silence(4), speech, silence(3)])
    audio += hum(len(audio) / RATE + 1, 0.005)[: len(audio)]
    frames = (audio[at : at + FRAME] for at in range(0, len(audio), FRAME))
    starts = [start for start, _ in pieces(frames, Silero())]
    assert starts == pytest.approx([2.7, 6.7 + len(speech) / RATE], abs=0.3)
