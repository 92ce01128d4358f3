"""The camera on a desktop in memory. test_scene_of_real_apps.py has it on a real one."""

import asyncio
import os
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.core.elements import Element, Role
from pace.core.errors import UnavailableError
from pace.core.geometry import Box, Monitor
from pace.core.settings import Screen
from pace.screen.masking import GREY
from pace.screen.scene import Camera
from tests.support.fake_desktop import FakeAccessibility, FakeDisplay, window

SECRET = 7  # the shade of what must never be seen
LEFT, RIGHT = Box(0, 0, 300, 300), Box(340, 0, 300, 300)
FIELD = Box(50, 100, 100, 20)


class Stage:
    def __init__(self, *monitors, **settings):
        self.display = FakeDisplay(*monitors or [Monitor("main", Box(0, 0, 640, 400))])
        self.trees = FakeAccessibility()
        self.camera = Camera(self.display.open, self.connect, Screen(**settings))
        self.look = self.camera.look

    async def connect(self):
        return self.trees

    def show(self, box, *elements, title="Notes", **options):
        shown = window(*elements, title=title)
        self.trees.windows.append(shown)
        self.display.show(shown, box, **options)
        return shown

    def show_login(self, field=FIELD):
        login = self.show(LEFT, element("Password", field, Role.PASSWORD))
        self.display.draw(login, field, SECRET)
        return login


def element(label, box, role=Role.TEXT):
    return Element(label, role, label, box=box)


def labels(window):
    return [each.label for each in window.elements]


def leaks(scene):
    return any((frame.pixels == SECRET).any() for frame in scene.frames)


@pytest.fixture
def stage():
    return Stage()


@pytest.fixture
def prompt_trees(monkeypatch):
    """Apps whose trees never lag behind their pixels."""
    monkeypatch.setattr("pace.screen.trees.SETTLE_SECONDS", 0)


async def test_only_what_can_be_seen_is_listed(stage):
    stage.show(Box(100, 100, 50, 50), title="Buried")
    covered, half = element("covered", Box(210, 10, 40, 20)), element("half", Box(150, 50, 100, 20))
    stage.show(LEFT, element("clear", Box(10, 10, 40, 20)), covered, half, title="Below")
    stage.show(Box(200, 0, 200, 200), element("on top", Box(210, 10, 40, 20)), title="Above")
    scene = await stage.look()
    assert [(w.title, labels(w)) for w in scene.windows] == [
        ("Above", ["on top"]),
        ("Below", ["clear"]),
    ]
    assert scene.front is scene.windows[0]


async def test_an_open_menu_gets_its_items_from_its_owner(stage):
    item = element("Save", Box(20, 40, 80, 20), Role.MENU_ITEM)
    stage.show(LEFT, item, element("beneath", Box(20, 40, 80, 20)), pid=1)
    stage.display.show(window(), Box(20, 20, 80, 100), pid=1, is_popup=True)
    scene = await stage.look()
    assert ([labels(each) for each in scene.windows], scene.notices) == ([["Save"], []], ())


@pytest.mark.usefixtures("prompt_trees")
async def test_only_a_window_that_changed_is_read_again(stage):
    stage.show(RIGHT, element("still", Box(350, 10, 40, 20)))
    notes = stage.show(LEFT, element("old", FIELD))
    first = await stage.look()
    stage.trees.reads.clear()
    assert await stage.look() is first
    stage.trees.change("old", label="new")
    stage.display.draw(notes, Box(60, 105, 1, 1), 0)
    assert labels((await stage.look()).front) == ["new"]
    assert stage.trees.reads == [notes.id]
    stage.trees.change("new", label="unpainted")
    assert labels((await stage.look(reread=True)).front) == ["unpainted"]


async def test_a_tree_that_lags_behind_its_pixels_is_not_kept(stage):
    stage.show(LEFT, element("old", FIELD))
    first = await stage.look()
    assert await stage.look() is first
    stage.trees.change("old", label="new")
    assert labels((await stage.look()).front) == ["new"]


async def test_a_look_can_be_cancelled_anywhere(stage):
    notes = stage.show(LEFT, element("0", FIELD))
    for step in range(1, 40):
        stage.trees.change(str(step - 1), label=str(step))
        stage.display.draw(notes, FIELD, step + SECRET)
        doomed = asyncio.create_task(stage.look())
        for _ in range(step):
            await asyncio.sleep(0.0002)
        doomed.cancel()
        one, other = await asyncio.gather(stage.look(), stage.look())
        assert one is other
        assert labels(one.front) == [str(step)]
        assert one.frames[0].pixels[FIELD.y, FIELD.x, 0] == step + SECRET


@pytest.mark.parametrize(
    ("excluded", "names"),
    [
        ((), {"app": "KeePassXC"}),
        ((), {"app": "Pinentry-gtk-2"}),
        ((), {"app": "Electron", "aliases": ("1password",)}),
        ((), {"app": "pace"}),
        ((), {"pid": os.getpid()}),
        (("signal",), {"app": "Signal-Desktop"}),
        (("Google Chrome",), {"app": "google-chrome"}),
        (("My Bank",), {"app": "java", "title": "Balance - My Bank"}),
    ],
)
async def test_a_private_window_is_masked_and_never_read(excluded, names):
    stage = Stage(excluded_apps=excluded)
    private = stage.show(LEFT, element("secret", FIELD), shade=SECRET, **names)
    stage.show(Box(200, 0, 200, 400))
    scene = await stage.look()
    assert not leaks(scene)
    assert scene.masked == (Box(0, 0, 200, 300),)
    assert (scene.windows[1].is_private, scene.windows[1].title) == (True, "")
    assert private.id not in stage.trees.reads


