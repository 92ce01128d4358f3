"""Human clips from sound to command, with their phrases added to the whole grammar as the user's.

Near misses, which mean something else, are spoken by Piper. The repair was tuned on synthetic
speech, and then given rules for three kinds of error that these clips showed.
"""

from collections import Counter
from datetime import datetime
from pathlib import Path

import numpy as np
import tomlkit
from faster_whisper import decode_audio

from benchmarks.commands import router_with
from benchmarks.recognition import listener, mixed
from benchmarks.report import read_table, result
from tests.support.voices import model_path, silence, spoken

NOISE_TAKES = 4  # stretches of the noise for each clip
VOICES = ("piper-john", "piper-kristin")


def run(options):
    if not options.data:
        return result("Heard commands", "skipped: it needs DATA=folder")
    folder = options.data / "speech-commands"
    rows = read_table(folder / "manifest.tsv")
    clips = {row["transcript"]: decode_audio(str(folder / row["file"])) for row in rows}
    noise, random = decode_audio(str(options.data / "noise/room.flac")), np.random.default_rng(0)
    hear = listener(model_path("whisper-base"))
    phrases = [{"say": each, "reply": f"<{each}>"} for each in clips]

    with router_with(tomlkit.dumps({"phrase": phrases})) as router:

        def route(text, spoken):
            return router.route(text, [], datetime.now().astimezone(), spoken=spoken)

        def judge(said, heard):
            """The built-in command for the same words, such as a timer, is right too."""
            found = route(heard, spoken=True) if heard.strip() else None
            if not found or not (found.calls or (found.reply or "").startswith("<")):
                verdict = "nothing"
            else:
                is_same = found.calls and found.calls == built_in.get(said)
                verdict = "right" if is_same or found.reply == f"<{said}>" else "wrong"
            if options.verbose:
                print(f"  {verdict}: {said} -> {heard}")
            return verdict

        built_in = {each: calls_of(each) for each in clips}
        takes = {"clean": [list(clips.values())]}
        takes["in room noise"] = [
            [mixed(clip, np.roll(noise, random.integers(len(noise)))) for clip in clips.values()]
            for _ in range(NOISE_TAKES)
        ]
        for (name, sets), target in zip(takes.items(), (14, 12), strict=True):
            counts = [Counter(map(judge, clips, map(hear, each))) for each in sets]
            right, wrong = ([each[key] for each in counts] for key in ("right", "wrong"))
            figure = f"{', '.join(map(str, right))} of {len(clips)} right; {sum(wrong)} wrong"
            result(f"Human clips, {name}", figure, np.mean(right) >= target and not any(wrong))

        near = [
            row["text"] for row in read_table(Path(__file__).with_name("data") / "near-misses.tsv")
        ]
        ways = {"as written": [(text, text) for text in near]}
        ways["spoken"] = [(text, hear(padded(text, voice))) for text in near for voice in VOICES]
        for name, trials in ways.items():
            ran = sum(judge(*each) != "nothing" for each in trials)
            result(f"Near misses that ran a command, {name}", f"{ran} of {len(trials)}", not ran)
    return None


def calls_of(text):
    with router_with("") as router:
        return router.route(text, [], datetime.now().astimezone()).calls


def padded(text, voice):
    return np.concatenate([silence(0.2), spoken(f"{text}.", voice), silence(0.3)])
