"""Spaces, capitals and the closing full stop, from the text around the caret."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from pace.language.dictation.passage import FRAGMENT, Passage, Piece, without_full_stop

_CONTEXT = 80  # characters on each side of the caret are enough
_OPEN_END = re.compile(r"""(?:^|[\s(\[{¿¡„/\\@_#$\ufffc]|\S-|\w['’](?<!s.)|(?<!\S)["'“‘«])\Z""")
_CLOSED_START = re.compile(r"""[\s,;:!?)\]}”»…%\ufffc]|\.(?!\w)|["'’](?!\w)|['’]s\b|\Z""")
_SENTENCE_END = re.compile(r"""(?:[.!?]["'”“»)\]]*|\n)[\s"'“„«(\[¿¡•*-]*\Z""")
_SHORTENED = re.compile(r"(?:\b(?:\w\.\w|etc|vs|cf|approx|bzw|usw|ca)|\.\.)\. *\Z", re.IGNORECASE)
_PLAIN_OPENING = re.compile(r"""["'“„«(¿¡]*([^\W\d_])([^\W\d_]*)(?![\w@/:.]*[\d@/_]|\.\w)""")


class Layout(Enum):
    PROSE = auto()
    LINE = auto()  # a field of one line
    COMMAND = auto()  # a terminal
    SECRET = auto()


@dataclass(frozen=True)
class Context:
    before: str = field(default="", repr=False)
    after: str = field(default="", repr=False)
    layout: Layout = Layout.PROSE


def fitted(passage: Passage, context: Context) -> str:
    """The text to insert."""
    before, after = context.before[-_CONTEXT:], context.after[:_CONTEXT]
    pieces = list(passage.pieces)
    if pieces and passage.is_spoken:
        pieces[-1] = _closed(passage, context)
        if pieces[0].is_mark and pieces[0].text == before[-1:] == ".":  # Whisper's, last time
            del pieces[0]
    # Typed words that name no mark are written as their writer wants them to start.
    is_prose = passage.is_spoken or any(piece.is_mark for piece in pieces)
    written: list[str] = []
    last: Piece | None = None
    for piece in pieces:
        if piece.is_mark and piece.text == "–" and context.layout is not Layout.PROSE:
            piece = Piece("-", context.layout is Layout.COMMAND, False, is_mark=True)  # "ls -l"
        text = piece.text
        if not (piece.is_mark or piece.is_fixed):
            if opens_sentence(before, context.layout, is_prose):
                text = with_opening(text, capital=True)
            elif passage.is_spoken and not last and _loses_capital(passage, before, context.layout):
                text = text[:1].lower() + text[1:] if text[1:2].islower() else _lower(text)
        wants_space = piece.space_before and (last.space_after if last else _takes_space(before))
        if wants_space and (piece.is_mark or last or not _CLOSED_START.match(text)):
            text = f" {text}"
        written.append(text)
        before, last = (before + text)[-_CONTEXT:], piece
    if last and last.space_after and _takes_space(before) and not _CLOSED_START.match(after):
        written.append(" ")
    return "".join(written)


def with_opening(text: str, *, capital: bool) -> str:
    """An address, and a word such as "iPhone", stay as they are."""
    found = _PLAIN_OPENING.match(text)
    if not found or found[2] != found[2].lower():
        return text
    letter = found[1].upper() if capital else found[1].lower()
    return text[: found.start(1)] + letter + text[found.end(1) :]


def _lower(text: str) -> str:
    return with_opening(text, capital=False)


def _closed(passage: Passage, context: Context) -> Piece:
    last = passage.pieces[-1]
    words = 0
    for piece in reversed(passage.pieces):
        if "\n" in piece.text:
            break
        words += len(piece.text.split())
    goes_on = re.match(r" *[^\s\ufffc]", context.after) and not context.after.lstrip()[:1].isupper()
    if last.is_mark or (context.layout is Layout.PROSE and words > FRAGMENT and not goes_on):
        return last
    return replace(last, text=without_full_stop(last.text) or last.text)


def _takes_space(before: str) -> bool:
    return not _OPEN_END.search(before)


def opens_sentence(before: str, layout: Layout, is_prose: bool) -> bool:
    if layout in (Layout.COMMAND, Layout.SECRET) or _SHORTENED.search(before):
        return False
    if ended := _SENTENCE_END.search(before):
        return is_prose or "\n" not in ended[0]
    return is_prose and layout is Layout.PROSE and not any(map(str.isalnum, before))


def _loses_capital(passage: Passage, before: str, layout: Layout) -> bool:
    if layout in (Layout.COMMAND, Layout.SECRET) or "@" in passage.pieces[0].text.split(" ")[0]:
        return True
    return any(map(str.isalnum, before)) and not passage.opens_with_name
