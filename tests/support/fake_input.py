"""A keyboard and a pointer that act on a `FakeAccessibility` as on a small desktop."""

import asyncio
import re
from dataclasses import replace

from pace.core.elements import Role, State
from pace.core.errors import UnavailableError
from pace.desktop import Button
from pace.desktop.keystrokes import check_typable, split_chord


class FakeInput:
    def __init__(self, accessibility):
        self.desktop = accessibility
        self.chords, self.typed, self.moves = [], [], []
        self.clicks = []  # (point, button, count, modifiers)
        self.drags = []  # (start, end)
        self.scrolls = []  # (point, right, down)
        self.effects = {}  # chord -> what it does, in place of its usual work
        self.characters_left = None  # until another window takes the focus
        self.hands_off = asyncio.Event()  # clear it, and the user holds a modifier
        self.hands_off.set()
        self.connected = True

    async def ready(self):
        await self.hands_off.wait()
        if not self.connected:
            raise UnavailableError("The connection was lost; try again.")

    async def keys(self, chord):
        modifiers, key = split_chord(chord)
        await self.ready()
        self.chords.append(chord)
        if chord in self.effects:
            self.effects[chord]()
        elif self._is_editing():
            self._edit(set(modifiers), key)

    async def type(self, text, may_resume=None):
        check_typable(text)
        await self.ready()
        text = text[: self.characters_left]
        if self.characters_left is not None:
            self.characters_left -= len(text)
        self.typed.append(text)
        if text and self._is_editing():
            self._replace(*self.desktop.selection, text)
        return len(text)

    async def move(self, point):
        await self.ready()
        self.moves.append(point)

    async def click(self, point, button, count=1, modifiers=()):
        await self.ready()
        self.clicks.append((point, button, count, tuple(modifiers)))
        desktop = self.desktop
        elements = desktop.windows[-1].elements if desktop.windows else ()
        under = [e for e in elements if e.box and e.box.contains(*point)]
        hit = min(reversed(under), key=lambda e: e.box.area, default=None)
        hit = hit and desktop.ancestors.get(hit.id, hit)
        if button is not Button.LEFT or hit is None or State.DISABLED in hit.states:
            return
        if hit.role in (Role.FIELD, Role.PASSWORD):
            desktop.windows[-1] = replace(desktop.windows[-1], focus=hit.id)
        elif hit.role.pressable or hit.label in desktop.effects:
            desktop.activate(hit)
        else:
            await desktop.select(hit)

    async def drag(self, start, end):
        await self.ready()
        self.drags.append((start, end))

    async def scroll(self, point, right, down):
        await self.ready()
        self.scrolls.append((point, right, down))

    async def close(self):
        self.connected = False

    def _is_editing(self):
        field = self.desktop.focused
        is_field = field and field.role in (Role.FIELD, Role.PASSWORD)
        return is_field and State.DISABLED not in field.states

    def _edit(self, modifiers, key):
        desktop = self.desktop
        text, (anchor, caret), field = desktop.text, desktop.selection, desktop.focused.id
        by_word, extends = "ctrl" in modifiers, "shift" in modifiers
        written = {"space": " ", "plus": "+"}.get(key, key)
        if modifiers & {"alt", "super"}:
            return
        if key in ("backspace", "delete"):
            way = "left" if key == "backspace" else "right"
            self._replace(anchor if anchor != caret else _moved(text, caret, way, by_word), caret)
        elif key in ("left", "right", "up", "down", "home", "end"):
            if anchor != caret and key in ("left", "right") and not modifiers:
                caret = (min if key == "left" else max)(anchor, caret)
            else:
                caret = _moved(text, caret, key, by_word)
            desktop.selections[field] = (anchor if extends else caret, caret)
        elif modifiers == {"ctrl"} and key == "a":
            desktop.selections[field] = (0, len(text))
        elif key == "enter" and not by_word and field in desktop.multiline | desktop.terminals:
            self._replace(anchor, caret, "\n")
        elif len(written) == 1 and not by_word:
            self._replace(anchor, caret, written.upper() if extends else written)

    def _replace(self, one_end, other_end, new=""):
        start, end = sorted((one_end, other_end))
        text, caret = self.desktop.text, start + len(new)
        self.desktop.write(text[:start] + new + text[end:], (caret, caret))


def _moved(text, caret, key, with_ctrl):
    """Where a key takes the caret, as in GTK. Lines do not wrap."""

    def line(at):
        return text.rfind("\n", 0, at) + 1, (text + "\n").index("\n", at)

    start, end = line(caret)
    if key in ("home", "end"):
        return ((0, len(text)) if with_ctrl else (start, end))[key == "end"]
    if key == "left":
        step = re.match(r"\W*\w*", text[:caret][::-1]).end() if with_ctrl else 1
        return max(caret - step, 0)
    if key == "right":
        step = re.match(r"\W*\w*", text[caret:]).end() if with_ctrl else 1
        return min(caret + step, len(text))
    if with_ctrl and key == "up":
        return line(max(caret - 1, 0))[0]
    if with_ctrl:
        return line(min(caret + 1, len(text)))[1]
    beyond = start - 1 if key == "up" else end + 1
    if not 0 <= beyond <= len(text):
        return start if key == "up" else end
    next_start, next_end = line(beyond)
    return min(next_start + caret - start, next_end)
