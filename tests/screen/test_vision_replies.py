import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.core.elements import Role, Source
from pace.core.geometry import Box
from pace.screen.vision_replies import MOST_ELEMENTS, read_map, read_mark

# 200 by 100, and blank in its right half.
PICTURE = np.zeros((100, 200, 4), np.uint8)
PICTURE[:, :100] = np.random.default_rng(0).integers(0, 256, (100, 100, 4))
WHOLE = Box(0, 0, 200, 100)
SAVE = '{"role": "button", "label": "Save", "bbox_2d": [100, 200, 300, 400]}'


def read(reply):
    return [(each.role, each.label, each.box) for each in read_map(reply, PICTURE)]


def test_a_map_is_the_picture_and_then_its_parts():
    assert read(f'{{"caption": "A\\n form", "elements": [{SAVE}]}}') == [
        (Role.IMAGE, "A form", WHOLE),
        (Role.BUTTON, "Save", Box(20, 20, 40, 20)),
    ]


@pytest.mark.parametrize(
    "reply",
    [
        f"Here it is [as asked]:\n```json\n[{SAVE}]\n```\nAnything else?",
        f'<think>{{"box": [0, 0, 90, 90]}}</think>{SAVE}',
        f'{{"elements": [{SAVE}, {{"label": "Open", "bbox_2d": [10, 10, 90, 8',
        f'{{"elements": [{SAVE}, {{"lab',
        f"{SAVE}\n{SAVE.replace('100', '104')}",
        "{label: 'Save', bbox: [0.1, 0.2, 0.3, 0.4],}",
        '{"text": "Save", "box_2d": [200, 100, 400, 300]}',
        "I see:\n1. **Save**: (100, 200, 300, 400)",
    ],
)
def test_what_is_salvaged(reply):
    assert [each[1:] for each in read(reply)] == [("Save", Box(20, 20, 40, 20))]


@pytest.mark.parametrize(
    "box",
    [
        *("[-5, 0, 90, 90]", "[0, 0, 90, 1200]", "[90, 0, 10, 90]", "[10, 10, 10, 90]"),
        *("[0, 0, NaN, 90]", "[0, 0, 1e999, 90]", f"[0, 0, 90, {10**400}]", "[0, 0, 90]"),
        *("[600, 100, 900, 900]", '"0 0 90 90"', "[[0], 0, 90, 90]", "null"),
    ],
    ids=lambda box: box[:20],
)
def test_an_impossible_box_is_dropped(box):
    assert read(f'{{"label": "Save", "bbox_2d": {box}}}') == []


def test_plain_prose_is_the_caption():
    assert read("A chart of sales.") == [(Role.IMAGE, "A chart of sales.", WHOLE)]


def test_the_number_of_elements_is_bounded():
    boxes = [{"box": [0, top, 400, top + 20]} for top in range(0, 900, 20)]
    assert len(read(json.dumps(boxes))) == MOST_ELEMENTS


PIECES = st.sampled_from([*'{}[]",: \n-', "1", "250", '"box":', '"caption":', '"mark":', SAVE])


@given(st.text() | st.lists(PIECES).map("".join) | st.just('{"a":[' * 3000))
def test_any_reply_gives_only_what_can_be_true(reply):
    elements = read_map(reply, PICTURE)
    assert all(each.box & WHOLE == each.box and each.source is Source.VISION for each in elements)
    assert all(each.label.isprintable() for each in elements)
    assert read_mark(reply, 9) in (None, *range(1, 10))


@pytest.mark.parametrize(
    ("reply", "mark"),
    [
        ('{"mark": 7}', 7),
        ('Of the 9: ```{"mark": "7"}```', 7),
        ("It is number 7.", 7),
        ("<think>3 or 4?</think>7", 7),
        *((reply, None) for reply in ("", "3 or 4", "10", "-3", "2.5", '{"mark": 0}')),
        ('{"mark": null, "seen": 4}', None),
    ],
)
def test_reading_a_mark(reply, mark):
    assert read_mark(reply, 9) == mark
