"""The keys for a common command, on this platform and in this kind of app."""

import sys
from typing import Literal

from pace.actions.approval import Place, is_among, normal_chord, place_of
from pace.actions.spot import Spot
from pace.actions.tools import ActionError
from pace.core.phrases import Phrases
from pace.core.tables import table

Shortcut = Literal[
    "copy", "cut", "paste", "select_all", "undo", "redo", "save", "save_as", "new", "open", "find",
    "print", "bold", "italic", "underline", "new_tab", "close_tab", "next_tab", "previous_tab",
    "reopen_tab", "back", "forward", "reload", "address_bar", "zoom_in", "zoom_out", "full_screen",
    "next_field", "previous_field",
]  # fmt: skip


def chord_of(name: Shortcut, spot: Spot, language: str) -> str:
    if chord := chords_at(spot).get(name):
        return chord
    say = Phrases(__package__, language)
    raise ActionError(say("no_keys", action=say(name)))


def chords_at(spot: Spot, platform: str = sys.platform) -> dict[str, str]:
    tables = table(__package__, "shortcuts")
    chords: dict[str, str] = tables["usual"] | (tables["macos"] if platform == "darwin" else {})
    for kind, own in tables["kinds"].items():
        if is_among(kind, spot.window.app):
            chords |= own
    if platform != "darwin" and place_of(spot.focus, spot.window) is Place.TERMINAL:
        chords = tables["terminal"]
    primary = "super" if platform == "darwin" else "ctrl"
    return {name: normal_chord(each.replace("primary", primary)) for name, each in chords.items()}
