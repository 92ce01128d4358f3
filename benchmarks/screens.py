"""Saves the maps that the targeting benchmark runs on: `python -m benchmarks.screens [NAME...]`.

Each page in data/screens/pages is a screen too. A name that ends in "-dark" is shown in the dark
theme, and one that ends in "-ocr" is read from its pixels alone. Ids follow reading order, so check
the phrases' ids after saving a map again.
"""

import asyncio
import json
import re
import sys
from contextlib import closing
from pathlib import Path

import pytest

from pace.core.elements import Element, Role, Source, State
from pace.desktop import open_accessibility, open_display
from pace.screen.layout import rows
from pace.screen.map_file import to_json
from pace.screen.ocr import Ocr
from tests.support import apps
from tests.support.desk import Desk

SCREENS = Path(__file__).with_name("data") / "screens"
QUESTION = (
    *("zenity", "--question", "--text=Save the changes to report.odt before closing?"),
    *("--ok-label=Save", "--cancel-label=Cancel", "--extra-button=Don't Save"),
)
FORM = (
    *("zenity", "--forms", "--text=New contact", "--add-entry=Full name", "--add-entry=Email"),
    *("--add-entry=Telephone", "--add-password=PIN"),
)
# How to open each, and the keys to press once it is open.
APPS = {
    "editor": (apps.gtk, ()),
    "replace": (apps.gtk, ("ctrl+r",)),
    "accounts": (apps.qt, ()),
    "question": (lambda desk, dark: desk.app(*QUESTION, **theme(dark)), ()),
    "contact": (lambda desk, dark: desk.app(*FORM, **theme(dark)), ()),
}


def theme(dark):
    return {"GTK_THEME": "Adwaita:dark" if dark else "Adwaita"}


async def save(desk, desktop, name):
    screen, *options = name.split("-")
    page = SCREENS / "pages" / f"{screen}.html"
    launch, keys = APPS.get(screen) or (
        lambda desk, dark: apps.chromium(desk, page.read_text("utf-8"), dark),
        (),
    )
    with launch(desk, "dark" in options):
        for key in keys:
            await settled(desktop)
            desk.run("xdotool", "key", key)
        window = await settled(desktop)
        if "ocr" in options:
            elements = await from_pixels(window.box)
        else:
            items = await desktop.menu_items(window, lambda label: True)
            elements = [*window.elements, *(i for i in items if State.HIDDEN in i.states)]
    entries = to_json(element for row in rows(elements) for element in row)
    lines = ",\n".join(map(compact, entries))
    (SCREENS / f"{name}.json").write_text(f'{{"elements":[\n{lines}\n]}}\n', "utf-8")


async def settled(desktop):
    """The front window, once two readings a while apart agree."""
    last = None
    while True:
        await asyncio.sleep(2)
        window = await desktop.front_window()
        if window and window.elements and not window.partial and window == last:
            return window
        last = window


async def from_pixels(box):
    display = await open_display()
    (frame,) = await display.capture()
    await display.close()
    with closing(Ocr()) as ocr:
        lines = await ocr.read(frame.part(box).pixels)
    return [Element("", Role.TEXT, line.text, box=line.box, source=Source.OCR) for line in lines]


def compact(entry):
    """Without what is empty or the default, and without the page's temporary address."""
    kept = {key: value for key, value in entry.items() if value and value != Source.ACCESSIBILITY}
    text = json.dumps(kept, ensure_ascii=False, separators=(",", ":"))
    return re.sub(r'[^"]*desk-\w+/[^"]*', "example.com", text)


async def main(names):
    with Desk() as desk, pytest.MonkeyPatch.context() as patch:
        desk.adopt(patch)
        desktop = await open_accessibility()
        for name in names:
            await asyncio.wait_for(save(desk, desktop, name), 120)
        await desktop.close()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or sorted(path.stem for path in SCREENS.glob("*.json"))))
