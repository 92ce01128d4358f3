"""The accessibility contract, against the fake and real apps; then what only AT-SPI can show."""

import signal
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import pytest

from pace.core.elements import Role, State
from pace.core.errors import UnavailableError
from pace.core.geometry import Box
from pace.desktop import NotRespondingError, open_accessibility, open_display
from tests.support import apps
from tests.support.desk import Desk
from tests.support.fake_desktop import (
    FakeAccessibility,
    FakeDisplay,
    control,
    dialog,
    eventually,
    window,
)


class FakeStage:
    def __init__(self):
        self.desktop = FakeAccessibility()

    async def question(self):
        self.desktop.windows.append(dialog("Go on?", "No", "Yes"))
        return await self.desktop.front_window()

    async def editor(self):
        items = [control(label, Role.MENU_ITEM, State.HIDDEN) for label in ("Save", "Save As...")]
        undo = control("Undo", Role.MENU_ITEM, State.HIDDEN, State.DISABLED)
        self.desktop.windows.append(window(control("File", Role.MENU), *items, undo))
        self.desktop.effects["Save As..."] = lambda: self.desktop.windows.append(
            dialog("Name:", "Cancel", "Save")
        )
        return await self.desktop.front_window()

    async def surface_of(self, window):
        return FakeDisplay().show(window, Box(0, 0, 300, 200))

    @contextmanager
    def stopped(self):
        self.desktop.responding = False
        yield


class RealStage:
    def __init__(self, desk, desktop, running):
        self.desktop = desktop
        self._desk = desk
        self._apps = running

    async def question(self):
        return await self.start("Yes", "zenity", "--question", "--text=Go on?")

    async def editor(self):
        return await self.start("File", "mousepad", "--disable-server")

    async def surface_of(self, window):
        display = await open_display()
        surfaces = await display.surfaces()
        await display.close()
        return next(each for each in surfaces if each.title == window.title)

    async def start(self, label, *command):
        self._latest = self._apps.enter_context(self._desk.app(*command))
        return await window_with(self.desktop, label)

    @contextmanager
    def stopped(self):
        app = self._latest
        app.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            app.send_signal(signal.SIGCONT)


@pytest.fixture
async def real(desk, monkeypatch):
    desk.adopt(monkeypatch)
    desktop = await open_accessibility()
    with ExitStack() as running:
        yield RealStage(desk, desktop, running)
    await desktop.close()


@pytest.fixture(params=["fake", "atspi"])
def stage(request):
    return FakeStage() if request.param == "fake" else request.getfixturevalue("real")


def labelled(window, label):
    return next((element for element in window.elements if element.label == label), None)


async def window_with(desktop, label):
    async def read():
        front = await desktop.front_window()
        return front if front and labelled(front, label) else None

    return await eventually(read)


async def test_an_empty_desktop_has_no_front_window(stage):
    assert await stage.desktop.front_window() is None


async def test_a_dialog_is_read_with_its_text_and_buttons(stage):
    front = await stage.question()
    assert (front.title, front.is_dialog, front.partial) == ("Question", True, False)
    assert [(element.role, element.label) for element in front.elements[-3:]] == [
        (Role.TEXT, "Go on?"),
        (Role.BUTTON, "No"),
        (Role.BUTTON, "Yes"),
    ]
    assert all(element.box.width > 0 and not element.states for element in front.elements)


async def test_a_pressed_dialog_goes_and_its_controls_with_it(stage):
    front = await stage.question()
    yes = labelled(front, "Yes")
    assert (await stage.desktop.reread(yes)).label == "Yes"
    assert await stage.desktop.press(yes)

    async def is_gone():
        return await stage.desktop.reread(yes) is None

    await eventually(is_gone)
    assert not await stage.desktop.press(yes)
    assert not await stage.desktop.is_in_front(front)


async def test_closed_menus_are_read_only_on_request(stage):
    front = await stage.editor()
    assert labelled(front, "Save") is None
    items = await stage.desktop.menu_items(front, lambda label: label in ("Save", "Undo"))
    assert {item.label: item.states for item in items} == {
        "Save": {State.HIDDEN},
        "Undo": {State.HIDDEN, State.DISABLED},
    }