@pytest.mark.parametrize(
    ("settings", "app"),
    [
        ({}, "Workspace"),
        ({"excluded_apps": ("vim", "--")}, "Vimeo"),
        ({"exclude_password_managers": False}, "KeePassXC"),
    ],
)
async def test_other_apps_are_not_masked(settings, app):
    stage = Stage(**settings)
    stage.show(LEFT, app=app)
    assert (await stage.look()).masked == ()


async def test_the_popups_of_a_private_app_are_masked(stage):
    stage.show(LEFT, app="Bitwarden", pid=1, shade=SECRET)
    stage.show(RIGHT, app="", pid=1, shade=SECRET, is_popup=True)
    assert not leaks(await stage.look())


async def test_changes_under_a_mask_leave_the_scene_as_it_was(stage):
    vault = stage.show(LEFT, app="Bitwarden")
    first = await stage.look()
    stage.display.draw(vault, FIELD, SECRET)
    assert await stage.look() is first


@pytest.mark.parametrize("moves_first", [True, False])
@pytest.mark.parametrize("is_vault", [True, False])
async def test_a_window_that_moves_during_the_capture_does_not_leak(stage, is_vault, moves_first):
    shown = stage.show(LEFT, app="Bitwarden", shade=SECRET) if is_vault else stage.show_login()
    capture = stage.display.capture

    def move():
        stage.display.stack[0] = replace(stage.display.stack[0], box=RIGHT, opaque=(RIGHT,))

    async def capture_while_moving():
        if moves_first:
            move()
        frames = await capture()
        move()
        return frames

    stage.display.capture = capture_while_moving
    scene = await stage.look()
    assert not leaks(scene)
    assert scene.front.id == shown.id


async def test_what_a_closed_private_window_leaves_behind_stays_masked(stage):
    vault = stage.show(LEFT, app="Bitwarden", shade=SECRET)
    await stage.look()
    stage.display.hide(vault)
    stage.show(LEFT, shade=SECRET)  # it has not repainted
    assert not leaks(await stage.look())
    stage.show(LEFT)
    assert (await stage.look()).masked == ()


async def test_a_password_stays_masked_when_its_app_hangs(stage):
    stage.show_login()
    stage.show(RIGHT)
    assert not leaks(await stage.look())
    stage.trees.responding = False
    scene = await stage.look()
    assert not leaks(scene)
    assert [each.partial for each in scene.windows] == [True, True]
    assert "No answer comes from Editor" in scene.notices[0]


async def test_a_password_that_scrolls_ahead_of_its_tree_does_not_leak(stage):
    login = stage.show_login()
    await stage.look()
    stage.display.draw(login, FIELD, 255)
    stage.display.draw(login, FIELD.moved(0, 120), SECRET)
    assert not leaks(await stage.look())
    assert not leaks(await stage.look())
    stage.trees.change("Password", box=FIELD.moved(0, 120))
    assert (await stage.look()).masked == (FIELD.moved(0, 120).grown(2),)


async def test_a_sharper_monitor_left_of_the_main_one():
    sharp = Monitor("sharp", Box(-400, -50, 400, 300), scale=2)
    stage = Stage(Monitor("main", Box(0, 0, 640, 400)), sharp)
    field, button = Box(-30, 20, 60, 20), Box(-200, -20, 40, 20)
    controls = element("PIN", field, Role.PASSWORD), element("OK", button, Role.BUTTON)
    login = stage.show(Box(-300, -40, 500, 200), *controls)
    stage.display.draw(login, field, SECRET)
    stage.display.draw(login, button, 99)
    scene = await stage.look()
    assert not leaks(scene)
    assert (scene.frames[1].pixels[sharp.to_pixels(scene.front.elements[1].box).slices] == 99).all()
    stage.display.monitors.pop()
    assert labels((await stage.look()).front) == []


corners, sizes = st.integers(-20, 70), st.integers(1, 60)
boxes = st.builds(Box, corners, corners, sizes, sizes)


@given(st.lists(st.tuples(boxes, st.booleans()), max_size=6))
def test_exactly_the_private_pixels_are_painted(stack):
    async def look():
        stage = Stage(Monitor("main", Box(0, 0, 80, 80)))
        for box, is_private in stack:
            stage.show(box, **{"app": "KeePassXC", "shade": SECRET} if is_private else {})
        return await stage.display.capture(), (await stage.look()).frames

    (before,), (after,) = asyncio.run(look())
    assert (after.pixels == np.where(before.pixels == SECRET, GREY, before.pixels)).all()


async def test_pace_itself_is_never_in_front(stage):
    stage.show(LEFT)
    stage.show(RIGHT, app="Pace", title="Capsule")
    assert (await stage.look()).front.title == (await stage.camera.glance()).title == "Notes"


async def test_a_glance_reads_nothing_and_keeps_a_private_title(stage):
    stage.show(LEFT, app="KeePassXC", title="Bank")
    stage.display.copy()
    glance = await stage.camera.glance()
    assert (glance.app, glance.title, glance.clipboard_changes) == ("KeePassXC", "", 1)
    assert not stage.trees.reads


async def test_with_no_accessibility_bus_there_are_still_pixels(stage):
    async def no_bus():
        raise UnavailableError("There is no bus.")

    stage.show(LEFT)
    stage.show(RIGHT)
    scene = await Camera(stage.display.open, no_bus, Screen()).look()
    assert (scene.front.partial, scene.front.box) == (True, RIGHT)
    assert scene.notices == ("There is no bus.",)


async def test_a_lost_display_is_opened_again(stage):
    stage.show(LEFT)
    await stage.look()
    await stage.display.close()
    assert (await stage.look()).front.title == "Notes"
