"""The names of keys, which the grammar, the tools and every platform share.

A chord is modifiers and one key, joined by "+". The key is a name below or one character.
"""

MODIFIERS = ("ctrl", "alt", "shift", "super")
NAMED_KEYS = (
    *("enter", "escape", "tab", "space", "backspace", "delete", "insert", "menu", "plus"),
    *("up", "down", "left", "right", "home", "end", "page_up", "page_down"),
    *(f"f{number}" for number in range(1, 13)),
)
CHORD = rf"^(?:(?:{'|'.join(MODIFIERS)})\+)*(?:{'|'.join(NAMED_KEYS)}|[^\s+\x00-\x1f\x7f-\x9f])$"
