"""Notices a model saying that it has done something, or will. It has no way to."""

import re

from pace.core.phrases import Phrases


def claims_to_act(sentence: str, language: str) -> bool:
    pattern = Phrases(__package__, language)("claim")
    return bool(re.search(pattern, sentence.replace("’", "'"), re.IGNORECASE | re.VERBOSE))
