"""The real pointer, on the fakes."""

from dataclasses import replace

import pytest

from pace.actions.tools import ActionError, Occasion
from pace.core.actions import Outcome
from pace.core.elements import Role, State
from pace.core.geometry import Box
from pace.desktop import Button
from tests.support.controls import FakeControls, no_waiting
from tests.support.drawing import drawn
from tests.support.fake_desktop import FakeAccessibility, control, window
from tests.support.kit import User

WORD = Box(100, 100, 80, 20)


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    no_waiting(monkeypatch)


def showing(*lines):
    return FakeControls(FakeAccessibility(window(*drawn(*lines))))


def painted(text):
    """A window with no tree, and one word in it."""
    canvas = window()
    controls = FakeControls(FakeAccessibility(), treeless=canvas)
    controls.display.draw(canvas, WORD, 10)
    controls.ocr.texts = {10: text, 20: "Delete"}
    return controls, canvas


@pytest.mark.parametrize(
    ("call", "click"),
    [
        (("press", "notes"), (Button.LEFT, 1, ())),
        (("press", "open", ["ctrl", "ctrl"]), (Button.LEFT, 1, ("ctrl",))),
        (("double_click", "notes"), (Button.LEFT, 2, ())),
        (("right_click", "notes"), (Button.RIGHT, 1, ())),
    ],
)
async def test_each_kind_of_click(call, click):
    controls = showing("<item:Notes> | [Open]")
    await controls(*call)
    assert [each[1:] for each in controls.input.clicks] == [click]


async def test_a_declined_press_is_clicked_where_the_button_is_now(monkeypatch):
    controls = showing("[Next] | [Back]")
    plan = await controls.executor.tools["press"].plan({"target": "next"}, Occasion())
    one, other = controls.desktop.windows[0].elements
    controls.desktop.change("Next", box=other.box)
    controls.desktop.change("Back", box=one.box)

    async def decline(_):
        return False

    monkeypatch.setattr(controls.desktop, "press", decline)
    report = await plan.perform(False)
    assert (controls.desktop.pressed, report.outcome) == (["Next"], Outcome.NO_EFFECT)


@pytest.mark.parametrize(("width", "points"), [(900, []), (260, [(270, 40)])])
@pytest.mark.parametrize("pid", [7, 8])
async def test_no_click_lands_on_what_covers_the_target(pid, width, points):
    controls = showing("<item:Notes>")
    controls.display.show(window(), Box(0, 0, width, 600), is_popup=True, opaque=(), pid=pid)
    await controls("double_click", "notes")
    assert [each[0] for each in controls.input.clicks] == points


@pytest.mark.parametrize(
    ("drawing", "outcome"),
    [
        (None, Outcome.NO_EFFECT),
        (WORD.moved(0, 22), Outcome.UNVERIFIED),
        (Box(300, 300, 300, 200), Outcome.CONFIRMED),
    ],
)
async def test_without_a_tree_the_pixels_find_the_target_and_judge_the_click(
    drawing, outcome, monkeypatch
):
    controls, canvas = painted("Next")
    click = controls.input.click

    async def clicked(*arguments):
        await click(*arguments)
        if drawing:
            controls.display.draw(canvas, drawing, 90)

    monkeypatch.setattr(controls.input, "click", clicked)
    assert (await controls("press", "next")).outcome is outcome
    assert [each[0] for each in controls.input.clicks] == [WORD.centre]


async def test_pixels_that_say_something_else_by_now_are_not_clicked():
    controls, canvas = painted("Next")
    plan = await controls.executor.tools["press"].plan({"target": "next"}, Occasion())
    controls.display.draw(canvas, WORD, 20)
    with pytest.raises(ActionError, match="window changed"):
        await plan.perform(False)
    assert controls.input.clicks == []


@pytest.mark.parametrize(("read", "said"), [("Delete", "delete"), ("Sent", "send")])
async def test_text_from_pixels_passes_the_gate_as_read_and_as_said(read, said):
    controls, _ = painted(read)
    assert (await controls("press", said)).outcome is Outcome.NEEDS_APPROVAL


async def test_of_words_that_ocr_has_joined_the_one_that_was_said_is_clicked():
    controls, _ = painted("Tools Help")
    await controls("press", "help")
    (((x, _), *_),) = controls.input.clicks
    assert WORD.x + 0.7 * WORD.width < x < WORD.right


async def test_a_drag_is_judged_by_its_end_and_proved_only_by_a_move():
    controls = showing("<item:Notes> | <item:Archive> | <item:Trash>")
    assert (await controls("drag", "notes", "trash")).outcome is Outcome.NEEDS_APPROVAL
    assert (await controls("drag", "notes", "archive")).outcome is Outcome.UNVERIFIED
    assert controls.input.drags == [((215, 40), (365, 40))]


async def test_a_second_doubt_in_one_drag_stops_it():
    controls = showing("<item:Notes> | <item:Archive>", "<item:Notes> | <item:Archive>")
    result = await controls("drag", "notes", "archive", asker=User("one"))
    assert (result.outcome, controls.input.drags) == (Outcome.FAILED, [])


async def test_the_wheel_is_never_turned_over_a_slider():
    slider = control("Volume", Role.SLIDER, box=Box(400, 280, 100, 40))
    controls = FakeControls(FakeAccessibility(window(slider)))
    assert (await controls("scroll", "down")).outcome is Outcome.NO_EFFECT
    (((x, _), right, down),) = controls.input.scrolls
    assert not slider.box.x <= x < slider.box.right
    assert right == 0 < down


async def test_an_item_with_a_rival_is_looked_for_in_the_menu_that_was_named():
    menu = control("Table", Role.MENU)
    closed = [control("Properties", Role.MENU_ITEM, State.HIDDEN) for _ in range(2)]
    opened = replace(
        closed[1], states=frozenset(), box=Box(10, 50, 80, 20), label="Table Properties"
    )
    desktop = FakeAccessibility(window(menu, *closed))

    def open_menu():
        desktop.windows[0] = replace(desktop.windows[0], elements=(menu, closed[0], opened))

    desktop.effects["Table"] = open_menu
    await FakeControls(desktop)("menu_item", "properties", "table")
    assert desktop.pressed == ["Table", "Table Properties"]
