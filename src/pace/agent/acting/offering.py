"""Authority comes from the user's words. The screen only decides which control they name."""

import asyncio
import re
from collections.abc import Mapping

from pace.actions.kit import Kit
from pace.actions.mcp import Servers
from pace.actions.mcp.relevance import words as tool_words
from pace.actions.tools import NAMES_ELEMENT, Risk, Tool
from pace.agent.acting.clauses import clauses
from pace.agent.acting.controls import Controls, PasswordError
from pace.agent.acting.cued import cued
from pace.agent.acting.offers import Offer
from pace.agent.acting.served import deed, lacks_place, served, share_named
from pace.agent.acting.sight import Sight
from pace.agent.acting.wording import Wording
from pace.agent.routing import Route
from pace.core.elements import Role
from pace.desktop.passwords import names_a_secret
from pace.language.intent import Intent
from pace.models.embedder import Embedder

_MOST_OFFERS = 4


class Offering:
    def __init__(
        self, tools: Mapping[str, Tool], servers: Servers, kit: Kit, embedder: Embedder
    ) -> None:
        self._tools = tools
        self._servers = servers
        self._words = Wording(kit.language)
        self._controls = Controls(tools, kit, embedder)

    async def steps(self, request: str, sight: Sight) -> list[str]:
        """The clauses to carry out. There are none if one sets a condition."""
        words = self._words
        if names_a_secret(_unlabelled(request, sight)):
            raise PasswordError
        steps = []
        for clause in await asyncio.to_thread(clauses, request, sight, words):
            if words["forbids"].match(_unlabelled(clause, sight)):
                continue
            # Reading it as an entry also finds a password before anything is done.
            is_text = await self._controls.filling(clause, sight) or words["writes"].match(clause)
            is_order = not (is_text or words.has("asks", clause))
            if is_order and words.has("condition", _unlabelled(clause, sight)):
                return []
            steps.append(clause)
        return steps

    async def for_task(self, clause: str, sight: Sight) -> list[Offer]:
        words, controls = self._words, self._controls
        if words.has("asks", clause):
            return await self.for_question(clause)
        by_cue = list(cued(clause, self._tools.values(), words))
        if offers := await controls.filling(clause, sight):
            return offers
        # "Type save" and "double-click Save" are not for pressing Save.
        if offers := [each for each in by_cue if each.tool.dictates or _takes_label(each.tool)]:
            if sight.at_password and offers[0].tool.dictates:
                raise PasswordError
            return offers
        if words.has("forbids", _unlabelled(clause, sight)):
            return []
        offers = await controls.using(clause, sight)
        return offers or [*by_cue, *await self._served(clause, only_reading=False)][:_MOST_OFFERS]

    async def way_to(self, clause: str, sight: Sight) -> tuple[str, str, list[Offer]] | None:
        """For "tick X in the settings": the place, what to do there, and how to get there."""
        if self._words.has("forbids", clause) or self._words.has("asks", clause):
            return None
        for link in reversed(list(self._words["within"].finditer(clause))):
            rest, place = clause[: link.start()].strip(), clause[link.end() :].strip()
            offers = await self._controls.using(place, sight) if rest else []
            if len(offers) == 1 and _only_shows_more(offers[0]):
                return place, rest, offers
        return None

    async def for_question(self, clause: str) -> list[Offer]:
        reading = (each for each in self._tools.values() if each.risk is Risk.READ_ONLY)
        by_server = await self._served(clause, only_reading=True)
        return [*cued(clause, reading, self._words), *by_server][:_MOST_OFFERS]

    async def is_served(self, route: Route) -> bool:
        """Only a tool that is asked for by name counts: the plain answer may well be better."""
        has_answer = route.calls or (route.reply and not route.declined)
        if not self._servers.is_configured or has_answer or route.intent is Intent.CHITCHAT:
            return False
        request = self._words.bare(route.request)
        if self._words.has("forbids", request) or names_a_secret(request):
            return False
        verb = tool_words(request.partition(" ")[0])
        only_reading = is_question(route) or self._words.has("asks", request)

        def is_named(tool: Tool) -> bool:
            is_ordered = not only_reading and bool(verb & deed(tool))  # "commit my changes"
            enough = 0 if route.declined else 0.5
            return is_ordered or (tool.claims_read_only and share_named(request, tool) > enough)

        return any(
            is_named(tool) and not lacks_place(request, tool)
            for tool in (each.tool for each in await self._served(request, only_reading))
        )

    async def _served(self, clause: str, only_reading: bool) -> list[Offer]:
        tools = await self._servers.relevant(clause) if self._servers.is_configured else []
        tools = [each for each in tools if each.claims_read_only or not only_reading]
        said = tool_words(clause)  # "the status bar" shares a word with git status, and no more
        tools = [t for t in tools if not lacks_place(clause, t) or tool_words(t.name) <= said]
        if named := [each for each in tools if deed(each) & tool_words(clause)]:
            best = max(share_named(clause, each) for each in named)
            tools = [each for each in named if share_named(clause, each) == best]
        return [served(clause, each) for each in tools]


def is_question(route: Route) -> bool:
    if route.intent is Intent.UNKNOWN:
        return route.request.endswith("?")
    return route.intent is not Intent.SCREEN_ACTION


def _only_shows_more(offer: Offer) -> bool:
    """By convention, a label that ends in dots opens a dialog."""
    return any(
        each.role is Role.TAB or each.label.endswith(("...", "…"))
        for each in offer.handles.values()
    )


def _takes_label(tool: Tool) -> bool:
    return any(NAMES_ELEMENT in each for each in tool.schema["properties"].values())


def _unlabelled(text: str, sight: Sight) -> str:
    """Without the controls that it quotes: "Do not disturb" forbids nothing."""
    for each in sight.elements:
        label = each.label.strip()
        if each.role.pressable and " " in label and label.casefold() in text.casefold():
            text = re.sub(re.escape(label), "_", text, flags=re.IGNORECASE)
    return text
