"""A JSON file that people also edit. A change keeps all else in it, or is not made."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from pace.core.errors import BadInputError
from pace.core.files import private_folder, read_users_file, replace_file, writing

Json = dict[str, Any]

MAX_BYTES = 200_000

# Editors such as VS Code allow both. A string is matched first, so that nothing in it counts.
_STRING = r'("(?:\\.|[^"\\])*"?)'
_COMMENT = re.compile(_STRING + r"|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA = re.compile(_STRING + r"|,(?=\s*[}\]])", re.DOTALL)


def read(path: Path) -> Json:
    return _parse(read_users_file(path, MAX_BYTES), path)


@contextmanager
def editing(path: Path) -> Iterator[Json]:
    with writing(path), FileLock(private_folder(path.parent) / ".mcp.lock", mode=0o600):
        text = read_users_file(path, MAX_BYTES)
        document = _parse(text, path)
        if _without(_COMMENT, text) != text:
            raise BadInputError(f"{path} has comments that Pace would lose: edit it by hand.")
        yield document
        text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
        replace_file(path, text.encode(errors="backslashreplace"))


def _parse(text: str, path: Path) -> Json:
    plain = _without(_LAST_COMMA, _without(_COMMENT, text))
    try:
        document = json.loads(plain.rstrip() or "{}", object_pairs_hook=_unique)
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"{path} is not valid JSON ({error}): correct it.") from None
    if not isinstance(document, dict):
        raise BadInputError(f"{path} should hold one {{...}} object: correct it.")
    return document


def _without(pattern: re.Pattern[str], text: str) -> str:
    """Blanked, so that an error names the true line and column."""
    return pattern.sub(lambda found: found[1] or re.sub(".", " ", found[0]), text)


def _unique(pairs: list[tuple[str, Any]]) -> Json:
    if twice := [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]:
        raise ValueError(f"{twice[0]!r} is there twice")
    return dict(pairs)
