"""The prompt for one step. All but its last message is the same for every request."""

import json
from collections.abc import Sequence
from textwrap import shorten

from pace.core.tables import table
from pace.models.chat import Json, Message
from pace.planning.envelope import Option

_LONGEST_ABOUT = 80  # characters
_LONGEST_RESULT = 600


def messages(request: str, options: Sequence[Option], result: str = "") -> list[Message]:
    """`result` is what the last tool returned."""
    prompt = table(__package__, "step_prompt")
    lines = [f"Result: {_json(result[:_LONGEST_RESULT])}"] if result else []
    if options:
        lines += ["Tools:", *map(_line, options)]
    return [
        Message("system", prompt["system"]),
        *(Message(role, text) for each in prompt["examples"] for role, text in each.items()),
        Message("user", "\n".join([*lines, f"Request: {request}"])),
    ]


def _line(option: Option) -> str:
    properties = option.arguments["properties"]
    needed = (f"{name}={_values(properties[name])}" for name in option.arguments["required"])
    about = shorten(option.about[: 10 * _LONGEST_ABOUT], _LONGEST_ABOUT, placeholder="")
    return f"{option.tool}({', '.join(needed)}) {about}".rstrip()


def _values(schema: Json) -> str:
    return "|".join(map(_json, schema.get("enum", ()))) or "?"


def _json(value: object) -> str:
    """Quoted, so that a label or a result cannot pass for a line of the prompt."""
    return json.dumps(value, ensure_ascii=False)
