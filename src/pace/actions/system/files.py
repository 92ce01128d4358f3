"""From a path, a standard folder's name or some words of a file's name, to the file."""

import asyncio
import os
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from time import monotonic

import platformdirs

from pace.actions.system.words import Words, bare, entry, meanings, split, with_signs

SEARCH_SECONDS = 2.0
BULKY = frozenset({"node_modules", "__pycache__", "site-packages", "venv", "snap", "Library"})


class Likeness(IntEnum):
    """The best first."""

    NAME = 0
    STEM = 1  # all but the suffix
    WORDS = 2
    NEAR_WORDS = 3
    ONE_WORD = 4  # with nothing to say that a file is meant at all


@dataclass(frozen=True)
class Found:
    paths: tuple[Path, ...] = ()  # all that fit best, the newest first
    likeness: Likeness = Likeness.NAME
    is_partial: bool = False  # the time ran out


def standard_folder(name: str, language: str) -> Path | None:
    for words, kind in _readings(bare(name, language), language):
        if kind in (None, "folder") and (key := meanings("folders", language).get(words)):
            path = Path.home() if key == "home" else getattr(platformdirs, f"user_{key}_path")()
            return path if path.is_dir() else None
    return None


async def find(name: str, language: str) -> Found:
    stop = threading.Event()
    try:
        return await asyncio.to_thread(_find, name, language, stop)
    finally:
        stop.set()  # a plan that was made ahead may be dropped


def _find(name: str, language: str, stop: threading.Event) -> Found:
    written = with_signs(name, language)
    for text in (name, written):
        if "/" in text or text == "~":
            with suppress(OSError, RuntimeError, ValueError):  # no path can be so, or so long
                if (path := Path.home() / Path(text).expanduser()).exists():
                    return Found((path,))
    if name.startswith(("/", "~")):
        return Found()
    if folder := standard_folder(name, language):
        return Found((folder,))
    said = (split(name), bare(name, language), bare(written, language))
    readings = {reading for words in said if words for reading in _readings(words, language)}
    fits: dict[Likeness, list[Path]] = {}
    deadline, is_partial = monotonic() + SEARCH_SECONDS, False
    for item in _walk(Path.home()) if readings else ():
        if is_partial := stop.is_set() or monotonic() > deadline:
            break
        words = split(item.name.replace(".", " "))
        if likes := [like for r in readings if (like := _likeness(item, words, *r)) is not None]:
            fits.setdefault(min(likes), []).append(Path(item.path))
    if not fits:
        return Found(is_partial=is_partial)
    best = min(fits)
    return Found(tuple(sorted(fits[best], key=_age)), best, is_partial)


def _readings(said: Words, language: str) -> Iterator[tuple[Words, str | None]]:
    """As said, and with the words at either end taken for a kind: "budget spreadsheet"."""
    yield split(" ".join(said).replace(".", " ")), None
    for wording, kind in meanings("files", language).items():
        count = len(wording)
        for end, rest in ((said[-count:], said[:-count]), (said[:count], said[count:])):
            if end == wording and (words := bare(" ".join(rest).replace(".", " "), language)):
                yield words, kind


def _likeness(
    item: os.DirEntry[str], words: Words, said: Words, kind: str | None
) -> Likeness | None:
    squashed, wanted = "".join(words), "".join(said)
    if not all(word.removesuffix("s") in squashed for word in said):  # nearly every name ends here
        return None
    is_folder = os.path.isdir(item)  # noqa: PTH112 (it takes an entry, and never raises)
    suffix = "" if is_folder else Path(item.name).suffix[1:].casefold()
    if kind and not _is_of_kind(kind, is_folder, suffix):
        return None
    if squashed == wanted and suffix:
        return Likeness.NAME
    if squashed == wanted + suffix:
        return Likeness.STEM
    if not _singular(said) <= _singular(words):
        return None
    if not kind and len(said) == 1:
        return Likeness.ONE_WORD
    return Likeness.WORDS if set(said) <= set(words) else Likeness.NEAR_WORDS


def _singular(words: Words) -> set[str]:
    """A last "s" is easily heard, or missed."""
    return {word.removesuffix("s") if len(word) > 3 else word for word in words}


def _is_of_kind(kind: str, is_folder: bool, suffix: str) -> bool:
    if suffixes := entry("files", kind).get("suffixes"):
        return suffix in suffixes.split()
    return is_folder == (kind == "folder")


def _walk(home: Path) -> Iterator[os.DirEntry[str]]:
    """Shallow folders first, so that a search that is cut short has seen the likeliest."""
    folders = deque([str(home)])
    while folders:
        with suppress(OSError), os.scandir(folders.popleft()) as items:
            for item in items:
                if not item.name.startswith(".") and item.name not in BULKY:
                    yield item
                    if item.is_dir(follow_symlinks=False):
                        folders.append(item.path)


def _age(path: Path) -> float:
    with suppress(OSError):
        return -path.stat().st_mtime
    return 0
