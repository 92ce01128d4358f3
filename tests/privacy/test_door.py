"""Nothing here can connect out, even if the guard is broken.

For hosts off the machine, the tests only raise the audit event that Python raises before the call.
"""

import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.core.errors import UnavailableError
from pace.privacy import door
from tests.support.hub import serving_hub

# A guard cannot be taken off again, so it gets a process of its own.
GUARDED = """
import socket, sys, threading
from urllib.parse import urlsplit
from pace.privacy import door

def allowed(event, *arguments):
    try:
        sys.audit(event, *arguments)
    except PermissionError:
        return False
    return True

def may_look_up(host):
    return allowed("socket.getaddrinfo", host, 80, 0, 0, 0)

door.install_guard()
"""


def guarded(code):
    run = subprocess.run([sys.executable, "-c", GUARDED + code], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


def test_the_guard_refuses_every_way_out():
    guarded("""
for url in "http://localhost.example.com", "http://127.0.0.1@example.com":
    assert not may_look_up(urlsplit(url).hostname), url
assert not may_look_up(b"example.com")
for event in "socket.gethostbyname", "socket.gethostbyaddr":
    assert not allowed(event, "192.0.2.1"), event
assert not allowed("socket.getnameinfo", ("192.0.2.1", 80))
for event in "socket.connect", "socket.sendto", "socket.sendmsg":
    assert not allowed(event, socket.socket(), ("192.0.2.1", 80)), event
""")


def test_the_guard_lets_loopback_and_unix_sockets_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    guarded("""
server = socket.create_server(("127.0.0.1", 0))
socket.socket().connect(server.getsockname())
assert may_look_up("localhost")
local = socket.create_server("a.sock", family=socket.AF_UNIX)
client = socket.socket(socket.AF_UNIX)
client.connect("a.sock")
client.sendmsg([b"hello"])
""")


def test_the_door_opens_only_for_the_download_and_its_thread():
    guarded("""
elsewhere = []
with door.download_client():
    assert may_look_up("example.com")
    thread = threading.Thread(target=lambda: elsewhere.append(may_look_up("example.com")))
    thread.start()
    thread.join()
assert elsewhere == [False]
assert not may_look_up("example.com")
""")


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST", "127.8.0.1", "::1", "::ffff:127.0.0.1"])
def test_loopback(host):
    assert door.is_loopback(host)


@given(st.sampled_from(["localhost", "127.0.0.1"]), st.sampled_from(".@-"), st.text(min_size=1))
def test_a_name_that_only_starts_like_loopback_is_not(start, joint, rest):
    assert not door.is_loopback(start + joint + rest)


@given(st.ip_addresses(v=4))
def test_only_127_is_loopback_however_it_is_written(address):
    expected = address.packed[0] == 127
    assert door.is_loopback(str(address)) == door.is_loopback(f"::ffff:{address}") == expected


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "ALL_PROXY"])
def test_a_proxy_never_sees_what_is_meant_for_loopback(monkeypatch, variable):
    with serving_hub() as hub, serving_hub() as proxy:
        monkeypatch.setenv(variable, proxy.url)
        with door.download_client() as client:
            client.get(hub.url)
    assert (len(hub.requests), proxy.requests) == (1, [])


def test_a_proxy_that_cannot_be_used_is_named(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "gopher://127.0.0.1")
    with pytest.raises(UnavailableError, match="ALL_PROXY"), door.download_client():
        pass


@pytest.mark.parametrize(
    "url", ["localhost:1", "HTTP://LocalHost/v1", "https://127.8.0.1:1", "http://a:b@[::1]:1/v1"]
)
def test_addresses_on_this_machine(url):
    assert door.loopback_url(url)


@pytest.mark.parametrize(
    "url",
    [
        *("", "http://", "ftp://localhost", "http://localhost:99999", "http://localhost:-1"),
        *("http://localhost.invalid", "http://127.0.0.1.invalid", "http://0.0.0.0", "http://[::1"),
        *("http://localhost@far.invalid", "http://far.invalid#@localhost", "http://192.0.2.1"),
        *("http://far.invalid/localhost", "far.invalid/?http://localhost", "http://xn--"),
    ],
)
def test_addresses_that_are_not(url):
    assert door.loopback_url(url) is None


@given(st.text() | st.lists(st.sampled_from([*"/:@#?\\[].1", "localhost", "http://"])).map("".join))
def test_an_accepted_address_reads_the_same_again(text):
    if url := door.loopback_url(text):
        assert door.loopback_url(str(url)).host == url.host
