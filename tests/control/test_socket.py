import asyncio
import os
import socket
from contextlib import asynccontextmanager, closing, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.control.client import Client, connect
from pace.control.messages import MAX_REQUEST_BYTES, decode, encode
from pace.control.server import serving
from pace.core import paths
from pace.core.errors import BadInputError, PaceError

ECHO = encode({"command": "echo", "arguments": {"a": 1}})


class Assistant:
    def __init__(self):
        self.started, self.stopped = asyncio.Event(), asyncio.Event()

    def __call__(self, peer):
        async def handle(command, arguments):
            match command:
                case "echo":
                    return arguments
                case "delete":
                    peer.notify("Careful.")
                    return {"approved": await peer.confirm("Sure?")}
                case "fail":
                    raise PaceError("It failed.")
                case "wait":
                    self.started.set()
                    try:
                        await asyncio.Event().wait()
                    finally:
                        self.stopped.set()
            raise BadInputError("No such command.")

        return handle


@pytest.fixture
async def assistant():
    async with serving(assistant := Assistant()):
        yield assistant


async def call(command, arguments, **callbacks):
    with closing(connect(timeout=10)) as client:
        return await asyncio.to_thread(client.call, command, arguments, **callbacks)


@asynccontextmanager
async def sent(content):
    reader, writer = await asyncio.open_unix_connection(paths.socket_file())
    with closing(writer):
        writer.write(content)
        yield reader, writer


async def test_results_and_errors_reach_the_client(assistant):
    assert await call("echo", {"text": "Zoë\n\udcff"}) == {"text": "Zoë\n\udcff"}
    for command, status in ("fail", 1), ("other", 2):
        with pytest.raises(PaceError) as raised:
            await call(command, {})
        assert raised.value.exit_status == status


@pytest.mark.parametrize("answer", [True, False, "yes", 1, None])
async def test_only_true_approves(assistant, answer):
    notices = []
    result = await call("delete", {}, on_notice=notices.append, prompt=lambda *_: answer)
    assert result == {"approved": answer is True}
    assert notices == ["Careful."]


async def test_only_the_owner_can_connect(assistant):
    path = paths.socket_file()
    assert path.stat().st_mode & 0o777 == 0o600
    assert path.parent.stat().st_mode & 0o777 == 0o700


async def test_what_belongs_to_another_user_is_not_trusted(assistant, monkeypatch):
    path, someone_else = paths.socket_file(), os.getuid() + 1
    with monkeypatch.context() as patch:
        patch.setattr(paths, "socket_file", lambda: path)
        patch.setattr(os, "getuid", lambda: someone_else)
        assert connect() is None
        with pytest.raises(PaceError, match="another user"):
            async with serving(assistant):
                pass


@pytest.mark.parametrize(
    "line",
    [b"", b"{", b"[]", b"{}", b"\xff\xfe\x00", b"[" * 200_000, b'{"a":' * 100_000, b"9" * 9_000],
    ids=lambda line: repr(line[:6]),
)
async def test_a_malformed_message_is_refused_and_the_next_is_answered(assistant, line):
    async with sent(line + b"\n" + ECHO) as (reader, _):
        assert decode(await reader.readline())["bad_input"]
        assert decode(await reader.readline()) == {"result": {"a": 1}}


async def test_an_over_long_message_is_refused_on_both_sides(assistant):
    with pytest.raises(BadInputError, match="1,000,000 bytes"):
        await call("echo", {"text": "a" * MAX_REQUEST_BYTES})
    async with sent(b"a" * (MAX_REQUEST_BYTES + 1)) as (reader, _):
        assert "1,000,000 bytes" in decode(await reader.readline())["error"]
    assert await call("echo", {}) == {}


@pytest.mark.parametrize("waiting", [0, 3, 100])
async def test_a_client_that_leaves_stops_its_request_and_holds_up_nobody(assistant, waiting):
    async with sent(encode({"command": "wait"})) as (_, writer):
        await assistant.started.wait()
        writer.write(ECHO * waiting)
        assert await call("echo", {}) == {}
    await asyncio.wait_for(assistant.stopped.wait(), 10)


async def test_a_second_assistant_leaves_the_first_running(assistant):
    with pytest.raises(PaceError, match="already running"):
        async with serving(Assistant()):
            pass
    assert await call("echo", {}) == {}


async def test_a_socket_left_by_a_crash_is_replaced(pace):
    path = paths.socket_file()
    path.parent.mkdir(mode=0o700, exist_ok=True)
    with socket.socket(socket.AF_UNIX) as crashed:
        crashed.bind(str(path))
    run = pace("status", "--json")
    assert (run.status, run.rows) == (1, [{"ready": False}])
    async with serving(Assistant()):
        assert await call("echo", {}) == {}
    assert connect() is None


async def test_a_home_too_deep_for_a_socket_works(monkeypatch, home):
    monkeypatch.setenv("PACE_HOME", str(home / ("deep" * 40)))
    async with serving(Assistant()):
        assert await call("echo", {}) == {}
    paths.socket_file().with_suffix(".lock").unlink(missing_ok=True)


@pytest.mark.parametrize("last_words", [b"", b'{"result": {"re'])
def test_an_assistant_that_dies_is_a_failure_and_not_bad_input(last_words):
    ours, theirs = socket.socketpair()
    with theirs, closing(Client(ours)) as client:
        theirs.sendall(last_words)
        theirs.shutdown(socket.SHUT_WR)
        with pytest.raises(PaceError, match="did not answer") as raised:
            client.call("status", {})
    assert raised.value.exit_status == 1


@given(st.binary())
def test_any_bytes_are_a_message_or_bad_input(line):
    with suppress(BadInputError):
        assert isinstance(decode(line), dict)


@given(st.dictionaries(st.text(), st.none() | st.integers() | st.text()))
def test_any_message_travels_on_one_line(message):
    (line,) = encode(message).splitlines()
    assert decode(line) == message
