from unittest.mock import AsyncMock, Mock

import numpy as np
import pytest

from pace.core.elements import Element, Role, State
from pace.core.frames import Frame
from pace.core.geometry import Box, Monitor
from pace.screen.recovery import MOST_MARKS, Miss, Reason, Verdict, recover

# At 2x, above and to the left of the main monitor.
FRAME = Frame(Monitor("left", Box(-800, -100, 800, 600), 2), np.zeros((1200, 1600, 4), np.uint8))
SAVE = Element("save", Role.BUTTON, "Save", box=Box(-700, -50, 80, 30))
SEND = Element("send", Role.BUTTON, "Send", box=Box(-300, 200, 100, 40))
MISS = Miss("send", SAVE.box.centre, SAVE.id)


async def decide(mark, elements=(SEND, SAVE), miss=MISS, trusted=True):
    render, pick = Mock(), AsyncMock(return_value=mark)
    is_trusted = AsyncMock(return_value=trusted)
    verdict = await recover(miss, FRAME, elements, is_trusted=is_trusted, render=render, pick=pick)
    return verdict, render, pick


async def test_marks_are_drawn_in_pixels_and_the_click_is_on_the_desktop():
    verdict, render, pick = await decide(2)
    assert render.call_args.args[1] == {1: Box(200, 100, 160, 60), 2: Box(1000, 600, 200, 80)}
    pick.assert_awaited_once_with(render.return_value, "send", 2)
    assert verdict == Verdict(Reason.PICKED, SEND, (-250, 220))


@pytest.mark.parametrize(
    ("mark", "reason"),
    [(None, Reason.NO_MARK), (1, Reason.SAME_ELEMENT)]
    + [(mark, Reason.UNKNOWN_MARK) for mark in (-1, 0, 3)],
)
async def test_a_doubtful_answer_gives_no_click(mark, reason):
    assert (await decide(mark))[0] == Verdict(reason)


@pytest.mark.parametrize("miss", [Miss("send", (0, 0), SAVE.id), Miss("send", SAVE.box.centre)])
async def test_what_missed_is_known_by_its_id_or_its_place(miss):
    assert (await decide(1, miss=miss))[0] == Verdict(Reason.SAME_ELEMENT)


async def test_an_untrusted_model_is_not_asked():
    verdict, _, pick = await decide(2, trusted=False)
    assert verdict == Verdict(Reason.UNTRUSTED)
    pick.assert_not_called()


async def test_what_cannot_be_clicked_there_is_no_candidate():
    others = [
        Element("a", Role.BUTTON, "Send"),
        Element("b", Role.BUTTON, "Send", box=Box(10, 10, 50, 20)),
        Element("c", Role.BUTTON, "Send", frozenset({State.DISABLED}), SEND.box),
        Element("d", Role.MENU_ITEM, "Send", frozenset({State.HIDDEN}), SEND.box),
    ]
    assert (await decide(2, [SAVE, *others]))[0] == Verdict(Reason.NO_CANDIDATES)


async def test_a_control_across_two_monitors_is_clicked_where_the_model_saw_it():
    wide = Element("wide", Role.BUTTON, "Send", box=Box(-20, 0, 200, 20))
    assert (await decide(1, [wide]))[0].point == (-10, 10)


async def test_of_too_many_candidates_controls_are_kept_before_text():
    words = [Element(str(y), Role.TEXT, "word", box=Box(-700, y, 30, 1)) for y in range(100)]
    verdict, _, pick = await decide(MOST_MARKS, [*words, SEND])
    assert (verdict.element, pick.call_args.args[2]) == (SEND, MOST_MARKS)
