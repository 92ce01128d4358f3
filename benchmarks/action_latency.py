"""From key release to a command's action, beside stock faster-whisper's time to transcribe it."""

import subprocess
import sys
import threading
import time

import numpy as np
from faster_whisper import WhisperModel

from benchmarks.report import result
from benchmarks.tasks import state
from benchmarks.tasks.stage import Stage
from benchmarks.tasks.suite import Task
from benchmarks.tasks.user import VOICES, at_assistant, clip
from pace.models.hardware import engine_threads
from tests.support.desk import Desk
from tests.support.room import Room
from tests.support.voices import model_path

TARGET = 8
ROUNDS = 2
# Each with the event that shows it. The order keeps the focus where the next one needs it.
COMMANDS = (
    ("Click on preview.", "click preview"),
    ("Tick the newsletter box.", "click news"),
    ("Click the comments field.", "focusin comments"),
    ("Type good morning.", "input comments"),
    ("Press the backspace key.", "keydown Backspace"),
    ("Select all.", "keydown a"),
    ("Press the escape key.", "keydown Escape"),
    ("Go to the next field.", "keydown Tab"),
    ("Scroll down.", "wheel"),
    ("Scroll up.", "wheel"),
    ("Turn the volume up.", "volume"),
    ("Set the volume to thirty percent.", "volume"),
)
PAGE = """<title>Feedback</title><body style="height: 3000px"><h1>Feedback</h1>
<p><button id=preview onclick="this.after(' Shown.')">Preview</button>
<p><label><input type=checkbox id=news> Newsletter</label>
<p><label>Comments <input id=comments></label> <label>Town <input></label>
<script>for (const kind of ["click", "focusin", "input", "keydown", "wheel"])
  addEventListener(kind, ({key, target}) => did([Date.now() / 1000, `${kind} ${key ?? target.id}`]))
</script>"""
SCENE = Task("latency", [], app="chromium", open="page.html", files={"page.html": PAGE})


def run(options):
    trials = []  # the clip, and milliseconds or None
    with Desk() as desk, Room(desk) as room:
        stage, volume_events = Stage(desk), watch_volume(desk)
        with at_assistant(room, stage.pace.env) as user:
            for lap in range(ROUNDS):
                with stage.set(SCENE):
                    user.say("What is the volume?", VOICES[0])  # so that every cache is warm
                    for number, (words, sign) in enumerate(COMMANDS):
                        voice = VOICES[(lap + number) % len(VOICES)]
                        sound = clip(words, voice)
                        user.rest()
                        time.sleep(0.5)
                        exchange = user.say(words, voice)
                        events = [*state.page(stage)["did"], *volume_events]
                        ms = first_after(user.released, sign, events)
                        trials.append((sound, ms))
                        if options.verbose or ms is None:
                            print(ms and round(ms), exchange, file=sys.stderr)
                    user.rest()
    summarise(trials)


def first_after(release, sign, events):
    moments = [moment for moment, name in events if moment > release and name.startswith(sign)]
    return 1000 * (min(moments) - release) if moments else None


def watch_volume(desk):
    """A list that gains an event each time the sound server announces a new volume."""
    events = []
    server = desk.spawn("stdbuf", "-oL", "pactl", "subscribe", stdout=subprocess.PIPE, text=True)

    def volume():
        return desk.run("pactl", "get-sink-volume", "speaker", check=False).stdout

    def follow(last):
        for line in server.stdout:
            moment = time.time()
            # A sink also changes when it starts to play.
            if "'change' on sink #" in line and last != (last := volume()):
                events.append((moment, "volume"))

    threading.Thread(target=follow, args=[volume()], daemon=True).start()
    return events


def summarise(trials):
    done = [(sound, ms) for sound, ms in trials if ms is not None]
    result("Release 200 ms after the last word", f"{len(done)} of {len(trials)} commands acted")
    if not done:
        return
    whisper = WhisperModel(str(model_path("whisper-base")), cpu_threads=engine_threads())
    transcribing_ms(whisper, done[0][0])
    ours, theirs = zip(*((ms, transcribing_ms(whisper, sound)) for sound, ms in done), strict=True)
    for percentile in (50, 90):
        pace, stock = np.percentile(ours, percentile), np.percentile(theirs, percentile)
        figure = f"{pace:.0f} ms, faster-whisper alone {stock:.0f} ms: {stock / pace:.1f}x"
        met = stock >= TARGET * pace if percentile == 50 else None
        result(f"  action, p{percentile}", figure, met)


def transcribing_ms(whisper, sound):
    started = time.monotonic()
    list(whisper.transcribe(sound, language="en")[0])
    return 1000 * (time.monotonic() - started)
