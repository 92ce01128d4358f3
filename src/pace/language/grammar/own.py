"""The user's own phrases, from a TOML file that is read again whenever it changes."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pace.core.errors import BadInputError
from pace.core.files import read_users_file
from pace.language.grammar.amounts import in_digits
from pace.language.grammar.calls import Command
from pace.language.grammar.commands import LONGEST_COMMAND, MOST_REPEATS, Grammar
from pace.language.grammar.context import Context
from pace.language.lexicon import fold
from pace.language.utterance import Utterance

LARGEST_FILE = 200_000  # bytes

_KEYS = ("say", "app", "do", "reply")

Words = tuple[str, ...]


@dataclass(frozen=True)
class Phrase:
    say: str
    app: str  # empty for any
    command: Command


class OwnPhrases:
    def __init__(
        self, file: Path, language: str, grammar: Grammar, announce: Callable[[str], None]
    ) -> None:
        self._file, self._language, self._grammar = file, language, grammar
        self._announce = announce
        self._version: tuple[int, ...] = ()
        self._phrases: dict[Words, list[Phrase]] = {}

    def refresh(self) -> None:
        """An entry with a mistake is left out, and the first mistake is announced."""
        try:
            status = self._file.stat()
            version = (status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size)
            if version != self._version:
                self._version, self._phrases = version, {}
                self._read(read_users_file(self._file, LARGEST_FILE))
        except FileNotFoundError:
            self._version, self._phrases = (), {}
        except OSError as error:
            self._announce(f"{self._file} cannot be read ({error.strerror}): check the file.")
        except BadInputError as error:
            self._announce(str(error))

    @property
    def depend_on_app(self) -> bool:
        return any(each.app for phrases in self._phrases.values() for each in phrases)

    def in_app(self, app: str) -> dict[Words, Phrase]:
        found = ((words, _fitting(phrases, app)) for words, phrases in self._phrases.items())
        return {words: phrase for words, phrase in found if phrase}

    def find(self, said: Utterance, context: Context) -> Command | None:
        if not self._phrases or context.dictating:
            return None
        phrase = _fitting(self._phrases.get(spoken_words(said), []), context.situation.app)
        return phrase.command if phrase else None

    def _read(self, text: str) -> None:
        mistakes, entries = [], []
        try:
            entries = _entries(text)
        except BadInputError as error:
            mistakes.append(str(error))
        for number, entry in enumerate(entries, 1):
            try:
                self._add({key.strip().lower(): value for key, value in entry.items()})
            except BadInputError as error:
                mistakes.append(f"phrase {number} {error}")
        if mistakes:
            raise BadInputError(f"In {self._file}, {mistakes[0]}")

    def _add(self, entry: dict[str, object]) -> None:
        if unknown := sorted(entry.keys() - _KEYS):
            raise BadInputError(f"has the unknown key {unknown[0]!r}: use say, app, do or reply.")
        say, apps, do, reply = (_texts(entry, key) for key in _KEYS)
        if not say or not (do or reply):
            raise BadInputError("is not whole: give it say, and do or reply.")
        calls = sum(map(self._command, do), Command()).calls
        if len(calls) > MOST_REPEATS:
            raise BadInputError(f"has over {MOST_REPEATS} steps: split it.")
        command = Command(calls, " ".join(reply) or None, is_fixed=True)
        added = [
            (self._words(text), Phrase(text, _name(app), command))
            for text in say
            for app in apps or [""]
        ]
        for words, phrase in added:
            others = self._phrases.get(words, [])
            if any(each.app == phrase.app and each.command != command for each in others):
                raise BadInputError(f"says {phrase.say!r}, as an earlier one does: change one.")
        for words, phrase in added:
            self._phrases.setdefault(words, []).append(phrase)

    def _words(self, text: str) -> Words:
        is_short = len(text) < LONGEST_COMMAND
        if is_short and (words := spoken_words(Utterance.parse(text, self._language))):
            return words
        raise BadInputError(f"cannot be said: use words, under {LONGEST_COMMAND} characters.")

    def _command(self, text: str) -> Command:
        command = self._grammar.match(text)
        if not command or not command.calls:
            raise BadInputError(f"does {text[:80]!r}, which is no command: see `pace tools`.")
        return command


def spoken_words(said: Utterance) -> Words:
    """The same however a number is written."""
    return tuple(in_digits(said.plain, said.lexicon.language))


def _entries(text: str) -> list[dict[str, object]]:
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"the TOML is broken ({error}): correct it.") from None
    entries: list[Any] = [
        entry
        for key, value in data.items()
        for entry in (value if key.lower() == "phrase" and isinstance(value, list) else [None])
    ]
    if not all(isinstance(entry, dict) for entry in entries):
        raise BadInputError("something is not under [[phrase]]: start each entry with that line.")
    return entries


def _texts(entry: dict[str, object], key: str) -> list[str]:
    value = entry.get(key, [])
    texts: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str) and each.strip() for each in texts):
        raise BadInputError(f"has no text for {key}: give it words in quotes, or a list of such.")
    return [each.strip() for each in texts]


def _name(app: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(app))) or app


def _fitting(phrases: list[Phrase], app: str) -> Phrase | None:
    """One for this app comes before one for any. "Writer" names "LibreOffice Writer"."""
    fitting = (each for each in phrases if not each.app or f" {each.app} " in f" {_name(app)} ")
    return max(fitting, key=lambda each: len(each.app), default=None)
