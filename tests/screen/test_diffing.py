import io
from collections import deque
from dataclasses import dataclass, replace

import mss
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from pace.core.geometry import Box
from pace.screen.changes import TILE, changed_tiles
from pace.screen.diffing import Category, Watcher, diff
from tests.support import apps
from tests.support.desk import wait_until

WIDTH, HEIGHT = 960, 540
LINES = [f"{n}. The committee met on the {n * 7}th floor to go over the budget" for n in range(40)]
ARROW = [(0, 0), (0, 17), (4, 13), (7, 19), (9, 18), (7, 12), (12, 12)]
CLOCKS = {
    "top left": (8, 14, "lm"),
    "top": (WIDTH / 2, 14, "mm"),
    "top right": (WIDTH - 8, 14, "rm"),
    "bottom right": (WIDTH - 60, HEIGHT - 30, "rm"),
    "left": (4, 300, "lm"),
    "window": (760, 300, "mm"),
}


@dataclass(frozen=True)
class Screen:
    dark: bool = False
    scale: int = 1
    quality: int | None = None
    lines: tuple = tuple(LINES[:12])
    status: str = "Running"
    footer: str = "Running"
    clock: str = "12:59"
    clock_at: str = "top right"
    caret: Box | None = None
    pointer: tuple = (700, 400)
    patch: tuple | None = None  # a box and its colour

    def font(self):
        return ImageFont.load_default(14 * self.scale)

    def pixels(self):
        ground, ink = ("#242424", "#dddddd") if self.dark else ("#fafafa", "#202020")
        image = Image.new("RGB", (WIDTH * self.scale, HEIGHT * self.scale), ground)
        draw, font = ImageDraw.Draw(image, "RGBA"), self.font()

        def write(x, y, text, anchor="la", colour=ink):
            draw.text((x * self.scale, y * self.scale), text, colour, font, anchor)

        def fill(box, colour):
            box = box.scaled(self.scale)
            draw.rectangle((box.x, box.y, box.right - 1, box.bottom - 1), colour)

        fill(Box(0, 0, WIDTH, 28), "#80808040")
        x, y, anchor = CLOCKS[self.clock_at]
        write(x, y, self.clock, anchor)
        for row, line in enumerate(self.lines):
            write(100, 60 + 20 * row, line, colour="#3070ff" if row == 3 else ink)
        write(700, 120, f"Status: {self.status}")
        write(8, HEIGHT - 20, self.footer)
        if self.patch:
            fill(*self.patch)
        if self.caret:
            fill(self.caret, ink)
        tip = np.array(self.pointer)
        draw.polygon([tuple((tip + each) * self.scale) for each in ARROW], "black", "white")
        if self.quality:
            image.save(content := io.BytesIO(), "JPEG", quality=self.quality)
            image = Image.open(content)
        return np.asarray(image.convert("RGBA"))[..., [2, 1, 0, 3]].copy()


THIN, BLOCK, UNDERLINE = Box(560, 100, 1, 17), Box(560, 100, 8, 17), Box(560, 115, 8, 2)
DIALOG = Box(280, 320, 400, 160)
LAMP = Box(680, 124, 10, 10)
# Each has what the screen shows before, and what differs after.
IDLE = {
    "nothing": ({}, {}),
    "thin caret": ({}, {"caret": THIN}),
    "block caret": ({}, {"caret": BLOCK}),
    "block caret on text": ({}, {"caret": BLOCK.moved(-300, 0)}),
    "underline caret": ({}, {"caret": UNDERLINE}),
    "caret moved": ({"caret": THIN}, {"caret": THIN.moved(-200, 40)}),
    **{f"block moved {x}": ({"caret": BLOCK}, {"caret": BLOCK.moved(x, 0)}) for x in (8, 24)},
    **{f"pointer moved {x}": ({}, {"pointer": (700 + x, 403)}) for x in (3, 14, 26, 200)},
    "pointer onto text": ({}, {"pointer": (200, 150)}),
    "minute": ({"clock": "12:58"}, {"clock": "12:59"}),
    **{f"hour, {place}": ({"clock_at": place}, {"clock": "13:00"}) for place in CLOCKS},
    "seconds": ({"clock": "09:59:59"}, {"clock": "10:00:00"}),
    "noon": ({"clock": "11:59 AM", "clock_at": "bottom right"}, {"clock": "12:00 PM"}),
    "label moves": ({"clock": "Mon 4 Jan 9:59", "clock_at": "top"}, {"clock": "Mon 4 Jan 10:00"}),
    "counter": ({"status": "39 s"}, {"status": "40 s"}),
    "all at once": ({"caret": THIN}, {"caret": None, "clock": "13:00", "pointer": (820, 200)}),
}
NEWS = {
    "status": ({}, {"status": "Passed"}),
    "similar status": ({"status": "Passed"}, {"status": "Failed"}),
    "capitals": ({"status": "PASS"}, {"status": "FAIL"}),
    "status bar": ({}, {"footer": "Passed"}),
    "status bar with a time": ({"footer": "12:30 Running"}, {"footer": "12:30 Passed"}),
    "new line": ({}, {"lines": LINES[:13]}),
    "short new line": ({}, {"lines": [*LINES[:12], "Done"]}),
    "one word": ({}, {"lines": [LINES[0].replace("budget", "minutes"), *LINES[1:12]]}),
    "scroll": ({}, {"lines": LINES[1:13]}),
    "toast": ({}, {"patch": (Box(740, 460, 200, 40), "#606060")}),
    "faint dialog": ({}, {"patch": (DIALOG, "#80808014")}),
    "equal brightness": ({"patch": (DIALOG, "#c85050")}, {"patch": (DIALOG, "#329b50")}),
    "lamp": ({"patch": (LAMP, "#c85050")}, {"patch": (LAMP, "#329b50")}),
}


