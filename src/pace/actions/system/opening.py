"""The tools that open, switch to and find things."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated

from pydantic import Field

from pace.actions.system.addresses import judge_url, url_of
from pace.actions.system.launching import plan_link, plan_switch
from pace.actions.system.opener import Opener
from pace.actions.system.stage import Stage, topmost_of_each_app
from pace.actions.system.words import Name, OptionalName, refers_to
from pace.actions.tools import ActionError, Choice, Occasion, Plan, Report, Risk, Tool, tool
from pace.core.actions import Outcome

MOST_LISTED = 20


def opening_tools(stage: Stage, controls: Mapping[str, Tool]) -> list[Tool]:
    opener, say = Opener(stage, controls), stage.say

    @tool(risk=Risk.JUDGED, undo=None)
    async def open_app(name: Name, occasion: Occasion) -> Plan | Choice:
        """Open an app, or switch to it if it is running."""
        return await opener.anything(name, occasion)

    @tool(risk=Risk.JUDGED, undo=None)
    async def switch_to(occasion: Occasion, name: OptionalName = "") -> Plan | Choice:
        """Bring a window to the front, by its app or title; with no name, the previous one."""
        if not name or refers_to(name, stage.kit.language) == "previous":
            return await opener.previous()
        found = topmost_of_each_app(await stage.of_app(name))
        if not found:
            found = await stage.titled(name)
            is_here = all(each.window.is_active for each in found)
            if is_here and (tab := await opener.control(name, occasion)):
                return tab
        if not found:
            return await opener.anything(name, occasion)
        return await stage.one_of(name, found, partial(plan_switch, stage))

    @tool(risk=Risk.JUDGED, undo=None)
    async def open_link(url: Annotated[str, Field(max_length=2048)]) -> Plan:
        """Open a web address in the browser."""
        if link := url_of(url, stage.kit.language):
            return await plan_link(stage, link, judge_url(link))
        raise ActionError(say("no_address", name=url))

    @tool(risk=Risk.JUDGED, undo=None)
    async def open_file(name: Name, occasion: Occasion) -> Plan | Choice:
        """Open a file or folder, by its path or words of its name."""
        return await opener.file(name, await opener.find(name), occasion)

    @tool(risk=Risk.READ_ONLY, undo=None)
    async def find_file(name: Name) -> Plan:
        """Say where a file or folder is, by words of its name."""
        try:
            found = await opener.find(name)
        except ActionError:
            opener.last_found = None  # or "open it" would open what an earlier search found
            raise

        async def perform(_: bool) -> Report:
            opener.last_found = first = found.paths[0]
            key = "found" if len(found.paths) == 1 else "found_many"
            message = say(key, name=first.name, folder=opener.place(first), count=len(found.paths))
            listing = "\n".join(map(str, found.paths[:MOST_LISTED]))
            return opener.noting(found, Report(Outcome.CONFIRMED, message, output=listing))

        return Plan(say("find", name=name), perform)

    return [open_app, switch_to, open_link, open_file, find_file]
