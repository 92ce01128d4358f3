"""What may be shown and kept of a request, which can be dictation or a password."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pace.agent.history import Exchange
from pace.agent.routing import Route
from pace.core.actions import HIDDEN, ActionResult, Outcome
from pace.core.phrases import Phrases
from pace.desktop.passwords import names_a_secret
from pace.language.intent import Intent


@dataclass(frozen=True)
class Discretion:
    route: Route
    dictates: bool  # the request may hold text for a field
    at_password: bool  # it was spoken with a password field in focus, so "type" may be misheard
    language: str

    @property
    def can_tell_now(self) -> bool:
        """Otherwise only the actions' results show whether the words were a secret."""
        return not (self.dictates or self.at_password or self.routed() is not self.route)

    def routed(self) -> Route:
        """Words that make no sense may be the password, which a model would say aloud."""
        route = self.route
        is_told = names_a_secret(route.request) and "?" not in route.request
        is_unclear = route.intent is Intent.UNKNOWN
        if (self.at_password and (route.is_task or is_unclear)) or (is_told and is_unclear):
            return Route(HIDDEN, Intent.UNKNOWN, "may be a password", reply=self._say("password"))
        return self.route

    def result(self, result: ActionResult) -> ActionResult:
        if not self._is_secret([result]):
            return result
        # A failure quotes what was not found: "tap hunter2" is an easy mishearing.
        texts = (
            str(value).casefold()
            for name, value in result.arguments.items()
            if not (self.dictates and name == "target" and len(result.arguments) > 1)
        )
        quotes = result.outcome is Outcome.FAILED and any(
            map(result.message.casefold().count, texts)
        )
        message = self._say("password") if quotes else result.message
        return replace(result, arguments=dict.fromkeys(result.arguments, HIDDEN), message=message)

    def transcript(self, heard: str, results: Sequence[ActionResult]) -> str:
        return HIDDEN if self._is_secret(results) else heard

    def exchange(self, whole: Exchange, results: Sequence[ActionResult]) -> Exchange:
        """Dictation is left out of the history, though "again" can type it once more."""
        if self._is_secret(results):
            return Exchange(Route(HIDDEN, whole.route.intent, "is a secret"), "", by_model=False)
        if self.dictates:
            return Exchange(replace(whole.route, request=HIDDEN), "", by_model=False)
        # What the clipboard or a server gave may be anything, so it is not kept either.
        return replace(whole, reply="") if any(each.output for each in results) else whole

    def _is_secret(self, results: Sequence[ActionResult]) -> bool:
        if any(HIDDEN in result.arguments.values() for result in results):
            return True
        if self.dictates:  # a chain may have stopped short of the step that would have told
            return self.at_password or names_a_secret(self.route.request)
        if self.routed() is not self.route:
            return True
        return self.at_password and not all(each.outcome.went_well for each in results)

    def _say(self, key: str) -> str:
        return Phrases(__package__, self.language)(key)
