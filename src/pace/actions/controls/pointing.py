"""What only the pointer can do: double-click, right-click, hover and drag."""

from pace.actions.approval import Verdict, judge_drop, judge_opening, judge_press
from pace.actions.controls import pixels
from pace.actions.controls.clicking import click
from pace.actions.controls.effects import watch
from pace.actions.controls.found import Found, say, told
from pace.actions.controls.pressing import judged_with_holder
from pace.actions.controls.rereading import hands_off, point_on, reread
from pace.actions.kit import Kit
from pace.actions.tools import Plan, Report
from pace.core.actions import Outcome
from pace.core.elements import Role, Window
from pace.desktop import Button


async def plan_double_click(kit: Kit, found: Found) -> Plan:
    name, verdict, _ = await judged_with_holder(kit, found, judge_opening(found.target))

    async def perform(waited: bool) -> Report:
        return told(kit, await click(kit, found, waited, count=2), "double_clicked", label=name)

    return Plan(say(kit, "double_click", label=name), perform, verdict)


async def plan_right_click(kit: Kit, found: Found) -> Plan:
    # In an open menu, any button chooses the item.
    is_menu = found.control.role is Role.MENU_ITEM or (
        not found.is_in_tree and pixels.popups(await (await kit.display()).surfaces())
    )
    verdict = Verdict(None, "it only opens a menu")
    if is_menu:
        _, verdict, _ = await judged_with_holder(kit, found, judge_press(found.target))

    async def perform(waited: bool) -> Report:
        outcome = await click(kit, found, waited, Button.RIGHT)
        return told(kit, outcome, "right_clicked", label=found.name)

    return Plan(say(kit, "right_click", label=found.name), perform, verdict)


async def plan_point(kit: Kit, found: Found) -> Plan:
    async def perform(waited: bool) -> Report:
        now = await reread(kit, found, await hands_off(kit, waited))
        await (await kit.input()).move(point_on(kit, now, await (await kit.display()).surfaces()))
        return Report(Outcome.UNVERIFIED, say(kit, "pointed", label=found.name))

    return Plan(say(kit, "point_at", label=found.name), perform)


async def plan_drag(kit: Kit, source: Found, destination: Found) -> Plan:
    names = {"label": source.name, "place": destination.name}

    async def perform(waited: bool) -> Report:
        waited = await hands_off(kit, waited)
        start, end = [await reread(kit, each, waited) for each in (source, destination)]
        surfaces = await (await kit.display()).surfaces()
        await (await kit.input()).drag(point_on(kit, start, surfaces), point_on(kit, end, surfaces))
        return told(kit, await watch(lambda: _has_left(kit, start)), "dragged", **names)

    read, said = (judge_drop(source.target, e) for e in (destination.target, destination.as_said))
    verdict = said if said.consequence else read
    return Plan(say(kit, "drag", **names), perform, verdict)


async def _has_left(kit: Kit, dragged: Found) -> Outcome:
    """A drag selects what it starts on, so that change is no proof. A copy leaves none either."""
    if dragged.is_in_tree:
        window = await (await kit.accessibility()).front_window()
    else:
        window = await pixels.read_front(kit, (await pixels.at_rest(kit))[0])
    is_readable = window and window.id == dragged.window.id
    return (
        Outcome.CONFIRMED
        if window and is_readable and not _shows(window, dragged)
        else Outcome.UNVERIFIED
    )


def _shows(window: Window, found: Found) -> bool:
    old = found.control
    return any(
        each.label == old.label and each.box and old.box and each.box.contains(*old.box.centre)
        for each in window.elements
    )
