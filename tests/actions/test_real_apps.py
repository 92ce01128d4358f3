"""Presses in real apps, judged by what the apps did."""

import pytest

from pace.actions import Executor, builtin_tools
from pace.core.actions import Outcome, ToolCall
from pace.core.events import Events
from pace.core.settings import Screen
from pace.desktop import Connection
from pace.screen.masking import Exclusions
from pace.screen.targeting import Finder
from tests.support.desk import wait_until
from tests.support.fake_desktop import eventually


class Pace:
    def __init__(self, connection):
        self._connection = connection
        self._executor = Executor(
            builtin_tools(connection.get, "en", Finder("en", None, Events()), Exclusions(Screen()))
        )

    async def sees(self, title):
        async def is_in_front():
            front = await (await self._connection.get()).front_window()
            return front and front.elements and title in front.title

        await eventually(is_in_front)

    async def press(self, target, asker=None):
        call = ToolCall("press", {"target": target})
        return (await self._executor.run(call, asker=asker)).outcome


class Agrees:
    async def confirm(self, question):
        return True


@pytest.fixture
async def pace(desk, monkeypatch):
    desk.adopt(monkeypatch)
    connection = Connection()
    yield Pace(connection)
    await connection.close()


async def test_save_in_a_closed_menu_writes_the_file(desk, pace, tmp_path):
    note = tmp_path / "note.txt"
    note.touch()
    with desk.app("mousepad", "--disable-server", note):
        await pace.sees(str(note))  # keys typed sooner can be lost
        desk.run("xdotool", "type", "x")
        await pace.sees(f"*{note}")
        assert await pace.press("save") is Outcome.CONFIRMED
        assert note.read_text() == "x"


async def test_a_tab_is_selected(desk, pace, tmp_path):
    notes = [tmp_path / "first.txt", tmp_path / "last.txt"]
    for note in notes:
        note.touch()
    with desk.app("mousepad", "--disable-server", *notes):
        await pace.sees("last.txt")
        assert await pace.press("the first.txt tab") is Outcome.CONFIRMED
        await pace.sees("first.txt")


async def test_ok_in_an_overwrite_dialog_waits_for_a_yes(desk, pace):
    with desk.app("zenity", "--question", "--text=Overwrite a.txt?", "--ok-label=OK") as zenity:
        await pace.sees("Question")
        assert await pace.press("okay") is Outcome.NEEDS_APPROVAL
        assert zenity.poll() is None
        assert await pace.press("okay", Agrees()) is Outcome.CONFIRMED
        wait_until(lambda: zenity.poll() is not None, "zenity to exit")
        assert zenity.returncode == 0
