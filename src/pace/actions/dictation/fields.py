"""Editing the focused field by real keys, and reading each change back."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from pace.actions.approval import Place, place_of
from pace.actions.keyboard.spot import Spot, look, with_elements
from pace.actions.kit import Kit
from pace.core.actions import Outcome
from pace.core.elements import Element
from pace.core.errors import PaceError
from pace.desktop import Focus
from pace.language.dictation import Span

# The list starts again whenever the text changes, since a slow app is still catching up.
PAUSES_SECONDS = (0, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.1, 0.2, 0.3)
_MOST_LOOKS = 500  # a terminal may never come to rest
_KEYS = {"\n": "enter", "": "backspace"}
_AUTOCORRECTED = str.maketrans("“”„«»‘’–—", '"""""\'\'--', " \u00a0\u202f")


@dataclass(frozen=True)
class Change:
    """A run of text, Enter or Backspace. In Writer the focus is only one paragraph."""

    before: Focus
    keyed: str = field(repr=False)
    after: Focus

    @property
    def splits(self) -> bool:
        breaks = [text_of(each).count("\n") for each in (self.before, self.after)]
        return self.keyed == "\n" and breaks[1] <= breaks[0] and not _is_replacing(self)

    @property
    def texts(self) -> tuple[str, str]:
        """Before and after, without the extra break by which Chromium shows an empty last line."""
        old, new = text_of(self.before), text_of(self.after)
        if old.endswith("\n") == new.endswith("\n"):
            return old, new
        return _without_filler(self.before), _without_filler(self.after)

    @property
    def joins(self) -> bool:
        return not self.keyed and self.before.selection == (0, 0)


@dataclass(frozen=True)
class Edit:
    outcome: Outcome  # `failed` if it was cut short
    typed: int  # characters
    spot: Spot  # where it ended
    changes: tuple[Change, ...] = ()  # none where the field cannot be read
    is_by_offsets: bool = False  # so it stayed within the text that was read

    @property
    def is_opaque(self) -> bool:
        """Whether it may have removed more than typing can bring back."""
        focus = self.changes[0].before
        text, (start, end) = text_of(focus), focus.selection
        is_paragraph = focus.is_multiline and "\n" not in text
        may_run_on = is_paragraph and (start == 0 or end == len(text)) and not self.is_by_offsets
        return start < end and (may_run_on or not is_typable(text[start:end]))


def text_of(focus: Focus | None) -> str:
    return (focus and focus.text) or ""


def is_readable(spot: Spot) -> bool:
    return bool(spot.focus and spot.focus.text is not None)


def is_typable(text: str) -> bool:
    """Tab may move the focus, and U+FFFC stands for a picture or a link."""
    return not re.search(r"[\x00-\x09\x0b-\x1f\ufffc]", text)


def is_alike(one: str, other: str) -> bool:
    """The same but for what a word processor does to capitals, quotes and spaces."""
    first, second = (each.replace("…", "...").translate(_AUTOCORRECTED) for each in (one, other))
    return first.casefold() == second.casefold()


async def takes_enter(kit: Kit, spot: Spot) -> bool:
    """Whether Enter is only a line break here. Elsewhere it sends, runs or submits."""
    if not (spot.focus and spot.focus.is_multiline):
        return False
    return place_of(spot.focus, (await with_elements(kit, spot)).window) is Place.DOCUMENT


async def watch(kit: Kit, is_done: Callable[[Spot], bool]) -> Spot:
    """The spot once `is_done` holds, or once it has come to rest without."""
    spot, quiet = await look(kit), 0
    for _ in range(_MOST_LOOKS):
        if is_done(spot) or quiet == len(PAUSES_SECONDS):
            break
        await asyncio.sleep(PAUSES_SECONDS[quiet])
        earlier, spot = spot, await look(kit)
        quiet = quiet + 1 if text_of(spot.focus) == text_of(earlier.focus) else 1
    return spot


async def select(kit: Kit, spot: Spot, span: Span) -> Spot | None:
    """The spot with that range selected, or None if the app does not show it so."""
    focus = spot.focus
    if not (focus and focus.element):
        return None
    if focus.selection == span:
        return spot
    if not await (await kit.accessibility()).select_text(focus.element, *span):
        return None

    def is_selected(now: Spot) -> bool:
        shown = now.focus and (now.focus.text, now.focus.selection)
        return now.is_at(spot) and shown == (focus.text, span)

    now = await watch(kit, is_selected)
    return now if is_selected(now) else None


async def enter(kit: Kit, element: Element) -> Spot | None:
    """The spot once the focus is in that field or paragraph, if the app allows it."""

    def is_in(spot: Spot) -> bool:
        return bool(spot.control and spot.control.id == element.id)

    await (await kit.accessibility()).give_focus(element)
    spot = await watch(kit, is_in)
    return spot if is_in(spot) else None


