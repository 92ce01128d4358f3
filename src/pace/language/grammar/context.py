"""What a command's meaning may depend on: the window in front, and the request before it."""

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from pace.core.actions import Situation, ToolCall
from pace.core.elements import Element, Role, State
from pace.language.lexicon import fold

_TALLEST_ENTRY = 120  # pixels


@dataclass(frozen=True)
class Context:
    situation: Situation = field(default_factory=Situation)
    last: tuple[ToolCall, ...] = ()  # what the request before this one ran
    dictating: bool = False
    misheard: bool = False  # the words were spoken, and are no command as they stand

    @property
    def elements(self) -> tuple[Element, ...]:
        return self.situation.window.elements if self.situation.window else ()

    @cached_property
    def written(self) -> str:
        """The text of the field that has the focus, or of the paragraphs if one of them has."""
        focused = self.situation.focused
        if focused and focused.role is Role.TEXT:
            return plain(" ".join(each.label for each in self.elements if each.role is Role.TEXT))
        return plain(focused.text) if focused else ""

    @cached_property
    def items(self) -> list[Element]:
        return [each for each in self.elements if each.role is Role.ITEM]

    @property
    def selected_items(self) -> list[Element]:
        return [each for each in self.items if State.SELECTED in each.states]

    @property
    def in_dialog(self) -> bool:
        return bool(self.situation.window and self.situation.window.is_dialog)

    @property
    def in_writer(self) -> bool:
        return "writer" in bare(self.situation.app).split()

    @property
    def has_no_caret(self) -> bool:
        """In a document, that is: in a page with a focused line, "go to the top" still scrolls."""
        focused = self.situation.focused
        box = focused.box if focused and focused.role is Role.FIELD else None
        return not (self.in_writer or (box and box.height > _TALLEST_ENTRY))

    @cached_property
    def has_keypad(self) -> bool:
        """A calculator's: a telephone's has no equals key."""
        return {*"0123456789="} <= {each.label for each in self.elements if each.role.pressable}

    def shows(self, label: str, *roles: Role) -> bool:
        wanted, fitting = bare(label), (e for e in self.elements if not roles or e.role in roles)
        return any(len(e.label) < len(label) + 9 and bare(e.label) == wanted for e in fitting)


def plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|[+#]", fold(text).replace("+", " plus ")))


bare = lru_cache(2**13)(plain)  # for labels, which come again at every request
