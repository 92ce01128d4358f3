"""Fields that hold a secret although the app does not say so, as after "show password"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from pace.core.elements import Element, Role
from pace.core.geometry import Box
from pace.core.tables import table

MAX_LINE_HEIGHT = 120  # a taller field is a document, whatever is written above it
MAX_CAPTION_GAP = 12  # in heights of the field


def names_a_secret(label: str) -> bool:
    return bool(_secrets().search(label))


def without_secrets(elements: Sequence[Element]) -> list[Element]:
    """Secret fields become passwords with no text, and the text drawn inside them is left out."""
    texts = [each for each in elements if each.role is Role.TEXT]
    marked = [
        replace(each, role=Role.PASSWORD, text="")
        if each.role is Role.FIELD and names_a_secret(each.label or _caption(each.box, texts))
        else each
        for each in elements
    ]
    fields = [each.box for each in marked if each.role is Role.PASSWORD and each.box]
    return [
        each
        for each in marked
        if each.role is not Role.TEXT
        or not any(each.box and field.contains(*each.box.centre) for field in fields)
    ]


def _caption(field: Box | None, texts: Sequence[Element]) -> str:
    """What a person would take for the field's label: the text to its left, or just above."""
    if field is None or field.height > MAX_LINE_HEIGHT:
        return ""
    reach = MAX_CAPTION_GAP * field.height
    left = Box(field.x - reach, field.centre[1], reach, 1)
    above = Box(field.x, field.y - field.height, field.width, field.height)
    for place in (left, above):
        if labels := [each.label for each in texts if each.box and each.box & place]:
            return "\n".join(labels)
    return ""


@cache
def _secrets() -> re.Pattern[str]:
    lists = table(__package__, "passwords")
    parts, words = (
        "|".join(re.escape(entry) for language in lists[key].values() for entry in language)
        for key in ("parts", "words")
    )
    return re.compile(rf"(?i:{parts}|^\W*({words})\W*$)|\b({words})\b")
