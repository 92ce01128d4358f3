"""From a phrase to the controls that it may mean: in the tree, its closed menus, or the pixels."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import replace

from pace.actions.approval import Target
from pace.actions.controls.found import Found, is_private, named, say
from pace.actions.controls.pixels import read_front
from pace.actions.kit import Kit
from pace.actions.tools import ActionError, Occasion
from pace.core.elements import Element, Role, Source, State, Window
from pace.core.errors import UnavailableError
from pace.screen.labels import plain_words, spoken_label
from pace.screen.targeting import Match, Reason, Status

PRESSABLE = frozenset(role for role in Role if role.pressable)
ENTRIES = frozenset({Role.FIELD, Role.PASSWORD, Role.SLIDER})
ITEMS = frozenset({Role.ITEM, Role.CELL})
STATIC = frozenset({Role.TEXT, Role.HEADING, Role.IMAGE})

_EXACT = (Reason.LABEL, Reason.MENU)
_NOTHING = Match(Status.NONE, Reason.NO_MATCH, ())


class NotFoundError(ActionError):
    pass


class DisabledError(ActionError):
    def __init__(self, message: str, target: Target) -> None:
        super().__init__(message)
        self.target = target


async def locate(
    kit: Kit, phrase: str, occasion: Occasion, roles: Collection[Role], only: bool = False
) -> list[Found]:
    """One or more. `roles` come first; unless `only`, anything else in view will do too."""
    window = await (await kit.accessibility()).front_window()
    if phrase in occasion.handles:
        return await _by_handle(kit, occasion.handles[phrase], window)
    match = await _in_tree(kit, phrase, window, roles, only) if window else _NOTHING
    is_hidden = window and is_private(kit, window)
    if match.status is Status.NONE and not (only or is_hidden) and (seen := await _seen(kit)):
        texts = [each for each in seen.elements if each.source is Source.OCR]
        in_pixels = await kit.finder.find(phrase, texts, kit.now())
        # Beside a tree, text that is not in it is seldom a control, so it must be named in full.
        if window is None or in_pixels.reason is Reason.LABEL:
            match, window = in_pixels, seen
    if window is None:
        raise NotFoundError(say(kit, "no_window"))
    return await settle(kit, phrase, match, window)


async def settle(kit: Kit, phrase: str, match: Match, window: Window) -> list[Found]:
    """The match's candidates, or the sentence that says why there are none."""
    if is_private(kit, window) and match.reason not in _EXACT:
        raise NotFoundError(say(kit, "not_found", phrase=phrase))
    exact = [each for each in match.candidates if plain_words(each.label) == plain_words(phrase)]
    if match.status is Status.AMBIGUOUS and exact:  # "Password" is a label before it is a kind
        match = replace(match, candidates=tuple(exact))
    # LibreOffice calls every paragraph disabled.
    is_text = match.status is Status.DISABLED and match.candidates[0].role in STATIC
    if match.status in (Status.FOUND, Status.AMBIGUOUS) or is_text:
        is_exact = match.reason is Reason.LABEL
        return await asyncio.to_thread(named, kit, phrase, match.candidates, window, is_exact)
    labels = list(dict.fromkeys(spoken_label(Target(e, window).label) for e in match.candidates))
    if match.status is Status.DISABLED:
        message = say(kit, "disabled", label=labels[0] or phrase)
        raise DisabledError(message, Target(match.candidates[0], window))
    if labels:
        raise NotFoundError(say(kit, "near_misses", phrase=phrase, labels=", ".join(labels)))
    is_half_read = window.partial and any(e.source is Source.ACCESSIBILITY for e in window.elements)
    raise NotFoundError(say(kit, "not_all_read" if is_half_read else "not_found", phrase=phrase))


async def _by_handle(kit: Kit, element: Element, window: Window | None) -> list[Found]:
    showing: Sequence[Element | None] = ()
    if element.source is not Source.ACCESSIBILITY:
        window = await _seen(kit)
    elif State.HIDDEN in element.states:
        showing = [await (await kit.accessibility()).reread(element)]
    for each in filter(None, (*showing, *window.elements) if window else ()):
        if window and (each.id, each.label) == (element.id, element.label):
            status = Status.DISABLED if State.DISABLED in each.states else Status.FOUND
            return await settle(kit, each.label, Match(status, Reason.LABEL, (each,)), window)
    raise ActionError(say(kit, "changed", label=spoken_label(element.label)))


async def _seen(kit: Kit) -> Window | None:
    try:
        return await read_front(kit, await kit.screen.camera.look())
    except UnavailableError:  # on Wayland, the tree is all there is
        return None


async def _in_tree(
    kit: Kit, phrase: str, window: Window, roles: Collection[Role], only: bool
) -> Match:
    match = await _among(kit, phrase, window, roles)
    if only or match.reason in _EXACT:
        return match
    other = await kit.finder.find(phrase, window.elements, kit.now())
    if other.reason is not Reason.LABEL:
        is_better = match.status is Status.NONE and other.status is not Status.NONE
        return other if is_better and not window.partial else match
    # The heading "Order" gives way to the button "Order now", unless it can be pressed itself.
    first = other.candidates[0]
    if match.reason is Reason.PART and first.role in STATIC:
        return other if await (await kit.accessibility()).pressable_ancestor(first) else match
    return other


async def _among(kit: Kit, phrase: str, window: Window, roles: Collection[Role]) -> Match:
    """The search opens to the window's closed menus only if need be."""
    match = await kit.finder.find(phrase, window.elements, kit.now(), roles=roles)
    if match.reason is Reason.LABEL:
        return match
    if window.partial:  # the control that was meant may be in the part that was not read
        return _NOTHING
    if Role.MENU_ITEM not in roles:
        return match
    is_lost = match.status is Status.NONE or match.reason is Reason.MEANING
    items = await (await kit.accessibility()).menu_items(
        window, lambda label: is_lost or kit.finder.might_name(phrase, label)
    )
    if closed := [item for item in items if State.HIDDEN in item.states]:
        match = await kit.finder.find(phrase, [*window.elements, *closed], kit.now(), roles=roles)
    is_guess = match.status is Status.NONE or match.reason is Reason.MEANING
    if is_guess and (item := await _with_its_menu(kit, phrase, closed)):
        status = Status.DISABLED if State.DISABLED in item.states else Status.FOUND
        return Match(status, Reason.MENU, (item,))
    if match.reason is Reason.SOUND and match.candidates[0] in closed:
        # Too little to go on for something that the user cannot see, so it is only offered.
        return replace(match, status=Status.NONE, reason=Reason.NO_MATCH)
    return match


async def _with_its_menu(kit: Kit, phrase: str, items: Sequence[Element]) -> Element | None:
    """The rest of the phrase may name the item's menu: "new folder" is Folder under Create New."""
    desktop, said, fitting = await kit.accessibility(), set(plain_words(phrase)), []
    for item in items:
        own = set(plain_words(spoken_label(item.label)))
        menu = await desktop.pressable_ancestor(item) if own and own < said else None
        if menu and said - own <= set(plain_words(spoken_label(menu.label))):
            fitting.append(item)
    return fitting[0] if len(fitting) == 1 else None
