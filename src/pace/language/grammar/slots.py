"""What the words in a slot stand for. The phrase list `not_<kind>` rules some out."""

import re
from collections.abc import Callable

from pace.core.elements import Role
from pace.language.dictation import as_sum
from pace.language.grammar.amounts import in_digits, seconds, whole_number
from pace.language.grammar.context import Context, bare, plain
from pace.language.utterance import Utterance

TYPED = (
    "text",
    "letters",
    "value",
    "brief",
    "entry",
)  # passed on as they were written, marks and all
FREE = (*TYPED, "label", "app", "file", "title", "phrase", "aside")  # any words would do

_MARKS = re.compile(r"""["“”„«»‘]|[,;:.!?…]+(?=\s)""")
_AFTER_VERB = re.compile(r"[,:;.…]*\s+")
_SWITCHES = (Role.CHECKBOX, Role.TOGGLE)
_SETTABLE = (Role.FIELD, Role.PASSWORD, Role.COMBO_BOX, Role.SLIDER, *_SWITCHES)
_ADDRESS = re.compile(r"(?:https?://)?(?P<host>[\w-]+(?:\.[\w-]+)*)(?P<port>:\d+)?(?:[/?#]\S*)?")


def read(kind: str, said: Utterance, context: Context) -> object | None:
    return None if said.has(f"not_{kind}") else _READERS[kind](said, context)


def typed(said: Utterance, start: int, end: int, is_last: bool = True) -> str | None:
    """All that stands between the words on either side, or after the one before if none follows."""
    first = said.words[start - 1].end if start else said.words[0].start
    text = said.source[first : said.words[end].start] if end < len(said) else said.source[first:]
    if end == len(said) and not is_last:
        length = said.words[-1].end - first
        text = text[:length] + re.split(r"[\s,;.]", text[length:], maxsplit=1)[0]
    if start:
        gap = _AFTER_VERB.match(text)
        text = text[gap.end() :] if gap else ""
    return (text.rstrip(", ") if end < len(said) else text) or None


def _label(said: Utterance, _: Context) -> str:
    return " ".join(_MARKS.sub("", said.as_said).split()).replace("’", "'").strip(" '")


def _shown(*roles: Role) -> Callable[[Utterance, Context], str | None]:
    def reader(said: Utterance, context: Context) -> str | None:
        label = _label(said, context)
        return label if context.shows(label, *roles) else None

    return reader


def _written(said: Utterance, context: Context) -> str | None:
    phrase = _label(said, context)
    is_there = f" {plain(phrase)} " in f" {context.written} "
    return phrase if is_there and (context.dictating or not context.shows(phrase)) else None


def _item(said: Utterance, context: Context) -> str | None:
    """The label of the one item of that name. A file's ending may be left out."""
    name = bare(_joined(said))
    labels = (each.label for each in context.items)
    found = [each for each in labels if name in (bare(each), bare(each.rpartition(".")[0]))]
    return found[0] if name and len(found) == 1 else None


def _character(said: Utterance, _: Context) -> str | None:
    """A letter, a digit or a function key."""
    key = "".join(in_digits(said.as_said, said.lexicon.language)) if len(said) <= 2 else ""
    return key if re.fullmatch(r"\w|f(?:[1-9]|1[0-2])", key) else None


def _joined(said: Utterance) -> str:
    """With "dot" and "slash" as the marks that they name."""
    text = said.as_said
    spans = [
        (span, mark) for name, mark in (("dot", "."), ("slash", "/")) for span in said.find(name)
    ]
    for (start, end), mark in sorted(spans, reverse=True):
        if start > 0 and end < len(said):
            before, after = said.words[start - 1].end, said.words[end].start
            if said.source[before].isspace():
                offset = said.words[0].start
                text = text[: before - offset] + mark + text[after - offset :]
    return text


def _file(said: Utterance, _: Context) -> str:
    """With the marks that a path starts with, and brackets."""
    before = re.search(r"""(?<![^\s"“])[~.(\[]+$""", said.source[: said.words[0].start])
    after = re.match(r"[)\]]+", said.source[said.words[-1].end :])
    return (
        (before[0] if before else "") + _MARKS.sub("", _joined(said)) + (after[0] if after else "")
    )


def _file_with_ending(said: Utterance, context: Context) -> str | None:
    name = _file(said, context)
    is_path = name.startswith(("/", "~/")) or re.search(r"\w\.[^\W\d]\w{0,4}$", name)
    return name if is_path and not _address(said, context) else None


def _address(said: Utterance, _: Context) -> str | None:
    found = _ADDRESS.fullmatch(_joined(said))
    if not found:
        return None
    ending = found["host"].rpartition(".")[2].lower()
    is_site = "." in found["host"] and said.lexicon.is_phrase("domain", f"{ending} ")
    is_plainly_one = found["port"] or found[0].startswith(("http://", "https://", "www."))
    return found[0] if is_site or is_plainly_one else None


def _sum(said: Utterance, _: Context) -> str | None:
    """With the sign or point before its first digit, which is in no word."""
    before = re.search(r"(?<!\S)[-.]$", said.source[: said.words[0].start])
    return as_sum((before[0] if before else "") + said.as_said, said.lexicon.language)


def _less(said: Utterance, _: Context) -> int | None:
    amount = whole_number(said)
    return amount and -amount


_READERS: dict[str, Callable[[Utterance, Context], object | None]] = {
    **dict.fromkeys(("label", "app", "title", "phrase", "aside"), _label),
    "shown": _shown(),
    "setting": _shown(*_SETTABLE),
    "switch": _shown(*_SWITCHES),
    "option": _shown(Role.RADIO),
    "item": _item,
    "written": _written,
    "file": _file,
    "file_with_ending": _file_with_ending,
    "address": _address,
    "character": _character,
    "number": lambda said, _: whole_number(said),
    "less": _less,
    "sum": _sum,
    "duration": lambda said, _: seconds(said),
}
