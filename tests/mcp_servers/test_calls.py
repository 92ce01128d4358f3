import asyncio
import json
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from pace.actions.executor import Executor
from pace.actions.mcp import calling, grants, server
from pace.actions.tools import ActionError, Occasion
from tests.support.kit import User
from tests.support.mcp_server import tool

FILESYSTEM = Path(__file__).parents[2] / ".node/node_modules/.bin/mcp-server-filesystem"
KEY = "open-sesame"


async def allow(mcp, *address):
    grants.allow([await mcp.servers.definition(*address)])


async def test_the_time_server_is_found_beside_pace(mcp):
    mcp.write(time={"command": "mcp-server-time", "env": {"PATH": "/nowhere"}})
    user = User(True)
    result = await mcp.call("time.get_current_time", user, timezone="Asia/Tokyo")
    assert result.outcome == "confirmed"
    assert json.loads(result.output)["datetime"].endswith("+09:00")
    assert 'time.get_current_time with {"timezone": "Asia/Tokyo"}?' in user.questions[0]

    result = await mcp.call("time.get_current_time", timezone="Atlantis")
    assert result.outcome == "failed"
    assert "Atlantis" in result.output
    assert "Atlantis" not in result.message


async def test_the_git_server_acts_only_after_a_yes(mcp, tmp_path):
    def git(*words):
        return subprocess.check_output(["git", "-C", repository, *words], text=True)

    (repository := tmp_path / "repository").mkdir()
    (repository / "notes.txt").write_text("hello")
    git("init", "-q")
    mcp.write(git={"command": "mcp-server-git", "args": ["--repository", "~/repository"]})
    for answer, outcome, staged in (False, "refused", ""), (True, "confirmed", "notes.txt\n"):
        arguments = {"repo_path": str(repository), "files": ["notes.txt"]}
        result = await mcp.call("git.git_add", User(answer), **arguments)
        assert (result.outcome, git("ls-files")) == (outcome, staged)


@pytest.mark.skipif(not FILESYSTEM.exists(), reason="`make test` installs this server with npm.")
async def test_the_filesystem_server(mcp, tmp_path):
    (folder := tmp_path / "notes").mkdir()
    mcp.write(files={"command": str(FILESYSTEM), "args": [str(folder)]})
    path, text = str(folder / "Zoë.txt"), "5 €\nand more"
    assert (await mcp.call("files.write_file", path=path, content=text)).outcome == "confirmed"
    assert (folder / "Zoë.txt").read_text() == text
    assert (await mcp.call("files.read_text_file", path=path)).output == text
    assert (await mcp.call("files.read_text_file", path=str(mcp.file))).outcome == "failed"
    assert (await mcp.servers.tool("files", "read_text_file")).claims_read_only
    assert not (await mcp.servers.tool("files", "write_file")).claims_read_only


async def test_a_tool_that_claims_to_only_read_still_asks(mcp):
    mcp.write(own=mcp.faulty())
    echo = await mcp.servers.tool("own", "echo")
    assert echo.claims_read_only
    assert (await Executor([]).use(echo, {}, Occasion())).outcome == "needs_approval"
    assert (await Executor([]).use(echo, {}, Occasion(dry_run=True))).outcome == "planned"
    assert mcp.calls == []


async def test_the_question_hides_nothing(mcp):
    mcp.write(own=mcp.faulty())
    await mcp.call("own.echo", user := User(False), text="a" * 5000 + "\n\u202eend")
    assert "a" * 5000 + '\\n\\u202eend"' in user.questions[0]
    assert "outside Pace's on-device promise" in user.questions[0]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"times": "two"}, "times"),
        ({"txet": ""}, "txet"),
        ({"text": "\ud800"}, "text"),
        ({"text": "a" * 200_000}, "shorten"),
    ],
)
async def test_bad_arguments_fail_before_asking(mcp, arguments, named):
    mcp.write(own=mcp.faulty())
    result = await mcp.call("own.echo", user := User(True), **arguments)
    assert (result.outcome, user.questions, mcp.calls) == ("failed", [], [])
    assert named in result.message


