import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.core.errors import BadInputError
from pace.desktop import KeyChange, parse_chord
from tests.support.fake_desktop import FakeHotkey


def test_notation_is_forgiving():
    assert parse_chord(" Alt + CTRL ") == parse_chord("ctrl+alt")
    assert parse_chord("Right Ctrl") == parse_chord("right_ctrl")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "does not know"),
        ("ctrl+", "does not know"),
        ("ctrl+banana", "does not know"),
        ("ctrl+left_ctrl", "twice"),
        ("f8+f9", "more than one"),
        ("space", "as you type"),
        ("shift+a", "as you type"),
    ],
)
def test_a_bad_chord_is_explained(text, problem):
    with pytest.raises(BadInputError, match=problem):
        parse_chord(text)


KEYS = ["left_ctrl", "right_ctrl", "left_alt", "left_shift", "altgr", "f9", "t"]


@given(
    st.sampled_from(["ctrl+alt", "right_ctrl", "f9", "ctrl+f9"]),
    st.lists(st.tuples(st.sampled_from(["down", "up"]), st.sampled_from(KEYS))),
)
def test_every_press_ends_exactly_once_and_nothing_sticks(chord, events):
    changes = []
    keys = FakeHotkey(chord, changes.append)
    for direction, key in events:
        getattr(keys, direction)(key)
    keys.up(*KEYS)
    assert re.fullmatch("(P[RA])*", "".join(change.name[0] for change in changes))

    changes.clear()
    keys.down(*(min(part) for part in parse_chord(chord).parts))
    assert changes == [KeyChange.PRESSED]


@given(st.permutations(["left_ctrl", "left_alt", "x"]), st.sampled_from(["left_shift", "altgr"]))
def test_a_longer_shortcut_never_gives_a_turn(order, extra):
    changes = []
    keys = FakeHotkey("ctrl+alt", changes.append)
    held = [extra if key == "x" else key for key in order]
    keys.down(*held)
    keys.up(*reversed(held))
    assert KeyChange.RELEASED not in changes
