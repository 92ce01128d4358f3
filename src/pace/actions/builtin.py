"""The tools that come with Pace."""

from pace.actions.controls import control_tools
from pace.actions.keyboard import keyboard_tools
from pace.actions.kit import Kit
from pace.actions.tools import Plan, Report, Risk, Tool, tool
from pace.core.actions import Outcome
from pace.core.phrases import Phrases


def builtin_tools(kit: Kit) -> list[Tool]:
    return [
        *control_tools(kit),
        *keyboard_tools(kit),
        *_screen_tools(kit),
    ]


def _screen_tools(kit: Kit) -> list[Tool]:
    say, camera = Phrases(__package__, kit.language), kit.screen.camera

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
