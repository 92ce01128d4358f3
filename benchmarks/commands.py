"""The grammar on CLINC150 and SLURP: requests that people wrote for other assistants.

A request is routed as if spoken, so repairs count. The sets' own labels say what it asks for.
"""

import os
import tempfile
import time
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from unittest import mock

import numpy as np

from benchmarks.report import read_table, result
from pace.agent.routing import Router
from pace.language.grammar import TIMER_WITHOUT_LENGTH
from pace.language.grammar.repair import READ_ONLY

VOLUME = {"set_volume", "change_volume", "mute"}
# The tools that a volume or timer-setting request must match.
WANTED = {
    "timer": {"set_timer"},
    "change_volume": VOLUME,
    "audio volume_up": VOLUME,
    "audio volume_down": VOLUME,
    "audio volume_mute": VOLUME,
}
# These labels also ask for what a tool does, so that tool is no error. Any other is.
ALLOWED = WANTED | {
    "next_song": {"media"},
    "play_music": {"media"},
    "music settings": {"media"},
    **{f"play {kind}": {"media"} for kind in ("music", "audiobook", "podcasts", "radio")},
    "play game": {"open_app"},
}


def run(options):
    if not options.data:
        return result("Commands", "skipped: it needs DATA=folder")
    with router_with("") as router:
        router.warm()
        trials = [(*row, *timed(router, row[1])) for row in requests(options.data)]
    report([each[:3] for each in trials], options.verbose)
    for name, is_command in (("a command", True), ("anything else", False)):
        ms = [ms for *_, calls, ms in trials if bool(calls) == is_command]
        result(
            f"Routing {name}", "p50 {:.1f} ms, p99 {:.1f} ms".format(*np.percentile(ms, (50, 99)))
        )
    return None


def report(trials, verbose):
    others = [each for each in trials if each[0] not in WANTED]
    wrong = [
        (label, text, calls)
        for label, text, calls in others
        if {call.tool for call in calls} - READ_ONLY - ALLOWED.get(label, set())
    ]
    wanted = [each for each in trials if each[0] in WANTED]
    missed = [each for each in wanted if not is_theirs(*each)]
    share = 100 * len(wrong) / len(others)
    result("Wrong commands", f"{len(wrong)} of {len(others)}: {share:.2f}%", share < 0.5)
    right = len(wanted) - len(missed)
    share = 100 * right / len(wanted)
    result("Volume and timer requests", f"{right} of {len(wanted)}: {share:.0f}%", share >= 85)
    asking = sum(calls == (TIMER_WITHOUT_LENGTH,) for *_, calls in wanted)
    result("  of which name no length, so that Pace asks for one", str(asking))
    for label, text, calls in wrong + missed if verbose else ():
        print(f"  {label}: {text} -> {[(call.tool, call.arguments) for call in calls]}")


def is_theirs(label, _, calls):
    """A step the wrong way is not."""
    if not calls or not {call.tool for call in calls} <= WANTED[label]:
        return False
    step = calls[0].arguments.get("by", 0)
    return not (label.endswith("up") and step < 0) and not (label.endswith("down") and step > 0)


def requests(data):
    """Each row's label and text."""
    for row in read_table(data / "clinc150/val.tsv"):
        yield row["intent"], row["text"]
    for row in read_table(data / "slurp-text/devel.tsv"):
        yield f"{row['scenario']} {row['action']}", row["text"]


def timed(router, text):
    now, start = datetime.now().astimezone(), time.thread_time()
    route = router.route(text, [], now, spoken=True)
    return route.calls or route.unfinished, 1000 * (time.thread_time() - start)


@contextmanager
def router_with(phrases):
    """One whose user has this phrases file."""
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, PACE_HOME=home):
        Path(home, "phrases.toml").write_text(phrases, "utf-8")
        yield Router("en")
