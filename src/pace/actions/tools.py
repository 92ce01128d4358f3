"""Declaring a tool. Its function only looks and plans, so no tool can act ahead of the gate."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, create_model

from pace.actions.approval import Risk, Target
from pace.core.actions import Outcome
from pace.core.errors import PaceError


class ActionError(PaceError):
    """The action cannot be done. The message is the sentence that Pace says."""


@dataclass(frozen=True)
class Report:
    outcome: Outcome
    message: str


@dataclass(frozen=True)
class Plan:
    summary: str  # completes "Shall I ...?", with the real target: "press Delete"
    perform: Callable[[bool], Awaitable[Report]]  # told whether it waited for an approval
    target: Target | None = None  # what the gate judges


Planner = Callable[..., Awaitable[Plan]]


@dataclass(frozen=True)
class Tool:
    name: str
    risk: Risk
    undo: str | None  # the tool that reverses this one, if any does
    parameters: type[BaseModel]
    plan: Planner

    @property
    def schema(self) -> dict[str, Any]:
        """JSON schema of the arguments, with the tool's name as title and its description."""
        return self.parameters.model_json_schema()

    def validate(self, arguments: Mapping[str, object]) -> dict[str, object]:
        """The arguments with their declared types. Raises pydantic's ValidationError."""
        return dict(self.parameters.model_validate(arguments))


def tool(*, risk: Risk, undo: str | None) -> Callable[[Planner], Tool]:
    """Make a tool of a typed async function: its name, docstring and signature are the schema."""

    def declare(function: Planner) -> Tool:
        hints = get_type_hints(function, include_extras=True)
        fields: dict[str, Any] = {
            name: (hints[name], ... if parameter.default is parameter.empty else parameter.default)
            for name, parameter in inspect.signature(function).parameters.items()
        }
        parameters = create_model(
            function.__name__,
            __doc__=inspect.getdoc(function),
            __config__=ConfigDict(extra="forbid", str_strip_whitespace=True),
            **fields,
        )
        return Tool(function.__name__, risk, undo, parameters, function)

    return declare
