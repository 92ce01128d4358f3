"""Which calls a request asks for with no model: by the user's phrases or by the grammar."""

from pace.core.actions import ToolCall
from pace.core.events import Events
from pace.core.paths import phrases_file
from pace.language.grammar import Command, Context, Grammar, OwnPhrases, repair
from pace.language.replies import after_retraction


class Commands:
    def __init__(self, language: str, events: Events) -> None:
        self._language = language
        self._grammar = Grammar(language)
        self._own = OwnPhrases(phrases_file(), language, self._grammar, events.announce)

    @property
    def own(self) -> OwnPhrases:
        self._own.refresh()
        return self._own

    def match(self, text: str, context: Context) -> Command | None:
        """None also if words were taken back, though never for that in text to be typed."""
        found = self._grammar.match(text, context, self.own.find)
        if context.dictating:
            return found or Command((ToolCall("type", {"text": text}),), typed_from=0)
        if not found or found.is_fixed:  # "scratch that" alone takes nothing back
            return found
        order = text[: found.typed_from]
        return found if after_retraction(order, self._language) == order else None

    def repair(self, heard: str, context: Context) -> Command | None:
        return repair(heard, self._language, context, self._own.in_app(context.situation.app))
