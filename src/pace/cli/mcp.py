"""`pace mcp`: the servers whose tools Pace may use."""

import os
import re
import sys

import click

from pace.cli.asking import Json, absolute, as_text, assistant
from pace.cli.output import json_option, note, printable, show, show_table
from pace.core.errors import BadInputError

_LONGEST_SUMMARY = 80


@click.group()
def mcp() -> None:
    """Add MCP servers, and list, call and allow their tools."""


class _Add(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """click would drop the `--` that tells a command from folders."""
        split = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:split])
        ctx.params["command"] = args[split + 1 :]
        return rest

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from pace.actions.mcp.catalogue import catalogue

        with formatter.section("Catalogue"):
            formatter.write_dl([(name, known["about"]) for name, known in catalogue().items()])


@mcp.command(cls=_Add)
@click.argument("name", type=as_text)
@click.argument("folders", metavar="[FOLDER... | -- COMMAND...]", nargs=-1)
@click.option("--url", help="The address of an HTTP server.")
@click.option("--env", metavar="KEY=VALUE", multiple=True, help="Set a variable for the command.")
@click.option("--header", metavar="'KEY: VALUE'", multiple=True, help="Send this to the address.")
@json_option
def add(
    name: str,
    folders: tuple[str, ...],
    command: list[str],
    url: str | None,
    env: tuple[str, ...],
    header: tuple[str, ...],
    as_json: bool,
) -> None:
    """Add a server from the catalogue, or by its command or address."""
    from pace.actions.mcp import catalogue, server_file
    from pace.core import paths

    if not re.fullmatch(r"\w[\w-]{0,63}", name):
        raise BadInputError("That cannot be a name: use up to 64 letters, digits, - and _.")
    if sum(map(bool, (folders, command, url))) > 1 or (env if url else header):
        raise BadInputError("Give either --url with any --header, or a command with any --env.")
    written: Json
    if url:
        written = {"url": url}
    elif command:
        written = {"command": command[0], "args": command[1:]}
        if any(os.access(each, os.F_OK) and not each.startswith("/") for each in command):
            written["cwd"] = absolute(".")
    else:
        written = catalogue.written(name, folders)
    headers = {key: value.strip() for key, value in _pairs(header, ":").items()}
    for key, pairs in {"env": _pairs(env, "="), "headers": headers}.items():
        if pairs:
            written[key] = written.get(key, {}) | pairs
    entry, file = server_file.add(name, written), paths.mcp_servers_file()
    notes = catalogue.notes(entry)
    fields = {"name": name, "file": str(file), "reach": catalogue.reach(entry), "notes": notes}
    show(fields, f"Added {name} to {file}. `pace mcp list {name}` shows its tools.", as_json)
    for each in notes:
        note(each)


@mcp.command()
@click.argument("name", type=as_text)
@json_option
def remove(name: str, as_json: bool) -> None:
    """Remove a server, and forget which of its tools were allowed."""
    from pace.actions.mcp import grants, server_file

    server_file.remove(name)
    grants.revoke(name)
    show({"name": name, "removed": True}, f"Removed {name}.", as_json)


@mcp.command("list")
@click.argument("server", type=as_text, required=False)
@json_option
def list_(server: str | None, as_json: bool) -> None:
    """Start the servers and show how they are, or show one server's tools."""
    from pace.core import paths

    with assistant() as ask:
        found = ask("mcp_tools", {"server": server}) if server else ask("mcp_servers", {})
    if not found["rows"]:
        empty = f"{paths.mcp_servers_file()} has no servers: see `pace mcp add --help`."
        note(f"{server} has no tools." if server else empty)
        return
    columns = ("name", "status", "tools", "reach", "runs")
    if server:
        columns = ("name", "read_only", "allowed", "arguments", "description")
    show_table(found["rows"] if as_json else [*map(_brief, found["rows"])], columns, as_json)
    for row in found["rows"]:
        for each in row.get("notes", []):
            note(each)


@mcp.command()
@click.argument("server", type=as_text)
@click.argument("tool", type=as_text)
@click.argument("words", metavar="[JSON | KEY=VALUE...]", type=as_text, nargs=-1)
@json_option
def call(server: str, tool: str, words: tuple[str, ...], as_json: bool) -> None:
    """Use one tool. It asks first, unless the tool is allowed."""
    is_json = len(words) == 1 and words[0].lstrip().startswith("{")
    request = {
        "server": server,
        "name": tool,
        "arguments": _json_object(words[0]) if is_json else {},
        "typed": {} if is_json else _pairs(words, "="),
        "can_answer": os.isatty(0),
    }
    with assistant() as ask:
        result = ask("mcp_call", request)
    if as_json:
        show(result, "", as_json)
    else:
        for line in result["output"].splitlines():
            show({}, line.expandtabs(), as_json)
        click.echo(printable(result["message"]), err=True)
    if result["outcome"] != "confirmed":
        sys.exit(1)


@mcp.command()
@click.argument("server", type=as_text)
@click.argument("tools", metavar="TOOL...", type=as_text, nargs=-1, required=True)
@json_option
def allow(server: str, tools: tuple[str, ...], as_json: bool) -> None:
    """Let tools run without asking, until their definition or their server's changes."""
    with assistant() as ask:
        allowed = ask("mcp_allow", {"server": server, "names": tools})
    for row in allowed["rows"]:
        show(row, f"{server}.{row['name']} now runs without asking, with any arguments.", as_json)
    for each in allowed["notes"]:
        note(each)


@mcp.command()
@click.argument("server", type=as_text)
@click.argument("tools", metavar="[TOOL...]", type=as_text, nargs=-1)
@json_option
def revoke(server: str, tools: tuple[str, ...], as_json: bool) -> None:
    """Have tools ask first again, or all of a server's."""
    from pace.actions.mcp import grants

    for name in (revoked := grants.revoke(server, tools)):
        row = {"server": server, "name": name, "allowed": False}
        show(row, f"{server}.{name} asks first again.", as_json)
    if not revoked or set(tools) - set(revoked):
        missed = ", ".join(name for name in tools if name not in revoked) or "tool"
        raise BadInputError(f"{server} has no allowed {missed}: see `pace mcp list {server}`.")


def _pairs(words: tuple[str, ...], sign: str) -> dict[str, str]:
    pairs = {key.strip(): value for key, _, value in (each.partition(sign) for each in words)}
    if len(pairs) < len(words) or "" in pairs or not all(sign in each for each in words):
        raise BadInputError(f"Expected KEY{sign}VALUE, with each key once: correct the command.")
    return pairs


def _json_object(text: str) -> object:
    import json

    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"The arguments are not JSON ({error}): correct them.") from None


def _brief(row: Json) -> Json:
    if "tools" in row:
        return row | {"tools": len(row["tools"])}
    summary = row["description"].partition(". ")[0][:_LONGEST_SUMMARY]
    return row | {"arguments": tuple(row["arguments"]), "description": summary}
