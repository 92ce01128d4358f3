"""Replacing or removing words, so that the spaces and capitals around them stay right."""

import re
from dataclasses import replace

from pace.language.dictation.fitting import Context, Layout, fitted, opens_sentence, with_opening
from pace.language.dictation.passage import Passage, without_full_stop
from pace.language.dictation.searching import Span
from pace.language.dictation.sounds import squashed


def replacement(new: Passage, said: str, text: str, span: Span) -> tuple[Span, str]:
    """The range to replace and its new text. `said` is what the user called the old words."""
    start, end = span
    old = text[start:end]
    if new.is_spoken and new.pieces and not new.pieces[-1].is_mark:
        last = new.pieces[-1]
        new = replace(
            new, pieces=(*new.pieces[:-1], replace(last, text=without_full_stop(last.text)))
        )
    # As it was said: in mid-request, a capital of Whisper's means a name.
    written = fitted(replace(new, is_spoken=False), Context(layout=Layout.COMMAND))
    if squashed(written) != squashed(old) and not all(piece.is_fixed for piece in new.pieces):
        if len(old) > 3 and old.isupper() and not said.isupper():
            written = written.upper()
        elif old[0].isupper() and opens_sentence(text[:start], Layout.PROSE, True):
            written = with_opening(written, capital=True)
    if new.pieces and new.pieces[0].is_mark and not new.pieces[0].space_before:
        start = len(text[:start].rstrip(" "))
    return (start, end), written


def removal(text: str, span: Span) -> tuple[Span, str]:
    """With one of the spaces around it, and passing its capital on to the next word."""
    start, end = span
    if not (text[start].isalnum() and opens_sentence(text[:start], Layout.PROSE, True)):
        if text[:start].endswith(", ") and text[end : end + 1] in tuple(",.!?"):
            return (start - 2, end), ""
        if text[:start].endswith(" "):
            return (start - 1, end), ""
        return (start, end + (text[start].isalnum() and text[end : end + 1] == " ")), ""
    rest = re.match(r"[,;:.!?]* *", text[end:])
    end += rest.end() if rest else 0
    word = "".join(text[end : end + 80].split(" ")[:1])
    if text[start].isupper() and (capital := with_opening(word, capital=True)) != word:
        length = next(n for n, (a, b) in enumerate(zip(word, capital, strict=False), 1) if a != b)
        return (start, end + length), capital[:length]
    return (start if word.strip() else len(text[:start].rstrip(" ")), end), ""
