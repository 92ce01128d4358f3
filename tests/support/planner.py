"""The planner loop on real models."""

from contextlib import asynccontextmanager, closing
from dataclasses import replace

from pace.actions.executor import Executor
from pace.actions.mcp import Servers
from pace.agent.acting import Agent
from pace.agent.routing import Route
from pace.core.worker import Worker
from pace.language.intent import Intent
from pace.models.chat import ChatClient
from pace.models.embedded import EmbeddedServer
from pace.models.embedder import Embedder
from pace.models.store import ModelStore
from pace.screen.targeting import Finder
from tests.support.kit import all_tools
from tests.support.voices import model_path


def task(request):
    return Route(request, Intent.SCREEN_ACTION, "is a task", is_task=True)


@asynccontextmanager
async def real_agent(kit, model="smollm2-360m"):
    """It reads the MCP servers' file under PACE_HOME, so set that first."""
    embedder = Embedder(kit.settings, ModelStore(kit.events))
    kit = replace(kit, finder=Finder(kit.language, embedder, kit.events))
    planner = Worker(lambda: EmbeddedServer(model_path(model)))
    servers = Servers(embedder, kit.events, kit.language)
    with closing(embedder), closing(planner):
        try:
            yield Agent(ChatClient(planner), Executor(all_tools(kit)), servers, kit, embedder)
        finally:
            await servers.close()
