"""A server's tool as one of Pace's own, behind the same gate."""

import asyncio
from collections.abc import Awaitable, Callable

from pace.actions.approval import Consequence, Verdict
from pace.actions.mcp import grants
from pace.actions.mcp.arguments import faults, in_full, visible
from pace.actions.mcp.catalogue import Reach, reach
from pace.actions.mcp.definition import Definition
from pace.actions.mcp.server import Server
from pace.actions.tools import (
    ActionError,
    Arguments,
    BadArgumentsError,
    Occasion,
    Plan,
    Report,
    Risk,
    Tool,
)
from pace.core.actions import Outcome
from pace.core.phrases import Phrases

MOST_ARGUMENTS = 100_000  # characters, as are the next two
MOST_OUTPUT = 100_000
_LONGEST_DESCRIPTION = 300

LookUp = Callable[[str, str], Awaitable[tuple[Server, Definition]]]


def as_tool(offered: Definition, look_up: LookUp, say: Phrases) -> Tool:
    """`look_up` reads the file and asks the server, since either may have changed."""
    address, name = (offered.entry.name, offered.name), visible(offered.full_name)

    async def plan(given: Arguments, _: Occasion) -> Plan:
        arguments = dict(given)
        if len(shown := in_full(arguments)) > MOST_ARGUMENTS:
            raise ActionError(say("too_long", tool=name, most=MOST_ARGUMENTS))
        planned = (await look_up(*address))[1]
        if (wrong := await asyncio.to_thread(faults, arguments, planned.schema)) is None:
            raise ActionError(say("bad_schema", tool=name))
        if wrong:
            raise BadArgumentsError(*sorted(map(visible, wrong)))

        async def perform(_: bool) -> Report:
            server, current = await look_up(*address)
            if current.fingerprint != planned.fingerprint:
                return Report(Outcome.REFUSED, say("changed", tool=name))
            return _report(await server.call(current.name, arguments), name, say)

        summary = say("call_with" if arguments else "call", tool=name, arguments=shown)
        if (where := reach(planned.entry)) is not Reach.LOCAL:
            summary += f" ({say(where, host=planned.entry.host)})"
        allowed = await asyncio.to_thread(grants.granted, planned.entry.name)
        is_allowed = allowed.get(planned.name) == planned.fingerprint
        verdict = (
            Verdict(None, "the user allowed it for good")
            if is_allowed
            else Verdict(Consequence.SERVING, "it is a server's tool")
        )
        return Plan(summary, perform, verdict)

    return Tool(
        name=name,
        description=offered.description[:_LONGEST_DESCRIPTION],
        risk=Risk.JUDGED,
        undo=None,
        schema=offered.schema,
        plan=plan,
        claims_read_only=offered.claims_read_only,
    )


def _report(answer: tuple[bool, str] | None, name: str, say: Phrases) -> Report:
    if answer is None:
        return Report(Outcome.UNVERIFIED, say("outcome_unknown", tool=name))
    worked, text = answer
    message = say("done" if worked else "error", tool=name)
    if len(text) > MOST_OUTPUT:
        message += " " + say("cut")
    outcome = Outcome.CONFIRMED if worked else Outcome.FAILED
    return Report(outcome, message, output=text[:MOST_OUTPUT])
