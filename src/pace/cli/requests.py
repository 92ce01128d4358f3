"""Commands that put a request to Pace."""

import os
from operator import itemgetter

import click

from pace.cli.asking import Json, TakesText, absolute, answer_each, as_text, assistant, texts
from pace.cli.output import json_option
from pace.core.errors import BadInputError

_save_option = click.option(
    "--save", metavar="OUT.wav", help="Write the speech to a file instead of playing it."
)


@click.command(cls=TakesText)
@click.argument("words", metavar="TEXT|-", nargs=-1)
@click.option("--audio", metavar="FILE", help="Take the request from a recording.")
@click.option("--session", metavar="NAME", type=as_text, help="Keep the history under this name.")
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
    options |= {"audio": absolute(audio), "save": _one_file(save, words), "can_answer": can_answer}
    blank = {"intent": "unknown", "reply": "", "actions": [], "timings_ms": {}}
    with assistant(audio, save) as call:
        answer_each(
            texts(words),
            lambda text: call("ask", {"text": text, **options}),
            itemgetter("reply"),
            as_json,
            if_failed=(lambda text: {"transcript": text, **blank}) if from_stdin else None,
        )


@click.command(cls=TakesText)
@click.argument("words", metavar="TEXT|-", nargs=-1, required=True)
@_save_option
@json_option
def say(words: tuple[str, ...], save: str | None, as_json: bool) -> None:
    """Speak a text."""
    file = _one_file(save, words)
    with assistant(save) as call:
        answer_each(
            texts(words),
            lambda text: call("say", {"text": text, "save": file}),
            itemgetter("spoken"),
            as_json,
            if_failed=(lambda _: {"spoken": ""}) if words == ("-",) else None,
        )


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@json_option
def transcribe(files: tuple[str, ...], as_json: bool) -> None:
    """Write out recordings, in the language spoken."""
    blank: Json = {"text": "", "language": None, "segments": []}
    with assistant(*files) as call:
        answer_each(
            files,
            lambda file: {"file": file, **call("transcribe", {"file": absolute(file) or "."})},
            itemgetter("text"),
            as_json,
            if_failed=(lambda file: {"file": file, **blank}) if len(files) > 1 else None,
        )


@click.command(cls=TakesText)
@click.argument("words", metavar="TEXT|-", nargs=-1, required=True)
@json_option
def route(words: tuple[str, ...], as_json: bool) -> None:
    """Show how a request would be handled. Runs nothing."""
    from datetime import datetime

    from pace.agent.routing import Router
    from pace.core import settings_file
    from pace.core.events import Event, Events, Notice

    events = Events()
    router = Router(settings_file.load().language, events=events)

    def tell(event: Event) -> None:
        if isinstance(event, Notice):
            click.echo(event.message, err=True)

    def describe(text: str) -> Json:
        found = router.route(text, [], datetime.now().astimezone())
        calls = found.calls or found.unfinished
        return {
            "text": text,
            "intent": found.intent,
            "command": calls[0].tool if calls else None,
            "arguments": calls[0].arguments if calls else None,
            "commands": [{"tool": call.tool, "arguments": call.arguments} for call in calls],
            "refers_to_screen": router.refers_to_screen(text),
            "reason": f"{found.intent} ({found.reason})",
        }

    blank: Json = {"intent": "unknown", "command": None, "commands": [], "reason": ""}
    failed = (lambda text: {"text": text, **blank}) if words == ("-",) else None
    with events.subscribed(tell):
        answer_each(texts(words), describe, itemgetter("reason"), as_json, if_failed=failed)


COMMANDS = (ask, say, transcribe, route)


def _one_file(save: str | None, words: tuple[str, ...]) -> str | None:
    if save and words == ("-",):
        raise BadInputError("--save holds one reply, so it cannot be used with -: give one text.")
    return absolute(save)
