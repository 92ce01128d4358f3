"""What the model may choose from in one step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pace.actions.tools import Tool
from pace.core.elements import Element
from pace.planning.envelope import Option, record


@dataclass(frozen=True)
class Offer:
    tool: Tool
    option: Option
    handles: Mapping[str, Element] = field(default_factory=dict)


def offer(
    tool: Tool,
    values: Mapping[str, Sequence[object]],
    handles: Mapping[str, Element] | None = None,
) -> Offer:
    """The tool, with each argument held to one of a few values."""
    arguments = record({name: {"enum": list(each)} for name, each in values.items()})
    return Offer(tool, Option(tool.name, arguments), handles or {})
