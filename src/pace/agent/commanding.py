"""Routes a request that needs no model: by the user's phrases, the grammar, or its sound."""

from pace.agent.route import Route
from pace.core.actions import ToolCall
from pace.core.events import Events
from pace.core.paths import phrases_file
from pace.core.phrases import Phrases
from pace.language.grammar import (
    MOST_REPEATS,
    TIMER_WITHOUT_LENGTH,
    Command,
    Context,
    Grammar,
    OwnPhrases,
    repair,
)
from pace.language.intent import Intent, asks_to_repeat
from pace.language.replies import after_retraction


class Commands:
    def __init__(self, language: str, events: Events) -> None:
        self._language = language
        self._grammar = Grammar(language)
        self._own = OwnPhrases(phrases_file(), language, self._grammar, events.announce)
        self._say = Phrases(__package__, language)

    @property
    def own(self) -> OwnPhrases:
        self._own.refresh()
        return self._own

    def route(self, text: str, context: Context) -> Route | None:
        found = self._grammar.match(text, context, self.own.find)
        if context.dictating:
            typing = Command((ToolCall("type", {"text": text}),))
            return self._route(text, found or typing, "is dictation")
        if not found or self._is_taken_back(text, found):
            return None
        if found.problem == "nothing_done" and asks_to_repeat(text, self._language):
            return None  # after an answer, "again" asks to hear it
        return self._route(text, found, "is a command")

    def repair(self, heard: str, context: Context) -> Route | None:
        found = repair(heard, self._language, context, self._own.in_app(context.situation.app))
        return self._route(heard, found, "sounds like a command") if found else None

    def _is_taken_back(self, text: str, command: Command) -> bool:
        """Never by words in the text to be typed, nor by "scratch that" alone."""
        order = text[: command.typed_from]
        return not command.is_fixed and after_retraction(order, self._language) != order

    def _route(self, request: str, command: Command, reason: str) -> Route:
        if command.problem:
            reply = self._say(command.problem, most=MOST_REPEATS)
            return Route(request, Intent.SCREEN_ACTION, reason, reply=reply)
        if (calls := command.calls) == (TIMER_WITHOUT_LENGTH,):
            reply = self._say("how_long")
            return Route(request, Intent.SCREEN_ACTION, reason, reply=reply, unfinished=calls)
        intent = Intent.SCREEN_ACTION if calls else Intent.CHITCHAT
        return Route(request, intent, reason, calls, command.reply)
