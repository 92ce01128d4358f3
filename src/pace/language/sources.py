"""Requests for facts that no model can know, so that Pace declines them and nothing is invented."""

from collections.abc import Sequence
from enum import StrEnum

from pace.language.utterance import Utterance

_LONGEST_TOPIC = 8  # words


class Missing(StrEnum):
    LIVE = "live"
    PERSONAL = "personal"
    STATE = "state"


def missing_source(text: str, language: str) -> Missing | None:
    """The kind of source the request needs and Pace lacks, if any."""
    return source_needed(Utterance.parse(text, language))


def needs_clock(text: str, language: str) -> bool:
    """Whether the answer depends on the current time or date."""
    return Utterance.parse(text, language).has_clause("clock")


def needs_calculation(text: str, language: str) -> bool:
    """Whether the request is plainly a sum or a count of days."""
    said = Utterance.parse(text, language)
    return said.has_clause("calculation") and not said.has_clause("not_calculation")


def needs_subject(text: str, language: str) -> bool:
    """Whether it is a yes-or-no question about an unnamed "it"."""
    return Utterance.parse(text, language).request.has("about_it")


def what_was_told(text: str, earlier: Sequence[str], language: str) -> str | None:
    """The latest statement that answers the request."""
    questions = _asking_clauses(Utterance.parse(text, language))
    for said in (Utterance.parse(each, language).request for each in reversed(earlier)):
        is_statement = said.has("statement") and not said.has_clause("question")
        if is_statement and any(_answers(said, question) for question in questions):
            return said.as_said
    return None


def _answers(statement: Utterance, question: Utterance) -> bool:
    """Whether it is about the same "my ...", has the question's words and the kind of answer."""

    def found(said: Utterance, phrases: str) -> set[str]:
        return {said[start:end].plain.rstrip("s ") for start, end in said.find(phrases)}

    return (
        bool(found(question, "something_of_mine") & found(statement, "something_of_mine"))
        and found(question, "content_word") <= found(statement, "content_word")
        and all(
            statement.has(f"tells_{kind}")
            for kind in ("name", "place", "time", "amount", "reason")
            if question.has(f"asks_{kind}")
        )
    )


def source_needed(said: Utterance) -> Missing | None:
    if said.has_clause("about_screen") or said.is_only("chatter") or said.request.has("creative"):
        return None
    for clause in _asking_clauses(said):
        if clause.has("personal") and not clause.has("not_personal"):
            return Missing.PERSONAL
        if clause.has("live") and not clause.has("not_live"):
            return Missing.LIVE
    if any(clause.has("state") and not clause.has("not_state") for clause in said.clauses):
        return Missing.STATE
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
