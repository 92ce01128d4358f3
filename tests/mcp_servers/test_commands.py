import asyncio
import json
from types import SimpleNamespace

import pytest

from pace.actions.executor import Executor
from pace.app.dispatch import Dispatcher
from pace.app.mcp_requests import McpRequests
from pace.control.server import serving
from tests.support.program import PACE, at_terminal


@pytest.fixture
async def beside_assistant(mcp):
    """Runs a function while the control socket answers with the `mcp` fixture's servers."""
    services = SimpleNamespace(servers=mcp.servers, executor=Executor([]))
    async with serving(lambda peer: Dispatcher(*McpRequests(services, peer).commands)):
        yield asyncio.to_thread


def test_add_call_and_remove_with_no_assistant(pace):
    assert pace.json("mcp", "add", "time")["notes"] == []
    result = pace.json(
        "mcp", "call", "time", "get_current_time", "timezone=UTC", input="y\n", status=1
    )
    assert (result["outcome"], result["arguments"]) == ("needs_approval", {"timezone": "UTC"})
    assert pace.json("mcp", "remove", "time")["removed"]
    assert json.loads((pace.home / "mcp-servers.json").read_text()) == {"mcpServers": {}}


def test_adding_a_command_or_an_address_warns_and_shows_no_secret(pace, tmp_path):
    (tmp_path / "server.py").touch()
    own = pace(
        "mcp",
        "add",
        "own",
        "--env",
        "KEY=a=hunter22",
        "--",
        "python3",
        "-u",
        "server.py",
        cwd=tmp_path,
    )
    far = pace("mcp", "add", "far", "--url", "https://far.invalid/mcp", "--header", "Key: hunter22")
    for each in own, far:
        assert "outside Pace's on-device promise" in each.stderr
        assert "hunter22" not in each.stdout + each.stderr
    written = json.loads((pace.home / "mcp-servers.json").read_text())["mcpServers"]
    assert written["own"] == {
        "command": "python3",
        "args": ["-u", "server.py"],
        "cwd": str(tmp_path),
        "env": {"KEY": "a=hunter22"},
    }
    assert written["far"] == {"url": "https://far.invalid/mcp", "headers": {"Key": "hunter22"}}


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("add filesystem", "FOLDER"),
        ("add nonesuch", "time, git"),
        ("remove nonesuch", "no server"),
        ("call own echo {text}", "not JSON"),
        ("call own echo hello", "KEY=VALUE"),
    ],
)
def test_wrong_usage(pace, words, named):
    assert named in pace.error("mcp", *words.split(), status=2)


async def test_allow_and_revoke_on_the_assistants_servers(pace, mcp, beside_assistant):
    def steps():
        assert pace.json("mcp", "allow", "own", "echo")["allowed"]
        result = pace("mcp", "call", "own", "echo", "text=12", "times=12")
        assert (result.returncode, result.stdout) == (0, '{"text": "12", "times": 12}\n')
        assert [row["name"] for row in pace.lines("mcp", "list", "own") if row["allowed"]] == [
            "echo"
        ]
        assert not pace.json("mcp", "revoke", "own")["allowed"]
        assert (
            pace.json("mcp", "call", "own", "echo", "{}", status=1)["outcome"] == "needs_approval"
        )
        with at_terminal(PACE, "mcp", "call", "own", "pid", env=pace.env) as terminal:
            terminal.wait_for_prompt()
            terminal.type("y")
            terminal.expect("own.pid reports that it is done")

    mcp.write(own=mcp.faulty())
    await beside_assistant(steps)
    assert (len(mcp.starts), mcp.calls) == (1, ["echo", "pid"])


async def test_list_says_how_each_server_is(pace, mcp, beside_assistant):
    mcp.write(
        own=mcp.faulty(),
        off=mcp.faulty(disabled=True),
        lost={"command": "nonesuch"},
        broken=mcp.faulty("crash", env={"API_KEY": "hunter22"}),
    )
    rows = await beside_assistant(pace.lines, "mcp", "list")
    assert [row["status"] for row in rows] == ["ready", "disabled", "failed", "failed"]
    shown = await beside_assistant(pace, "mcp", "list")
    for expected in "needs nonesuch", "Error: ••• was not accepted", "on-device promise":
        assert expected in shown.stderr
    assert "hunter22" not in shown.stdout + shown.stderr + str(rows)
