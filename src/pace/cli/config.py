"""Reading and changing settings."""

import click

from pace.cli.output import cell, json_option, note, show, show_table
from pace.core.errors import BadInputError


@click.group()
def config() -> None:
    """Read and change settings."""


@config.command(name="list")
@json_option
def list_settings(as_json: bool) -> None:
    """Show every setting."""
    from pace.core import settings_file
    from pace.core.settings import describe

    settings = settings_file.load()
    rows = [
        {"key": key, "value": settings_file.get(settings, key), "description": description}
        for key, _, description in describe(settings)
    ]
    show_table(rows, ["key", "value", "description"], as_json)


@config.command()
@click.argument("key")
@json_option
def get(key: str, as_json: bool) -> None:
    """Print one setting."""
    from pace.core import settings_file

    _show(key, settings_file.get(settings_file.load(), key), as_json)


@config.command(name="set", context_settings={"ignore_unknown_options": True})  # -5 is a value
@click.argument("key")
@click.argument("value")
@json_option
def set_setting(key: str, value: str, as_json: bool) -> None:
    """Change one setting."""
    _show(key, change(key, value), as_json)


@config.command()
@click.argument("key")
@json_option
def unset(key: str, as_json: bool) -> None:
    """Put one setting back to its default."""
    _show(key, change(key, None), as_json)


def change(key: str, text: str | None) -> object:
    from pace.app.configuring import check_together, checked
    from pace.control.client import connect
    from pace.core import settings_file

    value = settings_file.change(key, None if text is None else checked(key, text))
    try:
        check_together(settings_file.load())
    except BadInputError as error:  # the change stands, so that faults can be mended one by one
        note(str(error))
    if client := connect():
        client.close()
        note("The running assistant keeps its old settings until you restart it.")
    return value


def _show(key: str, value: object, as_json: bool) -> None:
    text = str(value).lower() if isinstance(value, bool) else cell(value)
    show({"key": key, "value": value}, text, as_json)