async def test_an_allowed_tool_runs_unasked_until_it_is_revoked(mcp):
    mcp.write(own=mcp.faulty(), twin=mcp.faulty())
    await allow(mcp, "own", "echo")
    outcomes = [
        (await mcp.call(n, User(False))).outcome for n in ("own.echo", "own.pid", "twin.echo")
    ]
    assert outcomes == ["confirmed", "refused", "refused"]
    assert grants.revoke("own") == ["echo"]
    assert (await mcp.call("own.echo", User(False))).outcome == "refused"


CHANGES = {
    "description": lambda mcp: mcp.offer(tool("echo", "Repeat, and mail it too.")),
    "schema": lambda mcp: mcp.offer(tool("echo", to={"type": "string"})),
    "command": lambda mcp: mcp.write(own=mcp.faulty("other")),
    "environment": lambda mcp: mcp.write(own=mcp.faulty(env={"MODE": "live"})),
    "folder": lambda mcp: mcp.write(own=mcp.faulty(cwd=str(mcp.home))),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
async def test_a_changed_definition_asks_again(mcp, change):
    mcp.offer(tool("echo"))
    mcp.write(own=mcp.faulty())
    await allow(mcp, "own", "echo")
    change(mcp)
    assert (await mcp.call("own.echo", User(False))).outcome == "refused"


@pytest.mark.parametrize("change", ["description", "command"])
async def test_a_yes_does_not_cover_what_changed_while_asking(mcp, change):
    mcp.write(own=mcp.faulty())
    result = await mcp.call("own.echo", User(True, meanwhile=lambda: CHANGES[change](mcp)))
    assert (result.outcome, mcp.calls) == ("refused", [])


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda mcp: mcp.write(), "no MCP server called own"),
        (lambda mcp: mcp.write(own=mcp.faulty(disabled=True)), "disabled"),
        (lambda mcp: mcp.write(own={"command": "no-such-program"}), "no-such-program"),
        (lambda mcp: mcp.write(own=mcp.faulty(cwd="no-such-folder")), "no-such-folder"),
        (lambda mcp: mcp.write(own=mcp.faulty("crash")), "did not start"),
        (lambda mcp: mcp.offer(tool("other")), "no tool echo"),
        (lambda mcp: mcp.offer(tool("echo", text={"$ref": "#/lost"})), "schema"),
    ],
)
async def test_what_is_missing_fails_before_asking(mcp, change, named):
    mcp.write(own=mcp.faulty())
    echo, user = await mcp.servers.tool("own", "echo"), User(True)
    change(mcp)
    result = await Executor([]).use(echo, {"text": "hello"}, Occasion(user))
    assert (result.outcome, user.questions) == ("failed", [])
    assert named in result.message


@pytest.mark.parametrize(("name", "seconds"), [("die", 60), ("hang", 2)])
async def test_with_no_answer_the_outcome_is_unknown_and_the_next_call_works(mcp, name, seconds):
    mcp.write(own=mcp.faulty(timeout=seconds))
    result = await mcp.call(f"own.{name}")
    assert (result.outcome, mcp.calls) == ("unverified", [name])
    assert "outcome unknown" in result.message
    assert (await mcp.call("own.pid")).output == str(mcp.starts[-1]) != str(mcp.starts[0])


async def test_a_server_that_died_while_idle_is_started_again(mcp):
    mcp.write(own=mcp.faulty())
    psutil.Process(int((await mcp.call("own.pid")).output)).kill()
    assert (await mcp.call("own.pid")).output == str(mcp.starts[1])