async def test_a_modal_dialog_opened_by_a_press_can_be_read_and_answered(stage):
    editor = await stage.editor()
    (save_as,) = await stage.desktop.menu_items(editor, lambda label: label == "Save As...")
    assert await stage.desktop.press(save_as)
    modal = await window_with(stage.desktop, "Cancel")
    assert modal.is_dialog
    assert not await stage.desktop.is_in_front(editor)
    assert await stage.desktop.press(labelled(modal, "Cancel"))
    await eventually(lambda: stage.desktop.is_in_front(editor))


async def test_a_window_is_read_by_its_place_on_the_display(stage):
    front = await stage.question()
    surface = await stage.surface_of(front)
    read = await stage.desktop.read(surface)
    assert (read.id, read.title, read.box) == (front.id, "Question", surface.box)
    assert [each.id for each in read.elements] == [each.id for each in front.elements]
    assert await stage.desktop.read(replace(surface, id="other", title="Other", pid=1)) is None
    assert await stage.desktop.is_on()


async def test_a_stopped_app_is_an_error_not_a_hang(stage):
    yes = labelled(await stage.question(), "Yes")
    with stage.stopped():
        with pytest.raises(NotRespondingError):
            await stage.desktop.front_window()
        with pytest.raises(NotRespondingError):
            await stage.desktop.press(yes)


async def test_a_closed_connection_says_so(stage):
    assert stage.desktop.connected
    await stage.desktop.close()
    assert not stage.desktop.connected
    with pytest.raises(UnavailableError):
        await stage.desktop.front_window()


async def test_a_stopped_app_behind_does_not_hide_the_one_in_front(desk, real):
    await real.editor()
    with real.stopped(), desk.app("zenity", "--question"):

        async def read():
            try:
                return await real.desktop.front_window()
            except NotRespondingError:  # the dialog has yet to say that it is active
                return None

        assert (await eventually(read)).title == "Question"


async def test_a_field_is_read_but_a_password_is_not(real):
    command = ("zenity", "--entry", "--entry-text=hunter2")
    front = await real.start("OK", *command, "--hide-text")
    assert [e.text for e in front.elements if e.role is Role.PASSWORD] == [""]
    front = await real.start("Stop", *command, "--cancel-label=Stop")
    assert [e.text for e in front.elements if e.role is Role.FIELD] == ["hunter2"]
    assert "hunter2" not in repr(front)


async def test_a_scaled_app_is_read_in_desktop_coordinates(desk, real):
    with apps.qt(desk, scale=2):
        front = await window_with(real.desktop, "Cancel")
        cancel = labelled(front, "Cancel")
        assert (front.app, await real.desktop.reread(cancel)) == ("accounts", cancel)
        assert 0 < front.box.right - cancel.box.right < 30


async def test_a_dialog_in_a_page_is_the_front_window(desk, real):
    page = """<title>Mail</title><button>Behind</button>
        <dialog id=ask aria-label=Sure><p>Delete it?</p><button>OK</button></dialog>
        <script>ask.showModal()</script>"""
    with apps.chromium(desk, page, scale=2):
        front = await window_with(real.desktop, "OK")
        assert (front.title, front.is_dialog) == ("Sure", True)
        assert [each.label for each in front.elements] == ["Delete it?", "OK"]
        assert abs(labelled(front, "OK").box.x - front.box.centre[0]) < 200
        assert await real.desktop.is_in_front(front)


async def test_a_window_too_large_to_read_is_marked_partial(real, monkeypatch):
    await real.question()
    monkeypatch.setattr("pace.desktop.linux.tree.MAX_NODES", 2)
    front = await real.desktop.front_window()
    assert front.partial


@pytest.mark.usefixtures("desk")
async def test_a_bus_that_has_died_is_unavailable(monkeypatch):
    with Desk() as doomed:
        doomed.adopt(monkeypatch)
        desktop = await open_accessibility()
    with pytest.raises(UnavailableError):
        await desktop.front_window()
    assert not desktop.connected
    await desktop.close()
    with pytest.raises(UnavailableError, match="no accessibility bus"):
        await open_accessibility()
