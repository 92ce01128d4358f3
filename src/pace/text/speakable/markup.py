"""Cuts a stream at whitespace and removes what is not prose: thoughts, code, tags, addresses."""

import html
import re
import unicodedata
from collections.abc import Iterator

from pace.core.phrases import Phrases

LINE_BREAK = "\n"

_MAX_HELD_CHARS = 400
_EMOJI_PLANE = range(0x1F000, 0x20000)
_TAG = r"(?<!`)</?[a-zA-Z][\w:-]{0,30}(?: [\w-]{0,30}| [\w-]{1,30}=[^<>\n]{0,400}| ?/)?"
_TARGET = r"\]\((?:[^\s()]|\([^\s()]{0,100}\)){0,1000}+"
# The only markup with a space inside, and so the only markup that is waited for.
_UNFINISHED = re.compile(rf"(?:{_TAG}|{_TARGET} (?:\"[^\"\n]*\"?)?)\Z")
_HIDDEN = re.compile(
    r"(?<!`)<(?P<tag>think|thinking|thought|reasoning|script|style)(?: [^<>]{0,400})?>"
    r"|(?P<comment><!--)|(?P<fence>```|~~~)",
    re.IGNORECASE,
)
_BREAK = re.compile(r"<(?:br|hr|/(?:p|div|li|tr|h[1-6])) ?/?>", re.IGNORECASE)
_SILENT = re.compile(
    rf"{_TAG}>|<\|\w{{1,30}}\|>|!(?=\[)|{_TARGET}(?: \"[^\"]{{0,400}}\")?\)"
    r"|(?<![\w\[])\[\^?\d{1,3}\](?!\()|\[[xX]\]"
)
_ADDRESS = re.compile(
    r"(?:https?://|ftp://|file://|mailto:|\bwww\."
    r"|(?<![\w@.-])[\w.-]{1,60}\.(?:com|org|net|edu|gov|io|dev|ai|co|uk|de|es|fr)/)"
    r"\S*[^\s.,;:!?)\]>*_\"'”]\)?",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{2,8};")
_FRACTION = re.compile(r"\\frac\{([^{}]{1,20})\}\{([^{}]{1,20})\}")
_PLAIN_FORMS = {
    "</td>": "|",
    "</th>": "|",
    "<sup>": "^",
    r"\times": "×",
    r"\cdot": "×",
    r"\div": "÷",
    r"\approx": "≈",
}
_TEX_GROUPING = re.compile(r"\\(?:text|boxed|[()])|[{}]|\$\$")
# A no-break space is not cut at: it holds "3:30 PM" and "1 000" together.
_PIECES = re.compile(r"([^\S\u00a0\u202f])")


class MarkupFilter:
    """Yields runs of prose that end at whitespace, and line breaks.

    Every decision is made at a whitespace character, from the text before it alone. That is why
    the result cannot depend on how the stream was cut.
    """

    def __init__(self, say: Phrases) -> None:
        self._say = say
        self._pending: list[str] = []
        self._closer: re.Pattern[str] | None = None

    def feed(self, chunk: str) -> Iterator[str]:
        *pieces, last = _PIECES.split(chunk)
        for piece, space in zip(pieces[::2], pieces[1::2], strict=True):
            text = "".join(self._pending) + piece
            self._pending = []
            breaks_line = space.splitlines() == [""]
            if not breaks_line and len(text) < _MAX_HELD_CHARS and _UNFINISHED.search(f"{text} "):
                self._pending.append(f"{text} ")
            else:
                yield from self._visible(text + (LINE_BREAK if breaks_line else ""))
        self._pending.append(last)

    def finish(self) -> Iterator[str]:
        text, self._pending = "".join(self._pending), []
        return self._visible(text)

    def _visible(self, text: str) -> Iterator[str]:
        position = 0
        while True:
            if self._closer:
                closer = self._closer.search(text, position)
                if not closer:
                    return
                self._closer, position = None, closer.end()
            opener = _HIDDEN.search(text, position)
            yield self._prose(text[position : opener.start() if opener else None])
            if not opener:
                return
            if opener["fence"]:
                yield LINE_BREAK + self._say("code_omitted") + LINE_BREAK
            ending = opener["fence"] or ("-->" if opener["comment"] else f"</{opener['tag']}>")
            self._closer, position = re.compile(ending, re.IGNORECASE), opener.end()

    def _prose(self, text: str) -> str:
        for markup, plain in _PLAIN_FORMS.items():
            text = text.replace(markup, plain)
        text = _TEX_GROUPING.sub("", _FRACTION.sub(r"\1/\2", text))
        text = _SILENT.sub("", _BREAK.sub(LINE_BREAK, text))
        text = _ADDRESS.sub(self._say("link"), text)
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
        return "".join(map(audible, text.replace("|", " | ")))


def audible(character: str) -> str:
    """The character, or what stands for an emoji, a pictograph or a control character."""
    if character.isspace() or character in "°℃℉":
        return character
    category = unicodedata.category(character)
    if category == "So" or ord(character) in _EMOJI_PLANE or "←" <= character <= "⇿":
        return " "
    return "" if category.startswith("C") or character in "\ufe0e\ufe0f\u20e3" else character
