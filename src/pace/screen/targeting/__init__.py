"""From a phrase to one element. A wrong pick is far worse than a question."""

from pace.screen.targeting.finder import Finder, choose, row_title
from pace.screen.targeting.match import Match, Reason, Status

__all__ = ["Finder", "Match", "Reason", "Status", "choose", "row_title"]
