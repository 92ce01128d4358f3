from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.core.elements import Element, Role
from pace.core.geometry import Box
from pace.screen.layout import captions, rows
from tests.support.drawing import drawn


def text(id, *box):
    return Element(id, Role.TEXT, id, box=Box(*box) if box else None)


def test_rows_follow_the_eye():
    elements = [
        text("hidden"),
        text("below", -300, 30, 50, 20),
        text("button", 200, -4, 80, 30),
        text("caption", -300, 2, 50, 16),
        text("picture", 400, -30, 90, 90),
    ]
    ids = [[element.id for element in row] for row in rows(elements)]
    assert ids == [["caption", "button", "picture"], ["below"], ["hidden"]]


@given(st.lists(st.tuples(*[st.integers(-99, 99)] * 2, *[st.integers(1, 50)] * 2)))
def test_every_element_is_in_one_row_in_order(boxes):
    elements = [text(str(number), *box) for number, box in enumerate(boxes)]
    found = rows(elements)
    assert sorted((each for row in found for each in row), key=elements.index) == elements
    assert all(row == sorted(row, key=lambda each: each.box.x) for row in found)


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        (["Name | <field:> | City | <field:>"], {"1.2": "Name", "1.4": "City"}),
        (["Name | City", "<field:> | <field:>"], {"2.1": "Name", "2.2": "City"}),
        (["Note | <checkbox:> | Remember me"], {"1.2": "Remember me"}),
        (["Wi-Fi | | | <toggle:On>"], {"1.4": "Wi-Fi"}),
        (["Name", "", "", "", "<field:>"], {}),
        (["Options | <checkbox:Bold>", "[Go] | <field:>"], {}),
    ],
)
def test_a_control_is_named_by_the_text_beside_or_above_it(lines, named):
    assert captions(rows(drawn(*lines))) == named


def test_the_field_in_a_combo_box_takes_the_caption():
    caption, combo = drawn("Search for | <combo_box:>")
    field = replace(combo, id="field", role=Role.FIELD)
    assert captions(rows([caption, combo, field])) == {"field": "Search for"}
