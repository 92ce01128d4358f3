"""All the servers in the user's file, which is read again for every use."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress

from pace.actions.mcp import server_file
from pace.actions.mcp.arguments import visible
from pace.actions.mcp.calling import as_tool
from pace.actions.mcp.definition import Definition
from pace.actions.mcp.entry import Entry
from pace.actions.mcp.relevance import Relevance, words
from pace.actions.mcp.server import Server, load_sdk
from pace.actions.tools import ActionError, Tool
from pace.core import paths
from pace.core.errors import PaceError
from pace.core.events import Events
from pace.core.phrases import Phrases
from pace.models.embedder import Embedder

PATIENCE = 5  # seconds that a request waits for a server's first start


class Servers:
    def __init__(self, embedder: Embedder, events: Events, language: str) -> None:
        self._events = events
        self._say = Phrases(__package__, language)
        self._relevance = Relevance(embedder, events)
        self._servers: dict[str, Server] = {}
        self._first_starts: dict[str, asyncio.Task[None]] = {}
        self._starting: set[asyncio.Task[None]] = set()
        self._closing: set[asyncio.Task[None]] = set()
        self._is_warm = False

    @property
    def is_configured(self) -> bool:
        with suppress(OSError):
            return bool(self._servers) or paths.mcp_servers_file().exists()
        return False

    async def warm(self) -> None:
        """Starts the servers. Those that are slow join in when they are ready."""
        await self._relevance.learn(await self._offered(""))
        self._is_warm = True

    async def relevant(self, request: str, limit: int = 4) -> list[Tool]:
        """The tools that fit, best first. No server sees the request."""
        fitting = await self._relevance.fitting(request, await self._offered(request))
        return [as_tool(each, self._look_up, self._say) for each in fitting[:limit]]

    async def tool(self, server: str, name: str) -> Tool:
        return as_tool(await self.definition(server, name), self._look_up, self._say)

    async def definition(self, server: str, name: str) -> Definition:
        return (await self._look_up(server, name))[1]

    async def definitions(self, server: str) -> list[Definition]:
        return list((await self._server(server).list_tools()).values())

    async def close(self) -> None:
        for task in self._starting:
            task.cancel()
        for name in list(self._servers):
            self._drop(name)
        await asyncio.gather(*self._starting, *self._closing, return_exceptions=True)

    async def _look_up(self, server: str, name: str) -> tuple[Server, Definition]:
        found = self._server(server)
        if not (definition := (await found.list_tools()).get(name)):
            raise ActionError(self._say("no_tool", server=server, tool=visible(name)))
        return found, definition

    def _server(self, name: str) -> Server:
        listed = self._follow_file()
        if isinstance(problem := listed.get(name), PaceError):
            raise problem
        if name not in self._servers:
            key = "disabled" if name in listed else "no_server"
            raise ActionError(self._say(key, server=visible(name)))
        return self._servers[name]

    def _follow_file(self) -> dict[str, server_file.Listed]:
        listed = server_file.load()
        for name in [
            name for name, each in self._servers.items() if each.entry != listed.get(name)
        ]:
            self._drop(name)
        for name, entry in listed.items():
            if isinstance(entry, Entry) and name not in self._servers:
                self._servers[name] = Server(entry, self._say)
        return listed

    def _drop(self, name: str) -> None:
        self._first_starts.pop(name, None)
        _keep(self._servers.pop(name).close(), self._closing)

    async def _offered(self, request: str) -> list[Definition]:
        """Once warm, a request waits only for a new server that it names."""
        try:
            listed = self._follow_file()
        except PaceError as error:
            self._events.announce(str(error))
            return []
        for problem in listed.values():
            if isinstance(problem, PaceError):
                self._events.announce(str(problem))
        for name, server in self._servers.items():
            if not server.tools:
                started = _keep(self._start(server), self._starting)
                if name not in self._first_starts:
                    self._first_starts[name] = _keep(_briefly(started), self._starting)
        awaited = [
            start
            for name, start in self._first_starts.items()
            if not self._is_warm or words(name) & words(request)
        ]
        if awaited:
            await asyncio.wait(awaited)
        return [tool for server in self._servers.values() for tool in server.tools.values()]

    async def _start(self, server: Server) -> None:
        try:
            tools = await server.list_tools()
        except PaceError as error:
            if server in self._servers.values():
                self._events.announce(str(error))
        else:
            _keep(self._relevance.learn(list(tools.values())), self._starting)


async def _briefly(start: asyncio.Task[None]) -> None:
    await load_sdk()  # no fault of the server's
    await asyncio.wait([start], timeout=PATIENCE)


def _keep(work: Coroutine[None, None, None], tasks: set[asyncio.Task[None]]) -> asyncio.Task[None]:
    task = asyncio.create_task(work)
    tasks.add(task)
    task.add_done_callback(tasks.discard)
    return task
