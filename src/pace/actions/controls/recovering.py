"""After a press with no effect: the vision model may point out another control, once."""

import asyncio

from pace.actions.approval import Target, judge_press
from pace.actions.controls.found import Found, named
from pace.actions.controls.pixels import read_front
from pace.actions.kit import Kit
from pace.core.elements import Role, Source, State
from pace.core.errors import PaceError
from pace.screen.recovery import Miss, recover

# These may well have worked unseen, or had nothing to change.
_UNTELLING = {Role.TOGGLE, Role.CHECKBOX, Role.RADIO, Role.MENU_ITEM, Role.ITEM, Role.CELL}


async def second_target(kit: Kit, missed: Found, pressed: Found) -> Found | None:
    """Only where a second press can do no harm. `pressed` is the control that `missed` is in."""
    box, control = missed.control.box, pressed.control
    is_miss = control.role not in _UNTELLING and State.SELECTED not in control.states
    # A button that was named in full and took the press was the right one, whatever it did.
    is_sure = missed.is_exact and control.role.pressable
    if not (box and is_miss and kit.screen.vision.is_at_hand) or is_sure:
        return None
    try:
        target = await _pointed_out(kit, Miss(missed.phrase, box.centre, control.id), missed)
    except PaceError:  # the miss itself is what the user needs to hear
        return None
    if target is None or target.control.role in _UNTELLING:
        return None
    verdict = judge_press(target)
    is_vouched_for = not verdict.if_by_model or kit.finder.might_name(missed.phrase, target.label)
    if verdict.consequence or not is_vouched_for:
        return None
    return (await asyncio.to_thread(named, kit, missed.phrase, [target.control], target.window))[0]


async def _pointed_out(kit: Kit, miss: Miss, missed: Found) -> Target | None:
    from pace.screen.marks import draw_marks  # it loads OpenCV

    scene, vision = await kit.screen.camera.look(), kit.screen.vision
    window = await read_front(kit, scene)
    frame = next((each for each in scene.frames if each.monitor.box.contains(*miss.point)), None)
    if not (window and frame) or window.id != missed.window.id:
        return None
    verdict = await recover(
        miss,
        frame,
        # Text in the tree may be part of a control that has not been judged.
        [each for each in window.elements if each.role.pressable or each.source is Source.OCR],
        is_trusted=vision.is_trusted_with_marks,
        render=draw_marks,
        pick=vision.pick_mark,
    )
    return Target(verdict.element, window) if verdict.element else None
