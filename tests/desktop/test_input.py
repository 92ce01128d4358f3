"""The input contract, against the fake and real apps; then what only X11 can show."""

import asyncio
import signal
from contextlib import contextmanager

import pytest
from Xlib import X
from Xlib.ext import xinput, xtest

from pace.core.elements import Role
from pace.core.errors import BadInputError, PaceError, UnavailableError
from pace.desktop import Button, KeyChange, open_accessibility, open_hotkey, open_input
from pace.desktop.linux import devices, own_keys, x11
from tests.support import apps
from tests.support.desk import wait_until
from tests.support.fake_desktop import editor, eventually, focus_with
from tests.support.fake_input import FakeInput
from tests.support.layouts import AWKWARD_TEXT, LAYOUTS, layout

CTRL, ALT, F12 = "37", "64", "96"


class Stage:
    def __init__(self, desktop, input):
        self.desktop, self.input = desktop, input

    async def shows(self, text, selection=None):
        await focus_with(self.desktop, text=text, **{"selection": selection} if selection else {})

    async def clear(self):
        await self.input.keys("ctrl+a")
        await self.input.keys("backspace")
        await self.shows("")


class FakeStage(Stage):
    @contextmanager
    def ctrl_held(self):
        self.input.hands_off.clear()
        yield
        self.input.hands_off.set()


class RealStage(Stage):
    def __init__(self, desk, *ports):
        super().__init__(*ports)
        self.desk = desk

    @contextmanager
    def ctrl_held(self):
        self.desk.run("xdotool", "keydown", CTRL)
        try:
            yield
        finally:
            self.desk.run("xdotool", "keyup", CTRL)

    def keymap(self):
        return self.desk.run("xkbcomp", self.desk.env["DISPLAY"], "-").stdout


@pytest.fixture
async def real(desk, monkeypatch):
    desk.adopt(monkeypatch)
    stage = RealStage(desk, await open_accessibility(), await open_input())
    yield stage
    await stage.input.close()
    await stage.desktop.close()


@pytest.fixture
async def mousepad(desk, real):
    with apps.gtk(desk, text="") as real.process:
        await real.shows("")
        yield real


@pytest.fixture
def server(real):
    display = x11.connect(RuntimeError)
    yield display
    display.close()


@pytest.fixture(params=["fake", "x11"])
def stage(request):
    desktop = editor()
    is_fake = request.param == "fake"
    return (
        FakeStage(desktop, FakeInput(desktop)) if is_fake else request.getfixturevalue("mousepad")
    )


def on_real_keyboard(server, kind, keycode):
    """As a finger would: on the server's own keyboard, and not on the virtual one."""
    every = server.xinput_query_device(xinput.AllDevices).devices
    device = next(each.deviceid for each in every if each.name == "Xvfb keyboard")
    xtest.FakeInput(
        display=server.display,
        opcode=server.display.get_extension_major(xtest.extname),
        event_type=kind,
        detail=int(keycode),
        time=0,
        root=X.NONE,
        x=0,
        y=0,
    )
    request = server.display.request_queue[-1][0]
    device_event = server.query_extension(xinput.extname).first_event + kind - 1
    binary = request._binary
    request._binary = binary[:4] + bytes([device_event]) + binary[5:-1] + bytes([device])
    server.sync()


async def test_text_and_keys_edit_the_focused_field(stage):
    assert await stage.input.type("one two") == 7
    for chord, text, selection in [
        ("ctrl+shift+left", "one two", (4, 7)),
        ("delete", "one ", (4, 4)),
        ("enter", "one \n", (5, 5)),
        ("shift+x", "one \nX", (6, 6)),
        ("plus", "one \nX+", (7, 7)),
        ("home", "one \nX+", (5, 5)),
        ("backspace", "one X+", (4, 4)),
        ("ctrl+a", "one X+", (0, 6)),
    ]:
        await stage.input.keys(chord)
        await stage.shows(text, selection)


