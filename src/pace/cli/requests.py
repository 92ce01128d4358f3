"""Commands that put a request to Pace. They use the running assistant if there is one."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Any

import click

from pace.cli.output import json_option, note, printable, show
from pace.core.errors import BadInputError, PaceError

Json = dict[str, Any]

_DONE = ("confirmed", "unverified", "planned")
_save_option = click.option(
    "--save", metavar="OUT.wav", help="Write the speech to a file instead of playing it."
)


def _as_text(argument: str) -> str:
    """An argument can hold bytes that are not UTF-8."""
    return os.fsencode(argument).decode(errors="replace")


class _TakesText(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A leading space keeps "-5 plus 3" from being read as an option."""
        return super().parse_args(ctx, [re.sub(r"^(?=-[^-a-zA-Z])", " ", each) for each in args])


@click.command(cls=_TakesText)
@click.argument("words", metavar="TEXT|-", nargs=-1)
@click.option("--audio", metavar="FILE", help="Take the request from a recording.")
@click.option("--session", metavar="NAME", type=_as_text, help="Keep the history under this name.")
@click.option("--silent", is_flag=True, help="Do not speak the reply.")
@_save_option
@click.option("--dry-run", is_flag=True, help="Say what would be done, and do nothing.")
@json_option
def ask(
    words: tuple[str, ...], audio: str | None, save: str | None, as_json: bool, **options: object
) -> None:
    """Answer a request, or one for each line of stdin."""
    if bool(words) == bool(audio):
        raise BadInputError("Give either a request or --audio FILE.")
    from_stdin = words == ("-",)
    can_answer = os.isatty(0) and not from_stdin
    options |= {"audio": _absolute(audio), "save": _one_file(save, words), "can_answer": can_answer}
    blank = {"intent": "unknown", "reply": "", "actions": [], "timings_ms": {}}
    with _assistant(audio, save) as call:
        _answer_each(
            _requests(words),
            lambda text: call("ask", {"text": text, **options}),
            "reply",
            as_json,
            if_failed=(lambda text: {"transcript": text, **blank}) if from_stdin else None,
        )


@click.command(cls=_TakesText)
@click.argument("words", metavar="TEXT|-", nargs=-1, required=True)
@_save_option
@json_option
def say(words: tuple[str, ...], save: str | None, as_json: bool) -> None:
    """Speak a text."""
    file = _one_file(save, words)
    with _assistant(save) as call:
        _answer_each(
            _requests(words),
            lambda text: call("say", {"text": text, "save": file}),
            "spoken",
            as_json,
            if_failed=(lambda _: {"spoken": ""}) if words == ("-",) else None,
        )


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@json_option
def transcribe(files: tuple[str, ...], as_json: bool) -> None:
    """Write out recordings, in the language spoken."""
    blank: Json = {"text": "", "language": None, "segments": []}
    with _assistant(*files) as call:
        _answer_each(
            files,
            lambda file: {"file": file, **call("transcribe", {"file": _absolute(file) or "."})},
            "text",
            as_json,
            if_failed=(lambda file: {"file": file, **blank}) if len(files) > 1 else None,
        )


@click.command(cls=_TakesText)
@click.argument("words", metavar="TEXT|-", nargs=-1, required=True)
@json_option
def route(words: tuple[str, ...], as_json: bool) -> None:
    """Show how a request would be handled. Runs nothing."""
    from datetime import datetime

    from pace.agent.routing import Router
    from pace.core import settings_file

    router = Router(settings_file.load().language)

    def describe(text: str) -> Json:
        found = router.route(text, [], datetime.now().astimezone())
        return {
            "text": text,
            "intent": found.intent,
            "command": found.call.tool if found.call else None,
            "arguments": found.call.arguments if found.call else None,
            "refers_to_screen": router.refers_to_screen(text),
            "reason": f"{found.intent} ({found.reason})",
        }

    blank = {"intent": "unknown", "command": None}
    failed = (lambda text: {"text": text, **blank}) if words == ("-",) else None
    _answer_each(_requests(words), describe, "reason", as_json, if_failed=failed)


COMMANDS = (ask, say, transcribe, route)


@contextmanager
def _assistant(*files: str | None) -> Iterator[Callable[[str, Json], Json]]:
    from pace.control.client import connect

    def confirm(question: str) -> bool:
        try:
            return click.confirm(printable(question), default=False, err=True)
        except click.Abort:  # Ctrl+C or Ctrl+D
            click.echo(err=True)
            return False

    if not any(map(_is_stream, filter(None, files))) and (client := connect()):
        with closing(client):
            yield lambda command, arguments: client.call(command, arguments, note, confirm)
    else:
        from pace.app.one_shot import one_shot
        from pace.cli.terminal import reporting

        with reporting() as events, one_shot(events, confirm) as call:
            yield call


def _answer_each(
    requests: Iterable[str],
    answer: Callable[[str], Json],
    main_field: str,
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
        show(result, result.get(main_field, ""), as_json)
    if status:
        sys.exit(status)


def _requests(words: tuple[str, ...]) -> Iterable[str]:
    if words != ("-",):
        return [_as_text(" ".join(map(str.lstrip, words)))]
    lines = sys.stdin.buffer if sys.stdin else ()
    return (line.decode("utf-8-sig", "replace").rstrip("\r\n") for line in lines)


def _one_file(save: str | None, words: tuple[str, ...]) -> str | None:
    if save and words == ("-",):
        raise BadInputError("--save holds one reply, so it cannot be used with -: give one text.")
    return _absolute(save)


def _is_stream(path: str) -> bool:
    """To the running assistant /dev/stdin would mean its own, and a pipe could block it."""
    from pathlib import Path

    is_ours = path.startswith(("/dev/std", "/dev/fd/", "/proc/self/"))
    return is_ours or (os.access(path, os.F_OK) and Path(path).is_fifo())


def _absolute(path: str | None) -> str | None:
    """The running assistant has a working folder of its own."""
    return os.path.abspath(path) if path else None  # noqa: PTH100 (pathlib slows `pace --help`)
