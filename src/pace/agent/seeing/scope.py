"""Which windows a question is about, and what in them is only Pace's own conversation."""

import re
from dataclasses import replace

from pace.core.elements import Element, Source, Window
from pace.language.screen_questions import Part, ScreenQuestion
from pace.screen.element_map import ScreenMap

_TERMINALS = re.compile(r"term|konsole|console|alacritty|kitty|tilix|ghostty|rxvt|^foot|^st$", re.I)
_COMMAND = re.compile(r"\bpace (ask|screen|say|route)\b")
_SIGN_OF_PACE = re.compile(r"^(Pace is ready|Pace: |BUDGET=)", re.MULTILINE)
_FROM_PACE = re.compile(r"Pace is ready|(You|Pace): |BUDGET=|\[\w+\]$")


def windows_meant(question: ScreenQuestion, screen: ScreenMap) -> list[Window]:
    """In the order in which they get to answer."""
    readable = [each for each in screen.front_first if not each.is_private]
    if question.part is Part.TERMINAL:
        return [each for each in readable if _TERMINALS.search(each.app)] or readable
    if question.part is Part.POPUP:
        above = screen.windows[: screen.windows.index(screen.front)] if screen.front else ()
        return [
            each
            for each in screen.windows
            if each in readable and (each.is_dialog or each in above)
        ]
    return readable


def without_echo(window: Window, request: str) -> Window:
    """A terminal shows "read that error" too, and the replies to earlier questions."""
    if not _TERMINALS.search(window.app):
        return window
    from_pixels = [each for each in window.elements if each.source is Source.OCR]
    echoes = _echoes([each.label for each in from_pixels], request)
    dropped = {from_pixels[at] for at in echoes}
    kept = (_cleaned(each, request) for each in window.elements if each not in dropped)
    return replace(window, elements=tuple(kept))


def _cleaned(element: Element, request: str) -> Element:
    lines = element.text.splitlines()
    echoes = _echoes(lines, request)
    kept = (line for at, line in enumerate(lines) if at not in echoes)
    # With a break at its end, one line that is left still reads as a line of a text view.
    return replace(element, text="".join(f"{line}\n" for line in kept))


def _echoes(lines: list[str], request: str) -> set[int]:
    typed = {request.casefold()}
    echoes = set()
    if _SIGN_OF_PACE.search("\n".join(lines)):
        echoes = {at for at, line in enumerate(lines) if _FROM_PACE.match(line)}
        typed |= {lines[at].removeprefix("You:").strip().casefold() for at in echoes}
    for at, line in enumerate(lines):
        if _COMMAND.search(line):
            echoes |= {at, at + 1}  # its reply is one line
        elif line.strip().casefold() in typed:
            echoes.add(at)
    return {at for at in echoes if at < len(lines)}
