"""One connection to a server, through the official SDK."""

import asyncio
import json
import logging
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import TextIO

from mcp import Client, MCPError, StdioServerParameters, stdio_client, types
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client

from pace.actions.mcp.definition import Definition
from pace.actions.mcp.entry import Entry
from pace.actions.mcp.json_file import Json
from pace.privacy.door import chosen_server_client

MOST_TOOLS = 1000
_KEPT_STDERR = 8192  # bytes

# These log addresses, and whatever a server prints that is not a message.
for _name in ("mcp", "client", "httpx2", "httpcore2"):
    logging.getLogger(_name).setLevel(logging.CRITICAL)


class Link:
    def __init__(self, entry: Entry, client: Client) -> None:
        self._entry = entry
        self._client = client

    async def tools(self) -> dict[str, Definition]:
        found: dict[str, Definition] = {}
        seen: set[str | None] = set()
        cursor = None
        while cursor not in seen and max(len(found), len(seen)) < MOST_TOOLS:
            seen.add(cursor)
            page = await self._client.list_tools(cursor=cursor)
            for tool in page.tools[: MOST_TOOLS - len(found)]:
                listed = tool.model_dump(mode="json", by_alias=True, exclude_none=True)
                found[tool.name] = Definition(self._entry, listed)
            cursor = page.next_cursor or None
        return found

    async def call(self, name: str, arguments: Json) -> tuple[bool, str]:
        """Whether the server says that it worked, and its text. An exception leaves that open."""
        try:
            result = await self._client.call_tool(name, arguments)
        except MCPError as error:
            # The SDK makes these up for an unreadable answer, and for a gateway's timeout.
            unclear = (types.PARSE_ERROR, types.INTERNAL_ERROR if self._entry.url else None)
            if type(error) is not MCPError or error.code in unclear:
                raise
            return False, error.message
        text = "\n".join(map(_as_text, result.content))
        if not text and result.structured_content is not None:
            text = json.dumps(result.structured_content, ensure_ascii=False)
        return not result.is_error, text


@asynccontextmanager
async def linked(entry: Entry, stderr: bytearray) -> AsyncIterator[Link]:
    """`stderr` gets the end of what the server's process writes there."""
    async with AsyncExitStack() as stack:
        if entry.command:
            process = StdioServerParameters(
                command=entry.program or entry.command,
                args=entry.args,
                env=entry.env,
                cwd=entry.cwd,
            )
            transport = stdio_client(process, stack.enter_context(_keeping_the_end(stderr)))
        elif entry.is_sse:
            http = chosen_server_client(entry.url, entry.headers)
            transport = sse_client(entry.url, httpx_client_factory=lambda *_, **__: http)
        else:
            http = await stack.enter_async_context(chosen_server_client(entry.url, entry.headers))
            transport = streamable_http_client(
                entry.url, http_client=http, keep_open_on_network_error=True
            )
        client = Client(transport, cache=None, validate_tool_results=False)
        yield Link(entry, await stack.enter_async_context(client))


@contextmanager
def _keeping_the_end(kept: bytearray) -> Iterator[TextIO]:
    loop, (source, sink) = asyncio.get_running_loop(), os.pipe()

    def drain() -> None:
        kept.extend(os.read(source, 65536))
        del kept[:-_KEPT_STDERR]

    loop.add_reader(source, drain)
    with os.fdopen(source), os.fdopen(sink, "w") as pipe:
        try:
            yield pipe
        finally:
            loop.remove_reader(source)


def _as_text(block: types.ContentBlock) -> str:
    match block:
        case types.TextContent(text=text):
            return text
        case types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.ResourceLink(uri=uri):
            return str(uri)
    return f"[{block.type}]"
