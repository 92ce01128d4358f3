"""From key release to the first audible sample at the speaker, beside Pipecat."""

import json
import os
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel

from benchmarks import speech_quality
from benchmarks.report import Question, questions, result
from pace.models.hardware import engine_threads
from pace.planning import prompt
from tests.support import apps
from tests.support.desk import Desk
from tests.support.program import assistant, pace_env, running
from tests.support.room import AUDIBLE, Room
from tests.support.voices import RATE, model_path, spoken

HERE = Path(__file__).parent
RELEASES = {
    0.2: ("Release 200 ms after the last word", 5, 4),
    0: ("Release on the last word", 3, 0),
}
ASKING_VOICES = ("piper-john", "piper-kristin")


@dataclass
class Trial:
    question: Question
    ms: float
    sound: np.ndarray  # from the first audible sample
    reply: str


def run(options):
    asked = questions("latency", options.tuning)[:: options.every]
    clips = [
        spoken(question.text, ASKING_VOICES[number % 2], steady=False)
        for number, question in enumerate(asked)
    ]
    trials = {}
    with Desk() as desk, Room(desk) as room, apps.gtk(desk), ExitStack() as stack:
        pace = stack.enter_context(assistant(pace_env(desk.env, desk.home / "pace")))
        systems = {"Pace": lambda *how: ask_pace(room, pace, *how)}
        if not options.no_peer:
            peer = stack.enter_context(pipecat(desk))
            systems["Pipecat"] = lambda *how: ask_pipecat(room, peer, *how)
        for ask in systems.values():
            ask(spoken("What is the capital of Peru?"), 0.2)  # so that every cache is warm
        for release in RELEASES:
            for question, clip in zip(asked, clips, strict=True):
                for name, ask in systems.items():
                    trial = Trial(question, *ask(clip, release))
                    trials.setdefault((release, name), []).append(trial)
                    if options.verbose:
                        print(name, round(trial.ms), question.text, trial.reply, file=sys.stderr)
        if options.verbose:
            print(*(line for line in pace.output if "BUDGET" in line), sep="", file=sys.stderr)
    report(trials)


def ask_pace(room, pace, clip, release_after):
    release = room.ask(clip, release_after)
    reply = pace.expect("Pace:")
    pace.expect("BUDGET=")
    return *heard(room, release), reply


def ask_pipecat(room, peer, clip, release_after):
    @contextmanager
    def key():
        peer.type("press")
        yield
        peer.type("release")

    peer.type("open")
    peer.expect("opened")
    release = room.ask(clip, release_after, key())
    peer.expect("done")
    answer = heard(room, release)
    peer.type("close")
    return *answer, ""


def heard(room, release):
    time.sleep(1)  # the speaker drains, and both systems come to rest
    first, _ = room.speaker.audible(release)
    sound = room.speaker.since(release)
    audible = np.flatnonzero(np.abs(sound) > AUDIBLE)
    return 1000 * (first - release), sound[audible[0] : audible[-1]]


@contextmanager
def pipecat(desk):
    env = desk.env | {"OMP_NUM_THREADS": str(engine_threads())}
    model = model_path("smollm2-360m")
    with running(sys.executable, HERE / "llama_server.py", model, env=env) as server:
        options = {
            "url": server.expect("listening") + "/v1",
            "whisper": os.fspath(model_path("whisper-base")),
            "voice": os.fspath(model_path("piper-ljspeech")),
            "prompt": [asdict(each) for each in prompt.messages([], "", "en")[:-1]],
        }
        python = HERE.parent / ".venv-peer/bin/python"
        with running(python, HERE / "pipecat_peer.py", json.dumps(options), env=env) as peer:
            peer.expect("ready")
            yield peer


def report(trials):
    whisper = WhisperModel(str(model_path("whisper-base")), cpu_threads=engine_threads())
    for release, (title, *targets) in RELEASES.items():
        ours, theirs = trials[release, "Pace"], trials.get((release, "Pipecat"), [])
        # A refusal is not the real answer, so its question does not count for either system.
        answered = [n for n, trial in enumerate(ours) if "don't know" not in trial.reply]
        result(title, f"{len(answered)} of {len(ours)} questions answered by the model")
        times = [[each[n].ms for n in answered] for each in (ours, theirs) if each]
        for percentile, target in zip((50, 95), targets, strict=True):
            compare(f"  first audio, p{percentile}", times, percentile, target)
        if theirs:
            pairs = [[key_word_ms(whisper, each[n]) for each in (ours, theirs)] for n in answered]
            pairs = [pair for pair in pairs if all(pair)]
            compare(f"  key word, p50 of the {len(pairs)} both got right", np.array(pairs).T, 50)
    replies = [each for release in RELEASES for each in trials[release, "Pace"]]
    speech_quality.report(whisper, [each for each in replies if "don't know" not in each.reply])


def compare(measure, times, percentile, target=0):
    ours, *theirs = (np.percentile(each, percentile) for each in times)
    if not theirs:
        return result(measure, f"Pace {ours:.0f} ms")
    ratio = theirs[0] / ours
    figure = f"Pace {ours:.0f} ms, Pipecat {theirs[0]:.0f} ms: {ratio:.1f}x"
    return result(measure, figure, ratio >= target if target else None)


def key_word_ms(whisper, trial):
    """From the release to the start of the word that answers, by Whisper's word timings."""
    segments, _ = whisper.transcribe(trial.sound[: 30 * RATE], language="en", word_timestamps=True)
    words = (word for segment in segments for word in segment.words)
    starts = (word.start for word in words if trial.question.is_answered_by(word.word))
    return next((trial.ms + 1000 * start for start in starts), None)
