"""The system's contracts, against the fakes and the real adapters; then what only Linux shows."""

import asyncio
import os
import subprocess
import sys
from dataclasses import replace

import pytest
from dbus_fast import PropertyAccess, Variant
from dbus_fast.aio import MessageBus
from dbus_fast.service import ServiceInterface, dbus_property, method
from Xlib import X, Xatom
from Xlib.protocol.event import SelectionNotify

from pace.core.errors import UnavailableError
from pace.core.geometry import Box
from pace.desktop import NotRespondingError, open_system
from pace.desktop.linux import x11
from pace.desktop.linux.system import backlight, clipboard
from pace.desktop.system import Brightness, Copied, Playback, Player, Shape
from tests.support.desk import Desk, wait_until
from tests.support.fake_desktop import eventually
from tests.support.fake_system import FakeSystem, app
from tests.support.menu import Menu


class MockPlayer(ServiceInterface):
    def __init__(self):
        super().__init__("org.mpris.MediaPlayer2.Player")
        self.status, self.track = "Playing", 0

    @dbus_property(PropertyAccess.READ, name="PlaybackStatus")
    def playback(self) -> "s":  # noqa: F821
        return self.status

    @dbus_property(PropertyAccess.READ, name="Metadata")
    def metadata(self) -> "a{sv}":  # noqa: F722
        return {"xesam:title": Variant("s", f"Track {self.track}")}

    @method(name="Pause")
    def pause(self):
        self.status = "Paused"

    @method(name="Next")
    def next(self):
        self.track += 1


class MockLogind(ServiceInterface):
    def __init__(self, folder):
        super().__init__("org.freedesktop.login1.Session")
        self._folder = folder

    @method(name="SetBrightness")
    def set_brightness(self, subsystem: "s", name: "s", brightness: "u"):  # noqa: F821
        (self._folder / subsystem / name / "brightness").write_text(f"{brightness}\n")


class FakeStage:
    def __init__(self):
        self.system = FakeSystem()

    def show(self, title):
        return self.system.windows.show("Editor", title)

    def obey_closing(self, id):
        pass

    def install(self, name, opens):
        self.system.apps.apps.append(app(name, "Utility"))
        self.system.apps.defaults[opens] = name.lower()

    def starts(self):
        return len(self.system.apps.launched + self.system.apps.opened)

    def copy(self, text):
        self.system.clipboard.copied = Copied("text", text)

    async def add_player(self):
        self.system.players.players.append(Player("song", Playback.PLAYING))

    async def add_backlight(self):
        pass


class RealStage:
    def __init__(self, desk, folder):
        self.system, self.menu = open_system(), Menu(folder)
        self.desk, self.folder, self.buses = desk, folder, []
        self.server = x11.connect(RuntimeError)

    def show(self, title, can_be_asked=True):
        shown = self.server.screen().root.create_window(300, 200, 640, 480, 0, X.CopyFromParent)
        shown.set_wm_class("editor", "Editor")
        shown.set_wm_protocols([self.server.get_atom("WM_DELETE_WINDOW")] * can_be_asked)
        name, utf8 = map(self.server.get_atom, ("_NET_WM_NAME", "UTF8_STRING"))
        shown.change_property(name, utf8, 8, title.encode())
        shown.map()
        wait_until(lambda: shown.get_attributes().map_state == X.IsViewable, "the window")
        return hex(shown.id)

    def obey_closing(self, id):
        event = self.next_event(X.ClientMessage)
        assert hex(event.window.id) == id
        event.window.destroy()
        self.server.sync()

    def next_event(self, kind):
        while (event := self.server.next_event()).type != kind:
            pass
        return event

    def install(self, name, opens):
        self.menu.add_recorder(name, opens)

    def starts(self):
        return len(self.menu.starts())

    def copy(self, content, *options):
        owner = self.server.get_selection_owner
        before = owner(self.server.get_atom("CLIPBOARD"))
        command = ("xclip", "-quiet", "-selection", "clipboard", *options)
        with self.desk.spawn(*command, stdin=subprocess.PIPE).stdin as pipe:
            pipe.write(content.encode())
        wait_until(lambda: owner(self.server.get_atom("CLIPBOARD")) not in (0, before), "xclip")

    async def add_player(self):
        await self._serve("org.mpris.MediaPlayer2.mock", "/org/mpris/MediaPlayer2", MockPlayer())

    async def add_backlight(self):
        for name, kind, steps in (("a_raw", "raw", 9), ("b_firmware", "firmware", 1000)):
            device = self.folder / "backlight" / name
            device.mkdir(parents=True)
            for file, value in {"type": kind, "max_brightness": steps, "brightness": 400}.items():
                (device / file).write_text(f"{value}\n")
        await self._serve(backlight.LOGIND, backlight.OWN_SESSION, MockLogind(self.folder))

    async def _serve(self, name, path, service):
        self.buses.append(bus := await MessageBus().connect())
        bus.export(path, service)
        await bus.request_name(name)


