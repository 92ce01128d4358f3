"""What can be said: the list of tools, and the answer to "What can I say?"."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from pace.actions.kit import Kit
from pace.actions.tools import Plan, Report, Risk, Tool, tool
from pace.agent.routing import Router
from pace.core.actions import Outcome
from pace.core.elements import Role, State, Window
from pace.core.errors import PaceError
from pace.core.phrases import Phrases
from pace.screen.labels import spoken_label

_MOST_OWN = 5
_LONGEST_LABEL = 30
_MOST_OF_A_ROLE = {Role.MENU: 1, Role.BUTTON: 2, Role.LINK: 1, Role.TAB: 1, Role.CHECKBOX: 1}
_ANYWHERE = ("open_app", "set_timer", "undo")


def reference(tools: Iterable[Tool], router: Router) -> list[dict[str, Any]]:
    return [
        {
            "name": each.name,
            "description": each.description,
            "risk": each.risk,
            "undo": each.undo,
            "examples": router.examples(each.name),
            "schema": each.schema,
        }
        for each in tools
    ]


def guide_tool(kit: Kit, router: Router) -> Tool:
    say = Phrases(__package__, kit.language)

    def suggestions(window: Window) -> Iterator[str]:
        """An excluded app's window has no elements, so nothing of it is said."""
        yield from router.own_phrases(window.app)[:_MOST_OWN]
        usable = [each for each in window.elements if State.DISABLED not in each.states]
        for role, most in _MOST_OF_A_ROLE.items():
            labels = dict.fromkeys(spoken_label(each.label) for each in usable if each.role is role)
            short = [label for label in labels if 0 < len(label) <= _LONGEST_LABEL]
            yield from (say("press", label=label) for label in short[:most])
        if any(each.role is Role.FIELD for each in usable):
            yield from examples("type", "scratch_that", "dictation")
        yield from examples("scroll")

    def examples(*tools: str) -> list[str]:
        return [phrase for name in tools for phrase in router.examples(name)[:1]]

    @tool(risk=Risk.READ_ONLY, undo=None)
    async def what_can_i_say() -> Plan:
        """Suggest commands for the app in front."""

        async def perform(_: bool) -> Report:
            said = []
            with suppress(PaceError):  # with no display, the rest is still worth hearing
                if window := (await kit.screen.camera.look()).front:
                    said.append(say("here", app=window.app, phrases="; ".join(suggestions(window))))
            said.append(say("anywhere", phrases="; ".join(examples(*_ANYWHERE))))
            return Report(Outcome.CONFIRMED, " ".join(said))

        return Plan(say("summary"), perform)

    return what_can_i_say