async def go_back(kit: Kit, home: Spot, now: Spot) -> None:
    """After a correction in another paragraph, so that dictation goes on where it was."""
    is_away = now.window_key == home.window_key and not now.is_at(home)
    if is_away and home.focus and home.control and (spot := await enter(kit, home.control)):
        await select(kit, spot, home.focus.selection)


async def write(kit: Kit, spot: Spot, text: str) -> Edit:
    """Type over the selection, or with no text delete it. Only `takes_enter` allows a break."""
    hands, edit = await kit.input(), Edit(Outcome.CONFIRMED, 0, spot)
    try:
        for number, part in enumerate(re.findall(r"\n|[^\n]+", text) or [""]):
            if number:
                await hands.ready()
                if not (await look(kit)).is_at(edit.spot):
                    return replace(edit, outcome=Outcome.FAILED)
            if part in _KEYS:
                await hands.keys(_KEYS[part])
            count = len(part) if part in _KEYS else await hands.type(part)
            edit = replace(edit, typed=edit.typed + count)
            if count < len(part):
                return replace(edit, outcome=Outcome.FAILED, changes=())
            edit = await _read_back(kit, edit, part)
            if not edit.outcome.went_well:
                break
    except PaceError:
        if not edit.typed:
            raise
        outcome = Outcome.UNVERIFIED if edit.typed == len(text) else Outcome.FAILED
        return replace(edit, outcome=outcome, changes=())
    return edit


async def rewrite(kit: Kit, spot: Spot, span: Span, text: str) -> Edit:
    """Replace a range, and leave the caret with the words that it was at."""
    selected = await select(kit, spot, span)
    if not (selected and spot.focus):
        return Edit(Outcome.NO_EFFECT, 0, spot)
    edit = replace(await write(kit, selected, text), is_by_offsets=True)
    caret, (start, end) = spot.focus.selection[1], span
    if edit.outcome.went_well and edit.spot.is_at(spot) and not start <= caret <= end:
        caret += (len(text_of(edit.spot.focus)) - len(text_of(spot.focus))) * (caret > end)
        return replace(edit, spot=await select(kit, edit.spot, (caret, caret)) or edit.spot)
    return edit


async def _read_back(kit: Kit, edit: Edit, keyed: str) -> Edit:
    spot, before = edit.spot, edit.spot.focus
    if before is None or before.text is None:
        return replace(edit, outcome=Outcome.UNVERIFIED)

    def is_there(now: Spot) -> bool:
        is_here = now.is_at(spot) or (keyed in _KEYS and now.window_key == spot.window_key)
        return bool(is_here and now.focus and _shows(Change(before, keyed, now.focus)))

    now = await watch(kit, lambda now: is_there(now) or now.window_key != spot.window_key)
    outcome = edit.outcome if is_there(now) else Outcome.UNVERIFIED
    if now.focus is None or not (is_there(now) or now.is_at(spot)):
        return replace(edit, outcome=outcome, changes=())
    if now.focus.text == before.text and not is_there(now):
        if before.is_terminal:  # it may be asking for a secret
            return replace(edit, outcome=outcome)
        outcome = Outcome.FAILED if edit.changes else Outcome.NO_EFFECT
        return replace(edit, outcome=outcome, typed=edit.typed - len(keyed))
    return Edit(outcome, edit.typed, now, (*edit.changes, Change(before, keyed, now.focus)))


def _shows(change: Change) -> bool:
    before, after = change.before, change.after
    (old, new), (start, end) = change.texts, before.selection
    if before.is_terminal:
        return new != old and "".join(new[: after.selection[1]].split()).endswith(
            "".join(change.keyed.split())
        )
    if (old, before.selection, before.element) == (new, after.selection, after.element):
        return False
    if change.joins:
        return new.endswith(old) and after.selection[0] == len(new) - len(old)
    if change.keyed == "\n":  # an editor may indent the new line
        return not new[: after.selection[0]].rpartition("\n")[2].strip()
    # An address bar selects the rest of what it suggests.
    new = new[: after.selection[0]] + new[after.selection[1] :]
    wanted = old[:start] + change.keyed + old[end:]
    return is_alike(new, wanted) and new.endswith(" ") >= wanted.endswith(" ")


def _without_filler(focus: Focus) -> str:
    text = text_of(focus)
    return text.removesuffix("\n") if focus.selection[1] < len(text) else text


def _is_replacing(change: Change) -> bool:
    return "\n" in text_of(change.before)[slice(*change.before.selection)]
