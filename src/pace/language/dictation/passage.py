"""Heard words as the pieces of text that they stand for, before the field is known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from pace.language.dictation.vocabulary import Vocabulary
from pace.language.dictation.words import WORD, data, is_no_name, phrase

FRAGMENT = 3  # words; so few are a piece of a sentence, whatever Whisper makes of them
_WHISPERS_MARKS = ",.;:!?¿¡…-– "
_REACH = 40  # characters around a spoken mark that can show it to be a plain word
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_BREAK = re.compile(r"\r\n?|[\u2028\u2029]")


@dataclass(frozen=True)
class Piece:
    text: str = field(repr=False)
    space_before: bool = True  # two pieces get a space between them if both allow it
    space_after: bool = True
    is_mark: bool = False  # it was asked for by name
    is_fixed: bool = False  # its capitals stay, wherever it lands


@dataclass(frozen=True)
class Passage:
    pieces: tuple[Piece, ...]
    is_spoken: bool = False  # so its opening capital and closing full stop are only guesses
    opens_with_name: bool = False

    @property
    def plain(self) -> str:
        return " ".join(piece.text for piece in self.pieces)

    @property
    def on_one_line(self) -> "Passage":
        texts = (" ".join(filter(None, re.split(" *\n *", piece.text))) for piece in self.pieces)
        pieces = (
            replace(piece, text=text, space_after=piece.space_after or "\n" in piece.text)
            for piece, text in zip(self.pieces, texts, strict=True)
        )
        return replace(self, pieces=tuple(piece for piece in pieces if piece.text))

    @staticmethod
    def joined(passages: "Sequence[Passage]") -> "Passage":
        return replace(passages[0], pieces=tuple(p for each in passages for p in each.pieces))


def verbatim(text: str, *, attached: bool = False) -> Passage:
    """Text that is already as it should be. If `attached`, it gets no space before it."""
    return Passage((Piece(_typable(text), space_before=not attached, is_fixed=True),))


def read(
    heard: str, language: str, vocabulary: Vocabulary, *, spoken: bool, literally: bool = False
) -> Passage:
    """`literally` takes the names of marks for words."""
    heard = _typable(heard)
    pieces: list[Piece] = []
    order = ""  # for the next word
    for words, command in [(heard, "")] if literally else _split(heard, language, spoken):
        written = vocabulary.applied(words) if spoken else words
        if written:
            _append(pieces, _ordered(written, order, vocabulary))
            order = ""
        if command in data(language)["orders"]:
            order += f" {command}"
        elif command:
            spaces = command.startswith(" "), command.endswith(" ")
            pieces.append(Piece(command.strip(" "), *spaces, is_mark=True))
    first = next((WORD.search(each.text) for each in pieces if spoken and not each.is_mark), None)
    return Passage(tuple(pieces), spoken, bool(first and _is_name(first, language)))


def without_full_stop(text: str) -> str:
    """An ellipsis is Whisper's too. The point of "a.m." is not."""
    return text if re.search(r"\b[^\W\d]\.[^\W\d]\.$", text[-6:]) else text.rstrip(".… ")


def _typable(text: str) -> str:
    return _CONTROL.sub(" ", _BREAK.sub("\n", text))


def _split(heard: str, language: str, spoken: bool) -> Iterator[tuple[str, str]]:
    """Each run of words, with the mark or order that follows it."""
    commands, pattern = _commands(language)
    words, at, opens = "", 0, True

    def run(command: str) -> str:
        text = (words if opens or not spoken else _without_opening(words, language)).strip(" ")
        if not (spoken and command):
            return text
        if "\n" not in command and command not in data(language)["orders"]:
            return text.rstrip(_WHISPERS_MARKS)
        # These add no mark of their own, so a sentence before them keeps its end.
        text = text.rstrip(", ")
        return without_full_stop(text) if len(text.split()) <= FRAGMENT else text

    for found in pattern.finditer(heard):
        command = commands[int(str(found.lastgroup)[1:])]
        if found["literal"]:
            words += heard[at : found.start()] + heard[found.end("literal") : found.end()]
        elif _is_plain_word(found, language):
            words += heard[at : found.end()]
        else:
            words += heard[at : found.start()]
            yield run(command), command
            words, opens = "", False
        at = found.end()
    words += heard[at:]
    yield run(""), ""


def _without_opening(words: str, language: str) -> str:
    """Without the marks that Whisper put after a command, and the capital that they led to."""
    rest = words.lstrip(_WHISPERS_MARKS)
    marks, first = words.removesuffix(rest), WORD.match(rest)
    if rest[:1].isdigit() and marks.endswith((" -", " .")):  # as in "-5"
        return marks[-1] + rest
    if first and marks.strip(", -") and not _is_name(first, language):
        return rest[0].lower() + rest[1:]
    return rest


@cache
def _commands(language: str) -> tuple[list[str], re.Pattern[str]]:
    words = data(language)
    commands = words["orders"] | words["marks"]
    either = "|".join(f"(?P<n{n}>{phrase(each)})" for n, each in enumerate(commands.values()))
    literal = rf"(?P<literal>{phrase(words['literal'])}[\s,]{{1,3}})?"
    pattern = rf"(?<![\w'’@/_])(?<!\w\.){literal}(?:{either})(?![\w'’@/_]|\.\w)"
    return list(commands), re.compile(pattern, re.IGNORECASE)


def _is_plain_word(found: re.Match[str], language: str) -> bool:
    """As in "a period of time". A mark of Whisper's in between says that the speaker paused."""
    before = found.string[max(0, found.start() - _REACH) : found.start()]
    after = found.string[found.end() : found.end() + _REACH]
    return any(
        re.search(rf"\b{phrase(rule['before'])}[ -]$", before, re.IGNORECASE)
        if "before" in rule
        else re.match(rf"[ -]?{phrase(rule['after'])}(?!\w)", after, re.IGNORECASE)
        for rule in data(language)["plain"]
        if re.fullmatch(phrase(rule.get("said", ".*")), found[0], re.IGNORECASE)
    )


def _ordered(words: str, order: str, vocabulary: Vocabulary) -> Piece:
    first, space, rest = words.partition(" ")
    piece = Piece(words, "no_space" not in order, is_fixed=vocabulary.writes(first))
    if "all_caps" in order:
        return replace(piece, text=first.upper() + space + rest, is_fixed=True)
    if "capital" in order:
        return replace(piece, text=words[0].upper() + words[1:], is_fixed=True)
    return piece


def _append(pieces: list[Piece], words: Piece) -> None:
    """Words that a mark ties together are one piece, so that an address is seen to be one."""
    match pieces[-2:]:
        case [Piece(is_mark=False) as first, Piece(tie, False, False)] if "\n" not in tie:
            pieces[-2:] = [replace(first, text=first.text + tie + words.text)]
        case _:
            pieces.append(words)


def _is_name(first: re.Match[str], language: str) -> bool:
    return first[0][0].isupper() and not is_no_name(first[0], language)
