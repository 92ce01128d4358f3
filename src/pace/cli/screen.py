"""Commands that look at the screen, or at pictures of it."""

from functools import partial

import click

from pace.cli.asking import Json, TakesText, absolute, answer_each, assistant, texts
from pace.cli.output import json_option, show, show_table
from pace.core.errors import BadInputError


def _not_empty(_: click.Context, option: click.Parameter, path: str | None) -> str | None:
    """As from an unset variable. It must not come to mean the live screen."""
    if path == "":
        raise BadInputError(f"{option.opts[0]} is empty: name a file.")
    return path


_file_option = partial(click.option, metavar="FILE", callback=_not_empty)


@click.group()
def screen() -> None:
    """Read the screen, find things on it, and compare screenshots."""


@screen.command()
@_file_option("--image", help="Read this picture instead of the screen.")
@_file_option("--marks", metavar="OUT.png", help="Draw each element's id on a copy of the picture.")
@click.option("--vision/--no-vision", default=True, help="Ask an installed vision model too.")
@json_option
def read(image: str | None, marks: str | None, vision: bool, as_json: bool) -> None:
    """List what is on the screen."""
    files = {"image": absolute(image), "marks": absolute(marks)}
    with assistant(image, marks) as call:
        found = call("read_screen", {**files, "vision": vision})
    if as_json:
        show(found, "", as_json)
        return
    rows = [
        {**each, "box": " ".join(map(str, each["box"] or ())), "label": _words(each)}
        for each in found["elements"]
    ]
    show_table(rows, ["id", "role", "source", "box", "label"], as_json)
    if found["entities"]:
        click.echo()
        show_table(found["entities"], ["kind", "value"], as_json)


@screen.command(cls=TakesText)
@click.argument("words", metavar="PHRASE|-", nargs=-1, required=True)
@_file_option("--map", "file", help="Search what `screen read --json` printed.")
@json_option
def find(words: tuple[str, ...], file: str | None, as_json: bool) -> None:
    """Say which element a phrase means. Presses nothing."""
    blank: Json = {"status": "none", "id": None, "candidates": [], "labels": []}
    with assistant(file) as call:
        answer_each(
            texts(words),
            lambda phrase: call("find_on_screen", {"phrase": phrase, "map": absolute(file)}),
            _verdict,
            as_json,
            if_failed=(lambda _: blank) if words == ("-",) else None,
        )


@screen.command()
@click.argument("before", metavar="A.png")
@click.argument("after", metavar="B.png")
@json_option
def diff(before: str, after: str, as_json: bool) -> None:
    """Say whether two screenshots differ in more than a caret or a clock."""
    from dataclasses import astuple
    from pathlib import Path

    from pace.screen import diffing
    from pace.screen.images import read_image

    change = diffing.diff(read_image(Path(before)), read_image(Path(after)))
    regions = [astuple(box) for box in change.regions]
    fields = {"meaningful": change.meaningful, "category": change.category, "regions": regions}
    places = ", ".join("{2}x{3} at {0},{1}".format(*box) for box in regions)
    text = f"{change.category}: {places}" if change.meaningful else "No meaningful change."
    show(fields, text, as_json)


@screen.command()
@json_option
def enable(as_json: bool) -> None:
    """Switch the desktop's accessibility on, so that apps tell Pace what they show."""
    with assistant() as call:
        result = call("enable_accessibility", {})
    restart = f" Restart these apps: {', '.join(result['restart'])}." if result["restart"] else ""
    show(result, f"Accessibility is on.{restart}", as_json)


def _words(element: Json) -> str:
    return ": ".join(filter(None, dict.fromkeys([element["label"], element["text"]])))


def _verdict(result: Json) -> str:
    named = ", ".join(map("{} ({})".format, result["candidates"], result["labels"]))
    if result["status"] == "none":
        return f"none; the nearest: {named}" if named else "none"
    return f"{result['status']}: {named}" + (", greyed out" if result["disabled"] else "")
