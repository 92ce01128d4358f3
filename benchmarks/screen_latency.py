"""First audio on questions about the screen, and on other questions while OCR is at work."""

import sys
import time
from functools import partial
from itertools import cycle

import numpy as np
import psutil

from benchmarks.latency import ASKING_VOICES, RELEASES, ask_pace
from benchmarks.report import Question, questions, result
from benchmarks.screen_map import ORDERS, shop
from tests.support import apps
from tests.support.desk import Desk, wait_until
from tests.support.program import assistant, pace_env
from tests.support.room import Room
from tests.support.voices import spoken

# For each app, questions that its tree can answer, with a word of the right answer.
WINDOWS = {
    "GTK": (
        apps.gtk,
        {
            "What's on my screen?": "budget",
            "What's the phone number here?": "0143",
            "What's the email address here?": "finance",
            "What does this page say about the slides?": "March",
        },
    ),
    "Qt": (
        apps.qt,
        {
            "What's on my screen?": "Account",
            "Which tab is selected?": "Account",
            "How much are the office chairs on this screen?": "840",
            "What's the phone number here?": "0178",
        },
    ),
    "Chromium": (
        partial(apps.chromium, html=shop(ORDERS)),
        {
            "What's on my screen?": "Orders",
            "What's the phone number here?": "0143",
            "Where is the Export button?": "top",
            "Who should I call about this page?": "0143",
        },
    ),
}
# Text that only OCR can read, and that it has never seen: each key press draws a new screenful.
CANVAS = """<title>Ledger</title><body style="margin: 0; overflow: hidden">
<canvas id=paper width=1920 height=980></canvas><script>
const words = "paid due open late sent rent fuel desk lamp ink March April total net".split(" ");
const word = () => words[Math.floor(Math.random() * words.length)];
(onkeydown = event => {
  if (event && event.key != "n") return;
  const pen = paper.getContext("2d");
  pen.clearRect(0, 0, 1920, 980);
  pen.font = "14px sans-serif";
  for (let y = 20; y < 980; y += 19) for (let x = 10; x < 1900; x += 380)
    pen.fillText(Array.from({length: 7}, word).join(" ") + " " + Math.random().toFixed(6), x, y);
})();
</script>"""
OCR_QUESTIONS = 12


def run(options):
    voices, facts = cycle(ASKING_VOICES), questions("latency", options.tuning)
    with Desk() as desk, Room(desk) as room:
        env = pace_env(desk.env, desk.home / "pace")
        with assistant(env) as pace:
            process = psutil.Process(pace.process.pid)

            def ask(question, release, clip=None):
                """Milliseconds to first audio, and whether the reply was right."""
                clip = spoken(question.text, next(voices), steady=False) if clip is None else clip
                ms, _, reply = ask_pace(room, pace, clip, release)
                if options.verbose:
                    print(round(ms), question.text, reply, file=sys.stderr)
                return ms, question.is_answered_by(reply)

            def rest():
                wait_until(lambda: process.cpu_percent(0.3) < 10, "Pace to come to rest", 120)

            ask(Question("What is the capital of Peru?", ["Lima"]), 0.2)
            about_the_screen(desk, ask, rest, cycle(facts), options.every)
            during_ocr(desk, ask, rest, process, facts[: OCR_QUESTIONS : options.every])


def about_the_screen(desk, ask, rest, facts, every):
    trials = {(release, kind): [] for release in RELEASES for kind in ("screen", "fact")}
    for dark in (False, True):
        for app, asked in WINDOWS.values():
            with app(desk, dark=dark):
                time.sleep(2)
                for text, answer in list(asked.items())[dark :: 2 * every]:
                    pair = {"screen": Question(text, [answer]), "fact": next(facts)}
                    for release, kind in trials:
                        desk.run("xdotool", "key", "Tab")  # so that no turn finds its map ready
                        rest()
                        trials[release, kind].append(ask(pair[kind], release))
    for release, (title, *_) in RELEASES.items():
        screen = trials[release, "screen"]
        ours = np.median([ms for ms, _ in screen])
        facts = np.median([ms for ms, is_right in trials[release, "fact"] if is_right])
        right = sum(is_right for _, is_right in screen)
        result(title, f"{right} of {len(screen)} screen questions answered rightly")
        figure = f"{ours:.0f} ms, knowledge {facts:.0f} ms: {ours / facts:.2f}x"
        result("  first audio on a screen question, p50", figure, ours <= 1.5 * facts)
        result("  p90", f"{np.percentile([ms for ms, _ in screen], 90):.0f} ms")


def during_ocr(desk, ask, rest, process, facts):
    with apps.chromium(desk, CANVAS):
        for release, (title, *_) in RELEASES.items():
            idle, busy, unfinished = [], [], 0
            for number, question in enumerate(facts):
                clip = spoken(question.text, ASKING_VOICES[number % 2], steady=False)
                desk.run("xdotool", "key", "n")
                time.sleep(0.5)
                busy.append(ask(question, release, clip)[0])
                # OCR that the turn interrupted goes on after it.
                unfinished += process.cpu_percent(0.2) > 50
                rest()
                idle.append(ask(question, release, clip)[0])
                rest()
            result(title, f"OCR outlasted {unfinished} of {len(facts)} turns")
            busy, idle = np.median(busy), np.median(idle)
            figure = f"{busy:.0f} ms, idle {idle:.0f} ms: {busy / idle - 1:+.0%}"
            result("  first audio during a cold OCR, p50", figure, busy <= 1.1 * idle)
