"""Element maps drawn as text."""

import re

from pace.core.elements import Element, Role
from pace.core.geometry import Box

CELL = re.compile(r"\[(?P<button>.*)\]|<(?P<role>\w+):(?P<label>.*)>|(?P<text>.+)")


def drawn(*lines):
    """Cells are parted by "|": text, a [button] or a <role:label>. Ids are "line.cell", from 1."""
    elements = []
    for down, line in enumerate(lines, 1):
        for across, text in enumerate(line.split("|"), 1):
            if cell := CELL.fullmatch(text.strip()):
                role = Role(cell["role"] or cell.lastgroup)
                box = Box(150 * across, 30 * down, 130, 20)
                elements.append(Element(f"{down}.{across}", role, cell[cell.lastgroup], box=box))
    return elements
