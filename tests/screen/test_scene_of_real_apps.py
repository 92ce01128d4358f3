"""The camera on GTK, Qt and Chromium."""

import asyncio
import signal
from contextlib import asynccontextmanager

import pytest

from pace.core.elements import Role
from pace.core.geometry import Box
from pace.core.settings import Screen
from pace.desktop import Connection, open_display
from pace.screen.masking import GREY
from pace.screen.scene import Camera
from tests.support import apps
from tests.support.desk import Desk
from tests.support.fake_desktop import eventually

PAGE = """<!doctype html><title>Shop</title><h1>Your <i>orders</i></h1>
<p>Call <b>+1 202</b> 555 0143 or <a href="#">write <b>to us</b></a></p>
<ul><li>Lamp<li><a href="#">Chair</a></ul>
<table><tr><th>Price<th><tr><td>$12
<td><button onclick="this.textContent = 'Removed'">Remove</button></table>
<div role="alert">Card declined</div><input type="range" aria-label="Volume" value="30">
<input type="password" value="hunter2"> <input aria-label="Card PIN" value="hunter2">
<p style="margin-top: 3000px">Far below"""


@asynccontextmanager
async def camera_on(desk, monkeypatch, **settings):
    desk.adopt(monkeypatch)
    connection = Connection()
    camera = Camera(open_display, connection.get, Screen(**settings))
    yield camera
    await camera.close()
    await connection.close()


@pytest.fixture
async def camera(desk, monkeypatch):
    async with camera_on(desk, monkeypatch) as camera:
        yield camera


async def scene_where(camera, condition):
    async def look():
        scene = await camera.look()
        return scene.front and condition(scene) and scene

    async with asyncio.timeout(20):
        return await eventually(look)


async def scene_with(camera, label):
    return await scene_where(camera, lambda s: not s.front.partial and labelled(s.front, label))


def labelled(window, label):
    return next((each for each in window.elements if each.label == label), None)


def click(desk, element):
    desk.run("xdotool", "mousemove", *map(str, element.box.centre), "click", "1")


def passwords_are_painted(scene):
    fields = [e for w in scene.windows for e in w.elements if e.role is Role.PASSWORD]
    return fields and all((scene.frames[0].pixels[e.box.slices] == GREY).all() for e in fields)


async def test_a_page_at_double_scale_gives_each_text_once_and_clicks_land(desk, camera):
    with apps.chromium(desk, PAGE, scale=2):
        scene = await scene_with(camera, "Card PIN")
        top = labelled(scene.front, "Your orders").box.y
        assert [(e.role, e.label, e.text) for e in scene.front.elements if e.box.y >= top] == [
            (Role.HEADING, "Your orders", ""),
            (Role.TEXT, "Call +1 202 555 0143 or", ""),
            (Role.LINK, "write to us", ""),
            (Role.ITEM, "Lamp", ""),
            (Role.LINK, "Chair", ""),
            (Role.CELL, "Price", ""),
            (Role.CELL, "$12", ""),
            (Role.BUTTON, "Remove", ""),
            (Role.TEXT, "Card declined", ""),
            (Role.SLIDER, "Volume", "30"),
            (Role.PASSWORD, "", ""),
            (Role.PASSWORD, "Card PIN", ""),
        ]
        assert passwords_are_painted(scene)
        click(desk, labelled(scene.front, "Remove"))
        await scene_with(camera, "Removed")
        click(desk, labelled(scene.front, "Reload"))
        await scene_with(camera, "Remove")


async def test_qt_at_double_scale_lists_only_the_rows_in_view(desk, camera):
    with apps.qt(desk, scale=2):
        click(desk, labelled((await scene_with(camera, "History")).front, "History"))
        scene = await scene_with(camera, "Order 1001")
        assert 20 < sum(each.role is Role.ITEM for each in scene.front.elements) < 40
        assert scene.masked == ()


async def test_gtk_at_double_scale_gives_the_text_in_view_and_its_open_menu(desk, camera):
    with apps.gtk(desk, text="\n".join(f"line {n}" for n in range(5000)), scale=2):
        await scene_with(camera, "File")
        desk.run("xdotool", "key", "ctrl+End", "shift+Home")

        def focused(scene):
            return next((e.text for e in scene.front.elements if e.id == scene.front.focus), "")

        scene = await scene_where(
            camera, lambda s: s.front.selection == "line 4999" and "line 4999" in focused(s)
        )
        assert 15 < len(focused(scene).splitlines()) < 30
        click(desk, labelled(scene.front, "Edit"))
        scene = await scene_where(camera, lambda s: labelled(s.windows[0], "Paste"))
        assert not labelled(scene.front, "Paste")


async def test_a_password_and_an_excluded_app_behind_are_masked(desk, monkeypatch):
    async with camera_on(desk, monkeypatch, excluded_apps=("mousepad",)) as camera:
        with apps.gtk(desk), apps.qt(desk), desk.app("zenity", "--info"):
            scene = await scene_where(camera, passwords_are_painted)
    editor = scene.windows[-1]
    assert (editor.app, editor.is_private, editor.title) == ("Mousepad", True, "")
    title_bar = Box(editor.box.x, editor.box.y, editor.box.width, 20)
    assert (scene.frames[0].pixels[title_bar.slices] == GREY).all()


async def test_a_billion_cells_are_left_to_the_pixels(desk, camera):
    with apps.qt(desk, endless=True):
        scene = await scene_where(camera, lambda s: labelled(s.front, "Apply"))
        assert scene.front.partial


async def test_a_stopped_app_is_waited_for_once_and_read_when_it_is_back(desk, camera, monkeypatch):
    with apps.gtk(desk) as editor:
        await scene_with(camera, "File")
        editor.send_signal(signal.SIGSTOP)
        try:
            scene = await camera.look(reread=True)
            with monkeypatch.context() as patch:
                patch.setattr("pace.desktop.linux.accessibility.READ_SECONDS", 3600)
                assert (await camera.look(reread=True)).notices == scene.notices
        finally:
            editor.send_signal(signal.SIGCONT)
        assert (scene.front.partial, scene.front.elements) == (True, ())
        assert "No answer comes from Mousepad" in scene.notices[0]
        assert (await scene_with(camera, "File")).notices == ()


@pytest.mark.usefixtures("desk")
async def test_accessibility_is_switched_on_only_when_asked(monkeypatch):
    with Desk(accessibility=False) as desk:
        async with camera_on(desk, monkeypatch) as camera:
            with apps.chromium(desk, PAGE):
                scene = await camera.look()
                assert scene.front.partial
                assert "`pace screen enable`, then restart Chromium" in scene.notices[0]
                assert not await camera.accessibility_is_on()
                assert await camera.enable_accessibility() == ["Chromium"]
                assert await camera.accessibility_is_on()
            with apps.chromium(desk, PAGE):
                assert (await scene_with(camera, "Card declined")).notices == ()
