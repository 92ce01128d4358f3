"""What a phrase came to: a control, with what it takes to name it and to know it again."""

import re
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from pace.actions.approval import Target
from pace.actions.kit import Kit
from pace.actions.tools import ActionError, Choice, Plan, Report
from pace.core.actions import Outcome
from pace.core.elements import Element, Source, Window
from pace.core.geometry import Box
from pace.core.phrases import Phrases
from pace.screen.labels import plain_words, spoken_label
from pace.screen.targeting import row_title

_MOST_ROWS = 9  # more are not read out, so their titles are not worked out
_LONGEST_NAME = 80  # characters
_PLACES = {
    "down": {2: ("top", "bottom"), 3: ("top", "middle", "bottom")},
    "across": {2: ("left", "right"), 3: ("left", "middle", "right")},
}


@dataclass(frozen=True)
class Found:
    target: Target
    phrase: str = field(repr=False)
    name: str = field(repr=False)  # what the screen calls it, whatever the user did
    row: str = field(default="", repr=False)  # if others share its label
    is_exact: bool = False  # its whole label was said

    @property
    def control(self) -> Element:
        return self.target.control

    @property
    def window(self) -> Window:
        return self.target.window

    @property
    def is_in_tree(self) -> bool:
        return self.control.source is Source.ACCESSIBILITY

    @property
    def as_said(self) -> Target:
        """For the gate, since OCR may have misread the word that tells of harm."""
        if self.is_in_tree:
            return self.target
        return Target(replace(self.control, label=self.phrase), self.window)

    @property
    def box(self) -> Box | None:
        """OCR may join neighbours, as in "Edit View", so there it is the words that were said."""
        box, label, said = self.control.box, self.control.label, set(plain_words(self.phrase))
        if self.is_in_tree or box is None:
            return box
        words = [w for w in re.finditer(r"\S+", label) if said.intersection(plain_words(w[0]))]
        if not words:
            return box
        longest = max(words, key=lambda word: len(word[0]))
        left, right = (box.x + box.width * at / len(label) for at in longest.span())
        return Box.between(left, box.y, right, box.bottom)


def say(kit: Kit, key: str, /, **values: object) -> str:
    return Phrases(__package__, kit.language)(key, **values)


def told(kit: Kit, outcome: Outcome, deed: str, /, **values: object) -> Report:
    """What was done, and no more of its effect than was seen."""
    sentence = say(kit, outcome, deed=say(kit, deed, **values))
    return Report(outcome, sentence[0].upper() + sentence[1:])


def is_private(kit: Kit, window: Window) -> bool:
    """An excluded app can be worked by name, but Pace says no word of it that the user has not."""
    return window.is_private or kit.exclusions.hides(window.title, window.app)


def named(
    kit: Kit, phrase: str, controls: Sequence[Element], window: Window, is_exact: bool = False
) -> list[Found]:
    found = []
    for control in controls:
        target = Target(control, window)
        label = spoken_label(target.label)[:_LONGEST_NAME] or say(kit, "unlabelled")
        if is_exact and not any(map(str.isalnum, label)):  # "point" can be spoken, and "." not
            label = phrase
        row = row_of(kit, target) if len(controls) <= _MOST_ROWS else ""
        is_told = row and not is_private(kit, window)
        name = say(kit, "in_row", label=label, row=row) if is_told else label
        found.append(Found(target, phrase, name, row, is_exact))
    return found


def row_of(kit: Kit, target: Target) -> str:
    control, elements = target.control, target.window.elements
    twins = sum((each.role, each.label) == (control.role, control.label) for each in elements)
    return row_title(control, elements, kit.language) if control.label and twins > 1 else ""


async def offer(
    kit: Kit,
    candidates: Sequence[Found],
    plan: Callable[[Found], Awaitable[Plan | Choice]],
) -> Plan | Choice:
    """The plan for the only candidate, or the question of which one was meant."""
    if len(candidates) == 1:
        return await plan(candidates[0])

    async def settled(found: Found) -> Plan:
        planned = await plan(found)
        if isinstance(planned, Choice):  # one request gets one question
            raise ActionError(say(kit, "two_doubts", phrase=planned.phrase))
        return planned

    names = (each.name for each in _apart(kit, candidates))
    options = [(name, partial(settled, each)) for name, each in zip(names, candidates, strict=True)]
    return Choice(candidates[0].phrase, options)


def _apart(kit: Kit, candidates: Sequence[Found]) -> list[Found]:
    """Where names are the same, with their kind, and then their place."""
    if len(candidates) > _MOST_ROWS:
        return list(candidates)
    kinds = Counter(name for name, _ in {(each.name, each.control.role) for each in candidates})
    found = [
        replace(each, name=say(kit, "of_kind", label=each.name, kind=say(kit, each.control.role)))
        if kinds[each.name] > 1
        else each
        for each in candidates
    ]
    return [replace(each, name=_with_place(kit, each, found)) for each in found]


def _with_place(kit: Kit, one: Found, among: Sequence[Found]) -> str:
    """Of more than three alike, the number in the question is all that tells them apart."""
    boxes = [each.control.box for each in among if each.name == one.name]
    centres = [box.centre for box in boxes if box]
    if not (one.control.box and len(boxes) == len(set(centres)) in (2, 3)):
        return one.name
    across, down = (max(axis) - min(axis) for axis in zip(*centres, strict=True))
    way, axis = ("across", 0) if across > down else ("down", 1)
    rank = sorted(centres, key=lambda centre: centre[axis]).index(one.control.box.centre)
    return say(kit, f"at_{_PLACES[way][len(centres)][rank]}", label=one.name)
