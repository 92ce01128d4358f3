"""Putting requests to Pace: to the running assistant if there is one, else in this process."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Any

import click

from pace.cli.output import note, printable, show
from pace.core.errors import PaceError

Json = dict[str, Any]

_DONE = ("confirmed", "unverified", "planned")


def as_text(argument: str) -> str:
    """An argument can hold bytes that are not UTF-8."""
    return os.fsencode(argument).decode(errors="replace")


class TakesText(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A leading space keeps "-5 plus 3" from being read as an option."""
        return super().parse_args(ctx, [re.sub(r"^(?=-[^-a-zA-Z])", " ", each) for each in args])


@contextmanager
def assistant(*files: str | None) -> Iterator[Callable[[str, Json], Json]]:
    from pace.control.client import connect

    def prompt(question: str, is_open: bool) -> str | bool:
        import termios

        termios.tcflush(0, termios.TCIFLUSH)  # what was typed ahead answers nothing
        try:
            if is_open:
                return str(click.prompt(printable(question), "", show_default=False, err=True))
            return click.confirm(printable(question), default=False, err=True)
        except click.Abort:  # Ctrl+C or Ctrl+D
            click.echo(err=True)
            return False

    if not any(map(_is_stream, filter(None, files))) and (client := connect()):
        with closing(client):
            yield lambda command, arguments: client.call(command, arguments, note, prompt)
    else:
        from pace.app.one_shot import one_shot
        from pace.cli.terminal import reporting

        with reporting() as events, one_shot(events, prompt) as call:
            yield call


def answer_each(
    requests: Iterable[str],
    answer: Callable[[str], Json],
    summary: Callable[[Json], str],
    as_json: bool,
    if_failed: Callable[[str], Json] | None,
) -> None:
    """With `if_failed`, a request that fails still gets its line, and the rest go on."""
    from pace.control.messages import failure

    status = 0
    for request in requests:
        try:
            result = answer(request)
        except PaceError as error:
            if if_failed is None:
                raise
            result = if_failed(request) | failure(error)
        if "error" in result:
            click.echo(f"Error: {printable(result['error'])}", err=True)
            status = max(status, 2 if result.pop("bad_input") else 1)
        if any(action["outcome"] not in _DONE for action in result.get("actions", [])):
            status = max(status, 1)
        show(result, summary(result), as_json)
    if status:
        sys.exit(status)


def texts(words: tuple[str, ...]) -> Iterable[str]:
    if words != ("-",):
        return [as_text(" ".join(map(str.lstrip, words)))]
    lines = sys.stdin.buffer if sys.stdin else ()
    return (line.decode("utf-8-sig", "replace").rstrip("\r\n") for line in lines)


def _is_stream(path: str) -> bool:
    """To the running assistant /dev/stdin would mean its own, and a pipe could block it."""
    from pathlib import Path

    is_ours = path.startswith(("/dev/std", "/dev/fd/", "/proc/self/"))
    return is_ours or (os.access(path, os.F_OK) and Path(path).is_fifo())


def absolute(path: str | None) -> str | None:
    """The running assistant has a working folder of its own."""
    return os.path.abspath(path) if path else None  # noqa: PTH100 (pathlib slows `pace --help`)
