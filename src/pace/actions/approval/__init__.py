"""The approval gate: whether an action asks first. It follows the consequence, not the tool."""

from pace.actions.approval.controls import Target, judge_press
from pace.actions.approval.verdict import Consequence, Verdict

__all__ = ["Consequence", "Target", "Verdict", "judge_press"]
