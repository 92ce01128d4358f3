"""Targeting: model-labelled phrases over saved maps of real apps (see screens.py).

targets-tuning.tsv was used to tune the rules. targets.tsv was written afterwards, by a model that
had not seen them. A row expects an id, ids joined by | if any will do, `ambiguous` or `none`.
"""

import asyncio
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from functools import cache
from pathlib import Path
from statistics import median

from benchmarks.report import read_table, result
from pace.core import settings_file
from pace.core.events import Events
from pace.models.embedder import Embedder
from pace.models.store import ModelStore
from pace.screen import map_file
from pace.screen.targeting import Finder, Status

DATA = Path(__file__).with_name("data")
NOW = datetime(2027, 1, 4, 12).astimezone()  # the day on which the maps were saved


def run(options):
    events = Events()
    with closing(Embedder(settings_file.load(), ModelStore(events))) as embedder:
        asyncio.run(measure(embedder, events, options))


async def measure(embedder, events, options):
    await embedder.embed([])  # a missing model must stop the run, not lower its score
    finder, total = Finder("en", embedder, events), Counter()
    for path in DATA.glob("targets-tuning.tsv" if options.tuning else "targets*.tsv"):
        verdicts = Counter([await judge(finder, row, options.verbose) for row in read_table(path)])
        report(f"Targeting, {path.name}", verdicts)
        total += verdicts
    report("Targeting, all phrases", total)
    for size in (2_000, 20_000):
        label = await milliseconds(finder, "sign in", size)
        place = await milliseconds(finder, "the second add to cart", size)
        result(f"Targeting among {size:,} elements", f"by label {label} ms, by place {place} ms")


@cache
def saved(name):
    return {element: str(id) for id, element in map_file.load(DATA / "screens" / f"{name}.json")}


async def judge(finder, row, verbose):
    ids = saved(row["map"])
    match = await finder.find(row["phrase"], list(ids), NOW)
    picked = match.status in (Status.FOUND, Status.DISABLED)
    answer = ids[match.candidates[0]] if picked else match.status.value
    if answer in row["expected"].split("|"):
        return "right"
    verdict = "wrong" if picked else "missed"
    if verbose:
        labels = [element.label for element in match.candidates[:4]]
        print(f"  {verdict}: {' / '.join(row.values())}: {answer} {labels} ({match.reason})")
    return verdict


def report(measure, verdicts):
    count = verdicts.total()
    right, wrong = verdicts["right"] / count, verdicts["wrong"] / count
    figure = f"{right:.1%} right, {wrong:.1%} wrong element, of {count}"
    result(measure, figure, right >= 0.92 and wrong < 0.02)


async def milliseconds(finder, phrase, size):
    """The median, on copies of the shop stacked into one page, once its labels are remembered."""
    shop = [element for element in saved("shop") if element.box]
    elements = [
        replace(element, id=f"{copy}-{element.id}", box=element.box.moved(0, 1080 * copy))
        for copy in range(size // len(shop) + 1)
        for element in shop
    ][:size]
    times = []
    for _ in range(5):
        start = time.perf_counter()
        await finder.find(phrase, elements, NOW)
        times.append(1000 * (time.perf_counter() - start))
    return round(median(times))
