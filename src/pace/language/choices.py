"""The reply to "Which one?"."""

from collections.abc import Sequence

from pace.language.replies import after_retraction, yes_or_no


def chosen(text: str, names: Sequence[str], language: str) -> int | None:
    """The option's number, from 1. It is 0 for none of them, and None if that was no answer."""
    if yes_or_no(text, language) is False or not after_retraction(text, language):
        return 0
    numbers = {str(number): number for number in range(1, len(names) + 1)}
    return numbers.get(text.strip(" ."))
