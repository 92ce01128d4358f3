"""Commands. Parse, call, print.

Each command imports what it needs when it runs, so that `pace --help` and `pace status` are quick.
"""

import sys

import click

from pace.cli import assistant, config, mcp, models, requests, screen, tools
from pace.core.errors import PaceError, unexpected


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pace-assistant")
@click.pass_context
def pace(context: click.Context) -> None:
    """A voice and action assistant that runs entirely on your computer.

    With no command, it starts the assistant.
    """
    if context.invoked_subcommand is None:
        context.invoke(assistant.run)


for command in (
    *assistant.COMMANDS,
    *requests.COMMANDS,
    screen.screen,
    tools.tools,
    mcp.mcp,
    models.models,
    config.config,
):
    pace.add_command(command)


def main() -> None:
    try:
        pace()
    except Exception as error:
        failure = error if isinstance(error, PaceError) else unexpected(error)
        click.echo(f"Error: {failure}", err=True)
        sys.exit(failure.exit_status)
