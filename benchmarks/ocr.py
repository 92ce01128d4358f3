"""OCR of whole 1080p frames of real apps, against stock RapidOCR on the same cores."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import mss
import numpy as np
import pytest

from benchmarks.report import result
from pace.core.geometry import Box
from pace.desktop import open_accessibility
from pace.screen.ocr import Line, Ocr
from tests.support import apps
from tests.support.desk import Desk

RUNS = 3
TYPED = "Meet at the north gate at 10:45"
# The editor's first change also changes its title, which would make two lines.
TO_A_FIELD = {"Chromium": "End", "GTK": "ctrl+End Return", "Qt": "Tab"}


@dataclass
class Sample:
    name: str
    labels: list[tuple[str, Box]]
    pixels: np.ndarray
    changed: np.ndarray  # after one more line is typed


def run(options):
    from rapidocr import RapidOCR

    stock = RapidOCR(params={"Global.log_level": "error"})
    cold, again, counts = [], [], Counter()
    for sample in samples(options.tuning):
        theirs = [timed(read_stock, stock, sample.pixels) for _ in range(RUNS)]
        ours = [asyncio.run(read_ours(sample)) for _ in range(RUNS)]
        stock_ms = np.median([ms for ms, _ in theirs])
        cold_ms, again_ms = np.median([times for times, _ in ours], axis=0)
        cold.append(stock_ms / cold_ms)
        again.append(stock_ms / again_ms)
        figure = f"stock {stock_ms:.0f} ms, cold {cold_ms:.0f} ms, one line {again_ms:.0f} ms"
        result(f"  {sample.name}", figure)
        for label, box in sample.labels:
            found = {"stock": is_read(label, box, theirs[0][1])}
            found["ours"] = is_read(label, box, ours[0][1])
            counts.update((who, len(label) > 2) for who in ("all", *filter(found.get, found)))
            if options.verbose and not found["ours"]:
                print(f"    missed {label!r}{', which stock read' if found['stock'] else ''}")
    for measure, ratios, target in (("Cold OCR", cold, 2.5), ("After one line", again, 30)):
        figure = f"median {np.median(ratios):.1f}x faster than stock, worst {min(ratios):.1f}x"
        result(measure, figure, min(ratios) >= target)
    for long, length in ((True, "3 or more"), (False, "1 or 2")):
        ours, theirs, total = (counts[who, long] for who in ("ours", "stock", "all"))
        figure = f"{ours} of {total} read exactly, stock {theirs}"
        result(f"Labels of {length} characters", figure, ours >= theirs)


def samples(tuning):
    page = Path(__file__).with_name("data") / f"ocr{'-tuning' if tuning else ''}.html"
    windows = {"Chromium": partial(apps.chromium, html=page.read_text(encoding="utf-8"))}
    if not tuning:
        windows |= {"GTK": apps.gtk, "Qt": apps.qt}
    found = []
    with Desk() as desk, pytest.MonkeyPatch.context() as patch:
        desk.adopt(patch)
        for name, window in windows.items():
            for theme in ("light", "dark"):
                with window(desk, dark=theme == "dark"):
                    desk.run("xdotool", "key", *TO_A_FIELD[name].split())
                    pixels, labels = settled_frame(), asyncio.run(front_labels())
                    desk.run("xdotool", "type", TYPED)
                    found.append(Sample(f"{name}, {theme}", labels, pixels, settled_frame()))
    return found


def settled_frame():
    time.sleep(3)
    with mss.MSS() as screen:
        return np.array(screen.grab(screen.monitors[1]))


async def front_labels():
    """Some are the names of icons, which neither side can read."""
    accessibility = await open_accessibility()
    try:
        window = await accessibility.front_window()
    finally:
        await accessibility.close()
    labels = {
        (" ".join(line.split()), element.box): None
        for element in window.elements
        for line in f"{element.label}\n{element.text}".splitlines()
        if element.box and any(map(str.isalnum, line))
    }
    return [*labels]


def is_read(label, box, lines):
    """Whether the lines that touch its box hold the label exactly, as whole words."""
    return f" {label} " in f" {' '.join(line.text for line in lines if line.box & box)} "


def read_stock(stock, pixels):
    found = stock(np.ascontiguousarray(pixels[:, :, :3]))
    return [
        Line(text.strip(), Box.between(*corners.min(axis=0), *corners.max(axis=0)), score)
        for text, corners, score in zip(found.txts, found.boxes, found.scores, strict=True)
    ]


async def read_ours(sample):
    """With its models loaded, as stock's are, and nothing remembered."""
    ocr = Ocr()
    await ocr.warm()
    times, found = [], []
    for pixels in (sample.pixels, sample.changed):
        await asyncio.sleep(0.2)  # as between two captures
        start = time.perf_counter()
        found.append(await ocr.read(pixels))
        times.append(1000 * (time.perf_counter() - start))
    ocr.close()
    if not any(TYPED in line.text for line in found[1]):
        print(f"    misread the new line in {sample.name}")
    return times, found[0]


def timed(work, *arguments):
    start = time.perf_counter()
    answer = work(*arguments)
    return 1000 * (time.perf_counter() - start), answer
