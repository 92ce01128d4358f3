"""The tools that come with Pace."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from pydantic import Field

from pace.actions.approval import Risk
from pace.actions.pressing import plan_press
from pace.actions.tools import Plan, Report, Tool, tool
from pace.core.actions import Outcome
from pace.core.phrases import Phrases
from pace.desktop import Accessibility
from pace.screen.masking import Exclusions
from pace.screen.scene import Camera
from pace.screen.targeting import Finder

Label = Annotated[
    str, Field(min_length=1, max_length=200, description="The control's label or place, as said")
]


def builtin_tools(
    accessibility: Callable[[], Awaitable[Accessibility]],
    language: str,
    finder: Finder,
    exclusions: Exclusions,
) -> list[Tool]:
    """`accessibility` is called for each action that needs it; pass `Connection().get`."""

    @tool(risk=Risk.DEPENDS_ON_TARGET, undo=None)
    async def press(target: Label) -> Plan:
        """Press a button, link, tab, checkbox or menu item of the window in front."""
        return await plan_press(await accessibility(), finder, exclusions, target, language)

    return [press]


def screen_tools(camera: Camera, language: str) -> list[Tool]:
    say = Phrases(__package__, language)

    @tool(risk=Risk.HARMLESS, undo=None)
    async def enable_accessibility() -> Plan:
        """Switch the desktop's accessibility on, so that apps tell Pace what they show."""

        async def perform(_: bool) -> Report:
            apps = ", ".join(await camera.enable_accessibility())
            if not await camera.accessibility_is_on():
                return Report(Outcome.NO_EFFECT, say("accessibility_stayed_off"))
            return Report(
                Outcome.CONFIRMED, say("restart" if apps else "accessibility_on", apps=apps)
            )

        return Plan(say("enable_accessibility"), perform)

    return [enable_accessibility]
