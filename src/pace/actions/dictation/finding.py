"""Where a phrase is in the focused field, or in another paragraph of its document."""

import asyncio

from pace.actions.dictation.fields import is_readable, text_of, watch
from pace.actions.keyboard.spot import Spot, with_elements
from pace.actions.kit import Kit
from pace.actions.tools import ActionError, Occasion
from pace.core.elements import Element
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
            if await search(paragraph.text, 0, by_sound) and (
                there := await _enter(kit, paragraph)
            ):
                text = text_of(there.focus)
                if span := await search(text, len(text), by_sound):
                    return there, span
    raise ActionError(say("not_found"))


async def _other_paragraphs(kit: Kit, spot: Spot) -> list[Element]:
    """Those that show, the earlier ones first. A form's fields have labels, and are left out."""
    own = spot.focus and spot.focus.is_multiline and spot.focus.element
    if not own or "\n" in text_of(spot.focus):
        return []
    elements = (await with_elements(kit, spot)).window.elements
    alike = [e for e in elements if (e.role, e.label) == (own.role, own.label)]
    at = next((number for number, each in enumerate(alike) if each.id == own.id), 0)
    return alike[:at][::-1] + alike[at + 1 :]


async def _enter(kit: Kit, paragraph: Element) -> Spot | None:
    def is_in(spot: Spot) -> bool:
        focus = spot.focus
        return bool(
            focus and focus.is_editable and focus.element and focus.element.id == paragraph.id
        )

    await (await kit.accessibility()).give_focus(paragraph)
    spot = await watch(kit, is_in)
    return spot if is_in(spot) else None
