"""The tools that come with Pace."""

import asyncio

from pace.actions.controls import control_tools
from pace.actions.dictation import Dictation
from pace.actions.keyboard import keyboard_tools
from pace.actions.kit import Kit
from pace.actions.spot import look
from pace.actions.system import Timers, system_tools
from pace.actions.tools import Plan, Report, Risk, Tool, tool
from pace.core.actions import Outcome
from pace.core.phrases import Phrases
from pace.desktop import System


def builtin_tools(kit: Kit, system: System, timers: Timers, dictation: Dictation) -> list[Tool]:
    controls = control_tools(kit, dictation.tools)
    return [
        *controls,
        *keyboard_tools(kit),
        *dictation.tools,
        *system_tools(kit, system, timers, {each.name: each for each in controls}),
        *_screen_tools(kit),
    ]


async def warm_tools(kit: Kit, system: System) -> None:
    """The first use of each port takes a tenth of a second. A fault is left for a turn to tell."""
    await asyncio.gather(look(kit), kit.input(), system.sound.volume(), return_exceptions=True)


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
