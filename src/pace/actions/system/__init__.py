"""The tools for apps, windows, files, links, sound, brightness, media, the clipboard and timers."""

from collections.abc import Mapping

from pace.actions.kit import Kit
from pace.actions.system.clipboard import clipboard_tools
from pace.actions.system.closing import closing_tools
from pace.actions.system.levels import brightness_tools, volume_tools
from pace.actions.system.media import media_tools
from pace.actions.system.opening import opening_tools
from pace.actions.system.snapping import snapping_tools
from pace.actions.system.stage import Stage
from pace.actions.system.timer_tools import timer_tools
from pace.actions.system.timers import Timers
from pace.actions.tools import Tool
from pace.core.phrases import Phrases
from pace.desktop.system import System

__all__ = ["Timers", "system_tools"]


def system_tools(
    kit: Kit, system: System, timers: Timers, controls: Mapping[str, Tool]
) -> list[Tool]:
    """The tools for controls take over when what is to be opened is in the window in front."""
    stage, say = Stage(kit, system), Phrases(__package__, kit.language)
    return [
        *opening_tools(stage, controls),
        *closing_tools(stage),
        *snapping_tools(stage),
        *volume_tools(system, say),
        *brightness_tools(system, say),
        *media_tools(system, say),
        *clipboard_tools(system, say),
        *timer_tools(timers, kit.language),
    ]
