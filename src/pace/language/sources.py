"""Requests for facts that no model can know, so that Pace declines them and nothing is invented."""

from collections.abc import Sequence
from enum import StrEnum

from pace.language.utterance import Utterance

_LONGEST_TOPIC = 8  # words


class Missing(StrEnum):
    LIVE = "live"
    PERSONAL = "personal"


def missing_source(text: str, language: str) -> Missing | None:
    """The kind of source the request needs and Pace lacks, if any."""
    return source_needed(Utterance.parse(text, language))


def needs_clock(text: str, language: str) -> bool:
    """Whether the answer depends on the current time or date."""
    return Utterance.parse(text, language).has_clause("clock")


def what_was_told(text: str, earlier: Sequence[str], language: str) -> str | None:
    """The latest statement about the same "my ..." as the request."""

    def owned(said: Utterance) -> set[str]:
        return {said[start:end].plain for start, end in said.find("something_of_mine")}

    asked = owned(Utterance.parse(text, language))
    for said in (Utterance.parse(each, language).request for each in reversed(earlier)):
        if said.has("statement") and asked & owned(said):
            return said.as_said
    return None


def source_needed(said: Utterance) -> Missing | None:
    if said.has_clause("about_screen") or said.is_only("chatter"):
        return None
    for clause in _asking_clauses(said):
        if clause.has("personal") and not clause.has("not_personal"):
            return Missing.PERSONAL
        if clause.has("live") and not clause.has("not_live"):
            return Missing.LIVE
    return None


def _asking_clauses(said: Utterance) -> list[Utterance]:
    """The clauses that ask for a fact. In "I fly today. Where is Oslo?" the first does not."""
    whole = said.request
    if whole.has("asks_for_fact"):
        return [whole]
    if whole.has("command") or whole.has("negated"):
        return []
    if asking := [clause for clause in said.clauses[1:] if clause.has("asks_for_fact")]:
        return asking
    # What is left is a statement, or a bare topic such as "weather in Paris".
    is_topic = len(whole) <= _LONGEST_TOPIC and not whole.has("statement")
    return [whole] if is_topic and not said.has_clause("command") else []
