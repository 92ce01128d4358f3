"""A short visit to the session's or the system's message bus."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from dbus_fast import BusType
from dbus_fast.aio import MessageBus

from pace.core.errors import UnavailableError
from pace.desktop.linux.bus import CONNECT_SECONDS, CONNECTION_ERRORS, CallError


@asynccontextmanager
async def visiting(kind: BusType, failure: str) -> AsyncIterator[MessageBus]:
    """Whatever goes wrong on the bus becomes the one sentence `failure`."""
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            bus = await MessageBus(bus_type=kind).connect()
            try:
                yield bus
            finally:
                bus.disconnect()
    except (CallError, UnavailableError, *CONNECTION_ERRORS) as error:
        raise UnavailableError(failure) from error
