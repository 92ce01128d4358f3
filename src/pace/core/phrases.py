"""Pace's own fixed sentences, in the user's language."""

from pace.core.tables import table

LANGUAGES = ("en", "de", "es", "fr")


class Phrases:
    """The sentences of one package, from its `phrases.toml`: a table each, keyed by language."""

    def __init__(self, package: str, language: str) -> None:
        self._table: dict[str, dict[str, str]] = table(package, "phrases")
        self._language = language if language in LANGUAGES else "en"

    def __call__(self, key: str, /, **values: object) -> str:
        return self._table[key][self._language].format(**values)
