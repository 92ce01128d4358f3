"""The approval gate: whether an action asks first. It follows the consequence, not the tool."""

from pace.actions.approval.buttons import cannot_save, highlighted
from pace.actions.approval.chords import edits, is_routine, normal_chord, only_moves
from pace.actions.approval.controls import (
    Target,
    judge_drop,
    judge_opening,
    judge_press,
    selected_items,
)
from pace.actions.approval.files import judge_file, judge_name
from pace.actions.approval.keys import judge_answering, judge_keys
from pace.actions.approval.places import Place, chooses_file, place_of, shows_unsaved
from pace.actions.approval.verdict import Consequence, Verdict, gravest, presumed
from pace.actions.approval.words import is_among

__all__ = [
    "Consequence",
    "Place",
    "Target",
    "Verdict",
    "cannot_save",
    "chooses_file",
    "edits",
    "gravest",
    "highlighted",
    "is_among",
    "is_routine",
    "judge_answering",
    "judge_drop",
    "judge_file",
    "judge_keys",
    "judge_name",
    "judge_opening",
    "judge_press",
    "normal_chord",
    "only_moves",
    "place_of",
    "presumed",
    "selected_items",
    "shows_unsaved",
]
