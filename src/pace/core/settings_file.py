"""The one TOML file of settings. A change keeps the user's comments and layout."""

import difflib
from collections.abc import Iterable, MutableMapping
from typing import Any

import tomlkit
from filelock import FileLock
from pydantic import ValidationError
from tomlkit.exceptions import TOMLKitError

from pace.core import paths
from pace.core.errors import BadInputError
from pace.core.files import private_folder, read_users_file, replace_file, writing
from pace.core.settings import Settings, describe

MAX_BYTES = 100_000


def load() -> Settings:
    return _validate(_read().unwrap(), f"in {paths.settings_file()}")


def get(settings: Settings, key: str) -> object:
    values = {name: value for name, value, _ in describe(settings)}
    if key not in values:
        raise BadInputError(f"There is no setting {key}: {_suggestion(key, values)}.")
    value = values[key]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def change(key: str, text: str | None) -> object:
    """Set `key` from what the user typed, or with None put it back to its default."""
    value = get(Settings(), key)
    *tables, name = key.split(".")
    if text is not None:
        alone = {tables[0]: {name: text}} if tables else {name: text}
        value = get(_validate(alone, "and try again"), key)

    path = paths.settings_file()
    with writing(path), FileLock(private_folder(path.parent) / ".settings.lock", mode=0o600):
        document = _read()
        table = document.setdefault(tables[0], tomlkit.table()) if tables else document
        if not isinstance(table, MutableMapping):
            raise BadInputError(f"{tables[0]} should be a [table]: correct it in {path}.")
        if text is None:
            table.pop(name, None)
        else:
            table[name] = value
        replace_file(path, document.as_string().encode())
    return value


def _read() -> tomlkit.TOMLDocument:
    path = paths.settings_file()
    try:
        return tomlkit.parse(read_users_file(path, MAX_BYTES))
    except (TOMLKitError, RecursionError) as error:
        raise BadInputError(f"{path} is not valid TOML ({error}): correct or delete it.") from None


def _validate(values: dict[str, Any], where: str) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
    key = ".".join(map(str, problem["loc"]))
    if problem["type"] == "extra_forbidden":
        known = [name for name, _, _ in describe(Settings())]
        fault = f"There is no setting {key} ({_suggestion(key, known)})"
    elif problem["type"] == "model_type":
        fault = f"{key} should be a [table]"
    else:
        expected = problem["msg"].removeprefix("Value error, ").removeprefix("Input ")
        expected = expected.partition(", unable to ")[0]
        fault = f"{key} {expected}, not {problem['input']!r}"
    raise BadInputError(f"{fault}: correct it {where}.")


def _suggestion(key: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(key, known, n=1, cutoff=0.75)
    return f"the nearest is {close[0]}" if close else "`pace config list` shows them all"
