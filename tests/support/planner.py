"""The planner loop, on real models or a scripted one."""

import json
import re
from contextlib import asynccontextmanager, closing
from dataclasses import replace

from pace.actions.executor import Executor
from pace.actions.mcp import Servers
from pace.actions.tools import Occasion
from pace.agent.acting import Agent
from pace.agent.routing import Route
from pace.core.worker import Worker
from pace.language.intent import Intent
from pace.models.chat import ChatClient
from pace.models.embedded import EmbeddedServer
from pace.models.embedder import Embedder
from pace.models.store import ModelStore
from pace.screen.targeting import Finder
from tests.support.fake_sight import NoEmbedder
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


class Planner:
    """A model that takes the first call its schema allows, unless `replies` has others to give."""

    def __init__(self):
        self.replies = []
        self.requests = []
        self.on_piece = lambda: None

    @property
    def prompts(self):
        return [[each["content"] for each in request["messages"]] for request in self.requests]

    def complete(self, request, on_chunk):
        self.requests.append(request)
        schema = request["response_format"]["json_schema"]["schema"]
        reply = self.replies.pop(0) if self.replies else _first(schema)
        for piece in re.findall(r".{1,5}", reply if isinstance(reply, str) else json.dumps(reply)):
            self.on_piece()
            if on_chunk({"choices": [{"delta": {"content": piece}}]}):
                return


def _first(schema):
    if "anyOf" in schema:
        return _first(schema["anyOf"][0])
    if "properties" in schema:
        return {name: _first(schema["properties"][name]) for name in schema["required"]}
    return schema.get("enum", [""])[0]


def action(tool, **arguments):
    return {"intent": "action", "payload": {tool: arguments}}


def speech(intent, text):
    return {"intent": intent, "spokenText": text}


async def happenings(agent, request, **occasion):
    route = task(request) if isinstance(request, str) else request
    return [each async for each in agent.run(route, Occasion(**occasion))]


@asynccontextmanager
async def scripted_agent(kit, model):
    servers, worker = Servers(NoEmbedder(), kit.events, kit.language), Worker(lambda: model)
    executor = Executor(all_tools(kit), kit.language)
    with closing(worker):
        try:
            yield Agent(ChatClient(worker), executor, servers, kit, NoEmbedder())
        finally:
            await servers.close()
