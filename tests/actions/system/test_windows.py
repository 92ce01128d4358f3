import pytest

from pace.actions.tools import Occasion
from pace.core.actions import Situation
from pace.core.geometry import Box
from pace.desktop.system import Shape


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("the text editor", "Budget review - Mousepad"),
        ("the budget window", "Budget review - Mousepad"),
        ("xeyes", "Eyes"),
        ("", "News"),
        ("the last window", "News"),
    ],
)
async def test_switching(pc, name, title):
    pc.windows.show("Mousepad", "Budget review - Mousepad")
    pc.windows.show("XEyes", "Eyes")
    pc.windows.show("Firefox", "News")
    pc.windows.show("Galculator")
    assert (await pc.do("switch_to", name=name)).outcome == "confirmed"
    assert pc.titles[0] == title


async def test_a_window_that_ignores_requests_is_not_claimed(pc):
    pc.windows.frozen.add(pc.windows.show("Mousepad"))
    pc.windows.show("Firefox")
    for tool, more in (("switch_to", {}), ("close_window", {}), ("snap_window", {"place": "left"})):
        assert (await pc.do(tool, name="mousepad", **more)).outcome == "no_effect"


async def test_close_takes_one_window_and_quit_all_of_the_apps(pc):
    for title in ("one", "two", "three", "four"):
        pc.windows.show("Mousepad", title)
    await pc.do("close_window")
    await pc.do("close_window", name="mousepad", answer="3")
    assert pc.titles == ["three", "two"]
    pc.windows.show("Firefox", "Mousepad tips")
    assert (await pc.do("quit_app", name="mousepad")).outcome == "confirmed"
    assert (await pc.do("quit_app", name="mousepad")).outcome == "failed"
    assert (await pc.do("close_window", name="mousepad")).outcome == "failed"
    assert pc.titles == ["Mousepad tips"]


async def test_an_app_that_stays_to_ask_is_reported(pc):
    pc.windows.unsaved.add(pc.windows.show("Mousepad"))
    result = await pc.do("close_window")
    assert result.outcome == "unverified"
    assert "unsaved work" in result.message


@pytest.mark.parametrize("tool", ["close_window", "quit_app"])
@pytest.mark.parametrize(("program", "by_model"), [("LXTerminal", False), ("Firefox", True)])
async def test_closing_a_terminal_or_at_the_models_word_asks(pc, tool, program, by_model):
    pc.windows.show(program)
    assert (await pc.do(tool, occasion=Occasion(by_model=by_model))).outcome == "needs_approval"
    assert pc.titles == [program]


async def test_a_window_that_came_up_meanwhile_is_not_closed(pc):
    began = Situation(surface=pc.windows.show("Mousepad"))
    pc.windows.show("Firefox")
    assert (await pc.do("close_window", occasion=Occasion(situation=began))).outcome == "failed"
    assert len(pc.titles) == 2


async def test_nothing_is_said_of_an_excluded_app(pc):
    for title in ("Bank", "Mail"):
        pc.windows.show("KeePassXC", title)
    assert (await pc.do("close_window", name="bank")).outcome == "failed"
    said = [(await pc.do("switch_to")).message, (await pc.do("snap_window", place="top")).message]
    await pc.do("close_window", name="key pass xc", answer="1")
    said = " ".join(said + pc.user.questions)
    assert [word for word in ("Bank", "Mail", "KeePass") if word in said] == []


@pytest.mark.parametrize(
    ("place", "box"),
    [
        ("left", Box(-1000, 30, 500, 800)),
        ("right", Box(-500, 30, 501, 800)),
        ("top", Box(-1000, 30, 1001, 400)),
        ("bottom", Box(-1000, 430, 1001, 400)),
    ],
)
async def test_snapping_and_its_undo(pc, place, box):
    pc.windows.area = Box(-1000, 30, 1001, 800)
    pc.windows.show("Mousepad", shape=Shape.MAXIMISED)
    await pc.do("snap_window", place=place)
    assert (pc.windows.stack[0].box, pc.windows.stack[0].shape) == (box, Shape.NORMAL)
    await pc.do("undo")
    assert pc.windows.stack[0].shape is Shape.MAXIMISED


async def test_undo_leaves_a_window_that_the_user_has_moved(pc):
    id = pc.windows.show("Mousepad")
    await pc.do("snap_window", place="left")
    pc.windows.change(id, box=Box(5, 5, 300, 300))
    assert (await pc.do("undo")).outcome == "refused"
    assert pc.windows.stack[0].box == Box(5, 5, 300, 300)


@pytest.mark.parametrize("place", ["left", "maximise", "minimise"])
async def test_restore_brings_back_what_was(pc, place):
    pc.windows.show("Firefox")
    pc.windows.show("Mousepad")
    before = await pc.windows.all()
    await pc.do("snap_window", place=place)
    assert await pc.windows.all() != before
    await pc.do("snap_window", place="restore")
    assert await pc.windows.all() == before
