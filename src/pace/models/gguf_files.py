"""Choosing and checking GGUF files."""

import re
from pathlib import Path

from pace.core.errors import BadInputError, UnavailableError

_PART = re.compile(r"-\d{5}-of-\d{5}(?=\.gguf$)")
_USUAL = ("q4_k_m", "q4_0", "q8_0")


def choose(names: list[str], wanted: str | None) -> list[str]:
    """The file of a repository that `wanted` names, or all its parts if it is split."""
    models: dict[str, list[str]] = {}
    for name in sorted(names):
        if name.endswith(".gguf") and not is_projector(name):
            models.setdefault(_PART.sub("", name), []).append(name)
    if not models:
        raise UnavailableError("its repository has no GGUF file, so choose one that does")
    if not wanted and len(models) == 1:
        return models.popitem()[1]
    for hint in [_PART.sub("", wanted).lower()] if wanted else _USUAL:
        if matching := [name for name in models if hint in name.lower()]:
            return models[min(matching, key=len)]
    raise UnavailableError(f"name one of its files after a colon ({', '.join(models)})")


def is_projector(name: str) -> bool:
    return "mmproj" in name.lower()


def weights_in(folder: Path) -> Path | None:
    """The file that llama.cpp is given: of a split model, the first."""
    files = (file for file in folder.glob("*.gguf") if not is_projector(file.name))
    return min(files, default=None)


def projector_beside(weights: Path) -> Path:
    (projector,) = (file for file in weights.parent.glob("*.gguf") if is_projector(file.name))
    return projector


def check(path: Path) -> Path:
    """Only how it starts: whether the rest is sound is for llama.cpp to say."""
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise BadInputError(f"Could not read {path} ({error.strerror}): check the path.") from None
    if magic != b"GGUF":
        raise BadInputError(f"{path} is not a GGUF file: choose one that is.")
    return path