async def test_what_is_not_plain_text_or_a_chord_is_refused_whole(stage):
    for text in ("rm -r x\n", "a\tb", "\x1b", "a\u2028b", "\ud83d"):
        with pytest.raises(BadInputError):
            await stage.input.type(text)
    for chord in ("", "ctrl+", "hyper+a", "return", "a\n"):
        with pytest.raises(BadInputError):
            await stage.input.keys(chord)
    await stage.input.type("ok")
    await stage.shows("ok")


async def test_every_call_waits_for_the_users_modifiers(stage):
    input, point = stage.input, (await stage.desktop.focus()).element.box.centre
    with stage.ctrl_held():
        calls = [input.type("quit"), input.keys("s"), input.ready(), input.move(point)]
        calls += [input.scroll(point, 0, 1), input.click(point, Button.LEFT)]
        tasks = [asyncio.create_task(call) for call in calls]
        assert not (await asyncio.wait(tasks, timeout=0.15))[0]
        await stage.shows("")
    await asyncio.gather(*tasks)
    await stage.shows("quits")


async def test_a_closed_input_says_so(stage):
    await stage.input.close()
    assert not stage.input.connected
    with pytest.raises(UnavailableError):
        await stage.input.keys("a")


async def test_every_layout_gives_the_same_text_and_is_left_as_it_was(mousepad, server):
    for name in LAYOUTS:
        with layout(mousepad.desk, name):
            before = mousepad.keymap(), server.screen().root.query_pointer().mask
            assert await mousepad.input.type(AWKWARD_TEXT) == len(AWKWARD_TEXT)
            await mousepad.shows(AWKWARD_TEXT)
            await mousepad.clear()
            assert (mousepad.keymap(), server.screen().root.query_pointer().mask) == before
    assert not server.get_selection_owner(server.get_atom("CLIPBOARD"))


@pytest.mark.parametrize("app", ["qt", "chromium", "writer"])
async def test_other_toolkits_take_text_and_shortcuts_under_russian(desk, real, app):
    starts = {"chromium": ["<title>Form</title><textarea autofocus></textarea>"]}
    with getattr(apps, app)(desk, *starts.get(app, ())), layout(desk, "ru"):
        if app == "qt":
            await real.input.keys("tab")
        await focus_with(real.desktop, is_editable=True)
        await real.clear()
        await real.input.type(AWKWARD_TEXT)
        await real.shows(AWKWARD_TEXT)
        await real.clear()


async def test_ctrl_s_saves_under_russian(desk, mousepad):
    with layout(desk, "ru"):
        await mousepad.input.type("да")
        await mousepad.input.keys("ctrl+s")
        wait_until(lambda: "да" in next(desk.home.glob("*/notes.txt")).read_text(), "the file")


async def test_more_characters_than_there_are_unused_keys(mousepad):
    text = "".join(map(chr, range(0x4E00, 0x4E00 + 100)))
    assert await mousepad.input.type(text) == 100
    await mousepad.shows(text)


async def test_a_busy_app_still_gets_the_right_characters(mousepad):
    mousepad.process.send_signal(signal.SIGSTOP)
    asyncio.get_running_loop().call_later(0.3, mousepad.process.send_signal, signal.SIGCONT)
    await mousepad.input.type("Zoë")
    await mousepad.shows("Zoë")


async def test_a_modifier_pressed_at_the_worst_moment_loses_nothing(mousepad, server, monkeypatch):
    send, loop = own_keys.send, asyncio.get_running_loop()
    moments = iter([False, True])

    def send_after_ctrl(display, events):
        if next(moments, False):
            on_real_keyboard(server, X.KeyPress, CTRL)
            release = (on_real_keyboard, server, X.KeyRelease, CTRL)
            loop.call_soon_threadsafe(loop.call_later, 1, *release)
        send(display, events)

    monkeypatch.setattr(own_keys, "send", send_after_ctrl)
    text = "a quick word " * 8  # with Ctrl, these would select all, quit and close
    assert await mousepad.input.type(text) == len(text)
    await mousepad.shows(text)


