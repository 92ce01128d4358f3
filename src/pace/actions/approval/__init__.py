"""The approval gate: whether an action asks first. It follows the consequence, not the tool."""

from pace.actions.approval.controls import Target, judge_drop, judge_opening, judge_press
from pace.actions.approval.files import judge_file
from pace.actions.approval.keys import judge_keys
from pace.actions.approval.places import Place, place_of
from pace.actions.approval.verdict import Consequence, Verdict

__all__ = [
    "Consequence",
    "Place",
    "Target",
    "Verdict",
    "judge_drop",
    "judge_file",
    "judge_keys",
    "judge_opening",
    "judge_press",
    "place_of",
]
