"""The tables that ship beside the code, and the language that selects from them."""

import re
from typing import Any

from pace.core.phrases import Phrases
from pace.core.tables import table


def load(name: str) -> dict[str, Any]:
    return table("pace.text", name)


def base_language(locale: str) -> str:
    """The "de" of "de_AT.UTF-8"."""
    return re.split(r"[-_.@]", locale)[0].lower()


def phrases(locale: str) -> Phrases:
    return Phrases("pace.text", base_language(locale))
