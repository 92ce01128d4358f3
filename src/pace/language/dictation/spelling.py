"""Letters, digits and signs that are said one by one."""

import re
from functools import cache

from text_to_num import alpha2digit

from pace.language.dictation.words import data, phrase

_SUM = re.compile(r"[-+*/=%().,\d]+")


def spelt(heard: str, language: str, *, spoken: bool) -> str:
    """Letters are small unless a capital is asked for: Whisper's capitals mean nothing here."""
    meanings, pattern = _alphabet(language)
    written, once, locked = [], False, False
    for found in pattern.finditer(heard):
        meaning = meanings[int(found.lastgroup[1:])] if found.lastgroup else found[0].lower()
        is_noise = not found.lastgroup and found[0] in (",.;:!?-–…" if spoken else ",-")
        if meaning in ("capital", "all_caps", "lower") and found.lastgroup:
            once, locked = meaning == "capital", meaning == "all_caps"
        elif not is_noise and meaning.isprintable():
            letters = meaning.upper() if locked else meaning
            written.append(letters.capitalize() if once else letters)
            once = False
    return "".join(written)


def as_sum(heard: str, language: str) -> str | None:
    """The keys of a calculator for these words, if they are nothing but numbers and operators."""
    words = data(language)
    text = alpha2digit(heard.lower().rstrip(".!? "), words["code"], 0)
    for sign, said in words["operators"].items():
        text = re.sub(rf"(?<![^\W\d]){phrase(said)}(?![^\W\d])", sign, text)
    if words["code"] == "en":
        text = text.replace(",", "")  # 1,000
    text = re.sub(r",?\s", "", text)
    return text if _SUM.fullmatch(text) else None


@cache
def _alphabet(language: str) -> tuple[list[str], re.Pattern[str]]:
    words = data(language)
    marks = [(mark.strip(), said) for mark, said in words["marks"].items() if mark.strip()]
    named = [*words["spelling"].items(), *marks, *data("en")["nato"].items()]
    either = "|".join(f"(?P<n{n}>{phrase(said)})" for n, (_, said) in enumerate(named))
    # A run of capitals is letters already: "ABC", and "BE" too.
    pattern = rf"(?-i:(?<![^\W\d])[A-Z]{{2,3}}\b)|(?<![^\W\d])(?:{either})(?![^\W\d])|[^\W\d]+|\S"
    return [meaning for meaning, _ in named], re.compile(pattern, re.IGNORECASE)
