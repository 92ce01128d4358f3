"""Checks of settings that only the floors above `core` can make."""

from pathlib import Path

from pace.core.settings import AUTO
from pace.desktop import parse_chord
from pace.models import gguf_files
from pace.models.catalogue import Role, find_for


def checked(key: str, text: str) -> str:
    """`text` as it should be stored, with a file's path made absolute."""
    table, _, name = key.partition(".")
    if key == "listen.hotkey":
        parse_chord(text)
    if name == "model" and table in list(Role) and text != AUTO:
        model = find_for(Role(table), text)
        return model.name if model.repo else str(gguf_files.check(Path(model.name)))
    return text