async def test_typing_resumes_after_a_modifier_only_if_it_may(mousepad):
    with mousepad.ctrl_held():
        typing = asyncio.create_task(mousepad.input.type("no", lambda: asyncio.sleep(0, False)))
        for _ in range(3):  # so it has seen the modifier
            await mousepad.input._do(devices.Devices.is_free)
    assert await typing == 0


async def test_typing_stops_when_another_window_takes_the_focus(desk, mousepad):
    with mousepad.ctrl_held():
        typing = asyncio.create_task(mousepad.input.type("private"))
        await asyncio.sleep(0)
        await mousepad.input._do(devices.Devices.is_free)  # so it has seen whom it is for
        with desk.app("zenity", "--entry"):
            desk.run("xdotool", "keyup", CTRL)
            assert await typing == 0


async def test_a_cancelled_text_leaves_the_layout_and_no_key_down(mousepad, server):
    before = mousepad.keymap()
    typing = asyncio.create_task(mousepad.input.type("Ëx" * 50_000))
    await eventually(lambda: _text(mousepad))
    typing.cancel()
    await asyncio.wait([typing])
    assert mousepad.keymap() == before
    assert not any(server.query_keymap())


async def _text(stage):
    return (await stage.desktop.focus()).text


async def test_a_stuck_modifier_is_an_error(real, monkeypatch):
    monkeypatch.setattr("pace.desktop.linux.input.HOLD_MINUTES", 0.001)
    with real.ctrl_held(), pytest.raises(PaceError, match="press and release"):
        await real.input.type("lost")


async def test_the_hotkey_hears_the_user_but_not_pace(desk, mousepad, server):
    changes, marks = [], asyncio.Queue()
    hotkeys = [open_hotkey(chord, changes.append) for chord in ("ctrl+alt", "f9")]
    hotkeys.append(open_hotkey("f12", marks.put_nowait))
    await mousepad.input.keys("ctrl+alt+y")
    await mousepad.input.keys("f9")
    on_real_keyboard(server, X.KeyPress, 75)  # F9
    await mousepad.input.type("Still typing")
    on_real_keyboard(server, X.KeyRelease, 75)
    desk.run("xdotool", "keydown", CTRL, ALT, "keyup", ALT, CTRL, "key", F12)
    await marks.get()
    for each in hotkeys:
        each.close()
    assert changes == [KeyChange.PRESSED, KeyChange.RELEASED] * 2


async def test_the_pointer_clicks_drags_and_scrolls(desk, real):
    page = """<title>Pad</title><body style=margin:0><textarea autofocus></textarea>
        <button style="display:block; width:600px; height:300px">Pad</button><script>
        const note = word => document.querySelector("textarea").value += word + " ";
        onmousedown = event => event.preventDefault();
        oncontextmenu = event => { event.preventDefault(); note("right") };
        ondblclick = () => note("double");
        onclick = event => event.shiftKey && note("shift");
        onwheel = event => note(event.deltaY > 0 ? "down" : "up");
        onpointerdown = event => from = event.clientX;
        onpointerup = event => event.clientX - from > 100 && note("drag");
        </script>"""
    with apps.chromium(desk, page):

        async def pad():
            front = await real.desktop.front_window()
            return front and [
                e for e in front.elements if (e.role, e.label) == (Role.BUTTON, "Pad")
            ]

        x, y = (await eventually(pad))[0].box.centre
        await real.input.click((x, y), Button.LEFT, count=2)
        await real.input.click((x + 50, y), Button.RIGHT)
        await real.input.click((x, y + 50), Button.LEFT, modifiers=["shift"])
        await real.input.drag((x - 100, y), (x + 100, y))
        await real.input.scroll((x, y), 0, 1)
        await real.shows("double right shift drag down ")
