"""An element map as JSON: what `pace screen read` prints and `pace screen find --map` reads."""

import json
from collections.abc import Iterable
from dataclasses import astuple
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, Field, ValidationError, field_validator

from pace.core.elements import Element, Role, Source, State
from pace.core.errors import BadInputError
from pace.core.geometry import Box
from pace.core.tables import table
from pace.screen.labels import plain_words

MAX_MEGABYTES = 20
MAX_ELEMENTS = 50_000

Id = bool | int | Annotated[float, Field(allow_inf_nan=False)] | str
Coordinate = Annotated[float, Field(ge=-1e7, le=1e7)]

_EXPECTED = {
    "id": "a number or a string",
    "box": "[x, y, width, height] or null",
    "states": 'a list such as ["disabled"]',
}


def to_json(elements: Iterable[Element]) -> list[dict[str, Any]]:
    """The ids count from 1, as the marks do."""
    return [
        {
            "id": number,
            "role": element.role.value,
            "label": element.label,
            "text": element.text,
            "box": list(astuple(element.box)) if element.box else None,
            "source": element.source.value,
            "states": sorted(state.value for state in element.states),
        }
        for number, element in enumerate(elements, 1)
    ]


def load(path: Path) -> list[tuple[Id, Element]]:
    """Each element with its id as the file gives it, or else its place in the file, from 1."""
    loaded: dict[str, tuple[Id, Element]] = {}
    for number, written in enumerate(_entries(path), 1):
        try:
            entry = _Entry.model_validate(written)
        except ValidationError as error:
            raise BadInputError(f"Element {number} of {path} {_fault(error)}.") from None
        id = number if entry.id is None else entry.id
        if repr(id) in loaded:
            raise BadInputError(f"Element {number} of {path} repeats an id: give each its own.")
        loaded[repr(id)] = id, entry.element(str(number))
    return list(loaded.values())


def _entries(path: Path) -> list[object]:
    fix = "give a file that `pace screen read --json` printed"
    limit = MAX_MEGABYTES * 2**20
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
        if len(content) > limit:
            raise BadInputError(f"{path} is over {MAX_MEGABYTES} MB: {fix}.")
        document = json.loads(content)
    except OSError as error:
        raise BadInputError(f"Could not read {path} ({error.strerror}): {fix}.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInputError(f"{path} is not valid JSON at {place}: {fix}.") from None
    except RecursionError:
        raise BadInputError(f"{path} is nested too deeply to be a map: {fix}.") from None
    except ValueError:
        raise BadInputError(f"{path} is not JSON in UTF-8: {fix}.") from None
    entries = document.get("elements") if isinstance(document, dict) else document
    if not isinstance(entries, list):
        raise BadInputError(f'{path} has no list of "elements": {fix}.')
    if len(entries) > MAX_ELEMENTS:
        raise BadInputError(f"{path} has over {MAX_ELEMENTS:,} elements: give a smaller map.")
    return entries


def _fault(error: ValidationError) -> str:
    if place := error.errors()[0]["loc"]:
        return f'has an unusable "{place[0]}": write {_EXPECTED.get(str(place[0]), "a string")}'
    return 'is not an object: write it as {"id": 1, "role": "button", "label": "Save"}'


class _Box(BaseModel):
    x: Coordinate = Field(validation_alias=AliasChoices("x", "left"))
    y: Coordinate = Field(validation_alias=AliasChoices("y", "top"))
    width: Coordinate = Field(validation_alias=AliasChoices("width", "w"))
    height: Coordinate = Field(validation_alias=AliasChoices("height", "h"))


class _Entry(BaseModel, coerce_numbers_to_str=True):
    id: Id | None = None
    role: str | None = None
    label: str | None = Field(None, validation_alias=AliasChoices("label", "name"))
    text: str | None = None
    box: _Box | None = None
    source: str | None = None
    states: list[str] | None = None

    @field_validator("box", mode="before")
    @classmethod
    def _name_the_numbers(cls, box: object) -> object:
        return dict(zip(_Box.model_fields, box, strict=True)) if isinstance(box, list) else box

    def element(self, id: str) -> Element:
        role = _roles().get(_plain(self.role).removeprefix("ax"), Role.TEXT)
        named = set(map(_plain, self.states or ()))
        states = frozenset(state for state in State if state in named)
        source = next(
            (each for each in Source if each == _plain(self.source)), Source.ACCESSIBILITY
        )
        box = None
        if (at := self.box) and at.width > 0 and at.height > 0:
            box = Box.between(at.x, at.y, at.x + at.width, at.y + at.height)
        return Element(id, role, self.label or "", states, box, self.text or "", source)


def _plain(name: str | None) -> str:
    return "".join(plain_words(name or ""))


@cache
def _roles() -> dict[str, Role]:
    names = table(__package__, "role_names")
    return {name: Role(role) for role, others in names.items() for name in others.split()}
