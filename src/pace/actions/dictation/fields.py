"""Editing the focused field by real keys, and reading each change back."""

import re
from dataclasses import dataclass, field, replace

from pace.actions.approval import Place, place_of
from pace.actions.dictation.caret import select, text_of, watch
from pace.actions.kit import Kit
from pace.actions.spot import Spot, look, with_elements
from pace.core.actions import Outcome
from pace.core.errors import PaceError
from pace.desktop import Focus
from pace.language.dictation import Span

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
    keeps_caret: bool = False  # it was made away from where the user is writing

    @property
    def is_opaque(self) -> bool:
        """Whether it removed more than typing can bring back."""
        focus = self.changes[0].before
        return not is_typable(text_of(focus)[slice(*focus.selection)])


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


async def write(kit: Kit, spot: Spot, text: str) -> Edit:
    """Type over the selection, or with no text delete it. Only `takes_enter` allows a break."""
    hands, edit = await kit.input(), Edit(Outcome.CONFIRMED, 0, spot)

    async def is_still_there() -> bool:
        return (await look(kit)).is_at(edit.spot)

    try:
        for number, part in enumerate(re.findall(r"\n|[^\n]+", text) or [""]):
            if number:
                await hands.ready()
                if not await is_still_there():
                    return replace(edit, outcome=Outcome.FAILED)
            if part in _KEYS:
                await hands.keys(_KEYS[part])
            count = len(part) if part in _KEYS else await hands.type(part, is_still_there)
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
    edit = replace(await write(kit, selected, text), keeps_caret=True)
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
