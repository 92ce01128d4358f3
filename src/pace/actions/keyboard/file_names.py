"""A file's name, from the words that were said for it."""

import re

from pace.core.tables import table


def file_name(said: str, language: str) -> str:
    """Both "report dot T X T" and "report.txt." give report.txt."""
    words = table(__package__, "file_names")
    signs: dict[str, str] = words["signs"]["en"] | words["signs"].get(language, {})
    name = " ".join(said.split()).strip('"“”„«» ').rstrip(".!?,; ").rstrip('"“”» ')
    for word, sign in signs.items():
        if sign != ".":
            name = re.sub(rf"(?i),? {word},? ", sign, name)
    dots = "|".join(word for word, sign in signs.items() if sign == ".")
    # "Dot" is a dot only before a suffix: "polka dot dress" and "power point talk" are names.
    if parts := re.fullmatch(
        rf"(?i)(.+?)(?:[,.]? (?:{dots}),? | ?\. ?)((?:\w[ .-]?){{1,8}})", name
    ):
        suffix = re.sub(r"\W", "", parts[2]).lower()
        suffix = words["heard"].get(suffix, suffix)
        if suffix in words["suffixes"].split():
            return f"{parts[1]}.{suffix}"
    return name
