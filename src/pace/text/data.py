"""The tables that ship beside the code, and the language that selects from them."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from pace.core.phrases import Phrases


@cache
def load(name: str) -> dict[str, Any]:
    return tomllib.loads(files("pace.text").joinpath(f"{name}.toml").read_text("utf-8"))


def base_language(locale: str) -> str:
    """The "de" of "de_AT.UTF-8"."""
    return re.split(r"[-_.@]", locale)[0].lower()


def phrases(locale: str) -> Phrases:
    return Phrases("pace.text", base_language(locale))
