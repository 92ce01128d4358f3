"""One server's life: started when needed, and again after it is lost, but not for ever."""

import asyncio
import importlib
import math
import time
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import anyio

from pace.actions.mcp.arguments import visible
from pace.actions.mcp.definition import Definition
from pace.actions.mcp.entry import Entry
from pace.actions.mcp.json_file import Json
from pace.actions.mcp.secrets import hidden
from pace.actions.tools import ActionError
from pace.core.phrases import Phrases

if TYPE_CHECKING:
    from pace.actions.mcp.link import Link

MOST_FAILURES = 3  # in a row, within REST seconds
REST = 60
_LEAST_START_TIME = 60  # seconds; a first start may download the server
_MOST_LISTING_TIME = 10
_LONGEST_DETAIL = 300


class ServerError(ActionError):
    def __init__(self, message: str, detail: str = "") -> None:
        super().__init__(message)
        self.detail = detail  # the server's own words, so never spoken or put in a prompt


async def load_sdk() -> None:
    await asyncio.to_thread(importlib.import_module, "pace.actions.mcp.link")


@dataclass
class _Run:
    # Cancelling the task instead would cut short the SDK's ending of the process.
    scope: anyio.CancelScope = field(default_factory=anyio.CancelScope)
    settled: asyncio.Event = field(default_factory=asyncio.Event)  # it has started, or will not
    link: "Link | None" = None


class Server:
    def __init__(self, entry: Entry, say: Phrases) -> None:
        self.entry = entry
        self.tools: dict[str, Definition] = {}  # as last listed; they outlast a crash
        self._say = say
        self._run: _Run | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._failures: deque[float] = deque(maxlen=MOST_FAILURES)
        self._detail = ""
        self._is_closed = False
        self._in_turn = asyncio.Lock()  # or one that is busy with a call would be taken for hung

    async def list_tools(self) -> dict[str, Definition]:
        """As they are now. Listing does no harm, so it also finds out if the server has gone."""
        async with self._in_turn:
            if (run := self._run) and run.link:
                try:
                    self.tools = await asyncio.wait_for(run.link.tools(), _MOST_LISTING_TIME)
                    return self.tools
                except Exception:  # what a server sends can go wrong in any of the SDK's layers
                    self._end(run)
        run = self._run or self._start()
        await run.settled.wait()
        if run.link is None:
            key = "unreachable" if self.entry.url else "no_start"
            raise ServerError(self._say(key, server=self.entry.name), self._detail)
        return self.tools

    async def call(self, name: str, arguments: Json) -> tuple[bool, str] | None:
        """Follows `list_tools`. None if there was no clear answer: the call is never repeated."""
        async with self._in_turn:
            if not ((run := self._run) and run.link):
                raise ServerError(self._say("unreachable", server=self.entry.name))
            try:
                async with asyncio.timeout(self.entry.timeout):
                    worked, text = await run.link.call(name, arguments)
            except Exception:
                self._end(run)
                return None
        self._failures.clear()
        return worked, hidden(text, self.entry)

    async def close(self) -> None:
        self._is_closed = True
        if self._run:
            self._end(self._run)
        await asyncio.gather(*self._tasks)

    def _start(self) -> _Run:
        entry = self.entry
        if self._is_closed:  # while the caller waited its turn
            raise ServerError(self._say("changed", tool=entry.name))
        if entry.command and not Path(entry.cwd).is_dir():
            raise ServerError(self._say("no_folder", server=entry.name, folder=entry.cwd))
        if entry.command and not entry.program:
            raise ServerError(self._say("no_command", server=entry.name, command=entry.command))
        if len(self._failures) == MOST_FAILURES and time.monotonic() - self._failures[0] < REST:
            raise ServerError(self._say("resting", server=entry.name), self._detail)
        self._run = run = _Run()
        task = asyncio.create_task(self._hold(run))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return run

    async def _hold(self, run: _Run) -> None:
        """The SDK's connection must be opened and closed by one task."""
        stderr = bytearray()
        run.scope.deadline = anyio.current_time() + max(self.entry.timeout, _LEAST_START_TIME)
        try:
            with run.scope:
                await load_sdk()
                from pace.actions.mcp.link import linked

                async with linked(self.entry, stderr) as link:
                    self.tools = await link.tools()
                    run.scope.deadline, run.link = math.inf, link
                    run.settled.set()
                    await anyio.sleep_forever()
            self._detail = "no answer in time"
        except Exception as error:
            cause = hidden(_cause(error, stderr), self.entry)
            self._detail = visible(" ".join(cause.split())[:_LONGEST_DETAIL])
        finally:
            self._end(run)

    def _end(self, run: _Run) -> None:
        if self._run is run:
            self._run = None
            self._failures.append(time.monotonic())
        run.link = None
        run.scope.cancel()
        run.settled.set()


def _cause(error: BaseException, stderr: bytearray) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    lines = stderr.decode(errors="replace").strip().splitlines()
    telling = [line for line in lines if "error" in line.lower()] or lines
    return telling[-1] if telling else str(error.__cause__ or error)
