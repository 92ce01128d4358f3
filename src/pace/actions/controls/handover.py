"""Words that name no control may be words of the text that has the focus."""

from dataclasses import replace

from pace.actions.approval import Verdict
from pace.actions.keypad import has_keypad
from pace.actions.kit import Kit
from pace.actions.tools import Choice, Occasion, Plan, Risk, Tool
from pace.language.dictation import as_sum
from pace.screen.labels import plain_words


def is_in(phrase: str, text: str | None) -> bool:
    said, written = (" ".join(plain_words(each)) for each in (phrase, text or ""))
    return f" {said} " in f" {written} "


async def is_sum_for_keypad(kit: Kit, phrase: str) -> bool:
    if not as_sum(phrase, kit.language):
        return False
    window = await (await kit.accessibility()).front_window()
    return window is not None and has_keypad(window)


async def handed_to(tool: Tool, occasion: Occasion, **arguments: str) -> Plan | Choice:
    """Another tool's plan, with the verdict that a judged tool must bring."""
    plan = await tool.plan(arguments, occasion)
    if isinstance(plan, Plan) and tool.risk is not Risk.JUDGED:
        return replace(plan, verdict=Verdict(None, "it is harmless"))
    return plan
