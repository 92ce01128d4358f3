"""The control tools in real apps, judged by what the apps did."""

import pytest

from pace.actions.executor import Executor
from pace.core.actions import Outcome
from pace.core.elements import Role
from tests.support import apps
from tests.support.controls import Controls
from tests.support.desk import wait_until
from tests.support.fake_desktop import eventually
from tests.support.kit import User, all_tools, real_kit

FORM = """<title>Order</title><form id=f oninput=tell()>
<label>Name <input name=name value=old></label> <label>E-mail <input name=mail></label>
<label>Password <input name=secret type=password></label>
<label>Country <select name=country><option>France<option>Spain</select></label>
<label><input name=size type=radio value=large>Large</label>
<label><input name=gift type=checkbox>Gift wrap</label>
<label>Volume <input name=volume type=range></label></form>
<div onclick="document.title='Opened'">Show details</div> <button>Inert</button>
<button onclick="setTimeout(() => document.body.bgColor = 'gold', 500)">Paint</button>
<p style="margin-top:3000px">The end</p>
<script>const tell = () => document.title = [...new FormData(f).values()].join()</script>"""


class Pace(Controls):
    def __init__(self, kit):
        self.executor = Executor(all_tools(kit))
        self._kit = kit

    async def sees(self, title="", label=None):
        async def is_in_front():
            front = await (await self._kit.accessibility()).front_window()
            is_whole = front and front.elements and not front.partial and title in front.title
            return is_whole and (not label or label in [e.label for e in front.elements]) and front

        return await eventually(is_in_front)

    async def has_focus(self):
        focus = await (await self._kit.accessibility()).focus()
        return focus and focus.is_editable

    async def lacks(self, label):
        return all(each.label != label for each in (await self.sees()).elements)

    async def does(self, tool, *values, **occasion):
        result = await self(tool, *values, **occasion)
        assert result.outcome is Outcome.CONFIRMED, result.message


@pytest.fixture
async def pace(desk, monkeypatch):
    desk.adopt(monkeypatch)
    monkeypatch.setattr("pace.actions.controls.effects.PATIENCE_SECONDS", 20)
    async with real_kit() as kit:
        yield Pace(kit)


async def test_an_editor_s_tabs_menus_and_text(desk, pace, tmp_path):
    notes = [tmp_path / "first.txt", tmp_path / "last.txt"]
    for note in notes:
        note.write_text("".join(f"{number}\n" for number in range(200)))
    with desk.app("mousepad", "--disable-server", *notes):
        await pace.sees("last.txt")
        await pace.does("press", "the first.txt tab")
        await pace.sees("first.txt")
        desk.run("xdotool", "mousemove", "0", "0", "type", "x")
        await pace.sees(f"*{notes[0]}")
        await pace.does("menu_item", "save")
        assert notes[0].read_text().startswith("x0")
        await pace.does("scroll", "down")
        (field,) = (e for e in (await pace.sees()).elements if e.role is Role.FIELD)
        assert not field.text.startswith("x0")


async def test_ok_in_an_overwrite_dialog_waits_for_a_yes(desk, pace):
    with desk.app("zenity", "--question", "--text=Overwrite a.txt?", "--ok-label=OK") as zenity:
        await pace.sees("Question")
        assert (await pace("press", "okay")).outcome is Outcome.NEEDS_APPROVAL
        assert zenity.poll() is None
        await pace.does("press", "okay", asker=User(True))
        wait_until(lambda: zenity.poll() is not None, "zenity to exit")
        assert zenity.returncode == 0


async def test_a_calculator_s_keys_by_their_spoken_names(desk, pace):
    with apps.calculator(desk):
        await pace.sees(label="7")
        for key in ("nine", "clear", "seven", "point", "five", "times", "four", "equals"):
            assert (await pace("press", key)).outcome is not Outcome.FAILED
        assert "30" in [each.text for each in (await pace.sees()).elements]
        for key in ("clear", "nine", "nine", "100", "plus", "11", "equals"):
            assert (await pace("press", key)).outcome.went_well
        assert "99111" in [each.text for each in (await pace.sees()).elements]


async def test_an_option_that_qt_will_not_select_is_clicked(desk, pace):
    with apps.qt(desk):
        await pace.sees(label="Monthly")
        await pace.does("set_value", "billing", "yearly", by_model=True)
        await pace.sees(label="Yearly")


async def test_writer_s_other_paragraphs_and_stale_menus(desk, pace, tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear Sam,\nThank you.\nBest wishes")
    with apps.writer(desk, letter):
        await pace.sees(label="Best wishes")
        await eventually(pace.has_focus)
        assert (await pace("select", "best wishes")).message == "Selected."
        await pace("menu_item", "cut")
        await eventually(lambda: pace.lacks("Best wishes"))


async def test_a_file_is_dragged_into_a_folder_which_then_opens(desk, pace, tmp_path):
    (tmp_path / "Archive").mkdir()
    (tmp_path / "budget.txt").write_text("x")
    with apps.files(desk, tmp_path):
        await pace.sees(label="budget.txt")
        await pace.does("select", "budget.txt")
        await pace("drag", "budget.txt", "archive folder")
        wait_until((tmp_path / "Archive/budget.txt").exists, "the move")
        await pace("double_click", "archive")
        await pace.sees("Archive", "budget.txt")
        await pace("press_keys", "alt+up")
        await pace.sees(label="Archive")
        await pace("open_file", str(tmp_path / "Archive"))
        await pace.sees("Archive", "budget.txt")
        await pace.does("right_click", "budget.txt")
        await pace.sees(label="Cut")
        for item, text, made in (
            ("Rename", "costs", "costs.txt"),
            ("New Folder", "trips", "trips"),
        ):
            await pace("menu_item", item)
            await pace.sees(label="OK")
            await pace("type", text)
            await pace("press", "OK")
            wait_until((tmp_path / "Archive" / made).exists, made)
            await pace.sees("Archive", made)


async def test_a_web_form(desk, pace):
    with apps.chromium(desk, FORM):
        await pace.sees("Order", "Inert")
        await pace("set_value", "name", "Zoë")
        await pace("set_value", "email", "ana at example dot com")
        await pace("set_value", "password", "hunter2")
        await pace("set_value", "country", "spain")
        await pace("select", "large")
        await pace("set_value", "gift wrap", "on")
        await pace("set_value", "volume", "seventy five")
        await pace.sees("Zoë,ana@example.com,hunter2,Spain,large,on,75")
        await pace("press", "show details")
        await pace.sees("Opened")
        assert (await pace("press", "inert")).outcome is not Outcome.CONFIRMED
        assert (await pace("press", "paint")).outcome.went_well
        desk.run("xdotool", "mousemove", "0", "0")
        await pace("scroll", "bottom")
        await pace.sees(label="The end")
        await pace("right_click", "the end")
        await pace.sees(label="View page source")


async def test_a_modal_dialog_takes_keys_after_the_pace_that_opened_it_has_ended(desk, monkeypatch):
    desk.adopt(monkeypatch)
    with apps.gtk(desk):
        async with real_kit() as kit:
            await Pace(kit).sees("notes")
            await Pace(kit)("menu_item", "Save As")
            await Pace(kit).sees("Save As")
        desk.run("xdotool", "sleep", "0.3", "type", "abc")
        desk.run("xdotool", "sleep", "0.3", "key", "Escape")
        title = ("xdotool", "getactivewindow", "getwindowname")
        wait_until(lambda: "notes" in desk.run(*title, check=False).stdout, "the editor")
