"""Shows the event stream."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import click

from pace.cli.output import note, printable
from pace.core import events
from pace.core.events import Event, Events, State

if TYPE_CHECKING:
    from rich.progress import Progress


@contextmanager
def _if_writable() -> Iterator[None]:
    """A closed terminal or a full log file must not break the turn that is being shown."""
    with suppress(OSError):
        yield


@contextmanager
def reporting() -> Iterator[Events]:
    """An event stream whose notices and progress go to stderr."""
    stream, bar = Events(), _ProgressBar()

    @_if_writable()
    def report(event: Event) -> None:
        if isinstance(event, events.Notice):
            bar.end()
            note(event.message)
        elif isinstance(event, events.Progress):
            bar.update(event)

    try:
        with stream.subscribed(report):
            yield stream
    finally:
        bar.end()


@_if_writable()
def show_conversation(event: Event) -> None:
    from pace.turn.budget import log_line

    match event:
        case events.Ready(hotkey, has_microphone):
            talk = (
                f"Hold {hotkey.title()} and talk" if hotkey else "Run `pace listen toggle` to talk"
            )
            how = f"{talk}, or type a request here" if has_microphone else "Type a request here"
            click.secho(f"Pace is ready. {how}. Ctrl+C quits.", bold=True)
        case events.StateChanged(state):
            click.secho(f"[{state}]", fg="red" if state is State.LISTENING else None, dim=True)
        case events.Heard(transcript):
            click.echo(click.style("You:  ", bold=True) + printable(transcript))
        case events.Replied(text):
            click.echo(click.style("Pace: ", bold=True, fg="cyan") + printable(text))
        case events.Asked(question, is_open):
            how = "Say or type a name or a number." if is_open else "Say or type yes or no."
            click.secho(f"Pace: {printable(question)} {how}", fg="yellow")
        case events.TurnEnded():
            click.secho(log_line(event), dim=True)


class _ProgressBar:
    """One bar at a time. Where stderr is not a terminal, a line for each quarter."""

    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._last_line = ""

    def update(self, event: events.Progress) -> None:
        if not sys.stderr.isatty():
            total = event.total or 0
            share = f" {4 * event.done // total * 25}%" if total > 1 else ""
            if (line := event.what + share) != self._last_line:
                click.echo(line, err=True)
            self._last_line = line
            return
        if self._bar is None or self._bar.tasks[0].description != event.what:
            self.end()
            self._bar = _start_bar(event)
        self._bar.update(self._bar.task_ids[0], completed=event.done, total=event.total)
        if event.done == event.total:
            self.end()

    def end(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


def _start_bar(event: events.Progress) -> "Progress":
    from rich import progress
    from rich.console import Console

    amounts = [progress.DownloadColumn(), progress.TimeRemainingColumn()] if event.total else []
    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        *amounts,
        console=Console(stderr=True),
        redirect_stdout=False,
    )
    bar.add_task(event.what, total=event.total)
    bar.start()
    return bar