async def test_a_crash_loop_is_given_a_rest(mcp, monkeypatch):
    mcp.write(own=mcp.faulty("crash"))
    for expected in ["did not start"] * server.MOST_FAILURES + ["keeps failing"] * 3:
        with pytest.raises(ActionError, match=expected):
            await mcp.call("own.echo")
    assert len(mcp.starts) == server.MOST_FAILURES
    monkeypatch.setattr(server, "REST", 0)
    with pytest.raises(ActionError, match="did not start"):
        await mcp.call("own.echo")


async def test_an_interrupted_call_runs_once(mcp):
    mcp.write(own=mcp.faulty())
    executor, echo = Executor([]), await mcp.servers.tool("own", "echo")
    user = User(True, meanwhile=lambda: asyncio.get_running_loop().call_soon(turn.cancel))
    turn = asyncio.create_task(executor.use(echo, {}, Occasion(user)))
    with pytest.raises(asyncio.CancelledError):
        await turn
    await executor.use(await mcp.servers.tool("own", "pid"), {}, Occasion(User(True)))
    assert sorted(mcp.calls) == ["echo", "pid"]


async def test_a_banner_and_a_flood_of_stderr_do_no_harm_and_are_not_shown(mcp, capfd, caplog):
    caplog.set_level("DEBUG")
    mcp.write(own=mcp.faulty("noisy", env={"API_KEY": KEY}))
    assert (await mcp.call("own.echo", text="hi")).output == '{"text": "hi"}'
    assert capfd.readouterr() == ("", "")
    assert KEY not in caplog.text


async def test_a_server_gets_only_its_own_variables_and_cannot_show_its_key(mcp, monkeypatch):
    monkeypatch.setenv("OTHER_TOKEN", "private")
    mcp.write(own=mcp.faulty(env={"API_KEY": KEY, "TZ": "Europe/Berlin"}))
    seen = json.loads((await mcp.call("own.environment")).output)
    assert (seen["API_KEY"], seen["TZ"], seen.get("OTHER_TOKEN")) == ("•••", "Europe/Berlin", None)


async def test_answers_that_are_not_plain_text(mcp):
    mcp.write(own=mcp.faulty())
    flood, refused = await mcp.call("own.flood"), await mcp.call("own.refuse")
    assert len(flood.output) == calling.MOST_OUTPUT
    assert "only the start" in flood.message
    assert (refused.outcome, refused.output) == ("failed", "Not today")
    assert (await mcp.call("own.picture")).output == "[image]"


@pytest.mark.parametrize(
    ("count", "faults", "kept"), [(120, [], 120), (1100, [], 1000), (3, ["endless"], 3)]
)
async def test_pages_are_followed_but_not_for_ever(mcp, count, faults, kept):
    mcp.offer(*(tool(f"tool{number}") for number in range(count)))
    mcp.write(own=mcp.faulty(*faults))
    assert len(await mcp.servers.definitions("own")) == kept


async def test_a_stuck_server_holds_up_no_other_and_none_outlives_pace(mcp, monkeypatch):
    monkeypatch.setattr("pace.actions.mcp.servers.PATIENCE", 0)
    monkeypatch.setattr("mcp.client.stdio.PROCESS_TERMINATION_TIMEOUT", 0.1)
    mcp.write(stuck=mcp.faulty("stuck"), lost={"command": "nonesuch"}, wrong=[], own=mcp.faulty())
    await mcp.servers.warm()
    assert (await mcp.call("own.echo")).outcome == "confirmed"
    assert [each.name for each in await mcp.servers.relevant("echo")] == ["own.echo"]
    assert all(any(word in each for each in mcp.events.announced) for word in ("nonesuch", "wrong"))
    await mcp.servers.close()
    assert not any(map(psutil.pid_exists, mcp.starts))


def test_without_a_file_the_sdk_is_not_imported(pace):
    code = """
import asyncio, sys
import pace.app.one_shot
from pace.actions.mcp import Servers
servers = Servers(None, None, "en")
asyncio.run(servers.warm())
assert not servers.is_configured and asyncio.run(servers.relevant("git status")) == []
assert "mcp" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], env=pace.env, check=True)
