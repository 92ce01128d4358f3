"""The keyboard tools on real apps, judged by the files that they leave."""

from contextlib import suppress

import pytest

from pace.actions.executor import Executor
from pace.actions.keyboard import keyboard_tools
from pace.actions.spot import look
from pace.actions.tools import Occasion
from pace.core.actions import ToolCall
from pace.desktop import NotRespondingError
from tests.support import apps
from tests.support.desk import wait_until
from tests.support.fake_desktop import eventually
from tests.support.kit import User, real_kit


class Seat:
    def __init__(self, kit):
        self.kit, self._executor = kit, Executor(keyboard_tools(kit))

    async def do(self, tool, user=None, **arguments):
        return await self._executor.run(ToolCall(tool, arguments), Occasion(user))

    async def until(self, holds):
        async def is_so():
            with suppress(NotRespondingError):  # it is still starting
                spot = await look(self.kit)
                return spot.control and holds(spot)

        await eventually(is_so)


@pytest.fixture
async def seat(desk, monkeypatch):
    desk.adopt(monkeypatch)
    async with real_kit() as kit:
        await look(kit)
        yield Seat(kit)


async def test_mousepad_saves_under_a_name_and_overwrites_only_when_approved(desk, seat):
    with apps.gtk(desk, text="one\n"):
        await seat.until(lambda spot: spot.focus.text == "one\n")
        (notes,) = desk.home.glob("*/notes.txt")
        notes.with_name("planet.txt").write_text("precious")
        for name in ("select_all", "cut", "paste", "paste"):
            assert (await seat.do("shortcut", name=name)).outcome == "confirmed"

        assert (await seat.do("save_as", name="plan dot txt.")).outcome == "confirmed"
        assert notes.with_name("plan.txt").read_text() == "one\none\n"

        result = await seat.do("save_as", name="planet")
        assert result.outcome == "needs_approval"
        assert "already exists" in result.message
        for keys in ("enter", "alt+r"):
            assert (await seat.do("press_keys", keys=keys)).outcome == "needs_approval"
        assert notes.with_name("planet.txt").read_text() == "precious"
        await seat.do("press_keys", User(True), keys="enter")
        wait_until(lambda: notes.with_name("planet.txt").read_text() == "one\none\n", "the file")


async def test_writer_saves_under_a_name_and_leaves_its_question_open(desk, seat, tmp_path):
    with apps.writer(desk):
        await seat.until(lambda spot: spot.focus.is_editable)
        assert (await seat.do("save_as", name=f"{tmp_path}/letter")).outcome == "confirmed"
        assert (tmp_path / "letter.odt").exists()
        result = await seat.do("save_as", name="letter dot docx")
        assert result.outcome == "needs_approval"
        assert "format" in result.message


async def test_a_file_is_not_trashed_unasked_by_key_or_by_menu(desk, seat, tmp_path):
    (tmp_path / "a.txt").touch()
    with apps.files(desk, tmp_path):

        async def is_on_the_file():
            await seat.do("press_keys", keys="home")
            return (spot := await look(seat.kit)).control and spot.control.label == "a.txt"

        await eventually(is_on_the_file)
        result = await seat.do("press_keys", keys="delete")
        assert result.outcome == "needs_approval"
        await seat.do("press_keys", keys="alt+e")
        await seat.until(lambda spot: spot.has_popup)
        await seat.do("press_keys", keys="down", times=4)
        assert (await seat.do("press_keys", keys="enter")).outcome == "needs_approval"


async def test_a_terminals_line_runs_only_once_approved(desk, seat, tmp_path):
    with apps.terminal(desk, tmp_path):
        await seat.until(lambda spot: "$" in spot.focus.text)
        await (await seat.kit.input()).type("touch made")
        await seat.until(lambda spot: "made" in spot.focus.text)
        result = await seat.do("press_keys", keys="enter")
        assert result.outcome == "needs_approval"
        assert "touch made" in result.message
        await seat.do("press_keys", User(True), keys="enter")
        wait_until((tmp_path / "made").exists, "the command")


async def test_a_new_document_is_saved_though_save_starts_greyed_out(desk, seat, tmp_path):
    own = {"XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    with desk.app("mousepad", "--disable-server", **own):
        await seat.until(lambda spot: spot.focus.is_editable)
        await seat.do("save_as", user=User(True), name=f"{tmp_path}/meeting notes")
        wait_until((tmp_path / "meeting notes").exists, "the file")
