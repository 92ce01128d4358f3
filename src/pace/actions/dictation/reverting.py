"""Taking an edit back, but never over what the user has done since."""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz.distance import Postfix, Prefix

from pace.actions.dictation.fields import (
    Change,
    Edit,
    is_alike,
    is_typable,
    rewrite,
    takes_enter,
    text_of,
    watch,
)
from pace.actions.keyboard.spot import Spot, look
from pace.actions.kit import Kit
from pace.core.actions import Outcome


async def back_at(kit: Kit, edit: Edit) -> Spot | None:
    """The edit's field with the focus in it, if its window is still in front."""
    await (await kit.input()).ready()
    spot, desktop = await look(kit), await kit.accessibility()
    element = edit.spot.focus and edit.spot.focus.element
    if element is None or spot.window_key != edit.spot.window_key:
        return None
    # A paragraph that was split and joined again is a new element, and only its text tells.
    if spot.is_at(edit.spot) or await desktop.reread(element) is None:
        return spot
    await desktop.give_focus(element)
    spot = await watch(kit, edit.spot.is_at)
    return spot if spot.is_at(edit.spot) else None


async def revert(kit: Kit, spot: Spot, edit: Edit) -> Edit:
    """The result is an edit too, so it can be taken back in turn."""
    first = edit.changes[0].before
    if first.is_terminal:
        return await _rub_out(kit, spot, edit)
    if edit.is_opaque and (undone := await _by_the_app(kit, spot, edit)):
        return undone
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
    now, old = text_of(spot.focus), text_of(change.before)
    if not is_alike(now, text_of(change.after)):
        return Edit(Outcome.NO_EFFECT, 0, spot)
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


async def _by_the_app(kit: Kit, spot: Spot, edit: Edit) -> Edit | None:
    """Its own undo also brings back formats and pictures. None if it has none."""
    hands, wanted = await kit.input(), text_of(edit.changes[0].before)
    for presses in range(edit.typed + 1):
        last = spot
        await hands.keys("ctrl+z")
        spot = await watch(kit, lambda now: text_of(now.focus) != text_of(last.focus))  # noqa: B023
        text, earlier = text_of(spot.focus), text_of(last.focus)
        if text == wanted:
            return Edit(Outcome.CONFIRMED, 0, spot)
        if text == earlier and not presses:
            return None
        # Once something has come back, another press would undo the user's own work.
        if text == earlier or len(text) > len(earlier) or not spot.is_at(last):
            break
    return Edit(Outcome.UNVERIFIED, 0, spot)


async def _rub_out(kit: Kit, spot: Spot, edit: Edit) -> Edit:
    hands, old = await kit.input(), text_of(edit.changes[0].before).rstrip()
    if spot.focus and spot.focus.selection != edit.changes[-1].after.selection:
        return Edit(Outcome.NO_EFFECT, 0, spot)
    for _ in range(edit.typed):
        await hands.keys("backspace")
    spot = await watch(kit, lambda now: text_of(now.focus).rstrip() == old)
    is_gone = text_of(spot.focus).rstrip() == old
    return Edit(Outcome.CONFIRMED if is_gone else Outcome.UNVERIFIED, 0, spot)
