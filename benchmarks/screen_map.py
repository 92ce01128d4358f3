"""How long a map of the screen takes, beside xa11y's walk of the same window in the same run.

A fresh map is the first of a new camera: it captures, reads and masks everything, and runs OCR on
what the trees leave. Connections are open and OCR has seen the icons before, as in a running
assistant; the first map is timed apart, with OCR that has seen nothing.
"""

import asyncio
import random
import statistics
import time
from functools import partial

import pytest
import xa11y

from benchmarks.report import result
from pace.core.lease import ComputeLease
from pace.core.settings import Screen, Settings
from pace.desktop import Connection, open_display
from pace.screen.context import ScreenContext
from pace.screen.ocr import Ocr
from pace.screen.scene import Camera
from pace.screen.trees import SETTLE_SECONDS
from tests.support import apps
from tests.support.desk import Desk

FRESH_TARGET, UNCHANGED_TARGET = 20, 200
WALKS, LOOKS = 3, 15
ORDERS = 95  # makes about 1,800 nodes
GOODS = ("Desk lamp", "Office chair", "Printer paper", "Monitor arm", "Keyboard", "Whiteboard")
STATES = ("Packed", "Shipped", "Delivered", "Returned")
SECTIONS = ("Overview", "Orders", "Returns", "Customers", "Stock", "Reports", "Settings", "Help")


def shop(orders, crowded=False):
    """A shop's list of orders. Crowded, it is shrunk and set in columns so that all is in view."""
    pick = random.Random(1)
    rows = [
        f"<tr><td><input type=checkbox aria-label='Select {number}'>"
        f"<td><a href='#{number}'>Order {number}</a><td>{pick.choice(GOODS)}"
        f"<td>{pick.randint(1, 28)} March 2027<td>${pick.randint(5, 900)}.00"
        f"<td>{pick.choice(STATES)}<td><button>Refund</button>"
        for number in range(4001, 4001 + orders)
    ]
    links = "".join(f"<li><a href='#{name}'>{name}</a>" for name in SECTIONS)
    return f"""<!doctype html><title>Orders</title>
        <style>body {{ font: 15px sans-serif; display: flex; gap: 3em }} td {{ padding: 4px 16px }}
        {"main { zoom: 0.6; columns: 2; flex: 1 } td { padding: 0 9px }" if crowded else ""}</style>
        <nav><ul>{links}</ul></nav><main><h1>Orders</h1>
        <p>Questions? Call <b>+1 202 555 0143</b> or <a href='#mail'>write to us</a>.</p>
        <label>Search <input></label> <button>Export</button>
        <table><tr><th><th>Order<th>Item<th>Date<th>Total<th>State<th>{"".join(rows)}</table>"""


def walk(pid):
    """Returns the number of nodes."""
    pending, count = list(xa11y.App.by_pid(pid).children()), 0
    while pending:
        node = pending.pop()
        _ = node.role, node.name, node.bounds
        pending += node.children()
        count += 1
    return count


async def timed(call, times):
    """The median in milliseconds, and the last result."""
    seconds = []
    for _ in range(times):
        start = time.perf_counter()
        outcome = await call()
        seconds.append(time.perf_counter() - start)
    return 1000 * statistics.median(seconds), outcome


async def measure(name, pid, walks=WALKS, has_target=False):
    connection, display = Connection(), await open_display()

    async def already_open():
        return display

    def new_context():
        camera = Camera(already_open, connection.get, Screen())
        return ScreenContext(camera, ocr, None, ComputeLease(), Settings())

    ocr = Ocr()
    await ocr.warm()
    await asyncio.sleep(3)  # until the app has painted and published everything
    context = new_context()
    first, _ = await timed(context.read, 1)
    theirs, nodes = await timed(partial(asyncio.to_thread, walk, pid), walks)
    fresh, scene = await timed(lambda: new_context().read(), LOOKS)
    await context.read()
    await asyncio.sleep(SETTLE_SECONDS)
    await context.read()
    unchanged, _ = await timed(context.read, LOOKS)
    await context.close()
    ocr.close()
    await connection.close()

    size = f"{len(scene.front.elements)} elements in view{', partial' * scene.front.partial}"
    result(f"{name}: xa11y's walk", f"{theirs:.0f} ms for {nodes} nodes")
    for kind, ours, target, note in (
        ("first", first, 0, ""),
        ("fresh", fresh, FRESH_TARGET, f", {size}"),
        ("unchanged", unchanged, UNCHANGED_TARGET, ""),
    ):
        met = theirs / ours >= target and not scene.front.partial if has_target and target else None
        result(f"{name}: {kind} map", f"{ours:.1f} ms, {theirs / ours:.0f}x{note}", met)


def run(options):
    with Desk() as desk, pytest.MonkeyPatch.context() as patch:
        desk.adopt(patch)

        def show(name, app, **how):
            with app as process:
                asyncio.run(measure(name, process.pid, **how))

        for theme, dark in (("light", False), ("dark", True)):
            show(f"Chromium, {theme}", apps.chromium(desk, shop(ORDERS), dark), has_target=True)
            show(f"GTK, {theme}", apps.gtk(desk, dark))
            show(f"Qt, {theme}", apps.qt(desk, dark))
        show("Chromium, all in view", apps.chromium(desk, shop(ORDERS, crowded=True)), walks=1)
        show("Chromium, ten times the page", apps.chromium(desk, shop(10 * ORDERS)), walks=1)
