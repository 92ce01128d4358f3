"""Requests that neither a tool nor the model can truthfully answer."""

from collections.abc import Sequence

from pace.agent.route import Route
from pace.core.phrases import Phrases
from pace.language.intent import (
    NO_RULE,
    Intent,
    Verdict,
    asks_nothing,
    is_fragment,
    refers_to_screen,
)
from pace.language.replies import yes_or_no
from pace.language.sources import (
    Missing,
    missing_source,
    needs_calculation,
    needs_clock,
    needs_subject,
    what_was_told,
)


def refusal_of(request: str, intent: Intent, earlier: Sequence[Route], language: str) -> str | None:
    """What to say if a model could only invent the answer."""
    say = Phrases(__package__, language)
    missing = missing_source(request, language)
    if missing is Missing.PERSONAL:
        told = what_was_told(request, [each.request for each in earlier], language)
        if told:
            return say("told", words=told)
    if intent in (Intent.RESEARCH, Intent.PHONE_LARGE_MODEL):
        return say(intent)
    if missing:
        return say(missing)
    if intent is Intent.SCREEN_ACTION:
        return say(intent)
    if refers_to_screen(request, language):
        return say("no_order")
    if intent is Intent.CHITCHAT:
        return None
    has_subject = bool(earlier) and not (earlier[-1].calls or earlier[-1].declined)
    if not has_subject and needs_subject(request, language):
        return say(Missing.STATE)
    if needs_calculation(request, language):
        return say("calculation")
    return say("guess") if needs_clock(request, language) else None


def unclear(request: str, verdict: Verdict, last: Route | None, language: str) -> str | None:
    """What to say to words that ask nothing, which a model answers with its example."""
    say = Phrases(__package__, language)
    if last and last.is_for_model and "?" in (last.said[-1:], request[-1]):
        return None  # an answer to the model's question, or "Spain?" after "France?"
    if verdict.intent is not Intent.CHITCHAT and yes_or_no(request, language) is not None:
        return say("nothing_asked")
    if verdict is not NO_RULE:
        return None
    if is_fragment(request, language):
        return say("unclear")
    return say("only_told") if asks_nothing(request, language) else None
