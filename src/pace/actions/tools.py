"""Declaring a tool. Its function only looks and plans, so no tool can act ahead of the gate."""

import inspect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, get_type_hints

from pydantic import ConfigDict, Field, ValidationError, create_model

from pace.actions.approval import Verdict
from pace.core.actions import Asker, Outcome, Situation
from pace.core.elements import Element
from pace.core.errors import PaceError

Arguments = Mapping[str, object]

NAMES_ELEMENT = "x-element"  # marks a `Label` in a schema, for the planner to fill with handles
Label = Annotated[
    str,
    Field(
        min_length=1,
        max_length=200,
        description="The control's label or place, as said",
        json_schema_extra={NAMES_ELEMENT: True},
    ),
]


class Risk(StrEnum):
    READ_ONLY = "read_only"  # a question may use it
    HARMLESS = "harmless"
    JUDGED = "judged"  # each plan brings a verdict; one that does not, asks


class ActionError(PaceError):
    """The action cannot be done. The message is the sentence that Pace says."""


class BadArgumentsError(Exception):
    """Its `args` are the names of those that are missing or unusable."""


@dataclass(frozen=True)
class Occasion:
    """The request that a call belongs to."""

    asker: Asker | None = None
    dry_run: bool = False
    is_wanted: Callable[[], bool] = lambda: True  # false once the user has interrupted
    situation: Situation = field(default_factory=Situation)  # empty after a request's first step
    spoken: bool = False  # the words come from the recogniser
    by_model: bool = False  # the planner chose the call
    handles: Mapping[str, Element] = field(default_factory=dict)  # the planner's `Label`s


@dataclass(frozen=True)
class Report:
    outcome: Outcome
    message: str  # may be empty, where a word would only be in the way
    undo: Callable[[], Awaitable["Report"]] | None = None  # refuses if things have moved on
    output: str = field(default="", repr=False)
    left_no_mark: bool = False  # it only moved about, so "undo that" means the action before it


@dataclass(frozen=True)
class Plan:
    summary: str  # completes "Shall I ...?", with the real arguments: "press Delete"
    perform: Callable[[bool], Awaitable[Report]]  # told whether it waited for the user's answer
    verdict: Verdict | None = None
    is_secret: bool = False  # its text is for a password field


@dataclass(frozen=True)
class Choice:
    """Several things fit what was said. The user picks one by its name or its number."""

    phrase: str
    options: Sequence[tuple[str, Callable[[], Awaitable[Plan]]]]


Planner = Callable[..., Awaitable[Plan | Choice]]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    risk: Risk
    undo: str | None  # what "undo that" does after it, for `pace tools`
    schema: dict[str, Any]  # of the arguments
    plan: Callable[[Arguments, Occasion], Awaitable[Plan | Choice]]  # raises BadArgumentsError
    dictates: bool = False  # its arguments are text for a field: never stored, and never dropped
    claims_read_only: bool = False  # says its MCP server: a question may use it, but it still asks


def tool(*, risk: Risk, undo: str | None, dictates: bool = False) -> Callable[[Planner], Tool]:
    """Make a tool of a typed async function: its name, docstring and signature are the schema.

    A parameter called `occasion` is no argument: it gets the `Occasion`.
    """

    def declare(function: Planner) -> Tool:
        hints = get_type_hints(function, include_extras=True)
        fields: dict[str, Any] = {
            name: (hints[name], ... if parameter.default is parameter.empty else parameter.default)
            for name, parameter in inspect.signature(function).parameters.items()
            if name != "occasion"
        }
        config = ConfigDict(extra="forbid", str_strip_whitespace=True)
        parameters = create_model(function.__name__, __config__=config, **fields)

        async def plan(arguments: Arguments, occasion: Occasion) -> Plan | Choice:
            try:
                values = vars(parameters.model_validate(arguments))
            except ValidationError as error:
                names = {str(problem["loc"][0]) for problem in error.errors()}
                raise BadArgumentsError(*sorted(names)) from None
            if "occasion" in hints:
                values["occasion"] = occasion
            return await function(**values)

        description, schema = inspect.getdoc(function) or "", parameters.model_json_schema()
        return Tool(function.__name__, description, risk, undo, schema, plan, dictates)

    return declare
