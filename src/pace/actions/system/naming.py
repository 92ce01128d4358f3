"""Which apps a spoken name fits, and how well."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

from rapidfuzz import fuzz

from pace.actions.system.words import Words, bare, entry, meanings, split
from pace.desktop.system import App, AppWindow
from pace.text.sounds import sound_of

NEAR = 85  # out of 100
SHORTEST_NEAR = 6  # letters: a shorter name is one letter from many others


class Fit(IntEnum):
    """The best first."""

    NAME = 0
    KIND = 1
    PART = 2
    SOUND = 3
    KEYWORD = 4
    NONE = 5


def fitting(name: str, apps: Sequence[App], language: str) -> tuple[Fit, list[App]]:
    """The best fit, and the apps that have it."""
    whole, said, kind = split(name), bare(name, language, "app"), kind_of(name, language)
    fits = [Fit.NAME if _is_among(whole, app.names) else _fit(said, kind, app) for app in apps]
    best = min(fits, default=Fit.NONE)
    return best, [app for app, fit in zip(apps, fits, strict=True) if fit == best != Fit.NONE]


def kind_of(name: str, language: str) -> str | None:
    return meanings("kinds", language).get(bare(name, language, "app"))


def owns(app: App, window: AppWindow) -> bool:
    return any(program.lower() in app.programs for program in window.programs)


def _fit(said: Words, kind: str | None, app: App) -> Fit:
    if not said:
        return Fit.NONE
    if _is_among(said, (*app.names, *app.programs)):
        return Fit.NAME
    if _is_among(said, app.generic_names) or (kind and _is_of_kind(app, kind)):
        return Fit.KIND
    names = [split(name) for name in app.names]
    if any(set(said) <= set(name) for name in names):
        return Fit.PART
    parts = [(word,) for name in names for word in name]
    others = map(split, (*app.programs, *app.generic_names))
    if any(_sounds_like(said, name) for name in (*names, *parts, *others)):
        return Fit.SOUND
    return Fit.KEYWORD if _is_among(said, app.keywords) else Fit.NONE


def _is_of_kind(app: App, kind: str) -> bool:
    return entry("kinds", kind).get("category") in app.categories or any(
        _sounds_like(split(kind), split(name)) for name in (*app.names, *app.programs)
    )


def _is_among(said: Words, names: Iterable[str]) -> bool:
    """Recognisers put spaces where they like: "mouse pad"."""
    return any("".join(said) == "".join(split(name)) for name in names)


def _sounds_like(said: Words, name: Words) -> bool:
    # Between vowels, as in "writer", many speakers say "t" as "d".
    one, other = (sound_of("".join(words)).replace("t", "d") for words in (said, name))
    is_long = min(len(one), len(other)) >= SHORTEST_NEAR
    return one == other or (is_long and fuzz.ratio(one, other) >= NEAR)
