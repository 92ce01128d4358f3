"""Which of seven kinds of turn a request needs. Doubt goes to `unknown`."""

from dataclasses import dataclass
from enum import StrEnum

from pace.language.sources import source_needed
from pace.language.utterance import Utterance

_LONGEST_FRAGMENT = 4  # words


class Intent(StrEnum):
    CHITCHAT = "chitchat"
    PURE_KNOWLEDGE = "pure_knowledge"
    SCREEN_DESCRIPTION = "screen_description"
    SCREEN_ACTION = "screen_action"
    PHONE_LARGE_MODEL = "phone_large_model"
    RESEARCH = "research"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Verdict:
    intent: Intent
    reason: str


NO_RULE = Verdict(Intent.UNKNOWN, "no rule matches")


def classify(text: str, language: str) -> Verdict:
    """The first test that holds decides.

    Knowledge comes last: a model that is handed a task will claim to have done it.
    """
    said = Utterance.parse(text, language)
    if said.is_only("chatter") and said.has("small_talk"):
        return Verdict(Intent.CHITCHAT, "nothing but small talk")
    if said.request.has("negated"):
        return Verdict(Intent.UNKNOWN, "says what not to do")
    if said.has_clause("research"):
        return Verdict(Intent.RESEARCH, "asks for research")
    if said.has_clause("large_model"):
        return Verdict(Intent.PHONE_LARGE_MODEL, "asks for a larger model")
    if said.request.has("creative"):
        return Verdict(Intent.CHITCHAT, "asks for something made up")
    if _is_command(said):
        return Verdict(Intent.SCREEN_ACTION, "asks for something to be done")
    if said.has_clause("about_screen"):
        return Verdict(Intent.SCREEN_DESCRIPTION, "asks about what is on screen")
    if missing := source_needed(said):
        return Verdict(Intent.UNKNOWN, f"asks for a {missing} fact")
    if said.has_clause("doubt"):
        return Verdict(Intent.UNKNOWN, "may be a task, or about the state of something")
    if said.request.has("banter"):
        return Verdict(Intent.CHITCHAT, "asks about Pace or for amusement")
    if said.has_clause("knowledge"):
        return Verdict(Intent.PURE_KNOWLEDGE, "asks for general knowledge")
    return NO_RULE


def refers_to_screen(text: str, language: str) -> bool:
    """Whether the request is likely to need a look at the screen."""
    said = Utterance.parse(text, language)
    return said.has_clause("about_screen") or (_is_command(said) and said.has_clause("on_control"))


def is_task(text: str, language: str) -> bool:
    """Whether it is an order that tools on this computer might carry out."""
    said = Utterance.parse(text, language)
    return _is_command(said) and not (said.has_clause("beyond_tools") or said.has_clause("negated"))


def may_be_task(text: str, language: str) -> bool:
    """Whether words that are no plain order have the shape of one, or of a wish for a setting."""
    said = Utterance.parse(text, language)
    is_meant = said.request.has("like_order") or (
        said.request.has("negated") and any(each.has("command") for each in said.clauses[2:])
    )
    return is_meant and not (said.has_clause("beyond_tools") or said.has_clause("may_ask"))


def forbids(text: str, language: str) -> bool:
    said = Utterance.parse(text, language)
    return said.request.has("prohibition") and not said.has_clause("question")


def asks_nothing(text: str, language: str) -> bool:
    """Only English has lists that are wide enough to tell."""
    said = Utterance.parse(text, language)
    may_ask = "?" in text or said.has_clause("may_ask") or said.has("wants_help")
    return language == "en" and not may_ask


def asks_about_pace(text: str, language: str) -> bool:
    """Whether the request is who Pace is or what it can do, which no model knows."""
    return Utterance.parse(text, language).request.has("about_pace")


def asks_about_privacy(text: str, language: str) -> bool:
    """Whether the request is what Pace records, keeps or sends."""
    return Utterance.parse(text, language).has_clause("privacy")


def asks_to_repeat(text: str, language: str) -> bool:
    said = Utterance.parse(text, language)
    return said.request.has("say_again") or said.has("pardon")


def is_fragment(text: str, language: str) -> bool:
    """Whether it is a few words that are neither a question, a topic nor a statement."""
    said = Utterance.parse(text, language).skip("filler")
    # Only English marks every question by its words; elsewhere the question mark may be all.
    if language != "en" and "?" in text and len(said) > 1:
        return False
    return len(said) <= _LONGEST_FRAGMENT and not said.request.has("makes_sense")


def wants_short_fact(text: str, language: str) -> bool:
    """Whether a word or two would answer the request."""
    said = Utterance.parse(text, language)
    continues = said.skip("filler").has("continuation")
    return (continues or said.has_clause("short_answer")) and not said.has_clause("explanation")


def is_follow_up(text: str, language: str) -> bool:
    """Whether the request leans on the turn before it."""
    said = Utterance.parse(text, language)
    if said.skip("filler").has("continuation"):
        return True
    request = said.request
    return request.has("back_reference") and not request.has("empty_pronoun")


def _is_command(said: Utterance) -> bool:
    """Whether a command comes before any question: "how do I stop, save and quit" has none."""
    for clause in said.clauses:
        if clause.has("question"):
            return False
        if clause.has("command"):
            return True
    return False
