"""Turns a model's streamed text into words to speak, each as soon as it is certain."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from pace.text.data import base_language, load, phrases
from pace.text.speakable.markup import LINE_BREAK, MarkupFilter
from pace.text.speakable.sentences import Sentences

_TOKEN = re.compile(r"[\S\u00a0\u202f]+|\n")
_LINE_MARK = re.compile(r"#+|>+|[-–—*+•·]")
_LIST_NUMBER = re.compile(r"\d\d?[.)]")
_STARTS_NUMBER = re.compile(r"[-−(]{0,3}[$€£]?\d")
_ENDS_NUMBER = re.compile(r"[\d²³%]\)*$")
# "2*3" and "2x3", but not "0x10", the emphasis in "*2*" or a tight dash or slash.
_TIGHT_OPERATOR = re.compile(
    r"(?<=[\d)])(\*\*|[*+×÷^=<>]|(?<!\b0)x)(?=[-−(]?\d)|^([<>≤≥≈~])(?=[$€£]?\d)"
    r"|(?<=\w)([<>])(?=\w)"
)
_COMPARED = re.compile(r"[\w)%][\w(]")  # the characters on either side of < or >
_NEED_A_NUMBER_BEFORE = ("*", "**", "x", "/", "-", "^")
_MARKS = re.compile(r"[*`\[\]\\]|~~|^#+(?!\d)")
_GROUPING_SPACE = re.compile(r"(?<=\d)[\u00a0\u202f](?=\d{3}\b)")


@dataclass(frozen=True)
class Word:
    """A word with its trailing punctuation.

    Punctuation that arrives after its word has gone, as in "Great 🎉." or at a line break after a
    space, comes as a word of its own.
    """

    text: str
    ends_sentence: bool


class SpeechCleaner:
    """Cleans one stream. The words are the same however the stream is cut."""

    def __init__(self, language: str) -> None:
        base = base_language(language)
        languages = load("speakable/languages")
        self._operators: dict[str, str] = languages.get(base, languages["en"])["operators"]
        self._markup = MarkupFilter(phrases(language))
        self._sentences = Sentences(base)
        self._ready: list[Word] = []
        self._last = Word("", ends_sentence=True)
        self._at_line_start = True
        # Each of these waits for the next word.
        self._abbreviation = ""
        self._operator = ""
        self._between_cells = False

    def feed(self, chunk: str) -> list[Word]:
        self._read(self._markup.feed(chunk))
        return self._take_ready()

    def finish(self) -> list[Word]:
        self._read(self._markup.finish())
        self._settle(following="")
        if self._ready:
            self._ready[-1] = Word(self._ready[-1].text, ends_sentence=True)
        return self._take_ready()

    def _take_ready(self) -> list[Word]:
        ready, self._ready = self._ready, []
        return ready

    def _read(self, runs: Iterable[str]) -> None:
        for run in runs:
            run_start = len(self._ready)
            for token in _TOKEN.findall(run):
                if token == LINE_BREAK:
                    self._end_line(can_amend=len(self._ready) > run_start)
                else:
                    self._token(token, ends_line=run.endswith(LINE_BREAK))

    def _token(self, token: str, *, ends_line: bool) -> None:
        if self._at_line_start and _LINE_MARK.fullmatch(token):
            return
        if token == "|":
            self._between_cells = not self._at_line_start
            return
        # Emphasis goes first, or "**2**" and "2**3" could not be told apart.
        if token not in self._operators:
            token = token.strip("*_`")
        token = token.replace("<=", "≤").replace(">=", "≥")
        for part in _TIGHT_OPERATOR.sub(r" \1\2\3 ", _GROUPING_SPACE.sub("", token)).split():
            if part in self._operators:
                self._settle(following=part)
                self._operator = part
            else:
                for word in _plain(part).split():
                    self._word(word, ends_line=ends_line)

    def _word(self, word: str, *, ends_line: bool) -> None:
        if not any(map(str.isalnum, word)) and word not in ("&", "%", "$", "€", "£", "°"):
            self._punctuation(word)
            return
        self._settle(following=word)
        # A list's number is kept, because it may just as well be the answer.
        is_list_number = self._at_line_start and not ends_line and _LIST_NUMBER.fullmatch(word)
        ends_sentence = False if is_list_number else self._sentences.ends(word)
        self._at_line_start = False
        if ends_sentence is None:
            self._abbreviation = word
        else:
            self._emit(word, ends_sentence)

    def _punctuation(self, marks: str) -> None:
        mark = marks.strip("\"'”’»()")[:1].replace("—", ",").replace("–", ",")
        if mark and mark in ".!?…,;:" and not self._at_line_start:
            self._settle(following="")
            if not self._last.ends_sentence:
                self._emit(mark, ends_sentence=mark in ".!?…")

    def _settle(self, following: str) -> None:
        """Release what was waiting for the `following` word, which is "" if there is none."""
        if self._abbreviation:
            self._emit(self._abbreviation, not following or self._sentences.opens(following))
        if self._operator:
            for word in self._spoken_operator(following).split():
                self._emit(word, ends_sentence=False)
        if self._between_cells and following and self._last.text[-1:].isalnum():
            self._emit(",", ends_sentence=False)
        self._abbreviation = self._operator = ""
        self._between_cells = False

    def _spoken_operator(self, following: str) -> str:
        operator, before = self._operator, self._last.text
        has_operands = _STARTS_NUMBER.match(following) and (
            operator not in _NEED_A_NUMBER_BEFORE or _ENDS_NUMBER.search(before)
        )
        if operator in ("<", ">", "≤", "≥") and not self._last.ends_sentence:
            has_operands = has_operands or _COMPARED.fullmatch(f"{before[-1:]}{following[:1]}")
        if not has_operands:
            return "" if operator in ("*", "**", "<", ">", "~") else operator
        if operator == "-" and _rises(before, following):
            return operator  # a range or a subtraction: `pronounce` sees the sentence and decides
        return self._operators[operator]

    def _end_line(self, *, can_amend: bool) -> None:
        self._settle(following="")
        self._at_line_start = True
        if self._last.ends_sentence:
            return
        if can_amend:
            text = self._ready.pop().text
            self._emit(f"{text}." if text[-1].isalnum() else text, ends_sentence=True)
        else:
            self._emit(".", ends_sentence=True)

    def _emit(self, text: str, ends_sentence: bool) -> None:
        self._last = Word(text, ends_sentence)
        self._ready.append(self._last)


def speakable(text: str, language: str) -> str:
    cleaner = SpeechCleaner(language)
    return join_words(cleaner.feed(text) + cleaner.finish())


def join_words(words: Iterable[Word]) -> str:
    """The words with spaces between them, but none before a late comma or full stop."""
    text = " ".join(word.text for word in words)
    return re.sub(r"(?<=[,:;]) \.(?!\S)| (?=[.,](?!\S))", "", text)


def _plain(word: str) -> str:
    """Without emphasis or brackets: Piper would read [[...]] as raw phonemes."""
    word = re.sub(r"(?<=\w)\[(?=\w)", " ", word)
    word = re.sub(r"(?<![^\W_])_+|(?<!_)_++(?![^\W_])", "", _MARKS.sub("", word))
    return re.sub(r"[_<>]", " ", word)


def _rises(first: str, second: str) -> bool:
    left, right = (re.sub(r"\D", "", word.split(".")[0]) for word in (first, second))
    return (len(left), left) < (len(right), right)
