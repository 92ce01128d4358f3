"""Short replies: yes or no to an approval question, and taking words back."""

from pace.language.utterance import Utterance

_CONTEXT = 6  # words read on each side of a phrase that may be a retraction
_DEEDS = ("delete", "send", "replace", "pay", "discard", "close")  # each has several names


def yes_or_no(text: str, language: str, question: str = "") -> bool | None:
    """True only when all that was said is a clear yes; None when it is not an answer."""
    said = Utterance.parse(text, language)
    if said.is_only("agreeing") and said.has("yes"):
        # "Okay" is also what people say while they think, so it needs to stand alone.
        is_clear = said.has("firm_yes") or said.is_only("unhesitating")
        return True if is_clear and "?" not in text else None
    if said.is_only("answering") and said.has("no"):
        return False
    rest = said.skip("agreeing")
    agrees = question and said[: len(said) - len(rest)].has("yes") and "?" not in text
    return True if agrees and _repeats(rest, Utterance.parse(question, language)) else None


def after_retraction(text: str, language: str) -> str:
    """What is still asked once the speaker has taken words back; `text` if they took none."""
    said = Utterance.parse(text, language)
    if said.is_only("calling_off") and said.has("call_off"):
        return ""
    _, retraction, rest = _cut(said)
    if not retraction:
        return text
    return text[rest.words[0].start :].strip() if rest and not rest.is_only("calling_off") else ""


def may_act_on_correction(text: str, language: str) -> bool:
    """Whether a command after a retraction is one. In "don't press, I mean, click Save" it is not.

    A correction may replace only the last few words, so those before it must be a command too.
    """
    before, retraction, _ = _cut(Utterance.parse(text, language))
    if not before.request or retraction.has("starting_over"):
        return True
    is_order = before.request.has("command") and not before.has_clause("not_an_order")
    return is_order and not retraction.has("negated")


def _repeats(said: Utterance, question: Utterance) -> bool:
    """Whether it only says again what was asked. "Save" does not repeat "Don't save"."""

    def terms(words: Utterance) -> set[str]:
        parts = [words[start:end] for start, end in words.find("term")]
        return {
            next((deed for deed in _DEEDS if part.is_only(f"deed_{deed}")), part.plain)
            for part in parts
            if not part.is_only("pointing")
        }

    return not said.has("reservation") and terms(said) <= terms(question)


def _cut(said: Utterance) -> tuple[Utterance, Utterance, Utterance]:
    """The words before the last retraction, its own, and those after it."""
    said = said.skip("opener")
    for start, end in reversed(said.find("possible_retraction")):
        if _retracts(said, start, end):
            return said[:start], said[start:end], said[end:]
    return said[:0], said[:0], said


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
    if not before:  # "No, click Cancel."
        return pause_after and said[start:end].plain == "no " and after.request.has("command")
    return pause_before and pause_after and not before.has("expects_phrase")
