"""Taking back a key that changed a field's text, the way dictation takes back its own."""

from collections.abc import Awaitable, Callable

from pace.actions.approval import edits
from pace.actions.dictation.fields import Change, Edit
from pace.actions.dictation.reverting import back_at, revert
from pace.actions.keyboard.sending import Press
from pace.actions.kit import Kit
from pace.actions.spot import Spot, look
from pace.actions.tools import ActionError, Report
from pace.core.actions import Outcome
from pace.core.phrases import Phrases

_KEYED = {"enter": "\n", "backspace": ""}  # these may split or join paragraphs


def undo_of(
    kit: Kit, press: Press, spot: Spot, times: int
) -> Callable[[], Awaitable[Report]] | None:
    """`spot` is where the press left things. None unless it was an edit that can be read."""
    before, after = press.spot.focus, spot.focus
    if not (before and after and before.text is not None and after.text is not None):
        return None
    is_break = press.chord == "enter" and before.is_multiline and not press.verdict.consequence
    if not (edits(press.chord, before) or (is_break and before.is_editable)):
        return None
    keyed = _KEYED.get(press.chord) if times == 1 else None
    in_next_paragraph = keyed is not None and spot.window_key == press.spot.window_key
    if not (before.text != after.text if spot.is_at(press.spot) else in_next_paragraph):
        return None

    async def undo() -> Report:
        say = Phrases(__package__, kit.language)
        change = Change(before, "…" if keyed is None else keyed, after)
        edit = Edit(Outcome.CONFIRMED, 0, spot, (change,))
        await (await kit.input()).ready()
        now = await back_at(kit, await look(kit), edit)
        is_untouched = now and now.focus and now.focus.text == after.text
        if now and is_untouched and (await revert(kit, now, edit)).outcome is Outcome.CONFIRMED:
            return Report(Outcome.CONFIRMED, say("undone"))
        raise ActionError(say("not_undone"))

    return undo
