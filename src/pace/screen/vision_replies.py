"""The shapes that a vision model is asked to answer in, and what can be saved of its answers."""

import re
from collections.abc import Iterator
from contextlib import suppress

import json_repair

from pace.core.elements import Element, Role, Source
from pace.core.frames import Pixels
from pace.core.geometry import Box
from pace.models.chat import Json

MOST_ELEMENTS = 24
SCALE = 1000  # coordinates are thousandths of the picture, as most grounding models learn them

_LONGEST_REPLY = 8000  # characters; a server may ignore the limit on tokens
_LONGEST_LABEL = 200
_BLANK_CONTRAST = 8  # of 255
_SAME_BOX = 0.8  # the share of two boxes that they have in common

_ROLES = {role.value: role for role in Role if role is not Role.PASSWORD}
_THOUGHTS = re.compile(r"<think>.*?(</think>|$)", re.DOTALL)
_NUMBER = re.compile(r"-?\d{1,6}(?:\.\d+)?")
_UNFINISHED_NUMBER = re.compile(r"[\d.]{1,20}$")
_BOX_IN_PROSE = re.compile(rf"[\[(]\s*(?:{_NUMBER.pattern}\s*,\s*){{3}}{_NUMBER.pattern}\s*[\])]")
_LIST_MARKER = re.compile(r"^\s*\d+[.)]\s")


def _object(**properties: Json) -> Json:
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


def _integer(most: int) -> Json:
    return {"type": "integer", "minimum": 0, "maximum": most}


MAP_SCHEMA = _object(
    caption={"type": "string", "maxLength": _LONGEST_LABEL},
    elements={
        "type": "array",
        "maxItems": MOST_ELEMENTS,
        "items": _object(
            role={"type": "string", "enum": list(_ROLES)},
            label={"type": "string", "maxLength": 80},
            bbox_2d={"type": "array", "items": _integer(SCALE), "minItems": 4, "maxItems": 4},
        ),
    },
)


def mark_schema(count: int) -> Json:
    return _object(mark=_integer(count))


def read_mark(reply: str, count: int) -> int | None:
    """The one mark that the reply names. With two numbers in it, either could be meant."""
    text = _answer(reply)
    named = [each["mark"] for each in _objects(text) if "mark" in each]
    numbers = set(_NUMBER.findall(str(named) if named else text))
    number = numbers.pop() if len(numbers) == 1 else ""
    return int(number) if number.isdecimal() and 1 <= int(number) <= count else None


def captioned(caption: object, pixels: Pixels) -> list[Element]:
    """The whole picture as one element, if there is anything to say of it."""
    label, (height, width) = _line(caption), pixels.shape[:2]
    return [_element(Role.IMAGE, label, Box(0, 0, width, height))] if label else []


def read_map(reply: str, pixels: Pixels) -> list[Element]:
    """The picture with its caption, then each element whose box can be true."""
    text = _answer(reply)
    # Cut off in its last number, a box would still have four.
    objects = list(_objects(_UNFINISHED_NUMBER.sub("", text)))
    entries = objects or list(_entries_in_prose(text))
    caption = next((each["caption"] for each in objects if "caption" in each), "")
    found: dict[Box, Element] = {}
    for entry in entries:
        box = _box(entry, pixels)
        if box and len(found) < MOST_ELEMENTS and not any(_is_same(box, b) for b in found):
            role = _line(entry.get("role") or entry.get("type")).lower().replace(" ", "_")
            label = _line(entry.get("label") or entry.get("text") or entry.get("name"))
            found[box] = _element(_ROLES.get(role, Role.TEXT), label, box)
    return [*captioned(caption if entries else text, pixels), *found.values()]


def _answer(reply: str) -> str:
    return _THOUGHTS.sub("", reply[:_LONGEST_REPLY]).strip()


def _objects(text: str) -> Iterator[Json]:
    """Every JSON object in the text, however deep, in order."""
    pending: list[object] = []
    if "{" in text:
        with suppress(ValueError, RecursionError):
            pending.append(json_repair.loads(text[text.index("{") :]))
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            yield value
            value = list(value.values())
        if isinstance(value, list):
            pending += reversed(value)


def _entries_in_prose(text: str) -> Iterator[Json]:
    """Lines such as `2. Save: [10, 20, 90, 60]`."""
    for line in text.splitlines():
        if box := _BOX_IN_PROSE.search(line):
            label = _LIST_MARKER.sub("", line[: box.start()]).strip(" \t-*:=\"'`")
            yield {"label": label, "box": _NUMBER.findall(box[0])}


def _box(entry: Json, pixels: Pixels) -> Box | None:
    key = next((key for key in ("bbox_2d", "bbox", "box", "box_2d") if key in entry), "")
    if not isinstance(edges := entry.get(key), list):
        return None
    try:
        left, top, right, bottom = map(float, edges)
    except (TypeError, ValueError, OverflowError):
        return None
    if key == "box_2d":  # Gemma's own name for it, under which rows come first
        left, top, right, bottom = top, left, bottom, right
    if not (0 <= left < right <= SCALE and 0 <= top < bottom <= SCALE):  # false of a NaN too
        return None
    scale = 1 if max(right, bottom) <= 1 else SCALE  # some answer in fractions
    height, width = pixels.shape[:2]
    box = Box.between(
        left * width / scale, top * height / scale, right * width / scale, bottom * height / scale
    )
    return None if is_blank(pixels[box.slices]) else box


def is_blank(pixels: Pixels) -> bool:
    if not pixels.size:
        return True
    spread = pixels.max(axis=0).max(axis=0) - pixels.min(axis=0).min(axis=0)
    return bool(spread[:3].max() < _BLANK_CONTRAST)


def _is_same(one: Box, other: Box) -> bool:
    shared = both.area if (both := one & other) else 0
    return shared >= _SAME_BOX * (one.area + other.area - shared)


def _line(text: object) -> str:
    words = text.split() if isinstance(text, str) else []
    return "".join(filter(str.isprintable, " ".join(words)))[:_LONGEST_LABEL]


def _element(role: Role, label: str, box: Box) -> Element:
    name = f"{Source.VISION} {role} {box.x},{box.y},{box.width},{box.height}"
    return Element(name, role, label, box=box, source=Source.VISION)
