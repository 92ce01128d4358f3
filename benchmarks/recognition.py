"""Error and time on human speech, beside stock faster-whisper told that it is English."""

import asyncio
import time

import jiwer
import numpy as np
from faster_whisper import WhisperModel, decode_audio

from benchmarks.report import normalise, read_table, result, word_error
from pace.core.lease import ComputeLease
from pace.core.worker import Worker
from pace.models.hardware import engine_threads
from pace.speech.recogniser import Recogniser, SpeechSoFar
from pace.speech.recording import FRAME, FRAME_SECONDS, Recording
from pace.speech.silero import Silero
from pace.speech.whisper import Whisper
from tests.support.voices import model_path

# Each clip is mixed with this many stretches of the noise. The commands have only 64 words, and
# with few stretches chance moves their figure by several points.
NOISE_TAKES = {"speech-commands": 16, "speech-an4": 4, "speech-read": 4}
NOISE_DB = 10  # under the speech


def run(options):
    if not options.data:
        return result("Recognition", "skipped: it needs DATA=folder")
    folder = model_path("whisper-base")
    stock = WhisperModel(str(folder), cpu_threads=engine_threads())
    by_pace = listener(folder)

    def by_stock(audio):
        return "".join(each.text for each in stock.transcribe(audio, language="en")[0])

    for name, references, clips in conditions(options.data):
        (ours, our_ms), (theirs, their_ms) = (timed(each, clips) for each in (by_pace, by_stock))
        # AN4 is spelt letters and digits, which have no one right division into words.
        error = character_error if "an4" in name else word_error
        ours, theirs = error(references, ours), error(references, theirs)
        figure = f"Pace {ours:.1f}%, stock {theirs:.1f}%"
        result(f"Error on {name} ({len(clips)} clips)", figure, ours <= theirs + 2)
        for percentile in (50, 90):
            ours, theirs = (np.percentile(ms, percentile) for ms in (our_ms, their_ms))
            figure = f"Pace {ours:.0f} ms, stock {theirs:.0f} ms: {theirs / ours:.1f}x"
            has_target = percentile == 50 and "commands" in name
            result(f"  time, p{percentile}", figure, theirs >= 4 * ours if has_target else None)
    return None


def listener(folder):
    recogniser = Recogniser(Worker(lambda: Whisper(folder)), ComputeLease(), "en")

    def by_pace(audio):
        """As if the key were held for the clip: a draft at the first quiet frame, then the end."""
        recording = Recording(Silero())
        for at in range(0, len(audio), FRAME):
            recording.add(audio[at : at + FRAME])
            if recording.pause <= FRAME_SECONDS:
                drafted = recording.speech()
        if not recording.has_speech:
            return ""
        speech = SpeechSoFar(drafted, "", lambda: asyncio.sleep(0, recording.speech_in_context()))
        return asyncio.run(recogniser.hear(speech, may_order=True)).text

    return by_pace


def conditions(data):
    noise = decode_audio(str(data / "noise/room.flac"))
    random = np.random.default_rng(0)
    for name, takes in NOISE_TAKES.items():
        rows = read_table(data / name / "manifest.tsv")
        references = [row["transcript"] for row in rows]
        clips = [decode_audio(str(data / name / row["file"])) for row in rows]
        yield f"{name}, clean", references, clips
        noisy = [mixed(clip, np.roll(noise, random.integers(len(noise)))) for clip in clips * takes]
        yield f"{name}, in room noise", references * takes, noisy


def mixed(speech, noise):
    noise = np.resize(noise, len(speech))
    return speech + noise * (speech.std() / noise.std() / 10 ** (NOISE_DB / 20))


def timed(recognise, clips):
    texts, ms = [], []
    for clip in clips:
        start = time.perf_counter()
        texts.append(recognise(clip))
        ms.append(1000 * (time.perf_counter() - start))
    return texts, ms


def character_error(references, heard):
    def characters(texts):
        return ["".join(filter(str.isalnum, normalise(text))) for text in texts]

    return 100 * jiwer.cer(characters(references), characters(heard))
