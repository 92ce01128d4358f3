"""The hold-to-talk chord: its notation, and what each key event means for it."""

import re
import string
from dataclasses import dataclass, replace
from enum import Enum, auto

from pace.core.errors import BadInputError

MODIFIERS = ("ctrl", "alt", "shift", "super")
MODIFIER_KEYS = frozenset(
    {f"{side}_{name}" for side in ("left", "right") for name in MODIFIERS} | {"altgr"}
)
TYPING_KEYS = frozenset({*string.ascii_lowercase, *string.digits, "space"})
SPARE_KEYS = frozenset({f"f{n}" for n in range(1, 25)} | {"insert", "menu", "pause", "scroll_lock"})
ORDINARY_KEYS = TYPING_KEYS | SPARE_KEYS


class KeyChange(Enum):
    PRESSED = auto()
    RELEASED = auto()
    ABORTED = auto()  # the chord was the start of another shortcut: drop the recording


@dataclass(frozen=True)
class Chord:
    parts: frozenset[frozenset[str]]  # any one key of a part holds it, as either Ctrl does

    @property
    def keys(self) -> frozenset[str]:
        return frozenset().union(*self.parts)

    def is_held_by(self, keys: frozenset[str]) -> bool:
        return all(part & keys for part in self.parts)


def parse_chord(text: str) -> Chord:
    """Read a chord such as "ctrl+alt", "right_ctrl" or "super+f9"."""
    names = [re.sub(r"[\s-]+", "_", name.strip()) for name in text.lower().split("+")]
    parts = [_keys_named(name) for name in names]
    ordinary = ORDINARY_KEYS.intersection(names)
    chord = Chord(frozenset(parts))
    if not all(parts):
        problem = "names a key that Pace does not know"
    elif sum(map(len, parts)) != len(chord.keys):
        problem = "names a key twice"
    elif len(ordinary) > 1:
        problem = "has more than one ordinary key"
    elif ordinary & TYPING_KEYS and all(key in ordinary or "shift" in key for key in names):
        problem = "would open the microphone as you type"
    else:
        return chord
    raise BadInputError(
        f'The talk key "{text}" {problem}; join ctrl, alt, shift or super and at most one '
        'other key with "+", as in "ctrl+alt", "right_ctrl" or "super+f9".'
    )


def _keys_named(name: str) -> frozenset[str]:
    if name in MODIFIERS:
        return frozenset({f"left_{name}", f"right_{name}"})
    return frozenset({name}) & (MODIFIER_KEYS | ORDINARY_KEYS)


@dataclass(frozen=True)
class Keyboard:
    """All that is remembered of the keyboard. What the user types is never part of it."""

    held: frozenset[str] = frozenset()  # only modifiers and keys of the chord
    talking: bool = False


def key_down(chord: Chord, before: Keyboard, key: str | None) -> tuple[Keyboard, KeyChange | None]:
    """`key` is None for a key that is neither a modifier nor in the chord."""
    if key in before.held:  # auto-repeat
        return before, None
    held = before.held if key is None else before.held | {key}
    if before.talking and key not in chord.keys:
        return Keyboard(held), KeyChange.ABORTED
    completes = chord.is_held_by(held) and not chord.is_held_by(before.held)
    if completes and held <= chord.keys:
        return Keyboard(held, talking=True), KeyChange.PRESSED
    return replace(before, held=held), None


def key_up(chord: Chord, before: Keyboard, key: str | None) -> tuple[Keyboard, KeyChange | None]:
    held = before.held - {key}
    if before.talking and not chord.is_held_by(held):
        return Keyboard(held), KeyChange.RELEASED
    return replace(before, held=held), None
