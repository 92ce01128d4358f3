"""What Pace calls a key, and what it says that the key would act on."""

import unicodedata

from pace.actions.approval import Consequence, Target, Verdict, highlighted, selected_items
from pace.actions.spot import Spot
from pace.core.phrases import Phrases
from pace.desktop import Focus
from pace.screen.labels import spoken_label

LONGEST_QUOTE = 2000  # characters
MOST_NAMES = 5


def key_names(chord: str) -> str:
    """A lone sign would not be spoken, so it goes by its name."""
    if len(chord) == 1 and not chord.isalnum():
        return unicodedata.name(chord, chord).title()
    return "+".join(each.replace("_", " ").title() for each in chord.split("+"))


def hides_keys(spot: Spot) -> bool:
    """A terminal has no password field, only a prompt such as "Password:"."""
    focus = spot.focus
    is_prompted = focus and focus.is_terminal and _line(focus).endswith(":")
    return spot.is_password or bool(is_prompted)


def with_object(action: str, chord: str, verdict: Verdict, spot: Spot, say: Phrases) -> str:
    """The action, with the line, message, files or button that an approval would be for."""
    focus, key = spot.focus, chord.rpartition("+")[2]
    is_paste = key in ("v", "insert")  # the clipboard's content is never asked for
    if not (verdict.consequence and focus) or spot.is_private or spot.is_password or is_paste:
        return action
    if verdict.consequence is Consequence.RUNNING and focus.is_terminal:
        line = _command(focus)
        return say("to_run", action=action, text=_quote(line)) if line else action
    if verdict.consequence is Consequence.SENDING and focus.text and focus.is_editable:
        # In a rich editor the focus is only one paragraph of the message.
        whole = (each.text for each in spot.window.elements if each.id == spot.window.focus)
        return say("to_send", action=action, text=_quote(max([focus.text, *whole], key=len)))
    names = _names(spot) if key in ("enter", "space", "delete", "backspace") else []
    if len(names) > MOST_NAMES:
        names = [*names[:MOST_NAMES], say("more", count=len(names) - MOST_NAMES)]
    return say("on", action=action, names=", ".join(names)) if any(names) else action


def _names(spot: Spot) -> list[str]:
    if spot.control and spot.control.role.pressable:
        return [spoken_label(Target(spot.control, spot.window).label)]
    if items := highlighted(spot.window):
        return [spoken_label(items[-1].label)]
    return [each.label for each in selected_items(spot.window) if each.label]


def _line(focus: Focus) -> str:
    text, caret = focus.text or "", focus.selection[1]
    return (text[:caret].rpartition("\n")[2] + text[caret:].partition("\n")[0]).strip()


def _command(focus: Focus) -> str:
    """With the lines before it, while a shell's "> " says that it goes on from them."""
    text, caret = focus.text or "", focus.selection[1]
    earlier, lines = text[:caret].split("\n")[:-1], [_line(focus)]
    while earlier and lines[0].startswith(">"):
        lines.insert(0, earlier.pop().strip())
    return " ".join(lines)


def _quote(text: str) -> str:
    text = " ".join(text.split())
    half = LONGEST_QUOTE // 2
    return text if len(text) <= LONGEST_QUOTE else f"{text[:half]} … {text[-half:]}"
