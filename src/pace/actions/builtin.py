"""The tools that come with Pace."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from pydantic import Field

from pace.actions.approval import Risk
from pace.actions.pressing import plan_press
from pace.actions.tools import Plan, Tool, tool
from pace.desktop import Accessibility
from pace.screen.targeting import Finder

Label = Annotated[
    str, Field(min_length=1, max_length=200, description="The control's label or place, as said")
]


def builtin_tools(
    accessibility: Callable[[], Awaitable[Accessibility]], language: str, finder: Finder
) -> list[Tool]:
    """`accessibility` is called for each action that needs it; pass `Connection().get`."""

    @tool(risk=Risk.DEPENDS_ON_TARGET, undo=None)
    async def press(target: Label) -> Plan:
        """Press a button, link, tab, checkbox or menu item of the window in front."""
        return await plan_press(await accessibility(), finder, target, language)

    return [press]
