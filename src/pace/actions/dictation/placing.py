"""Whether a spot takes text, and what lies around its caret."""

import asyncio
import re

from pace.actions.approval import Place, place_of
from pace.actions.dictation.caret import PAUSES_SECONDS, text_of
from pace.actions.keypad import has_keypad, key_in
from pace.actions.kit import Kit
from pace.actions.spot import Spot, with_elements
from pace.core.actions import Outcome
from pace.core.elements import Role, Window
from pace.language.dictation import Context, Layout


def takes_text(spot: Spot) -> bool:
    """Elsewhere, letters are an app's shortcuts. A window with no tree is taken on trust."""
    if spot.focus is None:
        return spot.surface is not None
    return spot.focus.is_editable or spot.focus.is_terminal or spot.is_password


def context_of(spot: Spot, is_secret: bool) -> Context:
    focus = spot.focus
    if is_secret:
        return Context(layout=Layout.SECRET)
    text, (start, end) = text_of(focus), focus.selection if focus else (0, 0)
    if place_of(focus, spot.window) is Place.TERMINAL:
        return Context(text[:start], layout=Layout.COMMAND)
    is_line = focus is not None and not focus.is_multiline
    is_stem = is_line and re.fullmatch(r"(\.\w+)+", text[end:])  # of a file that is being renamed
    after = "" if is_stem else text[end:]
    return Context(text[:start], after, Layout.LINE if is_line else Layout.PROSE)


async def calculate(kit: Kit, spot: Spot, keys: str) -> Outcome | None:
    """Key a sum into a window with a button for each digit. None if this is no such window."""
    before = (await with_elements(kit, spot)).window
    if not has_keypad(before):
        return None
    if not await key_in(kit, before, keys):
        return Outcome.FAILED
    desktop = await kit.accessibility()
    for pause in PAUSES_SECONDS:
        await asyncio.sleep(pause)
        after = await desktop.front_window()
        if after and after.id == before.id and _display(after) != _display(before):
            return Outcome.CONFIRMED
    return Outcome.UNVERIFIED  # "+" changes nothing that shows


def _display(window: Window) -> list[tuple[str, str]]:
    shown = (each for each in window.elements if each.role in (Role.TEXT, Role.FIELD))
    return [(each.label, each.text) for each in shown]
