"""The list of what Pace can do."""

import click

from pace.cli.asking import assistant
from pace.cli.output import json_option, printable, show

_RISKS = {"read_only": "only reads", "harmless": "never asks", "judged": "may ask first"}


@click.command()
@json_option
def tools(as_json: bool) -> None:
    """List the built-in tools, with phrases that run them."""
    with assistant() as call:
        listed = call("tools", {})["tools"]
    for tool in listed:
        if as_json:
            show(tool, "", as_json)
            continue
        notes = [_RISKS[tool["risk"]], *([f"undo: {tool['undo']}"] if tool["undo"] else [])]
        click.echo(f"{click.style(tool['name'], bold=True)} ({'; '.join(notes)})")
        click.echo(f"  {tool['description']}")
        click.echo("  " + printable(", ".join(f'"{phrase}"' for phrase in tool["examples"])))
