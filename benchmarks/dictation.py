"""Five minutes of speech on one press of the key, into a real editor, beside stock Whisper."""

import time

import jiwer
import numpy as np
from faster_whisper import WhisperModel, decode_audio

from benchmarks.report import normalise, read_table, result
from pace.models.hardware import engine_threads
from tests.support import apps
from tests.support.desk import Desk, wait_until
from tests.support.program import PACE, assistant, pace_env
from tests.support.room import Room
from tests.support.voices import RATE, hum, model_path, silence

LEVEL = 0.05  # the recordings are up to 40 dB apart, which one speaker's sentences are not
LOST_RUN = 3  # words missing in a row; fewer is a mishearing or a way of writing


def run(options):
    if not options.data:
        return result("Dictation", "skipped: it needs DATA=folder")
    reference, audio = reading(options.data)
    ours, first, whole = by_pace(audio)
    stock = WhisperModel(str(model_path("whisper-base")), cpu_threads=engine_threads())
    started = time.monotonic()
    theirs = "".join(each.text for each in stock.transcribe(audio, language="en")[0])
    their_wait = time.monotonic() - started
    if options.verbose:
        print(ours, theirs, sep="\n\n")
    ours, theirs = (jiwer.process_words(normalise(reference), normalise(t)) for t in (ours, theirs))
    title = f"Dictation: {len(audio) / RATE:.0f} s, {len(ours.references[0])} words"
    result(f"{title}, word error", f"Pace {ours.wer:.1%}, stock {theirs.wer:.1%}")
    result("  words dropped", f"Pace {ours.deletions}, stock {theirs.deletions}")
    figure = f"Pace {lost(ours)}, stock {lost(theirs)}"
    result(f"  of those, in runs of {LOST_RUN} or more", figure, not lost(ours))
    figure = f"Pace {first:.1f} s (all typed at {whole:.1f} s), stock {their_wait:.1f} s"
    return result("  wait after the release", figure, first <= 2)


def reading(data):
    folders = (data / "speech-read", data / "speech-long")
    rows = [(each, row) for each in folders for row in read_table(each / "manifest.tsv")]
    clips = [decode_audio(str(folder / row["file"])) for folder, row in rows]
    audio = np.concatenate([part for c in clips for part in (silence(1), c * LEVEL / c.std())])
    audio += hum(len(audio) / RATE + 1, LEVEL / 50)[: len(audio)]
    return " ".join(row["transcript"] for _, row in rows), audio.clip(-1, 1)


def by_pace(audio):
    """The saved file, and the seconds from the release to its first and its last letter."""
    with Desk() as desk, Room(desk) as room, apps.gtk(desk, text="") as editor:

        def is_modified():
            return desk.run("xdotool", "getactivewindow", "getwindowname").stdout.startswith("*")

        env = pace_env(desk.env, desk.home / "pace")
        with assistant(env) as pace:
            desk.run(PACE, "ask", "--silent", "start dictation", env=env)
            release = room.ask(audio)
            pace.skip()
            wait_until(is_modified, "the first letter", seconds=60)
            first = time.monotonic() - release
            pace.expect("BUDGET=", seconds=120)
            whole = time.monotonic() - release
        desk.run("xdotool", "key", "ctrl+s")
        wait_until(lambda: not is_modified(), "the saved file")
        return editor.args[-1].read_text("utf-8"), first, whole


def lost(compared):
    gaps = (each for each in compared.alignments[0] if each.type == "delete")
    lengths = (each.ref_end_idx - each.ref_start_idx for each in gaps)
    return sum(length for length in lengths if length >= LOST_RUN)
