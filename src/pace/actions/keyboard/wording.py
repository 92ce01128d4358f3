"""What Pace calls a key, and what it says that the key would act on."""

from pace.actions.approval import Consequence, Target, Verdict
from pace.actions.keyboard.spot import Spot
from pace.core.elements import Role, State
from pace.core.phrases import Phrases
from pace.screen.labels import spoken_label

LONGEST_QUOTE = 300  # characters
MOST_NAMES = 5


def key_names(chord: str) -> str:
    return "+".join(each.replace("_", " ").title() for each in chord.split("+"))


def with_object(action: str, chord: str, verdict: Verdict, spot: Spot, say: Phrases) -> str:
    """The action, with the line, message, files or button that an approval would be for."""
    focus, control, key = spot.focus, spot.control, chord.rpartition("+")[2]
    if not (verdict.consequence and focus and control) or spot.is_private or spot.is_password:
        return action
    if (
        verdict.consequence is Consequence.RUNNING
        and focus.is_terminal
        and key not in ("v", "insert")
    ):
        line = _line(focus.text or "", focus.selection[1])
        return say("to_run", action=action, text=_quote(line)) if line else action
    if verdict.consequence is Consequence.SENDING and focus.text and focus.is_editable:
        return say("to_send", action=action, text=_quote(focus.text))
    if key not in ("enter", "space", "delete", "backspace"):
        return action
    if control.role.pressable:
        names = [spoken_label(Target(control, spot.window).label)]
    else:
        items = (
            each for each in spot.window.elements if each.role in (Role.ITEM, Role.CELL, Role.IMAGE)
        )
        names = [each.label for each in items if State.SELECTED in each.states and each.label]
    if len(names) > MOST_NAMES:
        names = [*names[:MOST_NAMES], say("more", count=len(names) - MOST_NAMES)]
    return say("on", action=action, names=", ".join(names)) if any(names) else action


def _line(text: str, caret: int) -> str:
    return (text[:caret].rpartition("\n")[2] + text[caret:].partition("\n")[0]).strip()


def _quote(text: str) -> str:
    text = " ".join(text.split())
    half = LONGEST_QUOTE // 2
    return text if len(text) <= LONGEST_QUOTE else f"{text[:half]} … {text[-half:]}"
