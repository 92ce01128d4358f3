"""Reading and changing settings."""

import click

from pace.cli.output import json_option, note, show, show_table


@click.group()
def config() -> None:
    """Read and change settings."""


@config.command(name="list")
@json_option
def list_settings(as_json: bool) -> None:
    """Show every setting."""
    from pace.core import settings_file
    from pace.core.settings import describe

    rows = [
        {"key": key, "value": value, "description": description}
        for key, value, description in describe(settings_file.load())
    ]
    show_table(rows, ["key", "value", "description"], as_json)


@config.command()
@click.argument("key")
@json_option
def get(key: str, as_json: bool) -> None:
    """Print one setting."""
    from pace.core import settings_file

    _show(key, settings_file.get(settings_file.load(), key), as_json)


@config.command(name="set")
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
    from pace.app.configuring import checked
    from pace.control.client import connect
    from pace.core import settings_file

    value = settings_file.change(key, checked(key, text) if text else text)
    if client := connect():
        client.close()
        note("The running assistant keeps its old settings until you restart it.")
    return value


def _show(key: str, value: object, as_json: bool) -> None:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    show({"key": key, "value": value}, text, as_json)
