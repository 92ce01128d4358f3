"""Values as people say them."""

import re

from text_to_num import alpha2digit

from pace.core.phrases import LANGUAGES
from pace.core.tables import table
from pace.screen.labels import plain_words

_NUMBER = re.compile(r"[-+]?\d{1,15}(\.\d{1,15})?")
_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(\.[\w-]+)+")


def as_switch(value: str, language: str) -> bool | None:
    said = plain_words(value)
    for key, is_on in (("on", True), ("off", False)):
        if said in map(plain_words, _words(key, language)):
            return is_on
    return None


def as_number(value: str, language: str) -> float | None:
    text = value.casefold().rstrip(".!")
    for unit in _words("units", language):
        text = text.removesuffix(unit).strip()
    is_english = language == "en" or language not in LANGUAGES
    text = alpha2digit(text, "en" if is_english else language, threshold=0)
    for minus in _words("minus", language):
        text = text.replace(f"{minus} ", "-")
    text = re.sub(r",(?=\d{3}\b)", "", text) if is_english else text.replace(",", ".")
    return float(text) if _NUMBER.fullmatch(text) else None


def as_address(value: str, label: str, language: str) -> str:
    """ "Ana at example dot com", if the field's label asks for an e-mail address."""
    if not re.search(table(__package__, "words")["asks_for_address"], label, re.IGNORECASE):
        return value
    if _ADDRESS.fullmatch(written := value.rstrip(".")):
        return written
    text = written.casefold().replace(",", " ")
    for sign in "@._-+":
        for word in _words(sign, language):
            text = re.sub(rf"(?<!\S){word}(?!\S)", sign, text)
    text = "".join(alpha2digit(text, language if language in LANGUAGES else "en", 0).split())
    return text if _ADDRESS.fullmatch(text) else value


def _words(key: str, language: str) -> list[str]:
    """With the English ones, which the planner uses in any language."""
    lists = table(__package__, "words")[key]
    return [*lists.get(language, ()), *lists["en"]]
