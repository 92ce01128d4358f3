"""Typing into real apps: right under every layout, and how fast."""

import asyncio
import time
from functools import partial

import numpy as np
import pytest

from benchmarks.report import result
from pace.desktop import open_accessibility, open_input
from tests.support import apps
from tests.support.desk import Desk
from tests.support.fake_desktop import focus_with
from tests.support.layouts import AWKWARD_TEXT, LAYOUTS, layout

APPS = {
    "GTK": partial(apps.gtk, text=""),
    "Qt": apps.qt,
    "Chromium": partial(apps.chromium, html="<title>Form</title><textarea autofocus></textarea>"),
    "Writer": apps.writer,
}
PARAGRAPH = ("Zoë pays 5 € for the quick brown fox, " * 66)[:2498]
TRIALS = 30


def run(_):
    with Desk() as desk, pytest.MonkeyPatch.context() as patch:
        desk.adopt(patch)
        for name, app in APPS.items():
            with app(desk):
                asyncio.run(measure(desk, name))


async def measure(desk, app):
    desktop, input = await open_accessibility(), await open_input()

    async def reads_back(text):
        await input.keys("ctrl+a")
        await input.type(text)
        try:
            return bool(await focus_with(desktop, text=text))
        except AssertionError:
            return False

    if app == "Qt":
        await input.keys("tab")
    await focus_with(desktop, is_editable=True)
    right = 0
    for number, name in enumerate(LAYOUTS):
        with layout(desk, name):
            right += await reads_back(f"{AWKWARD_TEXT} {number}")
    result(f"{app}: layouts that read back", f"{right} of {len(LAYOUTS)}", right == len(LAYOUTS))
    calls = {"focus": desktop.focus, "a word": partial(input.type, "word ")}
    calls["a key"] = partial(input.keys, "left")
    times = [f"{name} {await median_ms(call):.1f} ms" for name, call in calls.items()]
    result(f"{app}: median call", ", ".join(times))
    start = time.perf_counter()
    # Writer reports a paragraph only as far as its page goes, so each half replaces the last.
    is_whole = all([await reads_back(f"{PARAGRAPH} {half}") for half in (1, 2)])
    result(
        f"{app}: 2 x 2,500 characters read back", f"{time.perf_counter() - start:.1f} s", is_whole
    )
    await input.close()
    await desktop.close()


async def median_ms(call):
    times = []
    for _ in range(TRIALS):
        await asyncio.sleep(0.03)
        start = time.perf_counter()
        await call()
        times.append(1000 * (time.perf_counter() - start))
    return np.median(times)
