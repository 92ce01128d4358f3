"""Choosing an item of a menu, open or closed."""

from pace.actions.approval import Target, is_among, judge_press
from pace.actions.controls.found import Found, named, offer, say
from pace.actions.controls.locating import DisabledError, NotFoundError, locate, settle
from pace.actions.controls.pressing import plan_press
from pace.actions.kit import Kit
from pace.actions.tools import ActionError, Choice, Occasion, Plan, Report
from pace.core.elements import Element, Role, State
from pace.screen.labels import plain_words, spoken_label
from pace.screen.layout import level

_MENUS = {Role.MENU_ITEM, Role.MENU}


async def plan_menu_item(kit: Kit, item: str, menu: str, occasion: Occasion) -> Plan | Choice:
    if menu and not await _is_the_only_one(kit, item):
        menus = await locate(kit, menu, occasion, {Role.MENU})
        return await offer(kit, menus, lambda found: _through(kit, found, item, occasion))
    try:
        candidates = await locate(kit, item, occasion, _MENUS)
    except DisabledError as error:
        return await plan_despite(kit, error, occasion)
    return await offer(kit, candidates, lambda found: plan_press(kit, found, occasion))


async def plan_despite(kit: Kit, error: DisabledError, occasion: Occasion) -> Plan:
    """Where an item of a closed menu may only seem greyed out, open the menu and see."""
    item, window = error.target.control, error.target.window
    is_doubtful = State.HIDDEN in item.states and is_among("late_menus", window.app)
    menu = await (await kit.accessibility()).pressable_ancestor(item) if is_doubtful else None
    if not (menu and menu.box):
        raise error
    (found,) = named(kit, menu.label, [menu], window)
    # The label may gain an object as the menu opens: "Undo: Typing".
    return await _through(kit, found, spoken_label(item.label).partition(":")[0], occasion)


async def _is_the_only_one(kit: Kit, item: str) -> bool:
    """A closed item does not say which menu it is in, which matters only if it has a rival."""
    desktop, said = await kit.accessibility(), set(plain_words(item))
    if (window := await desktop.front_window()) is None:
        return False
    items = await desktop.menu_items(
        window, lambda label: said <= set(plain_words(spoken_label(label)))
    )
    return len(items) == 1


async def _through(kit: Kit, menu: Found, item: str, occasion: Occasion) -> Plan:
    """Open the menu and choose among what it shows. Until then, only the words can be judged."""
    opening = await plan_press(kit, menu, occasion)
    verdict = judge_press(Target(Element("", Role.MENU_ITEM, item), menu.window))
    if opening.verdict and opening.verdict.consequence:
        raise NotFoundError(say(kit, "not_found", phrase=menu.phrase))

    async def perform(waited: bool) -> Report:
        if not {State.SELECTED, State.EXPANDED} & menu.control.states:
            opened = await opening.perform(waited)
            if not opened.outcome.went_well:
                return opened
        try:
            shown = await _in_open_menu(kit, menu, item)
        except DisabledError:
            await (await kit.input()).keys("escape")
            raise
        plan = await plan_press(kit, shown[0], occasion) if len(shown) == 1 else None
        is_approved = (
            plan and plan.verdict and plan.verdict.consequence in (None, verdict.consequence)
        )
        if not (plan and is_approved):
            raise ActionError(say(kit, "menu_open", menu=menu.name))
        return await plan.perform(False)

    return Plan(
        say(kit, "press", label=say(kit, "in_menu", item=item, menu=menu.name)), perform, verdict
    )


async def _in_open_menu(kit: Kit, menu: Found, item: str) -> list[Found]:
    window, bar = await (await kit.accessibility()).front_window(), menu.control.box
    entries = [
        each
        for each in (window.elements if window else ())
        if each.role in _MENUS and each.box and not (bar and level(bar, each.box))
    ]
    if not (window and entries):  # the tree does not show what is open
        return await locate(kit, item, Occasion(), {Role.MENU_ITEM})
    return await settle(kit, item, await kit.finder.find(item, entries, kit.now()), window)
