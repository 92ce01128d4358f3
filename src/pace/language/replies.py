"""Short replies: yes or no to an approval question, and taking words back."""

from pace.language.utterance import Utterance

_CONTEXT = 6  # words read on each side of a phrase that may be a retraction


def yes_or_no(text: str, language: str) -> bool | None:
    """True only when all that was said is a clear yes; None when it is not an answer."""
    said = Utterance.parse(text, language)
    if said.is_only("agreeing") and said.has("yes"):
        return None if "?" in text else True
    if said.is_only("answering") and said.has("no"):
        return False
    return None


def after_retraction(text: str, language: str) -> str:
    """What is still asked once the speaker has taken words back; `text` if they took none."""
    said = Utterance.parse(text, language)
    if said.is_only("calling_off") and said.has("call_off"):
        return ""
    said = said.skip("opener")
    for start, end in reversed(said.find("possible_retraction")):
        if _retracts(said, start, end):
            rest = said[end:]
            if not rest or rest.is_only("calling_off"):
                return ""
            return text[rest.words[0].start :].strip()
    return text


def _retracts(said: Utterance, start: int, end: int) -> bool:
    """Whether these words take something back, and are not a label or part of a sentence."""
    before, after = said[max(0, start - _CONTEXT) : start], said[end : end + _CONTEXT]
    if after.has("continues_phrase"):
        return False
    pause_before = said.words[start].after_pause
    if said[start:end].has("retraction"):
        return pause_before or not before.has("expects_phrase")
    # A word such as "stop" or "no" has other uses, so it counts only when it stands alone.
    pause_after = after.words[0].after_pause if after else not said.source.rstrip().endswith("?")
    return bool(before) and pause_before and pause_after and not before.has("expects_phrase")
