"""Where a phrase is in the focused field, or in another paragraph of its document."""

import asyncio

from pace.actions.dictation.caret import enter, go_back, is_readable, text_of
from pace.actions.kit import Kit
from pace.actions.spot import Spot, with_elements
from pace.actions.tools import ActionError, Occasion
from pace.core.elements import Element, Role
from pace.core.phrases import Phrases
from pace.language.dictation import Span, nearest


async def find(kit: Kit, spot: Spot, phrase: str, occasion: Occasion) -> tuple[Spot, Span]:
    """The very words anywhere come before a near sound. The focus goes to their paragraph."""
    say, focus = Phrases(__package__, kit.language), spot.focus
    if not (focus and focus.is_editable and is_readable(spot)):
        raise ActionError(say("unreadable"))

    async def search(text: str, caret: int, by_sound: bool) -> Span | None:
        return await asyncio.to_thread(
            nearest, phrase, text, caret, kit.language, by_sound=by_sound
        )

    others = None
    for by_sound in (False, True)[: 1 + occasion.spoken]:
        if span := await search(text_of(focus), focus.selection[1], by_sound):
            return spot, span
        others = await _other_paragraphs(kit, spot) if others is None else others
        for paragraph in others:
            if await search(paragraph.label, 0, by_sound):
                there = await enter(kit, spot, paragraph) or spot
                text = text_of(there.focus)
                if span := await search(text, len(text), by_sound):
                    return there, span
                await go_back(kit, spot, there)
    raise ActionError(say("not_found"))


async def _other_paragraphs(kit: Kit, spot: Spot) -> list[Element]:
    """Those that show, the earlier ones first. A window lists a paragraph as text, not a field."""
    if not (spot.control and spot.focus and spot.focus.is_multiline):
        return []
    elements = (await with_elements(kit, spot)).window.elements
    texts = [(each, each.box) for each in elements if each.role is Role.TEXT and each.box]
    own = spot.control.box
    if own is None or any(e.id == spot.control.id and e.role is Role.FIELD for e in elements):
        return []
    column = [
        (each, box.y - own.y) for each, box in texts if (box.x, box.width) == (own.x, own.width)
    ]
    return [each for each, down in sorted(column, key=lambda e: (e[1] > 0, abs(e[1]))) if down]
