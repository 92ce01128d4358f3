"""How one server is started or reached, from its entry in the file."""

import os
import re
import shlex
import shutil
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, ValidationError

from pace.core.errors import BadInputError

_VARIABLE = re.compile(r"\$\{(?:env:)?([\w:-]+?)(?::-([^{}]*))?\}")
_MILLISECONDS_FROM = 1000  # some programs count a timeout in seconds, and some do not


@dataclass(frozen=True)
class Entry:
    name: str
    command: str = field(repr=False)
    args: list[str] = field(repr=False)
    env: dict[str, str] = field(repr=False)
    cwd: str
    url: str = field(repr=False)
    headers: dict[str, str] = field(repr=False)
    is_sse: bool  # the transport that came before streamable HTTP
    timeout: float  # seconds

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def program(self) -> str | None:
        """The file that the command names, if there is one."""
        return find_program(self.command, self.cwd, self.env.get("PATH"))


def find_program(command: str, folder: str = "", path: str | None = None) -> str | None:
    """Pace's own environment is searched too, as it is seldom on PATH."""
    if os.sep in command:
        return shutil.which(str(Path(folder, command)))
    beside = Path(sys.executable).parent
    return shutil.which(command, path=path) or shutil.which(command, path=beside)


def _text(value: object) -> object:
    if isinstance(value, int | float):
        return str(value).lower()
    return _VARIABLE.sub(_variable, value) if isinstance(value, str) else value


def _variable(found: re.Match[str]) -> str:
    if (value := os.environ.get(found[1]) or found[2]) is None:
        raise ValueError(f"needs {found[1]}, which is not set in Pace's environment")
    return value


_Text = Annotated[str, BeforeValidator(_text)]


class _Written(BaseModel):
    """The keys are in lower case, without underscores."""

    command: _Text = ""
    args: list[_Text] = []
    env: dict[str, _Text] = {}
    cwd: _Text = Field("", validation_alias=AliasChoices("cwd", "workingdirectory"))
    url: _Text = Field("", validation_alias=AliasChoices("url", "serverurl", "httpurl"))
    headers: dict[str, _Text] = {}
    type: str = ""
    timeout: float = Field(60, gt=0, allow_inf_nan=False)


class _Switch(BaseModel):
    disabled: bool = False
    enabled: bool = True


def folded(key: str) -> str:
    return re.sub(r"[\s_-]", "", key).casefold()


def parse(name: str, written: Any) -> Entry | None:
    """None if it is switched off. An error never quotes a value, which may be a secret."""
    try:
        if not isinstance(written, dict):
            raise ValueError("should be a {...} object")
        values = {folded(key): value for key, value in written.items() if value is not None}
        switch = _Switch.model_validate(values)
        if switch.disabled or not switch.enabled:
            return None
        return _entry(name, _Written.model_validate(values))
    except ValidationError as error:
        problem = error.errors()[0]
        expected = problem["msg"].removeprefix("Value error, ").removeprefix("Input ")
        fault = f"{'.'.join(map(str, problem['loc']))} {expected}"
    except ValueError as error:
        fault = f"it {error}"
    raise BadInputError(f"The entry for the MCP server {name} is wrong ({fault}): correct it.")


def _entry(name: str, written: _Written) -> Entry:
    command, args, url = written.command.strip(), written.args, written.url.strip()
    if bool(command) == bool(url):
        raise ValueError("needs either a command or a url")
    if url and not _is_web_address(url):
        raise ValueError("needs a url such as https://host/path")
    if re.match(r"\w+=", command):
        raise ValueError("needs its variables in env, not in the command")
    cwd = str(Path.home() / _from_home(written.cwd.strip()))
    if " " in command and not find_program(_from_home(command), cwd):  # a whole command line
        command, *args = *shlex.split(command), *args
    return Entry(
        name=name,
        command=_from_home(command),
        args=[*map(_from_home, args)],
        env={key.strip(): _from_home(value) for key, value in written.env.items()},
        cwd=cwd,
        url=url,
        headers={key.strip(): value.strip() for key, value in written.headers.items()},
        is_sse=folded(written.type) == "sse" or (not written.type and url.endswith("/sse")),
        timeout=written.timeout / (1000 if written.timeout >= _MILLISECONDS_FROM else 1),
    )


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _from_home(text: str) -> str:
    return str(Path.home()) + text[1:] if text == "~" or text.startswith("~/") else text
