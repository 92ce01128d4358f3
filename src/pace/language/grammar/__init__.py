"""Commands that need no model."""

from pace.language.grammar.calls import Command
from pace.language.grammar.commands import MOST_REPEATS, Grammar
from pace.language.grammar.context import Context
from pace.language.grammar.follow_ups import TIMER_WITHOUT_LENGTH
from pace.language.grammar.graph import examples
from pace.language.grammar.own import OwnPhrases
from pace.language.grammar.repair import repair

__all__ = [
    "MOST_REPEATS",
    "TIMER_WITHOUT_LENGTH",
    "Command",
    "Context",
    "Grammar",
    "OwnPhrases",
    "examples",
    "repair",
]
