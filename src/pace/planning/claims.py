"""Notices a model saying that it has done something, or will. It has no way to."""

import re

from pace.core.phrases import Phrases


def claims_to_act(sentence: str, language: str, even_passively: bool = True) -> bool:
    """A passive such as "it has been sent" is also how facts are stated."""
    phrase, text = Phrases(__package__, language), sentence.replace("’", "'")
    kinds = ("claim", "passive_claim") if even_passively else ("claim",)
    return any(re.search(phrase(kind), text, re.IGNORECASE | re.VERBOSE) for kind in kinds)