@pytest.fixture(scope="module")
def own_desk(desk):
    """Its volume, clipboard and windows are nobody else's."""
    with Desk() as own:
        yield own


@pytest.fixture
async def real(own_desk, tmp_path, monkeypatch):
    own_desk.adopt(monkeypatch)
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", own_desk.env["DBUS_SESSION_BUS_ADDRESS"])
    monkeypatch.setattr(backlight, "DEVICES", tmp_path / "backlight")
    stage = RealStage(own_desk, tmp_path)
    stage.menu.adopt(monkeypatch)
    yield stage
    await stage.system.close()
    stage.server.close()
    for bus in stage.buses:
        bus.disconnect()
        await bus.wait_for_disconnect()


@pytest.fixture(params=["fake", "real"])
def stage(request):
    return FakeStage() if request.param == "fake" else request.getfixturevalue("real")


async def becomes(stage, id, **wanted):
    async def read():
        for window in await stage.system.windows.all():
            if window.id == id and replace(window, **wanted) == window:
                return window
        return None

    return await eventually(read)


async def test_windows_are_listed_topmost_first_and_can_be_activated(stage):
    lower, upper = stage.show("Zoë's notes"), stage.show("Letter")
    await becomes(stage, upper, is_active=True)
    await stage.system.windows.activate(lower)
    front = await becomes(stage, lower, is_active=True)
    assert (front.title, front.programs[0], front.is_dialog) == ("Zoë's notes", "Editor", False)
    assert [each.id for each in await stage.system.windows.all()][:2] == [lower, upper]


async def test_a_window_takes_each_shape_and_a_place(stage):
    windows, id = stage.system.windows, stage.show("Notes")
    for shape in (Shape.MAXIMISED, Shape.NORMAL, Shape.MINIMISED, Shape.NORMAL):
        await windows.reshape(id, shape)
        window = await becomes(stage, id, shape=shape)
    assert await windows.work_area(window.box) == Box(0, 0, 1920, 1080)
    await windows.move(id, Box(960, 0, 960, 1080))
    await becomes(stage, id, box=Box(960, 0, 960, 1080))


async def test_a_window_closes_when_asked_and_later_requests_do_nothing(stage):
    windows, id = stage.system.windows, stage.show("Notes")
    await windows.ask_to_close(id)
    stage.obey_closing(id)
    await windows.activate(id)
    await windows.move(id, Box(0, 0, 100, 100))

    async def is_gone():
        return id not in [each.id for each in await windows.all()]

    assert await eventually(is_gone)


async def test_an_app_is_listed_started_and_given_its_links(stage):
    apps = stage.system.apps
    stage.install("Viewer", opens="x-scheme-handler/pacetest")
    (viewer,) = await apps.installed("en")
    assert (viewer.name, viewer.categories) == ("Viewer", {"Utility"})
    assert await apps.default_for("x-scheme-handler/pacetest") == viewer.id
    assert await apps.default_for("x-scheme-handler/nothing") is None
    assert await apps.launch(viewer)
    assert await apps.open("pacetest:one")
    assert not await apps.launch(replace(viewer, id="removed"))
    assert not await apps.open("nothing:one")
    wait_until(lambda: stage.starts() == 2, "both starts")


async def test_the_volume_reads_back(stage):
    sound = stage.system.sound
    for percent, is_muted in ((37, True), (0, False), (1, False), (100, False)):
        wanted = replace(await sound.volume(), percent=percent, is_muted=is_muted)
        await sound.set_volume(wanted)
        assert await sound.volume() == wanted


async def test_the_brightness_reads_back(stage):
    await stage.add_backlight()
    assert await stage.system.backlight.brightness() == Brightness(400, 1000)
    await stage.system.backlight.set_brightness(Brightness(750, 1000))
    assert await stage.system.backlight.brightness() == Brightness(750, 1000)


async def test_a_player_pauses_and_skips(stage):
    players = stage.system.players
    assert await players.all() == []
    await stage.add_player()
    (before,) = await players.all()
    await players.send(before.id, "pause")
    await players.send(before.id, "next")
    (after,) = await players.all()
    assert (before.playback, after.playback) == (Playback.PLAYING, Playback.PAUSED)
    assert after.track != before.track


async def test_the_clipboard_gives_its_text(stage):
    stage.copy("Zoë: 5 €\nand more")
    assert await stage.system.clipboard.read() == Copied("text", "Zoë: 5 €\nand more")


# Only on Linux


async def test_an_app_that_cannot_be_asked_to_close_is_not_killed(real):
    id, other = real.show("Old", can_be_asked=False), real.show("New")
    await real.system.windows.ask_to_close(id)
    await real.system.windows.reshape(other, Shape.MAXIMISED)  # handled after the above
    await becomes(real, other, shape=Shape.MAXIMISED)
    assert id in [each.id for each in await real.system.windows.all()]


