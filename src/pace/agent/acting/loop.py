"""Plan, act, observe."""

from collections.abc import AsyncGenerator
from typing import TYPE_CHECKING

from pace.actions.executor import Executor
from pace.actions.kit import Kit
from pace.actions.tools import Occasion
from pace.agent.history import History
from pace.agent.routing import Route
from pace.core.actions import ActionResult
from pace.core.phrases import Phrases
from pace.models.chat import ChatClient
from pace.models.embedder import Embedder

if TYPE_CHECKING:
    from pace.actions.mcp import Servers


class Agent:
    def __init__(
        self, chat: ChatClient, executor: Executor, servers: "Servers", kit: Kit, embedder: Embedder
    ) -> None:
        self._say = Phrases(__package__, kit.language)

    async def takes(self, route: Route) -> bool:
        return False

    async def run(
        self, route: Route, history: History, occasion: Occasion
    ) -> AsyncGenerator[ActionResult | str]:
        yield self._say("nothing")