@pytest.fixture(
    params=[Screen(), Screen(dark=True), Screen(scale=2), Screen(dark=True, scale=2, quality=75)],
    ids=["light", "dark", "light 2x", "dark 2x JPEG"],
)
def screen(request):
    return request.param


def compare(screen, before, after):
    first = replace(screen, **before)
    return diff(first.pixels(), replace(first, **after).pixels())


@pytest.mark.parametrize("case", IDLE)
def test_an_idle_screen_gives_no_event(screen, case):
    change = compare(screen, *IDLE[case])
    assert (change.meaningful, change.category, change.regions) == (False, None, [])


@pytest.mark.parametrize("case", NEWS)
def test_news_is_meaningful(screen, case):
    assert compare(screen, *NEWS[case]).meaningful


@pytest.mark.parametrize("quality", [40, 70, 95])
def test_compression_is_no_change(screen, quality):
    assert not compare(screen, {"patch": (DIALOG, "blue")}, {"quality": quality}).meaningful


def test_regions_hold_the_news_and_not_the_clock_or_caret():
    change = compare(Screen(), {}, {"patch": (DIALOG, "grey"), "clock": "13:00", "caret": THIN})
    assert change.regions == [DIALOG]


@pytest.mark.parametrize(
    ("after", "category"),
    [
        ({"status": "Passed"}, Category.FOCUSED_REGION_CHANGE),
        ({"lines": LINES[5:17]}, Category.CONTENT_UPDATE),
        ({"patch": (Box(40, 40, 800, 460), "grey")}, Category.MAJOR_SCREEN_CHANGE),
        ({"scale": 2}, Category.MAJOR_SCREEN_CHANGE),
    ],
)
def test_the_category_follows_the_size(after, category):
    assert compare(Screen(), {}, after).category == category


@given(st.integers(1, 90), st.integers(1, 90), st.integers(0, 99), st.floats(0, 1))
def test_regions_lie_inside_a_picture_of_any_size(width, height, seed, density):
    random = np.random.default_rng(seed)
    before = np.zeros((height, width, 4), np.uint8)
    after = before.copy()
    after[random.random((height, width)) < density**3] = 255
    change = diff(before, after)
    assert change.meaningful == bool(change.regions)
    assert all(box & Box(0, 0, width, height) == box for box in change.regions)


@pytest.mark.parametrize("dark", [False, True])
def test_a_real_editor_blinks_without_an_event_until_a_word_is_typed(desk, monkeypatch, dark):
    desk.adopt(monkeypatch)
    with apps.gtk(desk, dark), mss.MSS() as display:
        seen = deque(maxlen=2)

        def look():
            seen.append(np.array(display.grab(display.monitors[1])))
            return changed_tiles(seen[0], seen[-1])

        wait_until(lambda: 0 < sum(box.area for box in look()) <= 4 * TILE**2, "the caret to blink")
        watcher = Watcher(seen[0])
        assert not watcher.see(seen[1]).meaningful
        desk.run("xdotool", "type", "Passed")
        wait_until(lambda: look() and watcher.see(seen[1]).meaningful, "the event")


def events(screens):
    first, *rest = screens
    watcher = Watcher(first.pixels())
    return [watcher.see(each.pixels()).meaningful for each in rest]


@pytest.mark.parametrize(
    "step",
    [
        lambda n: Screen(footer="Dear Sam, thank you"[:n], caret=BLOCK if n % 2 else None),
        lambda n: Screen(patch=(Box(280, 400, 2 * n + 2, 8), "blue")),
        lambda n: Screen(patch=(DIALOG, (0, 0, 0, n))),
    ],
    ids=["typing", "progress bar", "fade"],
)
def test_a_slow_change_gives_an_event_once_it_adds_up(step):
    seen = events(map(step, range(19)))
    assert not seen[0]
    assert 1 <= sum(seen) <= 6


@pytest.mark.parametrize("place", ["top", "window"])
def test_a_clock_that_ticks_all_day_gives_no_event(place):
    times = (f"{s // 3600:02}:{s // 60 % 60:02}:{s % 60:02}" for s in range(0, 86_400, 2_311))
    assert not any(events(Screen(clock=each, clock_at=place) for each in times))