async def test_the_work_area_is_of_the_windows_monitor_less_its_panel(real):
    panel = real.server.create_resource_object("window", int(real.show("Panel"), 16))
    panel.change_property(real.server.get_atom("_NET_WM_STRUT"), Xatom.CARDINAL, 32, [0, 0, 40, 0])
    real.server.sync()
    for name, place in {"left": "800/1x1080/1+0+0", "right": "1120/1x1080/1+800+0"}.items():
        real.desk.run("xrandr", "--setmonitor", name, place, "screen" if name == "left" else "none")

    async def has_shrunk():
        area = await real.system.windows.work_area(Box(700, 100, 400, 300))
        return area == Box(800, 40, 1120, 1040)

    try:
        assert await eventually(has_shrunk)
    finally:
        for name in ("left", "right"):
            real.desk.run("xrandr", "--delmonitor", name)


async def test_only_entries_that_the_menu_shows_are_apps(real, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")
    real.menu.add("Notes", "notes", "Name[de]=Notizen", "OnlyShowIn=GNOME;")
    for number, line in enumerate(
        ("NoDisplay=true", "Hidden=true", "OnlyShowIn=KDE;", "NotShowIn=GNOME;", "TryExec=/no/file")
    ):
        real.menu.add(f"Unseen{number}", "unseen", line)
    real.menu.add("Broken", 'unclosed "quote')
    (real.menu.entries / "rubbish.desktop").write_bytes(b"\xff\x00")
    assert [each.names for each in await real.system.apps.installed("de")] == [("Notizen", "Notes")]


async def test_a_started_app_shares_nothing_with_pace_and_shows_its_controls(real, monkeypatch):
    private = ("PACE_HOME", "HF_TOKEN", "OPENAI_API_KEY", "OPENBLAS_NUM_THREADS", "NO_AT_BRIDGE")
    for name in private:
        monkeypatch.setenv(name, "1")
    real.install("Viewer", opens="x-scheme-handler/pacetest")
    await real.system.apps.launch(*await real.system.apps.installed("en"))
    (start,) = wait_until(real.menu.starts, "the app")
    assert set(private).isdisjoint(start["environment"])
    assert start["environment"]["QT_LINUX_ACCESSIBILITY_ALWAYS_ON"] == "1"
    assert start["streams"] == [os.devnull] * 3
    assert start["session"] != os.getsid(0)


async def test_the_balance_is_kept_and_a_restarted_server_is_found_again(real):
    sound = real.system.sound
    real.desk.run("pactl", "set-sink-volume", "speaker", "80%", "40%")
    await sound.set_volume(replace(await sound.volume(), percent=40))
    levels = real.desk.run("pactl", "get-sink-volume", "speaker").stdout.split()
    assert [word for word in levels if word.endswith("%")] == ["40%", "20%"]
    with real.desk.sound_server_down(), pytest.raises(UnavailableError, match="start PulseAudio"):
        await sound.volume()
    assert (await sound.volume()).percent == 100


async def test_a_screen_without_a_backlight_is_explained(real):
    with pytest.raises(UnavailableError, match="no backlight"):
        await real.system.backlight.brightness()


async def test_a_huge_text_is_cut_and_can_still_be_pasted(real):
    real.copy("x" * 3_000_000)
    assert len((await real.system.clipboard.read()).text) == clipboard.MOST_BYTES
    assert len(real.desk.run("xclip", "-o", "-selection", "clipboard").stdout) == 3_000_000


async def test_an_image_is_only_named(real):
    real.copy("pixels", "-t", "image/png")
    assert await real.system.clipboard.read() == Copied("image")


def own_clipboard(real):
    owner = real.server.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    owner.set_selection_owner(real.server.get_atom("CLIPBOARD"), X.CurrentTime)
    real.server.sync()
    return owner


async def test_the_text_of_a_secret_is_never_asked_for(real):
    own_clipboard(real)
    reading = asyncio.create_task(real.system.clipboard.read())
    request = await asyncio.to_thread(real.next_event, X.SelectionRequest)
    assert request.target == real.server.get_atom("TARGETS")
    formats = [real.server.get_atom(each) for each in ("UTF8_STRING", "x-kde-passwordManagerHint")]
    request.requestor.change_property(request.property, Xatom.ATOM, 32, formats)
    fields = ("time", "requestor", "selection", "target", "property")
    request.requestor.send_event(SelectionNotify(**{f: getattr(request, f) for f in fields}))
    real.server.sync()
    assert await reading == Copied("secret")  # a second request would have gone unanswered


async def test_a_silent_owner_is_given_up_on_and_none_means_empty(real, monkeypatch):
    owner = own_clipboard(real)
    monkeypatch.setattr(clipboard, "ANSWER_SECONDS", 0.05)
    with pytest.raises(NotRespondingError):
        await real.system.clipboard.read()
    owner.destroy()
    real.server.sync()
    assert await real.system.clipboard.read() == Copied("empty")


async def test_other_platforms_are_told_so(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(UnavailableError, match="only on Linux"):
        await open_system().sound.volume()
