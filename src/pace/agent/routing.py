"""Picks the cheapest reliable way to answer: grammar, then code, then the model. No effects."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from babel import Locale

from pace.agent.commanding import Commands
from pace.agent.refusals import refusal_of, unclear
from pace.agent.route import Route
from pace.core.actions import Situation
from pace.core.errors import BadInputError
from pace.core.events import Events
from pace.core.phrases import Phrases
from pace.language.grammar import Context, examples
from pace.language.intent import (
    NO_RULE,
    Intent,
    Verdict,
    asks_about_pace,
    asks_about_privacy,
    asks_to_repeat,
    classify,
    forbids,
    is_follow_up,
    is_task,
    may_be_task,
    refers_to_screen,
)
from pace.language.replies import after_retraction, may_act_on_correction
from pace.language.screen_questions import Topic, asks_for_more, understand
from pace.text import computed

__all__ = ["MAX_REQUEST_CHARS", "MAX_TYPED_CHARS", "Route", "Router"]

MAX_REQUEST_CHARS = 8_000
MAX_TYPED_CHARS = 30_000  # over a quarter of an hour of fast speech


class Router:
    def __init__(
        self, locale: str, always_looks: bool = False, events: Events | None = None
    ) -> None:
        self._locale = locale
        self._always_looks = always_looks
        self._language = locale.partition("_")[0]
        self._commands = Commands(self._language, events or Events())
        self._say = Phrases(__package__, self._language)

    def warm(self) -> None:
        computed.warm(self._locale)
        for text in (
            *(phrases[0] for phrases in examples(self._language).values()),
            "scroll town",
            "what is on my screen?",
            "is the box ticked?",
            "where is my car, and why?",
            "who? no wait, who is he?",
            "a bee",
        ):
            self.route(text, [], datetime.now().astimezone(), spoken=True)

    def route(
        self,
        text: str,
        earlier: Sequence[Route],
        now: datetime,
        situation: Situation | None = None,
        *,
        spoken: bool = False,
        dictating: bool = False,
    ) -> Route:
        text = _checked(text, MAX_TYPED_CHARS)
        last = (earlier[-1].calls or earlier[-1].unfinished) if earlier else ()
        context = Context(situation or Situation(), last, dictating)
        if route := self._commands.route(text, context):
            return route
        _checked(text, MAX_REQUEST_CHARS)
        request = after_retraction(text, self._language)
        if not request:
            return Route(text, Intent.CHITCHAT, "was taken back", reply=self._say("never_mind"))
        command = self._commands.route(request, context) if request != text else None
        if command and may_act_on_correction(text, self._language):
            return command
        if command or (request != text and not self._is_whole(text, request, now)):
            return Route(text, Intent.UNKNOWN, "was partly corrected", reply=self._say("again"))
        route = self._route(request, earlier, now)
        is_understood = route.intent is Intent.CHITCHAT or route.worked_out or route.about_screen
        may_repair = spoken and request == text and not is_understood
        if may_repair and (repaired := self._commands.repair(text, context)):
            return repaired
        if self._always_looks and route.is_for_model:
            question = replace(understand(request, self._language), topic=Topic.ANYTHING)
            return replace(route, about_screen=question)
        return route

    def examples(self, tool: str) -> list[str]:
        """Phrases that run a built-in tool."""
        return examples(self._language).get(tool, [])

    def own_phrases(self, app: str) -> list[str]:
        """The user's phrases that hold in this app, those made for it first."""
        phrases = sorted(self._commands.own.in_app(app).values(), key=lambda each: not each.app)
        return [each.say for each in phrases]

    @property
    def depends_on_app(self) -> bool:
        return self._commands.own.depend_on_app

    def refers_to_screen(self, text: str) -> bool:
        return refers_to_screen(text, self._language)

    def other_language(self, text: str, code: str) -> Route:
        """For speech that was not in the user's language, whose commands Pace would misread."""
        names = Locale.parse(self._locale).languages
        heard, expected = names.get(code, code), names[self._language]
        reply = self._say("other_language", heard=heard, expected=expected)
        return Route(text, Intent.UNKNOWN, "is in another language", reply=reply)

    def _is_whole(self, text: str, corrected: str, now: datetime) -> bool:
        """Whether the words after a correction are a request without those before it."""
        alone = self._route(corrected, [], now)
        if alone.is_task and len(corrected.split()) > 1:
            return may_act_on_correction(text, self._language)
        leans = is_follow_up(corrected, self._language) or len(corrected.split()) == 1
        if alone.worked_out or alone.intent is Intent.CHITCHAT:
            return True
        return not (leans or classify(corrected, self._language) is NO_RULE)

    def _route(self, request: str, earlier: Sequence[Route], now: datetime) -> Route:
        last = earlier[-1] if earlier else None
        if not any(map(str.isalnum, request)):  # a model would answer its prompt's example
            return Route(request, Intent.UNKNOWN, "has no words", reply=self._say("guess"))
        if asks_to_repeat(request, self._language):
            return self._repeat(request, last)
        verdict = classify(request, self._language)
        if last and last.about_screen and asks_for_more(request, self._language):
            verdict = Verdict(Intent.SCREEN_DESCRIPTION, "follows up a question about the screen")
        if verdict.intent is Intent.SCREEN_DESCRIPTION and not asks_about_privacy(
            request, self._language
        ):
            question = understand(request, self._language)
            return Route(request, verdict.intent, verdict.reason, about_screen=question)
        previous = last.worked_out if last else None
        if answer := computed.answer(request, now=now, language=self._locale, previous=previous):
            reason = "is worked out in code"
            return Route(request, Intent.PURE_KNOWLEDGE, reason, (), answer.reply, answer)
        if asks_about_privacy(request, self._language):
            return Route(request, Intent.CHITCHAT, "asks about privacy", reply=self._say("privacy"))
        if asks_about_pace(request, self._language):
            return Route(request, verdict.intent, verdict.reason, reply=self._say("who"))
        follows_up = bool(last) and is_follow_up(request, self._language)
        is_forbidden = forbids(request, self._language)
        if (verdict is NO_RULE or is_forbidden) and may_be_task(request, self._language):
            return Route(request, Intent.SCREEN_ACTION, "may be an order", is_task=True)
        if is_forbidden:
            return Route(request, Intent.UNKNOWN, "says what not to do", reply=self._say("wont"))
        if not follows_up and (reply := unclear(request, verdict, last, self._language)):
            return Route(request, Intent.UNKNOWN, "asks nothing", reply=reply)
        if verdict.intent is Intent.SCREEN_ACTION and is_task(request, self._language):
            if len(request.split()) == 1:  # "Open." names nothing to plan for
                return Route(request, verdict.intent, verdict.reason, reply=self._say("unclear"))
            return Route(request, verdict.intent, verdict.reason, is_task=True)
        refusal = refusal_of(request, verdict.intent, earlier, self._language)
        if not refusal and last and follows_up and verdict.intent is Intent.UNKNOWN:
            # "And in Paris?" asks for whatever the turn before it did.
            refusal = self._say("again") if last.calls or last.is_task else None
            refusal = last.reply if last.declined else refusal
            if last.intent is Intent.CHITCHAT and last.is_for_model:
                verdict = Verdict(Intent.CHITCHAT, "follows up small talk")
        return Route(
            request,
            verdict.intent,
            verdict.reason,
            reply=refusal,
            declined=bool(refusal),
            follows_up=follows_up,
        )

    def _repeat(self, request: str, last: Route | None) -> Route:
        """Never the action again. What a follow-up builds on is kept."""
        route = Route(request, Intent.CHITCHAT, "asks for the last reply")
        if not last or not (reply := last.reply or last.said):
            return replace(route, reply=self._say("nothing_said"))
        return replace(route, reply=reply, worked_out=last.worked_out, declined=last.declined)


def _checked(text: str, longest: int) -> str:
    if len(text) > longest:
        raise BadInputError(f"The request is over {longest:,} characters: shorten it.")
    if not text.strip():
        raise BadInputError("The request is empty: say or type something.")
    return text.strip()
