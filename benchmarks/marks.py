"""How well the vision model in your settings reads Set-of-Mark numbers, on made-up windows."""

import asyncio
import sys
import time
from contextlib import closing, contextmanager
from statistics import mean, median

from benchmarks.report import result
from pace.cli.terminal import reporting
from pace.core import settings_file
from pace.models.store import ModelStore
from pace.screen.mark_trials import trial
from pace.screen.vision import Vision

TRIALS = 140  # 20 of each layout, 5 of them without their target; none is in the trust test


def run(options):
    with users_vision() as vision:
        asyncio.run(measure(vision, options))


@contextmanager
def users_vision():
    with reporting() as events:
        vision = Vision(settings_file.load(), ModelStore(events), events)
        with closing(vision):
            yield vision


def share(outcomes):
    return f"{sum(outcomes)} of {len(outcomes)} ({mean(outcomes or [0]):.0%})"


async def measure(vision, options):
    await vision.model.tile()  # loads it, which is not timed
    present, absent, seconds = [], [], []
    for seed in seeds(options):
        each = trial(seed)
        start = time.perf_counter()
        picked = await vision.pick_mark(each.marked, each.phrase, each.count)
        seconds.append(time.perf_counter() - start)
        (present if each.answer else absent).append((each.layout, each.count, picked, each.answer))
        if options.verbose:
            print(seed, each.layout, each.phrase, each.answer, picked, sep=" | ", file=sys.stderr)

    result(f"Marks read by {await vision.model.name()}", f"{len(seconds)} layouts")
    for title, rows in [("all", present + absent), ("target present", present)]:
        result(f"  right, {title}", score(rows))
    for layout in sorted({row[0] for row in present}):
        result(f"    {layout}", score([row for row in present if row[0] == layout]))
    result('  right, target absent (says "none")', score(absent))
    wrong = [picked not in (None, answer) for *_, picked, answer in present + absent]
    result("  picked a wrong mark", share(wrong))
    result("  time for a pick, median", f"{median(seconds):.1f} s")
    result("  trusted with marks", "yes" if await vision.is_trusted_with_marks() else "no")


def seeds(options):
    """Thinned in runs of four, so that a sample too has its share of absent targets."""
    first = TRIALS if options.tuning else 0
    return [first + index for index in range(TRIALS) if index // 4 % options.every == 0]


def score(rows):
    """Chance is an even guess among the marks and "none"."""
    right = share([picked == answer for *_, picked, answer in rows])
    return f"{right}; chance {mean(1 / (count + 1) for _, count, *_ in rows):.0%}"
