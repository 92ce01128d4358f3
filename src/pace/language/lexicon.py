"""The named phrase lists under `data/`, and matching them against plain words.

A list holds one phrase a line, over words in lower case without punctuation:

    a | b    either             <name>  a phrase of another list    ^  the start
    (a b)    a group            _       any one word                $  the end
    [a]      optional           ...     up to four words            #  digits
    {a}      unless a is next   cat/s   "cat" or "cats"

Nothing repeats without bound, so matching takes time linear in the text.
"""

import re
import tomllib
import unicodedata
from collections import defaultdict
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

_TOKEN = re.compile(r"<\w+>|\.\.\.|[\w/]+|\S")
_SYNTAX = {
    "|": "|",
    "(": "(?:",
    ")": ")",
    "[": "(?:",
    "]": ")?",
    "{": "(?!",
    "}": ")",
    "^": "^",
    "$": "$",
    "#": r"\d+ ",
    "_": r"\S++ ",
    "...": r"(?:\S++ ){0,4}",
}
_NEVER = "(?!)"
_LONGEST_PHRASE = 12  # words; bounds the look ahead in `Lexicon.run`


class Lexicon:
    """The lists of one language together with the English ones.

    Its methods take plain words: folded, each followed by one space.
    """

    def __init__(self, language: str) -> None:
        self.language = language
        self.spellings: dict[str, str] = {}
        self._phrases: dict[str, list[str]] = defaultdict(list)
        self._patterns: dict[str, re.Pattern[str]] = {}
        for file in data_files(language, ".toml"):
            data = tomllib.loads(file.read_text("utf-8"))
            self.spellings |= data.get("spellings", {})
            for name, lines in data["phrases"].items():
                self._phrases[name] += fold(lines).strip().splitlines()

    def pattern(self, name: str) -> re.Pattern[str]:
        """Matches any phrase of the list, from the start of a word."""
        if name not in self._patterns:
            self._patterns[name] = re.compile(r"(?<!\S)" + self._regex(name))
        return self._patterns[name]

    def has(self, name: str, words: str) -> bool:
        return self.pattern(name).search(words) is not None

    def is_phrase(self, name: str, words: str) -> bool:
        return self.pattern(name).fullmatch(words) is not None

    def run(self, name: str, words: str) -> int:
        """The length of the longest start of `words` that is made only of the list's phrases."""
        pattern = self.pattern(name)
        edges = [0, *(space.end() for space in re.finditer(" ", words))]
        reached = {0}
        for index, start in enumerate(edges):
            if start in reached:
                ends = edges[index + 1 : index + 1 + _LONGEST_PHRASE]
                reached.update(end for end in ends if pattern.fullmatch(words, start, end))
        return max(reached)

    def covers(self, name: str, words: str) -> bool:
        """Whether there are words and all of them belong to phrases of the list."""
        return bool(words) and self.run(name, words) == len(words)

    def _regex(self, name: str) -> str:
        phrases = (map(self._translate, _TOKEN.findall(line)) for line in self._phrases[name])
        return f"(?:{'|'.join(map(''.join, phrases)) or _NEVER})"

    def _translate(self, token: str) -> str:
        if token in _SYNTAX:
            return _SYNTAX[token]
        if token.startswith("<"):
            return self._regex(token[1:-1])
        stem, _, ending = token.partition("/")
        return f"{stem}(?:{ending})? " if ending else f"{stem} "


@cache
def lexicon_for(language: str) -> Lexicon:
    return Lexicon(language)


def data_files(language: str, suffix: str) -> list[Traversable]:
    """The English files, and those of the language if it has any."""
    folders = files(__package__).joinpath("data").iterdir()
    found = (file for each in folders if each.name in ("en", language) for file in each.iterdir())
    return sorted((file for file in found if file.name.endswith(suffix)), key=str)


def fold(text: str) -> str:
    """Lower case with no accents, since people type without them."""
    letters = unicodedata.normalize("NFD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
