"""Checks of settings that only the floors above `core` can make."""

from pathlib import Path

from pace.core import settings_file
from pace.core.errors import BadInputError
from pace.core.settings import AUTO, Settings
from pace.desktop import parse_chord
from pace.models import gguf_files
from pace.models.catalogue import Role, chosen, find_for
from pace.models.endpoint import Endpoint


def checked(key: str, text: str) -> str:
    """`text` as it should be stored, with a file's path made absolute."""
    table, _, name = key.partition(".")
    text = text.strip()
    if key == "listen.hotkey":
        parse_chord(text)
    if key == "vision.url" and text:
        Endpoint(table, text)
    if key == "vision.model" and text.lower() != AUTO:
        return _vision_model(text)
    if name == "model" and table in list(Role) and text.lower() != AUTO:
        model = find_for(Role(table), text)
        return model.name if model.repo else str(gguf_files.check(Path(model.name)))
    return text


def check_together(settings: Settings) -> None:
    """For what an edit by hand, or two changes that are each valid, can get wrong."""
    parse_chord(settings.listen.hotkey)
    if settings.vision.url:
        Endpoint(Role.VISION, settings.vision.url)
    for role in Role:
        model = chosen(role, settings)
        if model and model.language not in (None, settings.language_code):
            raise BadInputError(
                f"{model.name} speaks {model.language}, but the language is {settings.language}: "
                f"`pace config unset {role}.model` picks a voice that matches."
            )


def _vision_model(name: str) -> str:
    if name and settings_file.load().vision.url:
        return name
    try:
        return find_for(Role.VISION, name).name
    except BadInputError:
        raise BadInputError(
            f"There is no vision model {name!r}: give one from `pace models list`, "
            "or set vision.url first if it is a server's."
        ) from None
