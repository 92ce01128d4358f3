"""What every platform's input accepts."""

import re

from pace.core.errors import BadInputError
from pace.core.keys import CHORD

_UNTYPABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def split_chord(chord: str) -> tuple[list[str], str]:
    """The modifiers and the key."""
    if not re.fullmatch(CHORD, chord):
        raise BadInputError('Pace does not know those keys; name them as in "ctrl+shift+s".')
    *modifiers, key = chord.split("+")
    return modifiers, key


def check_typable(text: str) -> None:
    if _UNTYPABLE.search(text):
        raise BadInputError(
            "The text has a line break or another control character; press that as a key instead."
        )
