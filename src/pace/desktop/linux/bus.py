"""The connection to the accessibility bus."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus
from dbus_fast.errors import DBusFastError

from pace.core.errors import UnavailableError

CONNECT_SECONDS = 3.0
REGISTRY = "org.a11y.atspi.Registry"
FOCUS_SIGNALS = "interface='org.a11y.atspi.Event.Object',member='StateChanged',arg0='focused'"
CONNECTION_ERRORS = (OSError, EOFError, DBusFastError)


class CallError(Exception):
    """The app has gone, or the object has, or it does not have that method."""


async def connect() -> MessageBus:
    async with _reaching():
        address = os.environ.get("AT_SPI_BUS_ADDRESS")
        return await _join(address or await _ask_launcher("org.a11y.Bus.GetAddress"))


async def call(
    bus: MessageBus, peer: str, path: str, method: str, signature: str = "", *arguments: object
) -> Any:
    """Call a method by its full name, and return its result, or its several results."""
    interface, _, member = method.rpartition(".")
    message = Message(peer, path, interface, member, signature=signature, body=list(arguments))
    try:
        reply = await bus.call(message) if bus.connected else None
    except CONNECTION_ERRORS as error:
        raise _lost() from error
    if reply is None:
        raise _lost()
    if reply.message_type is MessageType.ERROR:
        raise CallError(reply.error_name)
    return reply.body[0] if len(reply.body) == 1 else reply.body


async def ask_daemon(bus: MessageBus, method: str, argument: str) -> Any:
    daemon = "org.freedesktop.DBus"
    return await call(bus, daemon, "/org/freedesktop/DBus", f"{daemon}.{method}", "s", argument)


async def is_on() -> bool:
    return bool((await _status("Get", "ss")).value)


async def switch_on() -> None:
    await _status("Set", "ssv", Variant("b", True))


async def _status(verb: str, signature: str, *value: Variant) -> Any:
    method = f"org.freedesktop.DBus.Properties.{verb}"
    async with _reaching():
        return await _ask_launcher(method, signature, "org.a11y.Status", "IsEnabled", *value)


@asynccontextmanager
async def _reaching() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            yield
    except (CallError, *CONNECTION_ERRORS) as error:
        raise UnavailableError(
            "Pace cannot see other apps because there is no accessibility bus; "
            "run it in a desktop session with at-spi2-core installed."
        ) from error


def _lost() -> UnavailableError:
    return UnavailableError("The connection to the accessibility bus was lost; try again.")


async def _ask_launcher(method: str, signature: str = "", *arguments: object) -> Any:
    session = await MessageBus().connect()
    try:
        return await call(session, "org.a11y.Bus", "/org/a11y/bus", method, signature, *arguments)
    finally:
        session.disconnect()


async def _join(address: str) -> MessageBus:
    bus = await MessageBus(address).connect()
    try:
        # Chromium marks no window as active until someone has asked for events.
        register = ("/org/a11y/atspi/registry", f"{REGISTRY}.RegisterEvent")
        await call(bus, REGISTRY, *register, "sass", "window:activate", [], "")
        await call(bus, REGISTRY, *register, "sass", "object:state-changed:focused", [], "")
        await ask_daemon(bus, "AddMatch", FOCUS_SIGNALS)
    except BaseException:
        bus.disconnect()
        raise
    return bus
