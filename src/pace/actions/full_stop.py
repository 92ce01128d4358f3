"""The full stop that closes a command is no part of the value that the command ends with."""

import re

from pace.text.speakable.sentences import Sentences

_SENTENCE_WORDS = 3


def without_closing_stop(text: str, language: str) -> str:
    """That of "Inc." or "a.m." stays, as does an ellipsis."""
    if not re.search(r"[^.\s]\.$", text):
        return text
    last = text.split()[-1]
    is_bare = len(last) == 2 or last[-2].isdigit()  # "plan B", and no German ordinal
    return text[:-1] if is_bare or Sentences(language).ends(last) else text


def is_sentence(text: str) -> bool:
    return len(text.split()) >= _SENTENCE_WORDS
