from contextlib import closing
from itertools import combinations

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.core.geometry import Box
from pace.screen.mark_tags import place_tags
from pace.screen.mark_trials import trial
from pace.screen.marks import draw_marks
from pace.screen.ocr import Ocr

PICTURE = Box(0, 0, 300, 200)
BOXES = st.builds(Box, *[st.integers(-50, 320)] * 2, *[st.integers(-5, 400)] * 2)


def blank(box=PICTURE, grey=255):
    return np.full((box.height, box.width, 4), grey, np.uint8)


def tags_for(boxes, pixels):
    return place_tags(pixels, dict(enumerate(boxes)), dict.fromkeys(range(len(boxes)), (20, 14)))


@given(
    st.lists(BOXES.map(PICTURE.__and__).filter(bool), min_size=1, max_size=12), st.integers(1, 3)
)
def test_every_box_gets_a_tag_of_its_own_inside_the_picture(boxes, copies):
    tags = tags_for(boxes * copies, blank())
    assert len(tags) == len(boxes) * copies
    assert all(tag & PICTURE == tag for tag in tags.values())
    assert not any(one.grown(1) & other for one, other in combinations(tags.values(), 2))


def test_two_thousand_boxes_on_one_spot_all_get_tags_that_do_not_overlap():
    pixels = blank(Box(0, 0, 1920, 1080), 0)
    for tag in tags_for([Box(900, 500, 30, 20)] * 2000, pixels).values():
        pixels[tag.slices] = 1
    assert pixels[..., 0].sum() == 2000 * 20 * 14


def test_in_a_tight_list_a_tag_touches_only_its_own_row_and_spares_its_text():
    rows, pixels = [Box(0, 22 * row, 300, 22) for row in range(9)], blank()
    texts = [Box(4, row.y + 6, 80, 10) for row in rows]
    for text in texts:
        pixels[text.slices][:, ::4] = 0
    for number, tag in tags_for(rows, pixels).items():
        assert [row for row in rows if row & tag] == [rows[number]]
        assert not tag & texts[number]


def test_a_small_icon_is_not_hidden_by_its_tag():
    icon = Box(100, 100, 16, 16)
    (tag,) = tags_for([icon], blank()).values()
    assert tag.grown(1) & icon
    assert not tag & icon


@given(st.dictionaries(st.integers(0, 9999), BOXES), st.integers(1, 300), st.integers(1, 200))
def test_any_boxes_on_any_picture_leave_the_original_alone(boxes, width, height):
    pixels = blank()[:height, :width]
    pixels.flags.writeable = False
    marked = draw_marks(pixels, boxes)
    assert marked.shape == pixels.shape
    assert (marked != pixels).any() == any(box & Box(0, 0, width, height) for box in boxes.values())


@pytest.mark.parametrize(("grey", "scale"), [(255, 1), (20, 2)])
async def test_the_numbers_can_be_read_at_their_boxes(grey, scale):
    places = {47: Box(20, 20, 120, 30), 308: Box(20, 90, 120, 30), 1526: Box(160, 150, 120, 30)}
    boxes = {number: box.scaled(scale) for number, box in places.items()}
    marked = draw_marks(blank(PICTURE.scaled(scale), grey), boxes)
    is_coloured = (np.ptp(marked[..., :3], axis=2) > 60).astype(np.uint8)
    tags = cv2.morphologyEx(is_coloured, cv2.MORPH_CLOSE, np.ones((4 * scale + 1,) * 2))
    figures = blank(PICTURE.scaled(scale))
    figures[tags > is_coloured] = 0  # what is not coloured within a tag, in black on white
    with closing(Ocr()) as ocr:
        lines = await ocr.read(figures)
    for number, box in boxes.items():
        assert [line.text for line in lines if line.box & box] == [str(number)]


def test_trials_are_seeded_shuffled_and_sometimes_have_no_answer():
    trials = [trial(seed) for seed in range(28)]
    assert np.array_equal(trial(5).marked, trials[5].marked)
    assert len({each.layout for each in trials if each.answer is None}) == 7
    assert len({each.answer for each in trials}) > 7
