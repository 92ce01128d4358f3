"""Picking one of a combo box's options."""

from dataclasses import replace

from pace.actions.approval import Target, judge_press
from pace.actions.controls.clicking import click
from pace.actions.controls.effects import becomes, watch
from pace.actions.controls.found import Found, offer, say, told
from pace.actions.controls.locating import NotFoundError, settle
from pace.actions.controls.rereading import reread
from pace.actions.kit import Kit
from pace.actions.tools import ActionError, Choice, Plan, Report
from pace.core.actions import Outcome
from pace.core.elements import Element, State
from pace.desktop import Accessibility


async def plan_option(kit: Kit, box: Found, value: str) -> Plan | Choice:
    desktop = await kit.accessibility()
    options = await desktop.options(box.control)
    # Open or closed, they are a plain list.
    listed = [replace(each, states=each.states - {State.HIDDEN}, box=None) for each in options]
    try:
        candidates = await settle(
            kit, value, await kit.finder.find(value, listed, kit.now()), box.window
        )
    except NotFoundError:
        raise ActionError(say(kit, "no_option", label=box.name, value=value)) from None

    async def plan(option: Found) -> Plan:
        names = {"label": box.name, "value": option.name}

        async def perform(waited: bool) -> Report:
            await reread(kit, box, waited)
            old = await _chosen(desktop, box.control)
            report = told(kit, await _pick(kit, box, option.control), "was_set", **names)
            if not old or old.id == option.control.id or report.outcome is not Outcome.CONFIRMED:
                return report
            return replace(report, undo=lambda: _put_back(kit, box, option.control, old))

        verdict = replace(judge_press(option.target), if_by_model=None)  # it can be put back
        return Plan(say(kit, "set", **names), perform, verdict)

    return await offer(kit, candidates, plan)


async def _pick(kit: Kit, box: Found, option: Element) -> Outcome:
    desktop = await kit.accessibility()
    now = await desktop.reread(option)
    if now is None or now.label != option.label:
        raise ActionError(say(kit, "changed", label=box.name))
    if not await desktop.select(now):
        await _click_in_list(kit, box, now)

    async def look() -> Outcome:
        if (chosen := await _chosen(desktop, box.control)) is None:
            return Outcome.UNVERIFIED
        return Outcome.CONFIRMED if chosen.id == option.id else Outcome.NO_EFFECT

    return await watch(look)


async def _click_in_list(kit: Kit, box: Found, option: Element) -> None:
    """Qt takes a choice only from the open list."""
    desktop = await kit.accessibility()
    if State.EXPANDED in box.control.states or await desktop.press(box.control):
        await becomes(desktop, box.control, lambda now: State.EXPANDED in now.states)
    shown, window = await desktop.reread(option), await desktop.front_window()
    if not (shown and shown.box and window and window.id == box.window.id):
        raise ActionError(say(kit, "declined", label=box.name))
    await click(kit, replace(box, target=Target(shown, window), row=""), False)


async def _put_back(kit: Kit, box: Found, picked: Element, old: Element) -> Report:
    chosen = await _chosen(await kit.accessibility(), box.control)
    if chosen is None or chosen.id != picked.id:
        return Report(Outcome.REFUSED, say(kit, "moved_on", label=box.name))
    return told(kit, await _pick(kit, box, old), "put_back", label=box.name)


async def _chosen(desktop: Accessibility, box: Element) -> Element | None:
    """Some toolkits show the choice as the box's text or name, and others mark the option."""
    now, options = await desktop.reread(box), await desktop.options(box)
    shown = (each for each in options if now and each.label and each.label in (now.text, now.label))
    return next(shown, None) or next((e for e in options if State.SELECTED in e.states), None)
