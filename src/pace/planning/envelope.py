"""The planner's reply: its intent first, then spoken text or a payload, and nothing else."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum

from pydantic_core import from_json

from pace.core.actions import ToolCall
from pace.models.chat import Json


class Kind(StrEnum):
    ACTION = "action"
    ANSWER = "answer"
    QUESTION = "question"  # to the user
    NONE = "none"


@dataclass(frozen=True)
class Option:
    """A call that the model may make. One tool can be on offer with several sets of arguments."""

    tool: str
    arguments: Json = field(repr=False)  # their schema
    about: str = field(default="", repr=False)


@dataclass(frozen=True)
class Envelope:
    """What one step allows: any of the options, one kind of speech, and always `none`."""

    options: Sequence[Option]
    speech: Kind

    @property
    def schema(self) -> Json:
        shapes = [
            _shape(self.speech, spokenText={"type": "string"}),
            _shape(Kind.NONE),
        ]
        if self.options:
            calls = [record({each.tool: each.arguments}) for each in self.options]
            shapes.insert(0, _shape(Kind.ACTION, payload={"anyOf": calls}))
        return {"anyOf": shapes}

    def spoken(self, so_far: str) -> str:
        """The text in the start of a reply, if its intent allows any."""
        with suppress(ValueError):
            match from_json(so_far, allow_partial="trailing-strings"):
                case {"intent": self.speech, "spokenText": str(text)}:
                    return text
        return ""

    def call(self, reply: str) -> ToolCall | None:
        """None unless it is one of the options: a server may not hold the model to the schema."""
        from jsonschema import Draft202012Validator  # slow to import, and most turns need none

        try:
            parsed = from_json(reply, allow_inf_nan=False)
        except ValueError:
            return None
        if not Draft202012Validator(self.schema).is_valid(parsed) or "payload" not in parsed:
            return None
        return ToolCall(*parsed["payload"].popitem())


def record(properties: Json, required: Sequence[str] | None = None) -> Json:
    """The schema of an object with these properties and no others, by default all required."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties if required is None else required),
        "additionalProperties": False,
    }


def _shape(kind: Kind, **rest: Json) -> Json:
    return record({"intent": {"enum": [kind.value]}, **rest})
