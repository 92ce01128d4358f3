"""Serves the control socket, to one assistant at a time and only its owner."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from filelock import FileLock, Timeout

from pace.control.messages import MAX_REQUEST_BYTES, Json, decode, encode, failure
from pace.core import paths
from pace.core.actions import Answer
from pace.core.errors import BadInputError, PaceError
from pace.core.files import private_folder, writing

Handler = Callable[[str, Json], Awaitable[Json]]

_MOST_WAITING = 16


class Peer:
    """One connected client. It is also the `Asker` of its own requests."""

    def __init__(self, writer: asyncio.StreamWriter) -> None:
        self._writer = writer
        self._loop = asyncio.get_running_loop()
        self.lines: asyncio.Queue[bytes] = asyncio.Queue(maxsize=_MOST_WAITING)

    def notify(self, message: str) -> None:
        """Safe to call from any thread."""
        self._loop.call_soon_threadsafe(self._writer.write, encode({"notice": message}))

    async def confirm(self, question: str) -> bool:
        return await self._reply({"question": question, "is_open": False}) is True

    async def ask(self, question: str, understand: Callable[[str], Answer | None]) -> Answer | None:
        reply = await self._reply({"question": question, "is_open": True})
        return understand(reply) if isinstance(reply, str) else None

    async def answer_with(self, handler: Handler) -> None:
        while True:
            try:
                request = decode(await self.lines.get())
                result = await handler(str(request.get("command")), request.get("arguments", {}))
                self._writer.write(encode({"result": result}))
            except PaceError as error:
                self.refuse(error)
            with suppress(ConnectionError):  # the reader sees it too, and ends this
                await self._writer.drain()

    def refuse(self, error: PaceError) -> None:
        self._writer.write(encode(failure(error)))

    async def _reply(self, question: Json) -> object:
        self._writer.write(encode(question))
        return decode(await self.lines.get()).get("answer")


@asynccontextmanager
async def serving(handler_for: Callable[[Peer], Handler]) -> AsyncIterator[None]:
    path = paths.socket_file()
    folder = private_folder(path.parent)
    if folder.stat().st_uid != os.getuid():
        raise PaceError(f"{folder} belongs to another user: set PACE_HOME to a folder of yours.")
    lock = FileLock(path.with_suffix(".lock"), timeout=0, mode=0o600)
    listener = socket.socket(socket.AF_UNIX)
    with listener:
        with writing(path):
            try:
                lock.acquire()
            except Timeout:
                raise PaceError("Pace is already running: use that one, or stop it.") from None
            path.unlink(missing_ok=True)  # left by a crash
            listener.bind(str(path))
            path.chmod(0o600)  # before it listens, so nobody else can ever connect
        server = await asyncio.start_unix_server(
            lambda reader, writer: _serve(reader, writer, handler_for),
            sock=listener,
            limit=MAX_REQUEST_BYTES,
        )
        try:
            yield
        finally:
            server.close()
            path.unlink(missing_ok=True)
            lock.release()


async def _serve(
    reader: asyncio.StreamReader,
    writer: asyncio.StreamWriter,
    handler_for: Callable[[Peer], Handler],
) -> None:
    """Reads while it answers, so that a client that leaves stops its own request."""
    peer = Peer(writer)
    answering = asyncio.create_task(peer.answer_with(handler_for(peer)))
    answering.add_done_callback(lambda _: writer.close())
    try:
        with suppress(ConnectionError, asyncio.CancelledError):  # either side is going away
            while line := await reader.readline():
                peer.lines.put_nowait(line)
    except ValueError:
        peer.refuse(BadInputError(f"The message is over {MAX_REQUEST_BYTES:,} bytes: shorten it."))
    except asyncio.QueueFull:
        peer.refuse(BadInputError("Too many messages are waiting: read each answer first."))
    finally:
        answering.cancel()
