"""Notices a model saying that it has done something, or will. It has no way to."""

import re

from pace.core.phrases import Phrases


def claims_to_act(sentence: str, language: str, if_in_doubt: bool = True) -> bool:
    """`if_in_doubt` is the verdict on words that could also state a fact: "it has been sent"."""
    phrase, text = Phrases(__package__, language), sentence.replace("’", "'")
    kinds = ("claim", "possible_claim") if if_in_doubt else ("claim",)
    return any(re.search(phrase(kind), text, re.IGNORECASE | re.VERBOSE) for kind in kinds)
