import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pace.core.geometry import Box
from pace.screen.changes import changed_tiles


def blank(width=1920, height=1080):
    return np.zeros((height, width, 4), np.uint8)


@given(st.integers(1, 150), st.integers(1, 150), st.data())
def test_each_changed_pixel_lies_in_exactly_one_box(width, height, data):
    spot = st.tuples(st.integers(0, height - 1), st.integers(0, width - 1), st.integers(0, 2))
    spots = data.draw(st.lists(spot, max_size=12))
    after = blank(width, height)
    for each in spots:
        after[each] = 1
    boxes = changed_tiles(blank(width, height), after)
    assert all(sum(box.contains(x, y) for box in boxes) == 1 for y, x, _ in spots)
    assert all(box & Box(0, 0, width, height) == box and after[box.slices].any() for box in boxes)


def test_neighbouring_tiles_merge_and_distant_ones_do_not():
    after = blank()
    after[20:40, 100:700] = after[1079, 1919] = 255
    assert changed_tiles(blank(), after) == [Box(96, 16, 608, 32), Box(1904, 1072, 16, 8)]


def test_the_unused_byte_is_no_change():
    after = blank()
    after[..., 3] = 255
    assert changed_tiles(blank(), after) == []


def test_crops_can_be_compared():
    after = blank()
    after[105, 203] = 9
    crop = Box(200, 100, 51, 33).slices
    assert changed_tiles(blank()[crop], after[crop]) == [Box(0, 0, 16, 16)]


def test_another_size_changes_everything():
    assert changed_tiles(blank(), blank(800, 600)) == [Box(0, 0, 800, 600)]
