"""The connection to the accessibility bus."""

import asyncio
import os
from typing import Any

from dbus_fast import Message, MessageType
from dbus_fast.aio import MessageBus
from dbus_fast.errors import DBusFastError

from pace.core.errors import UnavailableError

CONNECT_SECONDS = 3.0
REGISTRY = "org.a11y.atspi.Registry"
CONNECTION_ERRORS = (OSError, EOFError, DBusFastError)


class CallError(Exception):
    """The app has gone, or the object has, or it does not have that method."""


async def connect() -> MessageBus:
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            return await _join(os.environ.get("AT_SPI_BUS_ADDRESS") or await _find_address())
    except (CallError, *CONNECTION_ERRORS) as error:
        raise UnavailableError(
            "Pace cannot see other apps because there is no accessibility bus; "
            "run it in a desktop session with at-spi2-core installed."
        ) from error


async def call(
    bus: MessageBus, peer: str, path: str, method: str, signature: str = "", *arguments: object
) -> Any:
    """Call a method by its full name, and return its first result if it has one."""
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
    return reply.body[0] if reply.body else None


def _lost() -> UnavailableError:
    return UnavailableError("The connection to the accessibility bus was lost; try again.")


async def _find_address() -> str:
    session = await MessageBus().connect()
    try:
        return str(await call(session, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus.GetAddress"))
    finally:
        session.disconnect()


async def _join(address: str) -> MessageBus:
    bus = await MessageBus(address).connect()
    try:
        # Chromium marks no window as active until someone has asked for events.
        register = ("/org/a11y/atspi/registry", f"{REGISTRY}.RegisterEvent")
        await call(bus, REGISTRY, *register, "sass", "window:activate", [], "")
    except BaseException:
        bus.disconnect()
        raise
    return bus
