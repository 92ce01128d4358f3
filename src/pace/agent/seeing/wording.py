"""Quotations and lists, cut to a length that a listener can bear."""

from collections.abc import Iterable

from babel.lists import format_list

from pace.core.phrases import Phrases

LONGEST_READING = 600  # words, or about four minutes
LONGEST_LIST = 12


class Wording(Phrases):
    def __init__(self, locale: str) -> None:
        super().__init__(__package__, locale.partition("_")[0])
        self.locale = locale

    def quote(self, lines: Iterable[str], most_words: int = LONGEST_READING) -> str | None:
        """Whole lines, as far as they fit."""
        quoted: list[str] = []
        left = most_words
        for words in filter(None, map(str.split, lines)):
            if len(words) > left:
                if left > most_words / 2:
                    quoted.append(" ".join(words[:left]) + "…")
                if most_words == LONGEST_READING:
                    quoted.append(self("there_is_more"))
                break
            quoted.append(" ".join(words))
            left -= len(words)
        return "\n".join(quoted) or None

    def says(self, lines: Iterable[str], most_words: int = LONGEST_READING) -> str | None:
        text = self.quote(lines, most_words)
        return text and self("it_says", text=text)

    def names(self, names: Iterable[str]) -> str:
        distinct = list(dict.fromkeys(filter(None, names)))
        if len(distinct) > LONGEST_LIST + 1:
            distinct[LONGEST_LIST:] = [self("more", count=len(distinct) - LONGEST_LIST)]
        return format_list(distinct, locale=self.locale)
