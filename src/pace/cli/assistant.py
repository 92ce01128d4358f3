"""Commands that start the assistant, steer it or report on it."""

import sys

import click

from pace.cli.output import json_option, note, show, show_table
from pace.core.errors import PaceError

_PATIENCE = 10  # seconds for the running assistant to answer


@click.command()
@click.option("--no-ui", is_flag=True, expose_value=False, help="Use only this terminal.")
def run() -> None:
    """Start the assistant. Hold Ctrl+Alt to talk."""
    import asyncio

    from pace.app import daemon
    from pace.cli.terminal import reporting, show_conversation
    from pace.core import settings_file

    with reporting() as events, events.subscribed(show_conversation):
        asyncio.run(daemon.run(settings_file.load(), events))


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Say whether the assistant is running and warm."""
    from pace.control.client import connect

    client = connect(_PATIENCE)
    if client is None:
        show({"ready": False}, "Pace is not running: start it with `pace run`.", as_json)
        sys.exit(1)
    state = client.call("status", {})
    microphone = "open" if state["microphone_open"] else "closed"
    ready = f"Pace is ready and {state['state']}. The microphone is {microphone}."
    show(state, ready if state["ready"] else "Pace is starting.", as_json)
    for notice in [] if as_json else state["notices"]:
        note(notice)


@click.command()
@click.argument("action", type=click.Choice(["start", "stop", "toggle"]), default="toggle")
@json_option
def listen(action: str, as_json: bool) -> None:
    """Start or stop listening. Bind it to any key."""
    from pace.control.client import connect

    client = connect(_PATIENCE)
    if client is None:
        raise PaceError("Pace is not running: start it with `pace run`.")
    state = client.call("listen", {"action": action})
    show(state, "Listening." if state["listening"] else "Not listening.", as_json)


@click.command()
@json_option
def stats(as_json: bool) -> None:
    """Show how long recent turns took, by stage, in ms."""
    from pace.turn.stats import percentiles

    if rows := percentiles():
        show_table(rows, ["turns", "stage", "count", "p50", "p90"], as_json)
    else:
        note("There have been no turns yet.")


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Check what Pace needs, and say how to fix what is missing."""
    import asyncio
    from dataclasses import asdict

    from pace.app.doctor import examine

    async def report() -> bool:
        healthy = True
        async for finding in examine():
            healthy &= finding.ok
            line = f"{'ok' if finding.ok else 'FAIL':4}  {finding.check:14}  {finding.detail}"
            show(asdict(finding), line, as_json)
        return healthy

    sys.exit(0 if asyncio.run(report()) else 1)


COMMANDS = (run, status, listen, stats, doctor)
