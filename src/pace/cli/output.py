"""Printing for people and for scripts."""

from collections.abc import Mapping, Sequence

import click

from pace.core.errors import PaceError

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def show(fields: Mapping[str, object], text: str, as_json: bool) -> None:
    import json

    try:
        click.echo(json.dumps(fields) if as_json else printable(text))
    except BrokenPipeError:  # as under `head`, which click takes quietly
        raise
    except OSError as error:
        raise PaceError(
            f"Could not write the output ({error.strerror}): send it somewhere with free space."
        ) from None


def show_table(rows: Sequence[Mapping[str, object]], columns: Sequence[str], as_json: bool) -> None:
    cells = [[cell(row[name]) for name in columns] for row in rows]
    widths = [max(map(len, column)) for column in zip(columns, *cells, strict=True)]

    def line(values: Sequence[str]) -> str:
        return "  ".join(map(str.ljust, values, widths)).rstrip()

    if not as_json:
        click.secho(line(columns), bold=True)
    for row, values in zip(rows, cells, strict=True):
        show(row, line(values), as_json)


def note(message: str) -> None:
    click.secho(printable(message), fg="yellow", err=True)


def printable(text: str) -> str:
    """One line, in which a label or a transcript cannot pass for a terminal's control code."""
    return "".join(each if each.isprintable() else " " for each in text)


def cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(value)
    return "" if value is None else str(value)
