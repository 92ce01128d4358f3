"""The tools that work on a phrase which is already in the field."""

import asyncio
from typing import Annotated, Literal

from pydantic import Field

from pace.actions.dictation.caret import go_back, select, text_of
from pace.actions.dictation.fields import rewrite, takes_enter
from pace.actions.dictation.finding import find
from pace.actions.dictation.scribe import Scribe
from pace.actions.dictation.typist import Text
from pace.actions.dictation.vocabulary_file import VocabularyFile
from pace.actions.full_stop import without_closing_stop
from pace.actions.spot import Spot, look
from pace.actions.tools import ActionError, Occasion, Plan, Report, Risk, Tool, tool
from pace.core.actions import Outcome
from pace.language.dictation import Span, removal, replacement, verbatim

Phrase = Annotated[str, Field(min_length=1, max_length=500)]
_LONGEST_WORD = 60
_PUTS_BACK = "puts the old text back"


def correcting_tools(scribe: Scribe, vocabulary: VocabularyFile) -> list[Tool]:
    kit, say = scribe.kit, scribe.say

    async def mark(spot: Spot, span: Span, done: str) -> Report:
        if await select(kit, spot, span):
            return Report(Outcome.CONFIRMED, scribe.quietly(done))
        return Report(Outcome.NO_EFFECT, say("no_effect"))

    async def revise(home: Spot, spot: Spot, span: Span, text: str, done: str) -> Report:
        if "\n" in text and not await takes_enter(kit, spot):
            raise ActionError(say("no_break"))
        edit = await rewrite(kit, spot, span, text)
        if not spot.is_at(home):
            await go_back(kit, home, edit.spot)
        return scribe.report(edit, done)

    @tool(risk=Risk.JUDGED, undo=_PUTS_BACK, dictates=True)
    async def replace_text(occasion: Occasion, old: Phrase, new: Text) -> Plan:
        """Replace the nearest occurrence of a phrase in the field."""
        if not (occasion.by_model or occasion.spoken or old.endswith(".")):
            new = without_closing_stop(new, kit.language)
        passage = (
            verbatim(new) if occasion.by_model else await vocabulary.passage(new, occasion.spoken)
        )

        async def act(home: Spot) -> Report:
            spot, span = await find(kit, home, old, occasion)
            change = replacement(passage, old, text_of(spot.focus), span)
            return await revise(home, spot, *change, "replaced")

        return await scribe.plan("replace", occasion, act)

    @tool(risk=Risk.JUDGED, undo=_PUTS_BACK, dictates=True)
    async def delete_text(occasion: Occasion, phrase: Phrase) -> Plan:
        """Delete the nearest occurrence of a phrase from the field."""

        async def act(home: Spot) -> Report:
            spot, span = await find(kit, home, phrase, occasion)
            return await revise(home, spot, *removal(text_of(spot.focus), span), "deleted")

        return await scribe.plan("delete", occasion, act)

    @tool(risk=Risk.HARMLESS, undo=None, dictates=True)
    async def select_text(occasion: Occasion, phrase: Phrase) -> Plan:
        """Select the nearest occurrence of a phrase in the field."""

        async def act(spot: Spot) -> Report:
            return await mark(*await find(kit, spot, phrase, occasion), "selected")

        return await scribe.plan("select", occasion, act)

    @tool(risk=Risk.HARMLESS, undo=None, dictates=True)
    async def place_caret(
        occasion: Occasion, phrase: Phrase, side: Literal["before", "after"]
    ) -> Plan:
        """Put the caret before or after a phrase in the field."""

        async def act(spot: Spot) -> Report:
            spot, span = await find(kit, spot, phrase, occasion)
            return await mark(spot, (span[side == "after"],) * 2, "moved_caret")

        return await scribe.plan("move", occasion, act)

    @tool(risk=Risk.HARMLESS, undo=None, dictates=True)
    async def add_word(word: str = "") -> Plan:
        """Add a word, or else the selection, to the dictation vocabulary."""
        if not word:
            spot = await look(kit)
            if spot.focus and not spot.is_private:
                word = text_of(spot.focus)[slice(*spot.focus.selection)] or spot.window.selection
        word = word.strip().strip(',;:!?"“”').rstrip(".")
        is_word = word.isprintable() and word[:1] != "#" and any(map(str.isalnum, word))
        if not is_word or "=" in word or len(word) > _LONGEST_WORD:
            raise ActionError(say("no_word"))

        async def perform(_: bool) -> Report:
            await asyncio.to_thread(vocabulary.add, word)
            return Report(Outcome.CONFIRMED, say("added"))

        return Plan(say("add"), perform)

    return [replace_text, delete_text, select_text, place_caret, add_word]
