"""The servers that Pace knows: how to start them, and whether they stay on this machine."""

import re
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path

from pace.actions.mcp.entry import Entry, find_program
from pace.actions.mcp.json_file import Json
from pace.core import paths
from pace.core.errors import BadInputError
from pace.core.files import private_folder
from pace.core.phrases import Phrases
from pace.core.tables import table
from pace.privacy.door import is_loopback


class Reach(StrEnum):
    LOCAL = "local"
    REMOTE = "remote"  # the server itself is on another machine
    NETWORK = "network"
    UNKNOWN = "unknown"  # even a server on loopback may pass things on


def catalogue() -> dict[str, Json]:
    return dict(table(__package__, "catalogue")["servers"])


def reach(entry: Entry) -> Reach:
    if entry.url:
        return Reach.UNKNOWN if is_loopback(entry.host) else Reach.REMOTE
    command = Path(entry.command).name
    first = next((each for each in entry.args if each not in ("-y", "--yes")), "")
    package = re.sub(r"(?<=.)(@|==)[\w.]+$", "", first)
    for known in catalogue().values():
        is_launched = (command, package) == (known["launcher"][0], known["package"])
        if is_launched or command == known["program"]:
            return Reach.NETWORK if known.get("uses_network") else Reach.LOCAL
    return Reach.UNKNOWN


def notes(entry: Entry) -> list[str]:
    """What to know before a server's first start."""
    found, launchers = warnings(entry), table(__package__, "catalogue")["launchers"]
    comes_with = launchers.get(Path(entry.command).name)
    if entry.command and not entry.program:
        fix = f"install {comes_with}" if comes_with else "install it, or give its full path"
        found.append(f"{entry.command} is not on PATH, so {entry.name} cannot start yet: {fix}.")
    if comes_with:
        found.append(f"The first start of {entry.name} downloads it from the internet.")
    return found


def warnings(entry: Entry) -> list[str]:
    if (where := reach(entry)) is Reach.LOCAL:
        return []
    return [f"{entry.name}: {Phrases(__package__, 'en')(where, host=entry.host)}."]


def written(name: str, folders: Sequence[str]) -> Json:
    """The entry for a known server. One that is installed already needs no download."""
    if not (known := catalogue().get(name)):
        raise BadInputError(
            f"{name} is not one of {', '.join(catalogue())}: "
            "give its command after --, or its --url."
        )
    installed, pinned = find_program(known["program"]), f"{known['package']}@{known['version']}"
    words: list[str] = [installed] if installed else [*known["launcher"], pinned]
    command, *args = words
    entry: Json = {"command": command, "args": [*args, *_folder_arguments(name, folders)]}
    if data := known.get("data_file"):
        entry["env"] = {data["variable"]: str(private_folder(paths.data_folder()) / data["name"])}
    return entry


def _folder_arguments(name: str, folders: Sequence[str]) -> list[str]:
    takes = catalogue()[name].get("folders", {"least": 0, "most": 0})
    if len(folders) < takes["least"]:
        raise BadInputError(f"Name the folders that it may use: `pace mcp add {name} FOLDER`.")
    if len(folders) > takes["most"]:
        raise BadInputError(f"That is too much for {name}: for a command, put -- before it.")
    if missing := [each for each in folders if not Path(each).is_dir()]:
        raise BadInputError(f"{missing[0]} is not a folder: name one that exists.")
    return [*takes["before"], *(str(Path(each).resolve()) for each in folders)] if folders else []
