"""From the words that were heard to the text for a field. Nothing here touches the desktop."""

from pace.language.dictation.fitting import Context, Layout, fitted
from pace.language.dictation.passage import Passage, read, verbatim
from pace.language.dictation.revising import removal, replacement
from pace.language.dictation.searching import Span, nearest
from pace.language.dictation.spelling import as_sum, spelt
from pace.language.dictation.vocabulary import Vocabulary

__all__ = [
    "Context",
    "Layout",
    "Passage",
    "Span",
    "Vocabulary",
    "as_sum",
    "fitted",
    "nearest",
    "read",
    "removal",
    "replacement",
    "spelt",
    "verbatim",
]
