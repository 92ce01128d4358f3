"""Saving under a name, through the app's own Save As dialog."""

from pathlib import PurePath

from pace.actions.approval import (
    Verdict,
    cannot_save,
    chooses_file,
    gravest,
    judge_keys,
    judge_name,
    presumed,
    shows_unsaved,
)
from pace.actions.keyboard.effects import A_WHILE, PATIENTLY, is_ready, looks
from pace.actions.keyboard.file_names import file_name
from pace.actions.keyboard.shortcuts import chord_of
from pace.actions.kit import Kit
from pace.actions.spot import Spot, look, moved, with_elements
from pace.actions.tools import ActionError, Plan, Report
from pace.core.actions import Outcome
from pace.core.elements import Role
from pace.core.phrases import Phrases
from pace.desktop.keystrokes import check_typable


def plan_save_as(kit: Kit, spot: Spot, said: str) -> Plan:
    say, name = Phrases(__package__, kit.language), file_name(said, kit.language)
    check_typable(name)
    if name.rpartition("/")[2] in ("", ".", "..", "~"):
        raise ActionError(say("no_name"))
    chord = chord_of("save_as", spot, kit.language)
    if spot.focus is None:
        raise ActionError(say("unreadable"))
    if spot.window.is_dialog and not _takes_name(spot):
        raise ActionError(say("dialog_in_the_way"))

    async def perform(_: bool) -> Report:
        keyboard = await kit.input()
        await keyboard.ready()
        dialog = await look(kit)
        if not dialog.is_at(spot):
            raise moved(kit)
        if not _takes_name(dialog):
            await keyboard.keys(chord)
            dialog = await _await_dialog(kit, spot)
        full_name = _with_suffix(name, dialog)
        await _fill_in(kit, dialog, full_name)
        await keyboard.keys("enter")
        return await _read_back(kit, spot, dialog, PurePath(full_name).name)

    is_unusual = "/" in name or name.startswith(".") or judge_name(name)
    of_name = (
        presumed("a program may run it") if is_unusual else Verdict(None, "it is a plain name")
    )
    verdict = gravest([of_name, judge_keys(chord, spot.focus, spot.window)])
    return Plan(say("save_under", name=name), perform, verdict)


def _takes_name(spot: Spot) -> bool:
    focus = spot.focus
    is_field = focus and focus.is_editable and not focus.is_multiline and focus.text is not None
    return bool(is_field) and chooses_file(spot.window, to_save=True)


async def _await_dialog(kit: Kit, document: Spot) -> Spot:
    async for now in looks(kit, PATIENTLY):
        if _takes_name(now) and is_ready(document, now):
            return now
    raise ActionError(Phrases(__package__, kit.language)("no_dialog"))


def _with_suffix(name: str, dialog: Spot) -> str:
    """A name with no suffix keeps the one that the dialog offers, as it does when typed by hand."""
    focus = dialog.focus
    return name if PurePath(name).suffix or not focus else name + PurePath(focus.text or "").suffix


async def _fill_in(kit: Kit, dialog: Spot, name: str) -> None:
    keyboard, desktop = await kit.input(), await kit.accessibility()
    if dialog.control and dialog.focus and dialog.focus.text:  # ctrl+a may be the app's own
        await desktop.select_text(dialog.control, 0, len(dialog.focus.text))
    await keyboard.type(name)
    async for now in looks(kit, A_WHILE):
        if not (now.is_at(dialog) and now.focus and now.focus.text is not None):
            break
        if now.focus.text == name:
            # GTK enables Save a moment after the last key, and until then ignores Enter.
            if dialog.focus and dialog.focus.text:
                return
            if not cannot_save((await with_elements(kit, now)).window):
                return
        # The dialog completes "plan" to "planet", with the added letters selected.
        if now.focus.text.startswith(name) and now.focus.selection == (
            len(name),
            len(now.focus.text),
        ):
            await keyboard.keys("delete")
    raise ActionError(Phrases(__package__, kit.language)("name_not_taken"))


async def _read_back(kit: Kit, document: Spot, dialog: Spot, name: str) -> Report:
    say, now = Phrases(__package__, kit.language), dialog
    async for now in looks(kit, PATIENTLY):
        window = now.window
        if window.is_dialog and window.id != dialog.window.id and is_ready(dialog, now):
            return Report(Outcome.NEEDS_APPROVAL, await _question(kit, now, name))
        is_renamed = name in window.title and window.title != document.window.title
        if is_renamed and now.focus and not window.is_dialog and not shows_unsaved(window):
            return Report(Outcome.CONFIRMED, say("saved", name=name))
    if now.window.id == dialog.window.id:
        return Report(Outcome.NO_EFFECT, say("dialog_stayed", name=name))
    return Report(Outcome.UNVERIFIED, say("saved_unverified", name=name))


async def _question(kit: Kit, spot: Spot, name: str) -> str:
    say = Phrases(__package__, kit.language)
    window = None if spot.is_private else await (await kit.accessibility()).front_window()
    elements = window.elements if window else ()
    texts = [each.label for each in elements if each.role is Role.TEXT and each.label]
    text = next((each for each in texts if "?" in each), texts[0] if texts else "")
    return say("asks_this", text=" ".join(text.split())) if text else say("asks", name=name)
