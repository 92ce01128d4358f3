"""The one way out of the machine, and the guard that shuts every other."""

import ipaddress
import json
import socket
import sys
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from typing import Any

import httpx2

from pace.core.errors import UnavailableError

Client = httpx2.Client
Response = httpx2.Response
NetworkError = (httpx2.HTTPError, httpx2.InvalidURL)

_NO_PROXY = dict.fromkeys(["all://localhost", "all://127.0.0.1", "all://[::1]"])
_open: ContextVar[bool] = ContextVar("open", default=False)
_being_reached: list[str] = []  # asyncio looks names up on a thread that `_open` does not reach


@contextmanager
def download_client() -> Iterator[Client]:
    """A client for fetching models, which sends nothing of the user's."""
    timeout = httpx2.Timeout(60, connect=10)
    try:
        client = Client(follow_redirects=True, timeout=timeout, mounts=_NO_PROXY)
    except (ImportError, ValueError, OSError, httpx2.InvalidURL) as error:
        raise UnavailableError(
            "the proxy or certificate settings cannot be used, so check that HTTPS_PROXY and "
            "ALL_PROXY name an http:// proxy and that SSL_CERT_FILE exists"
        ) from error
    token = _open.set(True)
    try:
        with client:
            yield client
    finally:
        _open.reset(token)


def loopback_url(text: str) -> httpx2.URL | None:
    """`text` as the client itself reads it, if that is a web address on this machine."""
    try:
        url = httpx2.URL(text if "://" in text else f"http://{text}")
        is_web = url.scheme in ("http", "https") and 0 <= (url.port or 0) < 2**16
        return url if is_web and is_loopback(url.host) else None
    except (httpx2.InvalidURL, UnicodeError):
        return None


@asynccontextmanager
async def loopback_request(url: str, body: object = None) -> AsyncIterator[Response]:
    """A GET, or a POST of `body` as JSON. No proxy or redirect can take it off the machine.

    Only connecting has a time limit here.
    """
    if not (target := loopback_url(url)):
        raise PermissionError("Pace sends this only to a server on this machine.")
    headers = {"Accept-Encoding": "identity", "Content-Type": "application/json"}
    method, content = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
    timeout = httpx2.Timeout(None, connect=3)
    async with (
        httpx2.AsyncClient(trust_env=False, follow_redirects=False, timeout=timeout) as client,
        client.stream(method, target, content=content, headers=headers) as response,
    ):
        yield response


def chosen_server_client(url: str, headers: Mapping[str, str]) -> httpx2.AsyncClient:
    """A client for a server that the user named. It reaches that host, directly, and no other.

    Only connecting has a time limit here.
    """
    return httpx2.AsyncClient(
        transport=_OneHost(httpx2.URL(url)),
        headers=headers,
        trust_env=False,
        timeout=httpx2.Timeout(None, connect=10),
    )


class _OneHost(httpx2.AsyncHTTPTransport):
    def __init__(self, url: httpx2.URL) -> None:
        super().__init__()
        self._host = url.raw_host.decode()

    async def handle_async_request(self, request: httpx2.Request) -> Response:
        if request.url.raw_host.decode() != self._host:
            raise httpx2.ConnectError(f"Pace connects only to {self._host} for this server.")
        token = _open.set(True)
        _being_reached.append(self._host)
        try:
            return await super().handle_async_request(request)
        finally:
            _being_reached.remove(self._host)
            _open.reset(token)


def install_guard() -> None:
    """From now on, Python code in this process reaches only loopback, except through the door."""
    sys.addaudithook(_guard)


def is_loopback(host: str) -> bool:
    """Judged from the name alone, since even looking a name up tells someone of it."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.lower() == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def _guard(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    elif event == "socket.getnameinfo":
        host = arguments[0][0]
    elif event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        connection, address = arguments
        is_internet = connection.family in (socket.AF_INET, socket.AF_INET6)
        host = address[0] if is_internet and address else None
    else:
        return
    if isinstance(host, bytes):
        host = host.decode("ascii", "replace")
    if event == "socket.getaddrinfo" and host in _being_reached:
        return
    if host and not is_loopback(host) and not _open.get():
        raise PermissionError(f"Pace does not connect to {host}: nothing leaves this machine.")
