"""The tools that press keys."""

from typing import Annotated

from pydantic import Field

from pace.actions.keyboard.pressing import plan_keys
from pace.actions.keyboard.saving import plan_save_as
from pace.actions.keyboard.shortcuts import Shortcut, chord_of
from pace.actions.kit import Kit
from pace.actions.spot import find_spot
from pace.actions.tools import Occasion, Plan, Risk, Tool, tool
from pace.core.keys import CHORD

Chord = Annotated[str, Field(pattern=CHORD, description='Such as "ctrl+shift+s"')]
Times = Annotated[int, Field(ge=1, le=100)]
FileName = Annotated[str, Field(min_length=1, max_length=255)]


def keyboard_tools(kit: Kit) -> list[Tool]:
    @tool(risk=Risk.JUDGED, undo="puts back the text that the key changed")
    async def press_keys(occasion: Occasion, keys: Chord, times: Times = 1) -> Plan:
        """Press a key, or a key with modifiers."""
        return await plan_keys(kit, await find_spot(kit, occasion), keys, times)

    @tool(risk=Risk.JUDGED, undo="puts back the text that a cut or a paste changed")
    async def shortcut(occasion: Occasion, name: Shortcut) -> Plan:
        """Use a common command of the app in front, such as copy, save or new tab."""
        spot = await find_spot(kit, occasion)
        return await plan_keys(kit, spot, chord_of(name, spot, kit.language), shortcut=name)

    @tool(risk=Risk.JUDGED, undo=None)
    async def save_as(occasion: Occasion, name: FileName) -> Plan:
        """Save the document in front under a file name."""
        return plan_save_as(kit, await find_spot(kit, occasion), name)

    return [press_keys, shortcut, save_as]
