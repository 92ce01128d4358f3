from hypothesis import given
from hypothesis import strategies as st

from pace.core.geometry import Box
from pace.desktop.linux.placement import Placement

corners, sizes = st.integers(-3000, 3000), st.integers(300, 1500)
windows = st.builds(Box, corners, corners, sizes, sizes)


@given(windows, st.sampled_from([1, 1.1, 1.25, 1.5, 2, 3]), corners, corners)
def test_a_control_lands_where_it_is_drawn(told, scale, x, y):
    real = Box(x, y, round(told.width * scale), round(told.height * scale))
    corner = Box(told.right - 40, told.bottom - 20, 40, 20)
    placed = Placement.fit(told, real).to_desktop(corner)
    assert abs(placed.right - real.right) <= 4
    assert abs(placed.bottom - real.bottom) <= 4


def test_a_window_of_another_shape_does_not_fit():
    assert Placement.fit(Box(0, 0, 800, 600), Box(0, 0, 800, 300)) is None
