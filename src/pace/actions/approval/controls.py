"""What pressing a control may lead to, judged from its label and the text around it."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

from pace.actions.approval.verdict import Consequence, Verdict
from pace.core.elements import Element, Role, Window
from pace.core.tables import table
from pace.screen.labels import plain_words, spoken_label
from pace.screen.layout import captions, is_bare_switch, rows

PROSE = (Role.TEXT, Role.HEADING, Role.ITEM, Role.CELL)


@dataclass(frozen=True)
class Target:
    control: Element
    window: Window

    @cached_property
    def label(self) -> str:
        """A control with no label of its own is called by the text beside it."""
        if self.control.label and not is_bare_switch(self.control):
            return self.control.label
        return captions(rows(self.window.elements)).get(self.control.id, self.control.label)

    @property
    def surrounding_text(self) -> str:
        texts = (element.label for element in self.window.elements if element.role in PROSE)
        return "\n".join((self.window.title, *texts))


NAMED = list(Consequence)[: list(Consequence).index(Consequence.RUNNING)]
NAVIGATION = (Role.MENU, Role.TAB, Role.COMBO_BOX)


def judge_press(target: Target) -> Verdict:
    if target.control.role in NAVIGATION:
        return Verdict(None, "it only shows more")
    if not target.label:
        return Verdict(Consequence.UNKNOWN, "nothing says what it does")
    label = _plain(spoken_label(target.label))
    if _words("saving").fullmatch(label) and _offers_to_overwrite(target):
        return Verdict(Consequence.OVERWRITING, "the text it answers says so")
    if _words("ordinary").fullmatch(label):
        return Verdict(None, "it is an ordinary press")
    # An underscore is either a mnemonic ("De_lete") or a space ("delete_all").
    either_way = f"{label}\n{_plain(target.label)}"
    for consequence in NAMED:
        if _words(f"{consequence}.labels").search(either_way):
            return Verdict(consequence, "its label says so")
    return _judge_answer(label, target)


def _offers_to_overwrite(target: Target) -> bool:
    return target.window.is_dialog and _mentions(Consequence.OVERWRITING, target)


def _mentions(consequence: Consequence, target: Target) -> bool:
    """Whether the text around the control does, read whole or a sentence at a time."""
    around = target.surrounding_text
    text = "\n".join(map(_plain, [around, *re.split(r"[.!?:]\s|\n", around)]))
    return any(_words(f"{consequence}.{part}").search(text) for part in ("labels", "text"))


def _judge_answer(label: str, target: Target) -> Verdict:
    """A label such as "OK" means whatever the text around it says."""
    text = _plain(target.surrounding_text)
    if _words("declining").fullmatch(label):
        if _words("offers_to_save").search(text):
            return Verdict(Consequence.DISCARDING, "it declines to save")
        return Verdict(None, "it declines")
    in_dialog = target.window.is_dialog and target.control.role in (Role.BUTTON, Role.LINK)
    if not (in_dialog or _words("agreeing").match(label)):
        return Verdict(None, "it answers no question")
    for consequence in NAMED:
        if _mentions(consequence, target):
            return Verdict(consequence, "the text it answers says so")
    if target.window.partial or _words("warnings").search(text):
        return Verdict(Consequence.UNKNOWN, "the text it answers is a warning, or was not all read")
    return Verdict(None, "the text it answers names no harm")


def _plain(text: str) -> str:
    return " ".join(plain_words(text))


@cache
def _words(key: str) -> re.Pattern[str]:
    """A list of `words.toml` in all its languages: an app need not speak the user's."""
    lists = table(__package__, "words")[key].values()
    entries = (entry for language in lists for entry in language.split(","))
    patterns = (" ".join(entry.split()).replace("*", r"\w*") for entry in entries)
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b", re.MULTILINE)
