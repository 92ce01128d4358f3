import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pace.actions.mcp import catalogue, json_file, server_file
from pace.actions.mcp.entry import Entry, parse
from pace.actions.mcp.secrets import hidden
from pace.core import paths
from pace.core.errors import BadInputError

PLAIN = '{"mcpServers": {"a": {"command": "run", "args": ["-p", "80"], "env": {"ON": "true"}}}}'
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.sampled_from(['//"', "/*,]", "\\"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


def test_the_file_is_in_one_place_unless_pace_is_moved(mcp, tmp_path, monkeypatch):
    assert paths.mcp_servers_file() == mcp.file
    monkeypatch.delenv("PACE_HOME")
    assert paths.mcp_servers_file() == tmp_path / ".config/pace/mcp-servers.json"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + PLAIN.replace(", ", ",\r\n"),
        PLAIN.replace("mcpServers", "servers"),
        PLAIN.replace("mcpServers", "mcp_servers").replace("command", "Command "),
        PLAIN.replace('"80"', "80").replace('"true"', "true"),
        PLAIN.replace('"run", "args": ["-p", "80"]', '" run -p 80", "cwd": null'),
        PLAIN.replace('"80"]', '"80", /* port */ ], // more\n"type": "stdio"'),
        PLAIN.replace("80", "${PORT}").replace("true", "${UNSET:-true}"),
        PLAIN.replace("80", "${env:PORT}").replace('"args"', '"timeout": 60000, "args"'),
    ],
)
def test_ways_of_writing_one_entry(mcp, monkeypatch, text):
    monkeypatch.setenv("PORT", "80")
    mcp.file.write_bytes(text.encode())
    assert server_file.load() == {"a": parse("a", json.loads(PLAIN)["mcpServers"]["a"])}


@pytest.mark.parametrize("key", ["cwd", "workingDirectory"])
def test_a_folder_may_start_at_home(mcp, tmp_path, key):
    assert parse("a", {"command": "run", key: "~/code"}).cwd == str(tmp_path / "code")


@pytest.mark.parametrize(
    ("entry", "named"),
    [
        ({}, "command or a url"),
        ({"url": "host/hunter22"}, "https://"),
        ({"command": "run", "args": "hunter22"}, "args"),
        ({"command": "KEY=hunter22 run"}, "env"),
        ({"command": "run", "env": {"KEY": ["hunter22"]}}, "env.KEY"),
        ({"command": "run", "env": {"KEY": "${input:key}"}}, "input:key"),
    ],
)
def test_a_wrong_entry_is_explained_and_spoils_no_other(mcp, entry, named):
    mcp.write(wrong=entry, right={"command": "run"}, off={"disabled": "true"})
    wrong, right, off = server_file.load().values()
    assert named in str(wrong)
    assert "hunter22" not in str(wrong)
    assert (type(right), off) == (Entry, None)


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN[:-1].encode(), PLAIN.encode("utf-16"), b"[]", b"[" * 100_000, b" " * 300_000),
        *(b'{"mcpServers": []}', b'{"a": {"command": "run"}}', b'{"servers": {"a": 1, "a": 2}}'),
        *(b'{"servers": {"a": 1}, "mcpServers": {"a": 2}}', PLAIN.encode() + b"// mine"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_kept_whole_is_not_written(mcp, content):
    mcp.file.write_bytes(content)
    for change in lambda: server_file.add("b", {"command": "run"}), lambda: server_file.remove("a"):
        with pytest.raises(BadInputError, match=r"mcp-servers\.json"):
            change()
    assert mcp.file.read_bytes() == content


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(JSON, JSON)
def test_a_change_keeps_all_else_in_order(mcp, other, entry):
    text = json.dumps({"z": other, "servers": {"y": entry, "b": {}}, "a": 1})
    mcp.file.write_text(text)
    server_file.add("c", {"command": "run"})
    assert list(server_file.load()) == ["y", "b", "c"]
    server_file.remove("c")
    assert json.dumps(json_file.read(mcp.file)) == text
    assert mcp.file.stat().st_mode & 0o777 == 0o600


def test_changes_at_the_same_time_are_all_kept(mcp):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: server_file.add(name, {"command": "run"}), "abcdef"))
    assert sorted(server_file.load()) == list("abcdef")


@pytest.mark.parametrize(
    "entry",
    [
        {"command": "run", "env": {"GITHUB_TOKEN": "hunter22"}},
        {"command": "run", "env": {"DATABASE": "postgres://me:hunter22@localhost/db"}},
        {"command": "run", "args": ["--api-key", "hunter22"]},
        {"command": "run", "args": ["--password=hunter22"]},
        {"command": "run", "args": ["--header", "Authorization: Bearer hunter22"]},
        {"command": "run", "args": ["http://localhost/mcp?token=hunter22"]},
        {"url": "http://me:hunter22@localhost"},
        {"url": "http://localhost", "headers": {"Authorization": "Bearer hunter22"}},
    ],
)
def test_secrets_are_hidden_wherever_they_are_written(mcp, entry):
    assert hidden("hunter22 at localhost", parse("a", entry)) == "••• at localhost"


@pytest.mark.parametrize(
    ("entry", "reach"),
    [
        ({"command": "uvx mcp-server-time==1.0"}, "local"),
        ({"command": "npx -y @modelcontextprotocol/server-memory@latest"}, "local"),
        ({"command": "/opt/bin/mcp-server-fetch"}, "network"),
        ({"command": "uvx --from other mcp-server-time"}, "unknown"),
        ({"command": "npx mcp-server-time"}, "unknown"),
        ({"url": "http://127.0.0.1:1/mcp"}, "unknown"),
        ({"url": "https://localhost@far.invalid/mcp"}, "remote"),
    ],
)
def test_only_known_servers_count_as_on_device(mcp, entry, reach):
    assert catalogue.reach(parse("a", entry)) == reach


def test_a_server_that_is_not_installed_is_pinned_and_its_needs_are_named(mcp, monkeypatch):
    monkeypatch.setenv("PATH", "")
    entry = parse("fetch", catalogue.written("fetch", []))
    assert (entry.command, entry.args) == ("uvx", ["mcp-server-fetch@2026.10.24"])
    notes = " ".join(catalogue.notes(entry))
    assert all(each in notes for each in ("on-device promise", "install uv", "downloads"))
