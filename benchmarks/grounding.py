"""Finding a control by its name in a screenshot of a real app, with the tree withheld.

The tree gives only the names and the true boxes. Some names are of icons, which OCR cannot read.
"""

import asyncio
import random
import sys
import time
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from statistics import mean

import json_repair
import pytest

from benchmarks.marks import share, users_vision
from benchmarks.report import result
from pace.core.elements import Element, Role, Source, State
from pace.core.events import Events
from pace.core.frames import Pixels
from pace.core.geometry import Box
from pace.core.settings import Settings
from pace.desktop import open_accessibility, open_display
from pace.models.embedder import Embedder
from pace.models.store import ModelStore
from pace.screen.ocr import Ocr
from pace.screen.targeting import Finder, Status
from pace.screen.vision_replies import SCALE
from tests.support import apps
from tests.support.desk import Desk

MOST_TARGETS = 20  # of each window
POINT = (
    'Where is "{}"? Reply in JSON with its centre as x and y, '
    f"which run from 0 to {SCALE} across the picture."
)
COORDINATE = {"type": "integer", "minimum": 0, "maximum": SCALE}
POINT_SCHEMA = {
    "type": "object",
    "properties": {"x": COORDINATE, "y": COORDINATE},
    "required": ["x", "y"],
    "additionalProperties": False,
}


@dataclass
class Shot:
    toolkit: str
    pixels: Pixels  # of the window alone
    targets: list[tuple[str, Box]]


def run(options):
    shots = take_shots(options)
    embedder = Embedder(Settings(), ModelStore(Events()))
    with users_vision() as vision, closing(Ocr()) as ocr, closing(embedder):
        asyncio.run(measure(shots, vision, ocr, Finder("en", embedder, Events()), options.verbose))


async def measure(shots, vision, ocr, finder, verbose):
    async def found_in(elements, label):
        match = await finder.find(label, elements, datetime.now())
        return match.candidates[0].box.centre if match.status is Status.FOUND else None

    outcomes, chances = defaultdict(list), []
    for shot in shots:
        lines = [
            Element(str(number), Role.TEXT, line.text, box=line.box, source=Source.OCR)
            for number, line in enumerate(await ocr.read(shot.pixels))
        ]
        mapped = await vision.element_map(shot.pixels)
        height, width = shot.pixels.shape[:2]
        methods = {
            "the model's point": partial(point_at, vision, shot.pixels),
            "the model's element map, then targeting": partial(found_in, mapped),
            "OCR, then targeting": partial(found_in, lines),
        }
        for label, box in shot.targets:
            chances.append(box.area / (width * height))
            for method, locate in methods.items():
                point = await locate(label)
                outcomes[method].append((shot.toolkit, point and box.contains(*point)))
                if verbose:
                    print(shot.toolkit, label, box, method, point, sep=" | ", file=sys.stderr)

    result(f"Grounding with {await vision.model.name()}", f"a random point: {mean(chances):.1%}")
    for method, rows in outcomes.items():
        hits = [hit for _, hit in rows]
        figure = f"{share([*map(bool, hits)])} right, {hits.count(False)} elsewhere"
        result(f"  {method}", f"{figure}, {hits.count(None)} no answer")
        for toolkit in dict(rows):
            result(f"    {toolkit}", share([bool(hit) for name, hit in rows if name == toolkit]))


async def point_at(vision, pixels, label):
    point = json_repair.loads(await vision.ask(pixels, POINT.format(label), 48, POINT_SCHEMA))
    height, width = pixels.shape[:2]
    match point:
        case {"x": int(x) | float(x), "y": int(y) | float(y)}:
            return x * width / SCALE, y * height / SCALE
    return None


def take_shots(options):
    page = Path(__file__).with_name("data") / f"ocr{'-tuning' if options.tuning else ''}.html"
    chromium = partial(apps.chromium, html=page.read_text(encoding="utf-8"))
    shots = []
    with Desk() as desk, pytest.MonkeyPatch.context() as patch:
        desk.adopt(patch)
        for toolkit, window in {"GTK": apps.gtk, "Qt": apps.qt, "Chromium": chromium}.items():
            for dark in (False, True):
                with window(desk, dark=dark):
                    time.sleep(3)  # to paint, and to publish its controls
                    pixels, targets = asyncio.run(front_window())
                chosen = random.Random(dark).sample(targets, min(len(targets), MOST_TARGETS))
                shots.append(Shot(toolkit, pixels, chosen[:: options.every]))
    return shots


async def front_window():
    """Its pixels, and each control in it that has a name of its own."""
    display, accessibility = await open_display(), await open_accessibility()
    try:
        (frame,), window = await display.capture(), await accessibility.front_window()
    finally:
        await display.close()
        await accessibility.close()
    crop = window.box & frame.monitor.box
    showing = [
        element
        for element in window.elements
        if element.label and element.box and element.box & crop == element.box
        if State.HIDDEN not in element.states
    ]
    uses = Counter(element.label.casefold() for element in showing)
    return frame.pixels[crop.slices], [
        (element.label, element.box.moved(-crop.x, -crop.y))
        for element in showing
        if element.role.pressable and uses[element.label.casefold()] == 1
    ]
