"""The models Pace knows, and which of them suit this hardware and language."""

import os
import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

from pace.core.errors import BadInputError
from pace.core.settings import AUTO, Settings
from pace.core.tables import table
from pace.models import hardware

_HUB_ID = re.compile(r"(?P<repo>\w[\w.-]*/\w[\w.-]*)(?:[:/](?P<file>\w[\w./-]*))?")
# What a browser's address bar adds around a hub id.
_WEB_PARTS = re.compile(r"^(https://)?(hf|huggingface)\.co/|/(blob|resolve|tree)/main\b|\?.*|/$")


class Role(StrEnum):
    PLANNER = "planner"
    SPEECH_TO_TEXT = "speech_to_text"
    TEXT_TO_SPEECH = "text_to_speech"
    VISION = "vision"
    EMBEDDER = "embedder"


_ROLES = {
    "whisper": Role.SPEECH_TO_TEXT,
    "piper": Role.TEXT_TO_SPEECH,
    "smolvlm": Role.VISION,
    "minilm": Role.EMBEDDER,
}


@dataclass(frozen=True)
class Model:
    name: str
    format: str = "gguf"
    repo: str | None = None  # None for the user's own file, whose path is the name
    revision: str = "main"
    file: str | None = None  # of a GGUF: its name or, in a hub id, any part of it
    projector: str | None = None  # the second GGUF, through which the first reads images
    tile: int | None = None  # the side of the one small square as which it sees any picture
    language: str | None = None
    megabytes: int | None = None
    licence: str | None = None

    @property
    def role(self) -> Role:
        return Role.VISION if self.projector else _ROLES.get(self.format, Role.PLANNER)


# Groups of models to try in order. Any one of a group will do; the first is the best.
Preferences = list[list[Model]]


@cache
def catalogue() -> dict[str, Model]:
    return {
        name: Model(name, **entry)
        for name, entry in table(__package__, "catalogue")["models"].items()
    }


def find(name: str) -> Model:
    """The model meant by a catalogue name, the path of a GGUF file or a hub id."""
    known = catalogue()
    if model := known.get(name.lower()):
        return model
    if "\0" in name:
        raise BadInputError(f"{name!r} cannot be the name of a model: correct it.")
    # Unlike pathlib's, these two take an unknown ~user and an over-long name.
    path = Path(os.path.expanduser(name))  # noqa: PTH111
    is_file = os.path.isfile(path)  # noqa: PTH113
    hub_id = _HUB_ID.fullmatch(_WEB_PARTS.sub("", name))
    if hub_id and not hub_id["repo"].lower().endswith(".gguf") and not is_file:
        same_repo = (model for model in known.values() if model.repo == hub_id[0])
        return next(same_repo, Model(hub_id[0], repo=hub_id["repo"], file=hub_id["file"]))
    if is_file or path.suffix.lower() == ".gguf":
        return Model(str(path.absolute()))
    raise BadInputError(
        f"There is no model {name!r}: give a name from `pace models list`, a GGUF file "
        "or a hub id such as OWNER/REPO:Q4_K_M."
    )


def find_for(role: Role, name: str) -> Model:
    model = find(name)
    if model.role is not role:
        raise BadInputError(
            f"{name} is a {model.role} model, not {role}: `pace models list` shows each one's role."
        )
    return model


def chosen(role: Role, settings: Settings) -> Model | None:
    name: str = getattr(settings, role).model
    try:
        return None if name == AUTO else find_for(role, name)
    except BadInputError:
        if role is Role.VISION and settings.vision.url:  # the name is the server's
            return None
        raise BadInputError(
            f"The setting {role}.model is {name!r}, which is not a {role} model: "
            f"choose one with `pace models use`, or run `pace config unset {role}.model`."
        ) from None


def preferences(role: Role, settings: Settings) -> Preferences:
    if role is Role.TEXT_TO_SPEECH:
        languages = dict.fromkeys([settings.language_code, "en"])
        groups = [[m for m in catalogue().values() if m.language == each] for each in languages]
    else:
        groups = [
            [
                catalogue()[name]
                for name in table(__package__, "catalogue")["merit"][hardware.detect()][role]
            ]
        ]
    if first := chosen(role, settings):
        return [[first], *([model for model in group if model != first] for group in groups)]
    return groups
