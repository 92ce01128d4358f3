"""Taking an edit back, but never over what the user has done since."""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz.distance import Postfix, Prefix

from pace.actions.dictation.caret import enter, select, text_of, watch
from pace.actions.dictation.fields import Change, Edit, is_alike, is_typable, rewrite, takes_enter
from pace.actions.kit import Kit
from pace.actions.spot import Spot
from pace.core.actions import Outcome
from pace.desktop import Focus


async def back_at(kit: Kit, spot: Spot, edit: Edit) -> Spot | None:
    """The edit's field with the focus in it, if its window is still in front."""
    element = edit.spot.control
    if element is None or spot.window_key != edit.spot.window_key:
        return None
    # A paragraph that was split and joined again is a new element, and only its text tells.
    if spot.is_at(edit.spot) or await (await kit.accessibility()).reread(element) is None:
        return spot
    return await enter(kit, spot, element)


async def revert(kit: Kit, spot: Spot, edit: Edit) -> Edit:
    """The result is an edit too, so it can be taken back in turn."""
    first = edit.changes[0].before
    if first.is_terminal:
        return await _rub_out(kit, spot, edit)
    if edit.is_opaque:
        return await _by_the_app(kit, spot, edit)
    done = Edit(Outcome.CONFIRMED, 0, spot)
    for change in reversed(_merged(edit.changes)):
        step = await _reverse(kit, done.spot, change)
        if step.outcome is not Outcome.CONFIRMED:
            is_untouched = not (done.changes or step.changes)
            return Edit(step.outcome if is_untouched else Outcome.FAILED, 0, step.spot)
        done = replace(step, changes=done.changes + step.changes)
    return done


def _merged(changes: Sequence[Change]) -> list[Change]:
    """One change for each paragraph that is an element of its own, and one for each break."""
    merged = [changes[0]]
    for change in changes[1:]:
        if any(each.splits or each.joins for each in (merged[-1], change)):
            merged.append(change)
        else:
            merged[-1] = Change(merged[-1].before, "…", change.after)
    return merged


async def _reverse(kit: Kit, spot: Spot, change: Change) -> Edit:
    if not (spot.focus and is_alike(text_of(spot.focus), text_of(change.after))):
        return Edit(Outcome.NO_EFFECT, 0, spot)
    old, now = replace(change, after=replace(change.after, text=spot.focus.text)).texts
    if change.splits:
        return await rewrite(kit, spot, (0, 0), "")
    if change.joins:
        span, lost = change.after.selection, "\n"
    elif now == old:
        return Edit(Outcome.CONFIRMED, 0, spot)
    else:
        start = min(Prefix.similarity(now, old), change.before.selection[0])
        tail = Postfix.similarity(now[start:], old[start:])
        span, lost = (start, len(now) - tail), old[start : len(old) - tail]
    if not is_typable(lost) or ("\n" in lost and not await takes_enter(kit, spot)):
        return Edit(Outcome.NO_EFFECT, 0, spot)
    return await rewrite(kit, spot, span, lost)


async def _by_the_app(kit: Kit, spot: Spot, edit: Edit) -> Edit:
    """Only its own undo can bring back a tab or a picture."""
    hands, wanted = await kit.input(), text_of(edit.changes[0].before)
    for presses in range(edit.typed + 1):
        last = spot
        await hands.keys("ctrl+z")
        spot = await watch(kit, lambda now: text_of(now.focus) != text_of(last.focus))  # noqa: B023
        text, earlier = text_of(spot.focus), text_of(last.focus)
        if spot.focus and text == wanted:
            caret = spot.focus.selection[1]  # or the next dictation would replace what came back
            return Edit(Outcome.CONFIRMED, 0, await select(kit, spot, (caret, caret)) or spot)
        if text == earlier and not presses:
            return Edit(Outcome.NO_EFFECT, 0, spot)
        # Once something has come back, another press would undo the user's own work.
        if text == earlier or len(text) > len(earlier) or not spot.is_at(last):
            break
    return Edit(Outcome.UNVERIFIED, 0, spot)


async def _rub_out(kit: Kit, spot: Spot, edit: Edit) -> Edit:
    def line(focus: Focus | None) -> str:
        return text_of(focus)[: focus.selection[0]] if focus else ""

    hands, wanted = await kit.input(), line(edit.changes[0].before)
    if line(spot.focus) != line(edit.spot.focus):
        return Edit(Outcome.NO_EFFECT, 0, spot)
    for _ in range(edit.typed):
        await hands.keys("backspace")
    spot = await watch(kit, lambda now: line(now.focus) == wanted)
    return Edit(Outcome.CONFIRMED if line(spot.focus) == wanted else Outcome.UNVERIFIED, 0, spot)
