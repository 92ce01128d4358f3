"""The tools on real apps. Those that Pace starts end with this module's display."""

import wave

import pytest

from pace.actions.executor import Executor
from pace.actions.tools import Occasion
from pace.core.actions import ToolCall
from pace.desktop import open_system
from tests.support.apps import CHROMIUM_FLAGS
from tests.support.desk import Desk
from tests.support.fake_desktop import eventually
from tests.support.kit import all_tools, real_kit


class Session:
    def __init__(self, desk, kit, system):
        self.desk, self.kit, self.system = desk, kit, system
        self._executor = Executor(all_tools(kit, system))

    async def do(self, tool, outcome="confirmed", **arguments):
        result = await self._executor.run(ToolCall(tool, arguments), Occasion())
        assert result.outcome == outcome, result.message

    def front(self, question="getwindowname"):
        return self.desk.run("xdotool", "getactivewindow", question).stdout.strip()


@pytest.fixture(scope="module")
def own_desk(desk):
    with Desk(accessibility=False) as own:
        yield own


@pytest.fixture
async def session(own_desk, menu, monkeypatch):
    own_desk.adopt(monkeypatch)
    system = open_system()
    async with real_kit() as kit:
        yield Session(own_desk, kit, system)
    await system.close()


async def test_apps_are_opened_arranged_and_closed(session, menu):
    menu.add_installed("org.xfce.mousepad", "org.xfce.mousepad-settings", "galculator")
    (menu.home / "-shopping list.txt").write_text("milk\n")
    await session.do("open_app", name="calculator")
    assert session.front() == "galculator"
    await session.do("open_file", name="shopping list")
    assert (await (await session.kit.accessibility()).focus()).text == "milk\n"

    await session.do("snap_window", place="maximise")
    await session.do("snap_window", place="right")
    assert "Geometry: 958x" in session.front("getwindowgeometry")  # less Openbox's borders
    await session.do("undo")
    assert "Geometry: 1920x" in session.front("getwindowgeometry")

    await session.do("switch_to", name="")
    assert session.front() == "galculator"
    await session.do("quit_app")
    await session.do("open_app", name="the text editor")
    session.desk.run("xdotool", "type", "x")

    async def is_edited():
        return session.front().startswith("*")

    await eventually(is_edited)
    await session.do("close_window", "unverified")
    assert session.front() == "Save Changes"


async def test_a_folder_opens_in_a_file_manager_that_shows_its_controls(session, menu):
    menu.add_installed("pcmanfm")
    (menu.home / "Downloads").mkdir()
    await session.do("open_app", name="my downloads")
    window = await eventually((await session.kit.accessibility()).front_window)
    assert window.title == "Downloads"
    await session.do("close_window")


async def test_a_page_opens_in_the_browser_and_its_sound_is_paused(session, menu):
    with wave.open(str(menu.home / "tone.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes([96] * 8 + [160] * 8) * 500 * 30)
    page = "<title>Radio</title><audio src=tone.wav autoplay loop></audio><button>Tune</button>"
    (menu.home / "radio.html").write_text(page)
    flags = (*CHROMIUM_FLAGS, "--autoplay-policy=no-user-gesture-required")
    command = " ".join(["chromium", *(f'"{flag}"' for flag in flags), "%U"])
    menu.add("Chromium", command, "MimeType=text/html;")
    await session.do("open_file", name="radio dot html")

    async def plays():
        return any(each.playback == "playing" for each in await session.system.players.all())

    async def shows_its_page():
        window = await (await session.kit.accessibility()).front_window()
        return window and "Tune" in [each.label for each in window.elements]

    await eventually(plays)
    await session.do("media", action="pause")
    assert not await plays()
    await session.do("media", action="play")
    await eventually(shows_its_page)
    await session.do("quit_app", name="chromium")
