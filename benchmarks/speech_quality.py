"""Pace's replies as recorded at the speaker, beside the same text synthesised whole."""

import re

import numpy as np

from benchmarks.report import result, word_error
from tests.support.room import AUDIBLE
from tests.support.voices import RATE, spoken


def report(whisper, trials):
    texts = [trial.reply for trial in trials]
    streamed = [trial.sound for trial in trials]
    whole = [spoken(text, "piper-ljspeech", steady=False) for text in texts]

    # The voice never makes exact zeros, so they are the speaker having nothing to play.
    sentences = [n for n, text in enumerate(texts) if not re.search(r"[.!?] ", text)]
    stall = max(longest_run(streamed[n] == 0) for n in sentences)
    result(f"Longest stall inside {len(sentences)} sentences", f"{stall:.0f} ms", stall <= 150)
    ours, stock = (
        max(longest_run(np.abs(sounds[n]) < AUDIBLE) for n in sentences if "," not in texts[n])
        for sounds in (streamed, whole)
    )
    result("  longest quiet where there is no comma", f"Pace {ours:.0f} ms, whole {stock:.0f} ms")

    def written(sound):
        return "".join(each.text for each in whisper.transcribe(sound, language="en")[0])

    ours, stock = (word_error(texts, map(written, sounds)) for sounds in (streamed, whole))
    words = sum(len(text.split()) for text in texts)
    figure = f"Pace {ours:.1f}%, whole sentences {stock:.1f}%"
    result(f"Word error of {words} words transcribed back", figure, ours <= stock)


def longest_run(flags):
    """In ms."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return 1000 * max(edges[1::2] - edges[::2], default=0) / RATE
