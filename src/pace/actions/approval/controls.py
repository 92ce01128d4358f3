"""What pressing a control may lead to, judged from its label and the text around it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from pace.actions.approval.files import judge_name
from pace.actions.approval.verdict import Consequence, Verdict, presumed
from pace.actions.approval.words import is_among, plain, says, words
from pace.core.elements import Element, Role, State, Window
from pace.screen.labels import spoken_label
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


NAMED = list(Consequence)[: list(Consequence).index(Consequence.FOLLOWING)]
NAVIGATION = (Role.MENU, Role.TAB, Role.COMBO_BOX, Role.FIELD, Role.PASSWORD)
_PRICE = re.compile(r"[$€£¥₹]\s?\d|\d\s?[$€£¥₹]")
ITEMS = (Role.ITEM, Role.CELL, Role.IMAGE)


def judge_press(target: Target) -> Verdict:
    if target.control.role in NAVIGATION:
        return Verdict(None, "it only shows more")
    if not target.label:
        return Verdict(Consequence.UNKNOWN, "nothing says what it does")
    # Many lists open an item that is pressed.
    if target.control.role in ITEMS and (verdict := judge_name(target.label)):
        return verdict
    label = plain(spoken_label(target.label))
    if words("saving").fullmatch(label) and _offers_to_overwrite(target):
        return Verdict(Consequence.OVERWRITING, "the text it answers says so")
    if words("leaving").fullmatch(label) and holds_draft(target.window):
        return Verdict(Consequence.DISCARDING, "a field of the page holds text")
    if words("leaving").fullmatch(label) and is_among("terminals", target.window.app):
        return Verdict(Consequence.ENDING, "what runs in a terminal ends with it")
    if words("pasting").match(label) and is_among("terminals", target.window.app):
        return Verdict(Consequence.RUNNING, "a pasted line break runs the line")
    if words("ordinary").fullmatch(label):
        return Verdict(None, "it is an ordinary press")
    if is_among("editors", target.window.app) and _replaces_words(label, target.window):
        return presumed("it only changes the text of a document")
    # An underscore is either a mnemonic ("De_lete") or a space ("delete_all").
    either_way = f"{label}\n{plain(target.label)}"
    for consequence in NAMED:
        if words(f"{consequence}.labels").search(either_way):
            return Verdict(consequence, "its label says so")
    if target.control.role is Role.BUTTON and _PRICE.search(target.label):
        return Verdict(Consequence.PAYING, "its label names a price")
    if target.control.role is Role.RADIO:
        return replace(_judge_answer(label, target), if_by_model=None)  # another can be picked
    return _judge_answer(label, target)


def judge_opening(target: Target) -> Verdict:
    """A double-click, or Enter on an item. A file's name is no order: "delete me.txt" is opened."""
    if target.control.role.pressable or not target.label:
        return judge_press(target)
    if verdict := judge_name(target.label):
        return verdict
    if says("programs", _description(target)):
        return Verdict(Consequence.RUNNING, "the window calls it a program")
    if target.control.role in ITEMS:
        return presumed("it is not named as a program")
    return judge_press(target)  # the text may be a button's


def judge_drop(source: Target, destination: Target) -> Verdict:
    # A drag that ends where it began is a click.
    if source.control.role.pressable and (click := judge_press(source)).consequence:
        return click
    if says("bins", destination.label) or says("deleting.labels", destination.label):
        return Verdict(Consequence.DELETING, "it is dropped on the trash")
    if verdict := judge_name(destination.label):
        return verdict
    if source.control.role in ITEMS and says("sending.labels", destination.label):
        return Verdict(Consequence.SENDING, "the place it is dropped on says so")
    return presumed("the place it is dropped on names no harm")


def holds_draft(window: Window) -> bool:
    """Whether a page has text in a field. Unlike an editor, it seldom asks before losing it."""
    filled = (each for each in window.elements if each.role is Role.FIELD and each.text.strip())
    drafts = (each for each in filled if not says("place.search", each.label))
    return is_among("browsers", window.app) and not window.is_dialog and any(drafts)


def selected_items(window: Window) -> list[Element]:
    return [e for e in window.elements if e.role in ITEMS and State.SELECTED in e.states]


def _description(item: Target) -> str:
    """What a file manager says of a file: in its row, or after its name in a status bar."""
    lines = rows(item.window.elements) if item.control.role is Role.CELL else []
    row = next((line for line in lines if any(e.id == item.control.id for e in line)), [])
    beside = [each.label for each in row if each.role is Role.CELL and each.label != item.label]
    quoted = re.compile(rf'["“„«] ?{re.escape(item.label)} ?["”“»](.*)')
    return " ".join((*beside, *quoted.findall(item.surrounding_text)))


def _replaces_words(label: str, window: Window) -> bool:
    is_finder = window.is_dialog and words("replacing.title").fullmatch(plain(window.title))
    return bool(is_finder and words("replacing.button").fullmatch(label))


def _offers_to_overwrite(target: Target) -> bool:
    return target.window.is_dialog and _mentions(Consequence.OVERWRITING, target)


def _mentions(consequence: Consequence, target: Target) -> bool:
    """Whether the text around the control does, read whole or a sentence at a time."""
    around = target.surrounding_text
    text = "\n".join(map(plain, [around, *re.split(r"[.!?:]\s|\n", around)]))
    return any(words(f"{consequence}.{part}").search(text) for part in ("labels", "text"))


def _judge_answer(label: str, target: Target) -> Verdict:
    """A label such as "OK" means whatever the text around it says."""
    text = plain(target.surrounding_text)
    if words("declining").fullmatch(label):
        if words("offers_to_save").search(text):
            return Verdict(Consequence.DISCARDING, "it declines to save")
        return Verdict(None, "it declines")
    in_dialog = target.window.is_dialog and target.control.role in (Role.BUTTON, Role.LINK)
    if not (in_dialog or words("agreeing").match(label)):
        return _by_default(label, "it answers no question")
    for consequence in NAMED:
        if _mentions(consequence, target):
            return Verdict(consequence, "the text it answers says so")
    if target.window.partial or words("warnings").search(text):
        return Verdict(Consequence.UNKNOWN, "the text it answers is a warning, or was not all read")
    return _by_default(label, "the text it answers names no harm")


def _by_default(label: str, reason: str) -> Verdict:
    is_key = len(label) == 1  # of a calculator or the like
    return (
        Verdict(None, reason) if is_key or words("familiar").fullmatch(label) else presumed(reason)
    )
