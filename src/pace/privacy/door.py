"""The one way out of the machine, and the guard that shuts every other."""

import ipaddress
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import httpx2

from pace.core.errors import UnavailableError

Client = httpx2.Client
Response = httpx2.Response
NetworkError = (httpx2.HTTPError, httpx2.InvalidURL)

_NO_PROXY = dict.fromkeys(["all://localhost", "all://127.0.0.1", "all://[::1]"])
_open: ContextVar[bool] = ContextVar("open", default=False)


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
    if host and not is_loopback(host) and not _open.get():
        raise PermissionError(f"Pace does not connect to {host}: nothing leaves this machine.")
