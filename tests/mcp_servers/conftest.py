import json
import sys

import pytest

from pace.actions.executor import Executor
from pace.actions.mcp import Servers
from pace.actions.tools import Occasion
from pace.core.events import Events
from tests.support import mcp_server
from tests.support.fake_sight import NoEmbedder
from tests.support.kit import User


class Setup:
    """A servers file, the `Servers` that reads it, and what the test servers were sent."""

    def __init__(self, home):
        self.home = home
        self.file = home / "mcp-servers.json"
        self.events = Events()
        self.servers = Servers(NoEmbedder(), self.events, "en")

    def write(self, **entries):
        self.file.write_text(json.dumps({"mcpServers": entries}))

    def faulty(self, *faults, **keys):
        arguments = ["-IS", mcp_server.__file__, str(self.home), *faults]
        return {"command": sys.executable, "args": arguments, **keys}

    def offer(self, *tools):
        (self.home / "tools.json").write_text(json.dumps(tools))

    async def call(self, name, user=None, /, **arguments):
        tool = await self.servers.tool(*name.split("."))
        return await Executor([]).use(tool, arguments, Occasion(user or User(True)))

    @property
    def calls(self):
        requests = map(json.loads, (self.home / "requests.jsonl").read_text().splitlines())
        return [each["params"]["name"] for each in requests if each["method"] == "tools/call"]

    @property
    def starts(self):
        return [int(pid) for pid in (self.home / "starts").read_text().split()]


@pytest.fixture
async def mcp(tmp_path, monkeypatch):
    """Its home is also that of the `pace` fixture."""
    (home := tmp_path / "home").mkdir(exist_ok=True)
    monkeypatch.setenv("PACE_HOME", str(home))
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    setup = Setup(home)
    yield setup
    await setup.servers.close()
