"""Every server here is on loopback. One test has the guard take loopback for another machine."""

import asyncio
import json
import socket
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import uvicorn
from mcp.server.mcpserver import MCPServer

from pace.actions.tools import ActionError
from pace.privacy import door
from tests.support.desk import wait_until
from tests.support.kit import User
from tests.support.mcp_server import answer

TOKEN = "open-sesame"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.headers.append(self.headers)
        name = request.get("params", {}).get("name")
        if self.server.moved_to:
            self.reply(307, Location=self.server.moved_to)
        elif "id" not in request:
            self.reply(202)
        elif name in ("die", "hang"):
            self.server.lost.append(name)
            if name == "hang":
                self.reply(504)
        else:
            reply = {"jsonrpc": "2.0", "id": request["id"], **answer(request, self.server.folder)}
            self.reply(200, json.dumps(reply).encode(), **{"Content-Type": "application/json"})

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        for pair in {**headers, "Content-Length": len(body)}.items():
            self.send_header(*pair)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder, moved_to=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.folder, server.moved_to, server.headers, server.lost = folder, moved_to, [], []
        server.url = f"http://localhost:{server.server_port}/mcp"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.mark.parametrize(("app", "path"), [("streamable_http_app", "mcp"), ("sse_app", "sse")])
async def test_the_sdks_own_server(mcp, app, path):
    adder = MCPServer("adder", log_level="CRITICAL")

    @adder.tool()
    def add(a: int, b: int) -> int:
        return a + b

    server = uvicorn.Server(uvicorn.Config(getattr(adder, app)(), log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            await asyncio.to_thread(wait_until, lambda: server.started, "the server")
            mcp.write(web={"url": f"http://127.0.0.1:{listener.getsockname()[1]}/{path}"})
            assert (await mcp.call("web.add", a=2, b=3)).output == "5"
        finally:
            await mcp.servers.close()
            server.should_exit = True
            await asyncio.to_thread(thread.join)


async def test_headers_go_to_the_server_and_nowhere_else(mcp, monkeypatch, caplog):
    caplog.set_level("DEBUG")
    with serving(mcp.home) as server, serving(mcp.home) as proxy:
        for name in "HTTP_PROXY", "ALL_PROXY":
            monkeypatch.setenv(name, proxy.url)
        for name in "NO_PROXY", "no_proxy":
            monkeypatch.delenv(name, raising=False)
        headers = {"Authorization": f"Bearer {TOKEN}"}
        mcp.write(web={"url": f"{server.url}?key={TOKEN}", "headers": headers})
        result = await mcp.call("web.echo", text=TOKEN)
    assert result.output == '{"text": "•••"}'
    assert {each["Authorization"] for each in server.headers} == {f"Bearer {TOKEN}"}
    assert proxy.headers == []
    assert TOKEN not in caplog.text


async def test_a_redirect_elsewhere_is_not_followed(mcp):
    with serving(mcp.home) as other, serving(mcp.home, moved_to=other.url) as server:
        mcp.write(web={"url": server.url})
        with pytest.raises(ActionError, match="could not connect"):
            await mcp.call("web.echo")
    assert other.headers == []


@pytest.mark.parametrize("name", ["die", "hang"], ids=["dropped", "gateway timeout"])
async def test_a_lost_answer_leaves_the_outcome_unknown(mcp, name):
    with serving(mcp.home) as server:
        mcp.write(web={"url": server.url})
        assert (await mcp.call(f"web.{name}")).outcome == "unverified"
        assert (await mcp.call("web.echo")).outcome == "confirmed"
    assert server.lost == [name]


async def test_the_question_names_another_machine(mcp, monkeypatch):
    monkeypatch.setattr("pace.actions.mcp.catalogue.is_loopback", lambda _: False)
    with serving(mcp.home) as server:
        mcp.write(web={"url": server.url})
        await mcp.call("web.echo", user := User(False))
    assert "runs at localhost, outside Pace's on-device promise" in user.questions[0]


async def test_the_client_for_one_host_refuses_another(mcp):
    with serving(mcp.home) as server:
        async with door.chosen_server_client(server.url, {}) as client:
            with pytest.raises(door.NetworkError, match="only to localhost"):
                await client.post(server.url.replace("localhost", "127.0.0.1"), json={})
    assert server.headers == []


GUARDED = """
import asyncio, socket, sys
from pace.privacy import door

def is_shut():
    try:
        socket.getaddrinfo("localhost", 80)
    except PermissionError:
        return True

async def main():
    async with door.chosen_server_client(sys.argv[1], {}) as client:
        assert is_shut()
        assert (await client.post(sys.argv[1], json={})).status_code == 202
        assert is_shut()

door.is_loopback = lambda host: False
door.install_guard()
asyncio.run(main())
"""


async def test_the_guard_opens_only_for_the_servers_requests(mcp):
    with serving(mcp.home) as server:
        process = await asyncio.create_subprocess_exec(sys.executable, "-c", GUARDED, server.url)
        assert await process.wait() == 0
