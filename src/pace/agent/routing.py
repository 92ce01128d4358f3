"""Picks the cheapest reliable way to answer: grammar, then code, then the model. No effects."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from babel import Locale

from pace.core.actions import ToolCall
from pace.core.errors import BadInputError
from pace.core.phrases import Phrases
from pace.language.grammar import Grammar
from pace.language.intent import Intent, asks_about_pace, classify, is_follow_up, refers_to_screen
from pace.language.replies import after_retraction
from pace.language.sources import Missing, missing_source, needs_clock, what_was_told
from pace.text import computed

MAX_REQUEST_CHARS = 8_000


@dataclass(frozen=True)
class Route:
    """With neither a `call` nor a `reply`, the model answers."""

    request: str
    intent: Intent
    reason: str
    call: ToolCall | None = None
    reply: str | None = None
    worked_out: computed.Computed | None = None
    declined: bool = False
    follows_up: bool = False


class Router:
    def __init__(self, locale: str) -> None:
        self._locale = locale
        self._language = locale.partition("_")[0]
        self._grammar = Grammar(self._language)
        self._say = Phrases(__package__, self._language)

    def warm(self) -> None:
        computed.warm(self._locale)
        for text in ("click OK", "where is my car, and why?", "who wrote it? no wait, who?"):
            self.route(text, [], datetime.now().astimezone())

    def route(self, text: str, earlier: Sequence[Route], now: datetime) -> Route:
        request = after_retraction(_checked(text), self._language)
        if not request:
            return Route(text, Intent.CHITCHAT, "was taken back", reply=self._say("never_mind"))
        if not any(map(str.isalnum, request)):  # a model would answer its prompt's example
            return Route(request, Intent.UNKNOWN, "has no words", reply=self._say("guess"))
        if call := self._grammar.match(request):
            return Route(request, Intent.SCREEN_ACTION, "is a command", call=call)
        previous = earlier[-1].worked_out if earlier else None
        if answer := computed.answer(request, now=now, language=self._locale, previous=previous):
            reason = "is worked out in code"
            return Route(request, Intent.PURE_KNOWLEDGE, reason, None, answer.reply, answer)

        verdict = classify(request, self._language)
        if asks_about_pace(request, self._language):
            return Route(request, verdict.intent, verdict.reason, reply=self._say("who"))
        follows_up = bool(earlier) and is_follow_up(request, self._language)
        refusal = self._refusal(request, verdict.intent, earlier)
        if not refusal and follows_up and verdict.intent is Intent.UNKNOWN:
            # "And in Paris?" asks for whatever the turn before it did.
            last = earlier[-1]
            refusal = self._say("screen_action") if last.call else None
            refusal = last.reply if last.declined else refusal
        return Route(
            request,
            verdict.intent,
            verdict.reason,
            reply=refusal,
            declined=bool(refusal),
            follows_up=follows_up,
        )

    def refers_to_screen(self, text: str) -> bool:
        return refers_to_screen(text, self._language)

    def other_language(self, text: str, code: str) -> Route:
        """For speech that was not in the user's language, whose commands Pace would misread."""
        names = Locale.parse(self._locale).languages
        heard, expected = names.get(code, code), names[self._language]
        reply = self._say("other_language", heard=heard, expected=expected)
        return Route(text, Intent.UNKNOWN, "is in another language", reply=reply)

    def _refusal(self, request: str, intent: Intent, earlier: Sequence[Route]) -> str | None:
        """What to say if a model could only invent the answer."""
        missing = missing_source(request, self._language)
        if missing is Missing.PERSONAL:
            told = what_was_told(request, [each.request for each in earlier], self._language)
            if told:
                return self._say("told", words=told)
        if intent in (Intent.RESEARCH, Intent.PHONE_LARGE_MODEL):
            return self._say(intent)
        if missing or intent is Intent.SCREEN_ACTION:
            return self._say(missing or intent)
        if self.refers_to_screen(request):
            return self._say(Intent.SCREEN_DESCRIPTION)
        return self._say("guess") if needs_clock(request, self._language) else None


def _checked(text: str) -> str:
    if len(text) > MAX_REQUEST_CHARS:
        raise BadInputError(f"The request is over {MAX_REQUEST_CHARS:,} characters: shorten it.")
    if not text.strip():
        raise BadInputError("The request is empty: say or type something.")
    return text.strip()
