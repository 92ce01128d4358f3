"""The tools that put new text into a field. What cannot be typed is kept."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from pace.actions.approval import Consequence, Verdict, judge_answering
from pace.actions.dictation.caret import is_readable
from pace.actions.dictation.fields import Edit, takes_enter, write
from pace.actions.dictation.placing import calculate, context_of, takes_text
from pace.actions.dictation.scribe import CAN_BE_UNDONE, Scribe, is_secret
from pace.actions.dictation.vocabulary_file import VocabularyFile
from pace.actions.full_stop import is_sentence, without_closing_stop
from pace.actions.spot import Spot, look
from pace.actions.tools import ActionError, Occasion, Plan, Report, Risk, Tool, tool
from pace.core.actions import Outcome
from pace.core.errors import PaceError
from pace.desktop.passwords import names_a_secret
from pace.language.dictation import Context, Passage, as_sum, fitted, spelt, verbatim

MOST_CHARACTERS = 50_000  # an hour of speech
Text = Annotated[str, Field(min_length=1, max_length=MOST_CHARACTERS)]
_BLIND = Verdict(None, "the window does not say what keys do there", Consequence.UNKNOWN)
_FEW_WORDS = 3
_REMOVES = "removes the text"


class Typist:
    def __init__(self, scribe: Scribe, vocabulary: VocabularyFile) -> None:
        self._scribe, self._kit, self._say = scribe, scribe.kit, scribe.say
        self._vocabulary = vocabulary
        self._kept: list[Passage] = []
        self._unseen = ("", "")  # a window with no tree, and what was last dictated there

    def tools(self) -> list[Tool]:
        @tool(risk=Risk.JUDGED, undo=_REMOVES, dictates=True)
        async def type(occasion: Occasion, text: Text, literally: bool = False) -> Plan:
            """Type text into the field that has the focus."""
            meant = await self._look()
            is_exact = is_secret(meant, occasion.situation) and not occasion.spoken
            if occasion.by_model or is_exact:
                return self._plan([verbatim(text)], meant, occasion)
            is_entry = meant and meant.focus and not (meant.focus.is_multiline or is_sentence(text))
            if is_entry and not (occasion.spoken or literally):
                text = without_closing_stop(text, self._kit.language)
            passage = await self._vocabulary.passage(text, occasion.spoken, literally)
            return self._plan([passage], meant, occasion)

        @tool(risk=Risk.JUDGED, undo=_REMOVES, dictates=True)
        async def spell(occasion: Occasion, letters: Text) -> Plan:
            """Type letters, digits and signs that are named one by one."""
            text = spelt(letters, self._kit.language, spoken=occasion.spoken)
            meant = await self._look()
            in_prose = bool(meant and meant.focus and meant.focus.is_multiline)
            return self._plan([verbatim(text, attached=not in_prose)], meant, occasion)

        @tool(risk=Risk.JUDGED, undo=_REMOVES, dictates=True)
        async def type_kept(occasion: Occasion) -> Plan:
            """Type the dictation that could not be typed before."""
            if not self._kept:
                raise ActionError(self._say("nothing_kept"))
            return self._plan(list(self._kept), await self._look(), occasion)

        @tool(risk=Risk.JUDGED, undo="types it again")
        async def scratch_that() -> Plan:
            """Take back the last dictation or correction."""
            return Plan(self._say("scratch"), lambda _: self._scribe.scratch(), CAN_BE_UNDONE)

        @tool(risk=Risk.HARMLESS, undo=None)
        async def dictation(occasion: Occasion, on: bool) -> Plan:
            """Start or stop typing everything that is said."""

            async def perform(_: bool) -> Report:
                self._scribe.is_dictating, self._unseen = on, ("", "")
                self._scribe.began_by_voice = occasion.spoken
                return Report(Outcome.CONFIRMED, self._say("started" if on else "stopped"))

            return Plan(self._say("start" if on else "stop"), perform)

        return [type, spell, type_kept, scratch_that, dictation]

    async def _look(self) -> Spot | None:
        """A plan that raised would lose the text, so any fault is left for `perform` to meet."""
        try:
            return await look(self._kit)
        except PaceError:
            return None

    def _plan(self, passages: Sequence[Passage], meant: Spot | None, occasion: Occasion) -> Plan:
        secret = is_secret(meant, occasion.situation)
        whole = Passage.joined(passages)

        async def perform(_: bool) -> Report:
            try:
                spot = await self._scribe.arrive(meant or await look(self._kit), occasion.situation)
                if spot and is_secret(spot, occasion.situation) <= secret:
                    report, rest = await self._type(whole, spot, secret)
                else:
                    report, rest = Report(Outcome.REFUSED, self._say("moved")), whole
            except PaceError as error:
                report, rest = Report(Outcome.FAILED, str(error)), whole
            was_kept = passages[0] in self._kept
            self._kept = [each for each in self._kept if each not in passages]
            if not self._scribe.is_dictating:  # a stray word or two may have been a password
                self._kept = [each for each in self._kept if len(each.plain.split()) > _FEW_WORDS]
            is_told = (
                rest and len(rest.plain.split()) <= 3 * _FEW_WORDS and names_a_secret(rest.plain)
            )
            if rest is None or ((secret or is_told or occasion.by_model) and not was_kept):
                return report
            self._kept.append(rest)
            return replace(report, message=f"{report.message} {self._say('kept')}")

        is_shown = occasion.by_model and not secret  # the user has not heard it yet
        summary = self._say("type_text" if is_shown else "type", text=whole.plain)
        focus = meant.focus if meant else None
        verdict = judge_answering(focus) or (CAN_BE_UNDONE if focus else _BLIND)
        return Plan(summary, perform, verdict, secret)

    async def _type(
        self, passage: Passage, spot: Spot, secret: bool
    ) -> tuple[Report, Passage | None]:
        """How it went, and what is left to type."""
        if not takes_text(spot):
            keys = as_sum(passage.plain, self._kit.language)
            if keys and spot.focus and (outcome := await calculate(self._kit, spot, keys)):
                return self._scribe.report(Edit(outcome, 0, spot), "typed"), None
            return Report(Outcome.FAILED, self._say("no_field")), passage
        is_flattened = "\n" in passage.plain and not await takes_enter(self._kit, spot)
        text = fitted(passage.on_one_line if is_flattened else passage, self._context(spot, secret))
        if not text:
            return Report(
                Outcome.NO_EFFECT, self._say("no_break" if is_flattened else "empty")
            ), None
        if secret and spot.focus:  # never read back, so that no undo holds it
            spot = replace(spot, focus=replace(spot.focus, text=None))
        edit = await write(self._kit, spot, text)
        is_unseen = self._scribe.is_dictating and not (is_readable(spot) or secret)
        self._unseen = (spot.window_key[0], text) if is_unseen else ("", "")
        report = self._scribe.report(edit, "typed")
        if not edit.outcome.went_well:
            return report, verbatim(text[edit.typed :], attached=True) if edit.typed else passage
        return replace(report, message=self._say("one_line")) if is_flattened else report, None

    def _context(self, spot: Spot, secret: bool) -> Context:
        context, (surface, last) = context_of(spot, secret), self._unseen
        follows = surface == spot.window_key[0] and not (is_readable(spot) or secret)
        return replace(context, before=last) if follows else context
