"""The display contract, against the fake and a real X server; then what only X11 can show."""

import os
import sys
import time

import pytest
from Xlib import X
from Xlib.ext import shape

from pace.core.errors import UnavailableError
from pace.core.geometry import Box, Monitor
from pace.desktop import open_display
from pace.desktop.linux import x11
from tests.support.desk import Desk, wait_until
from tests.support.fake_desktop import FakeDisplay, eventually, window

LEFT, RIGHT = Box(0, 0, 800, 600), Box(800, 100, 1120, 900)


class FakeStage:
    def __init__(self):
        self.display = FakeDisplay()

    def show(self, title, box, shade=255, **options):
        shown = window(title=title)
        self.display.show(shown, box, "Editor", shade, pid=os.getpid(), **options)
        return shown

    def hide(self, shown):
        self.display.hide(shown)

    def copy(self):
        self.display.copy()

    def split(self):
        self.display.monitors = [Monitor("right", RIGHT), Monitor("left", LEFT)]


class RealStage:
    def __init__(self, desk, display):
        self._desk = desk
        self.display = display
        self.server = x11.connect(RuntimeError)
        self.root = self.server.screen().root
        self._monitors = []

    def show(self, title, box, shade=255, is_popup=False):
        geometry = (box.x, box.y, box.width, box.height, 0, X.CopyFromParent)
        options = {"background_pixel": shade * 0x010101, "override_redirect": is_popup}
        shown = self.root.create_window(*geometry, **options)
        if not is_popup:
            shown.set_wm_class("editor", "Editor")
        name, utf8 = map(self.server.get_atom, ("_NET_WM_NAME", "UTF8_STRING"))
        shown.change_property(name, utf8, 8, title.encode())
        shown.map()
        wait_until(lambda: shown.get_attributes().map_state == X.IsViewable, "the window")
        return shown

    def hide(self, shown):
        shown.destroy()
        self.server.sync()

    def copy(self):
        owner = self.root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        owner.set_selection_owner(self.server.get_atom("CLIPBOARD"), X.CurrentTime)
        self.server.sync()

    def split(self):
        for name, box, output in (("left", LEFT, "none"), ("*right", RIGHT, "screen")):
            geometry = f"{box.width}/300x{box.height}/200+{box.x}+{box.y}"
            self._desk.run("xrandr", "--setmonitor", name, geometry, output)
            self._monitors.append(name.lstrip("*"))

    def close(self):
        for monitor in self._monitors:
            self._desk.run("xrandr", "--delmonitor", monitor)
        self.server.close()


@pytest.fixture
async def real(desk, monkeypatch):
    desk.adopt(monkeypatch)
    stage = RealStage(desk, await open_display())
    yield stage
    stage.close()
    await stage.display.close()


@pytest.fixture(params=["fake", "x11"])
def stage(request):
    return FakeStage() if request.param == "fake" else request.getfixturevalue("real")


async def listed(display, *titles):
    """Waits until these are the windows, and the first ordinary one is active."""

    async def read():
        surfaces = await display.surfaces()
        active = [each.is_active for each in surfaces if not each.is_popup]
        is_ready = tuple(each.title for each in surfaces) == titles and active[:1] == [True]
        return is_ready and surfaces

    return await eventually(read)


async def test_windows_are_listed_topmost_first_with_popups(stage):
    stage.show("Zoë's notes", Box(100, 100, 400, 300))
    second = stage.show("Second", Box(200, 200, 400, 300))
    stage.show("Toast", Box(900, 50, 200, 60), is_popup=True)
    toast, top, bottom = await listed(stage.display, "Toast", "Second", "Zoë's notes")
    assert (toast.is_popup, toast.is_active, toast.box) == (True, False, Box(900, 50, 200, 60))
    assert {(each.app, each.pid) for each in (toast, top, bottom)} == {("Editor", os.getpid())}
    assert (top.inside.width, top.inside.height, bottom.is_active) == (400, 300, False)
    assert top.inside & top.box == top.inside
    assert top.opaque == (top.box,)
    assert "Second" not in repr(top)
    stage.hide(second)
    await listed(stage.display, "Toast", "Zoë's notes")


async def test_each_monitor_is_captured_as_it_is_now(stage):
    (whole,) = await stage.display.capture()
    assert whole.pixels.shape == (1080, 1920, 4)
    stage.split()
    stage.show("Toast", Box(900, 150, 200, 60), shade=77, is_popup=True)
    right, left = await stage.display.capture()
    assert (right.monitor, left.monitor) == (Monitor("right", RIGHT), Monitor("left", LEFT))
    assert (right.pixels[Box(100, 50, 200, 60).slices][..., :3] == 77).all()
    assert not left.pixels[..., :3].any()
    assert not whole.pixels[..., :3].any()  # an earlier picture is not written over


async def test_copies_are_counted_and_timed(stage):
    assert (await stage.display.clipboard()).changed_at is None
    start = time.time()
    stage.copy()
    stage.copy()
    clipboard = await stage.display.clipboard()
    assert clipboard.changes == 2
    assert start <= clipboard.changed_at <= time.time()


async def test_a_closed_display_says_so(stage):
    await stage.display.close()
    assert not stage.display.connected
    with pytest.raises(UnavailableError):
        await stage.display.capture()


async def test_a_new_title_is_noticed(real):
    shown = real.show("Before", Box(0, 0, 300, 200))
    await listed(real.display, "Before")
    name, utf8 = map(real.server.get_atom, ("_NET_WM_NAME", "UTF8_STRING"))
    shown.change_property(name, utf8, 8, b"After")
    real.server.sync()
    assert [each.title for each in await real.display.surfaces()] == ["After"]


async def test_a_window_hides_nothing_behind_a_hole_in_it(real):
    shown = real.show("Overlay", Box(100, 100, 400, 300), is_popup=True)
    await real.display.surfaces()
    shown.shape_rectangles(shape.SO.Set, shape.SK.Bounding, 0, 0, 0, [(10, 20, 30, 40)])
    real.server.sync()
    assert (await real.display.surfaces())[0].opaque == (Box(110, 120, 30, 40),)


async def test_under_a_compositor_a_translucent_window_hides_nothing(real):
    shown = real.show("Glass", Box(100, 100, 400, 300), is_popup=True)
    shown.set_selection_owner(real.server.get_atom("_NET_WM_CM_S0"), X.CurrentTime)
    opacity, number = map(real.server.get_atom, ("_NET_WM_WINDOW_OPACITY", "CARDINAL"))
    shown.change_property(opacity, number, 32, [2**31])
    real.server.sync()
    assert (await real.display.surfaces())[0].opaque == ()


@pytest.mark.usefixtures("desk")
async def test_a_server_that_has_died_is_noticed_and_survived(monkeypatch):
    with Desk() as doomed:
        doomed.adopt(monkeypatch)
        display = await open_display()
        await display.capture()

    async def has_noticed():
        return not display.connected

    await eventually(has_noticed)
    with pytest.raises(UnavailableError, match="lost"):
        await display.capture()
    await display.close()


async def test_a_desktop_that_cannot_be_seen_says_why(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(UnavailableError, match="there is no display"):
        await open_display()
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    with pytest.raises(UnavailableError, match="Wayland"):
        await open_display()
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(UnavailableError, match="only on Linux"):
        await open_display()
