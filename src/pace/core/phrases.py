"""Pace's own fixed sentences, in the user's language."""

import tomllib
from functools import cache
from importlib.resources import files

LANGUAGES = ("en", "de", "es", "fr")


class Phrases:
    """The sentences of one package, from its `phrases.toml`: a table each, keyed by language."""

    def __init__(self, package: str, language: str) -> None:
        self._table = _load(package)
        self._language = language if language in LANGUAGES else "en"

    def __call__(self, key: str, /, **values: object) -> str:
        return self._table[key][self._language].format(**values)


@cache
def _load(package: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(files(package).joinpath("phrases.toml").read_text("utf-8"))
