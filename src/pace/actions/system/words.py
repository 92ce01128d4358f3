"""What people call things. English counts in every language, as many names are English."""

from functools import cache
from typing import Annotated, Any

from pydantic import Field

from pace.core.tables import table
from pace.screen.labels import plain_words

Name = Annotated[str, Field(min_length=1, max_length=1000)]
OptionalName = Annotated[str, Field(max_length=200)]
Words = tuple[str, ...]


def split(text: str) -> Words:
    return tuple(plain_words(text))


def entry(group: str, key: str) -> dict[str, Any]:
    return dict(table(__package__, "words")[group][key])


@cache
def meanings(group: str, language: str) -> dict[Words, str]:
    """From each wording in a group of words.toml to its key."""
    return {
        split(wording): key
        for code in ("en", language)
        for key, wordings in table(__package__, "words")[group].items()
        for wording in wordings.get(code, "").split(",")
        if wording
    }


def bare(name: str, language: str, *padding: str) -> Words:
    """Without the words at either end that name nothing: "the", and those kinds of padding."""
    words, known = split(name), meanings("padding", language)
    kinds = ("article", *padding)
    named = [place for place, word in enumerate(words) if known.get((word,)) not in kinds]
    return words[named[0] : named[-1] + 1] if named else ()


def refers_to(name: str, language: str) -> str | None:
    """For words such as "it" and "the last window"."""
    return meanings("references", language).get(split(name))


def with_signs(spoken: str, language: str) -> str:
    """Gives "notes.txt" for "notes dot txt". A sign's name at the start is only a word."""
    signs, words = meanings("signs", language), spoken.split()
    written, gap, place = "", "", 0
    while place < len(words):
        for count in (2, 1):
            if written and (sign := signs.get(split(" ".join(words[place : place + count])))):
                written, gap, place = written.rstrip(",") + sign, "", place + count
                break
        else:
            written, gap, place = written + gap + words[place], " ", place + 1
    return written
