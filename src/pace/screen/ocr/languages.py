"""Which of the user's languages OCR can read."""

import os
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

# What the recogniser's alphabet covers, as ISO 15924 codes. It lacks Greek's accented letters.
_SCRIPTS = {"Latn", "Hans", "Hant", "Jpan"}
_MISSING_LETTERS = {"vi"}


@dataclass(frozen=True)
class Languages:
    usable: tuple[str, ...]
    unreadable: tuple[str, ...]


def resolve_languages(preferred: Sequence[str], supported: Collection[str]) -> Languages:
    """Keeps the order of preference. A region makes no difference: "de" serves "de_AT"."""
    known = set(map(_language, supported))
    tags = dict.fromkeys(preferred)
    usable = tuple(tag for tag in tags if _language(tag) in known)
    return Languages(usable or ("en",), tuple(tag for tag in tags if tag not in usable))


def language_notice(configured: Sequence[str]) -> str | None:
    """A sentence on the languages, configured or else the locale's, that OCR cannot read."""
    preferred = configured or _locale_languages()
    unreadable = resolve_languages(preferred, [*filter(_is_readable, preferred)]).unreadable
    if not unreadable:
        return None
    return (
        f"Pace cannot read {_names(unreadable)} from pixels, "
        "so it sees such text only in apps that offer it through accessibility."
    )


def _locale_languages() -> list[str]:
    setting = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LANG"))), "")
    return [tag for tag in setting.split(":") if _language(tag) not in ("", "c", "posix")]


def _parts(tag: str) -> list[str]:
    return re.split(r"[-_.@]", tag.strip().lower())


def _language(tag: str) -> str:
    return _parts(tag)[0]


def _is_readable(tag: str) -> bool:
    from babel.core import get_global

    language, *rest = _parts(tag)
    if {"latn", "latin"} & {*rest}:
        return True
    if language in _MISSING_LETTERS or {"cyrl", "cyrillic", "arab"} & {*rest}:
        return False
    return not _SCRIPTS.isdisjoint(get_global("likely_subtags").get(language, "").split("_"))


def _names(tags: Iterable[str]) -> str:
    from babel import Locale
    from babel.lists import format_list

    names = dict.fromkeys(Locale("en").languages.get(_language(tag), f'"{tag}"') for tag in tags)
    return format_list([*names], "or", "en")
