"""What the dictation tools share: the mode, the right field, and the edits to take back."""

from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from pace.actions.approval import Verdict
from pace.actions.dictation.caret import go_back, text_of
from pace.actions.dictation.fields import Edit
from pace.actions.dictation.reverting import back_at, revert
from pace.actions.kit import Kit
from pace.actions.spot import Spot, look, with_elements
from pace.actions.tools import ActionError, Occasion, Plan, Report
from pace.core.actions import Outcome, Situation
from pace.core.phrases import Phrases
from pace.desktop.passwords import names_a_secret

CAN_BE_UNDONE = Verdict(None, "it only changes the text of a field")
_MOST_EDITS = 20  # each holds its field's text


class Scribe:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.say = Phrases(__package__, kit.language)
        self.is_dictating = self.began_by_voice = False
        self._edits: deque[Edit] = deque(maxlen=_MOST_EDITS)
        self._paragraphs: set[str] = set()  # of one document, as Pace's own Enter has shown

    async def plan(
        self, summary: str, occasion: Occasion, act: Callable[[Spot], Awaitable[Report]]
    ) -> Plan:
        """A plan to act on the field that has the focus now."""
        meant = await look(self.kit)

        async def perform(_: bool) -> Report:
            spot = await self.arrive(meant, occasion.situation)
            return await act(spot) if spot else Report(Outcome.REFUSED, self.say("moved"))

        return Plan(self.say(summary), perform, CAN_BE_UNDONE, is_secret(meant, occasion.situation))

    async def arrive(self, meant: Spot, began: Situation) -> Spot | None:
        """A fresh look once keys can be sent. None if they would go elsewhere than was meant."""
        await (await self.kit.input()).ready()
        spot = await look(self.kit)
        if spot.window_key != meant.window_key or began.surface not in ("", spot.window_key[0]):
            return None
        fields = {_field(spot), _field(meant)}
        first = began.window and began.window.focus
        # A window can show two focuses, as Chromium's does, so read it the way it was read then.
        if (
            first
            and first not in fields
            and (await with_elements(self.kit, spot)).window.focus != first
        ):
            fields.add(first)
        is_same = len(fields) == 1 or fields <= self._paragraphs
        return spot if is_same and is_secret(spot, began) <= is_secret(meant, began) else None

    def report(self, edit: Edit, done: str) -> Report:
        """Say how an edit went, and remember it."""
        if edit.outcome is Outcome.NO_EFFECT:
            return Report(edit.outcome, self.say("no_effect"))
        self._edits.append(edit)
        self._follow(edit)
        undo = partial(self._undo, edit) if edit.changes else None
        if edit.outcome is Outcome.FAILED:
            return Report(edit.outcome, self.say("cut_short"), undo)
        if edit.outcome is Outcome.UNVERIFIED and edit.changes:
            return Report(edit.outcome, self.say("altered"), undo)
        key = done if edit.outcome is Outcome.CONFIRMED else "unverified"
        return Report(edit.outcome, self.quietly(key), undo)

    def quietly(self, key: str) -> str:
        """A word after each sentence would be in the way of someone who dictates."""
        return "" if self.is_dictating else self.say(key)

    async def scratch(self) -> Report:
        if not self._edits:
            raise ActionError(self.say("nothing_to_scratch"))
        if not self._edits[-1].changes:
            raise ActionError(self.say("cannot_scratch"))
        return await self._undo(self._edits[-1])

    async def _undo(self, edit: Edit, restores: Edit | None = None) -> Report:
        await (await self.kit.input()).ready()
        home = await look(self.kit)
        spot = await back_at(self.kit, home, edit)
        if spot is None:
            return Report(Outcome.REFUSED, self.say("elsewhere"))
        if not _is_as_left(spot, edit):
            await go_back(self.kit, home, spot)
            return Report(Outcome.REFUSED, self.say("edited"))
        undone = await revert(self.kit, spot, edit)
        if edit.keeps_caret and not spot.is_at(home):
            await go_back(self.kit, home, undone.spot)
        if not undone.outcome.went_well:
            key = "undone_in_part" if undone.outcome is Outcome.FAILED else "not_undone"
            return Report(undone.outcome, self.say(key))
        self._edits = deque((each for each in self._edits if each is not edit), _MOST_EDITS)
        if restores:
            self._edits.append(replace(undone, typed=restores.typed))
        self._follow(undone)
        redo = partial(self._undo, undone, edit) if undone.changes and not restores else None
        is_sure = undone.outcome is Outcome.CONFIRMED
        return Report(
            undone.outcome, self.quietly("undone") if is_sure else self.say("check"), redo
        )

    def _follow(self, edit: Edit) -> None:
        focuses = (focus for each in edit.changes for focus in (each.before, each.after))
        ids = {focus.element.id for focus in focuses if focus.element}
        self._paragraphs = ids | self._paragraphs if ids & self._paragraphs else ids


def is_secret(spot: Spot | None, began: Situation) -> bool:
    """A terminal has no password field: there, the prompt tells."""
    if began.at_password:
        return True
    if spot and spot.focus and spot.focus.is_terminal:
        prompt = text_of(spot.focus)[: spot.focus.selection[0]].rpartition("\n")[2].rstrip()
        return prompt.endswith(":") and names_a_secret(prompt)
    return bool(spot and spot.is_password)


def _field(spot: Spot) -> str:
    return spot.control.id if spot.control else ""


def _is_as_left(spot: Spot, edit: Edit) -> bool:
    now, left = text_of(spot.focus), text_of(edit.spot.focus)
    if spot.focus and spot.focus.is_terminal:  # what is rubbed out leaves blanks
        return now.rstrip() == left.rstrip()
    return bool(spot.focus and spot.focus.is_editable and now == left)
