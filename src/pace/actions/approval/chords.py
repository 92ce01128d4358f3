"""The kinds of chord, from `keys.toml`."""

import re

from pace.actions.approval.words import is_among
from pace.core.keys import MODIFIERS
from pace.core.tables import table
from pace.desktop import Focus

CHARACTER = re.compile(r"(shift\+)?(.|space|plus)")


def normal_chord(chord: str) -> str:
    """With its modifiers in order, once each, and its letter in lower case."""
    *held, key = chord.lower().split("+")
    return "+".join((*(each for each in MODIFIERS if each in held), key))


def only_moves(chord: str) -> bool:
    *held, key = chord.split("+")
    return is_kind("moving", key) and {*held} <= {"ctrl", "shift"}


def is_routine(chord: str, focus: Focus | None) -> bool:
    """Whether `judge_keys` can do without the window's elements, which are slow to read."""
    if is_kind("pasting", chord):  # only they may show that a field is a chat's
        return edits(chord, focus) and focus is not None and is_among("editors", focus.window.app)
    return only_moves(chord) or is_kind("ordinary", chord) or edits(chord, focus)


def edits(chord: str, focus: Focus | None) -> bool:
    """Whether it does no more than change the text that has the focus."""
    is_edit = is_kind("editing", chord) or bool(CHARACTER.fullmatch(chord))
    return is_edit and focus is not None and focus.is_editable


def is_kind(kind: str, chord: str) -> bool:
    return chord in table(__package__, "keys")[kind].split()
