"""The hotkey contract, against the fake and a real X server; then what only X11 can show."""

import asyncio
import sys

import pytest

from pace.core.errors import UnavailableError
from pace.desktop import KeyChange, open_hotkey
from tests.support.desk import Desk
from tests.support.fake_desktop import FakeHotkey

PRESSED, RELEASED, ABORTED = KeyChange
# By keycode: given a name, xdotool adds whatever modifiers it thinks the symbol needs.
KEYCODES = {"left_ctrl": 37, "right_ctrl": 105, "left_alt": 64, "right_alt": 108}
KEYCODES |= {"left_shift": 50, "t": 28, "f9": 75, "f12": 96}


class RealKeys:
    def __init__(self, desk, chord):
        self._desk = desk
        self._changes = []
        self._marks = asyncio.Queue()
        self.hotkey = open_hotkey(chord, self._changes.append)
        self._marker = open_hotkey("f12", self._marks.put_nowait)

    def down(self, *keys):
        self._desk.run("xdotool", "keydown", *(str(KEYCODES[key]) for key in keys))

    def up(self, *keys):
        self._desk.run("xdotool", "keyup", *(str(KEYCODES[key]) for key in keys))

    async def finish(self):
        """Lift every key and give the changes. A last key marks when all have been delivered."""
        self.up(*KEYCODES)
        self.down("f12")
        self.up("f12")
        while await self._marks.get() is not RELEASED:
            pass
        self.hotkey.close()
        self._marker.close()
        return self._changes


class FakeKeys:
    def __init__(self, chord):
        self._changes = []
        self.hotkey = FakeHotkey(chord, self._changes.append)
        self.down, self.up = self.hotkey.down, self.hotkey.up

    async def finish(self):
        self.up(*KEYCODES)
        return self._changes


@pytest.fixture
def real_keys(desk, monkeypatch):
    desk.adopt(monkeypatch)
    return lambda chord: RealKeys(desk, chord)


@pytest.fixture(params=["fake", "x11"])
def listen(request):
    return FakeKeys if request.param == "fake" else request.getfixturevalue("real_keys")


@pytest.mark.parametrize(
    ("chord", "strokes", "expected"),
    [
        ("ctrl+alt", "+left_ctrl +left_alt", [PRESSED, RELEASED]),
        ("ctrl+alt", "+right_alt +right_ctrl", [PRESSED, RELEASED]),
        ("ctrl+alt", "+left_ctrl +t -t", []),
        ("ctrl+alt", "+left_ctrl +left_alt +t -t +t -t", [PRESSED, ABORTED]),
        ("ctrl+alt", "+left_shift +left_ctrl +left_alt", []),
        ("ctrl+alt", "+left_ctrl +left_alt -left_alt +left_alt", [PRESSED, RELEASED] * 2),
        ("ctrl+alt", "+left_ctrl +left_alt -left_ctrl +t -t", [PRESSED, RELEASED]),
        ("f9", "+f9 +f9 +f9", [PRESSED, RELEASED]),
        ("right_ctrl", "+left_ctrl -left_ctrl +right_ctrl", [PRESSED, RELEASED]),
    ],
)
async def test_key_strokes(listen, chord, strokes, expected):
    keys = listen(chord)
    for stroke in strokes.split():
        (keys.down if stroke[0] == "+" else keys.up)(stroke[1:])
    assert await keys.finish() == expected


async def test_a_closed_hotkey_is_silent(listen):
    keys = listen("f9")
    keys.hotkey.close()
    keys.down("f9")
    assert await keys.finish() == []


async def test_the_servers_own_auto_repeat_gives_one_recording(real_keys):
    keys = real_keys("f9")
    keys.down("f9")
    await asyncio.sleep(0.9)  # repeating starts at 660 ms
    assert await keys.finish() == [PRESSED, RELEASED]


async def test_the_key_is_heard_while_a_menu_grabs_the_keyboard(desk, real_keys):
    with desk.app("mousepad", "--disable-server"):
        desk.run("xdotool", "key", "alt+f", "sleep", "0.3")
        keys = real_keys("ctrl+alt")
        keys.down("left_ctrl", "left_alt")
        assert await keys.finish() == [PRESSED, RELEASED]


@pytest.mark.parametrize("layout", ["de", "us,de"])
async def test_altgr_is_not_alt_after_the_layout_changes(desk, real_keys, layout):
    keys = real_keys("ctrl+alt")
    keys.down("t")
    keys.up("t")
    desk.run("setxkbmap", layout)
    try:
        keys.down("left_ctrl", "right_alt")
        assert await keys.finish() == []
    finally:
        desk.run("setxkbmap", "us")


@pytest.mark.usefixtures("desk")
async def test_losing_the_display_aborts_the_recording_and_stops_listening(monkeypatch, caplog):
    changes = asyncio.Queue()
    with Desk() as doomed:
        doomed.adopt(monkeypatch)
        hotkey = open_hotkey("f9", changes.put_nowait)
        doomed.run("xdotool", "keydown", "F9")
        assert await changes.get() is PRESSED
    assert await changes.get() in (ABORTED, RELEASED)  # a server may lift the keys as it goes
    await asyncio.sleep(0.05)
    assert caplog.text.count("The display closed") == 1
    hotkey.close()


@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ({}, "no display"),
        ({"DISPLAY": "nonsense"}, "cannot be opened"),
        ({"DISPLAY": "nonsense", "WAYLAND_DISPLAY": "wayland-0"}, "Wayland"),
    ],
)
async def test_without_x11_the_error_gives_the_command_to_bind(monkeypatch, environment, cause):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(UnavailableError, match=f"{cause}.*pace listen toggle"):
        open_hotkey("ctrl+alt", print)


async def test_other_platforms_are_told_so(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(UnavailableError, match="only on Linux"):
        open_hotkey("ctrl+alt", print)


async def test_opening_prints_nothing(real_keys, capsys):
    await real_keys("f9").finish()
    assert capsys.readouterr().out == ""
