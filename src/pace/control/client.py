"""Talks to the running assistant. It imports little, so that `pace status` is quick."""

import os
import socket
from collections.abc import Callable
from contextlib import suppress

from pace.control.messages import MAX_REQUEST_BYTES, Json, decode, encode
from pace.core import paths
from pace.core.errors import BadInputError, PaceError

# Gives the words of the reply to an open question, and a yes or no to any other.
Prompt = Callable[[str, bool], str | bool]


class Client:
    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._lines = connection.makefile("rb")

    def call(
        self,
        command: str,
        arguments: Json,
        on_notice: Callable[[str], None] = lambda _: None,
        prompt: Prompt = lambda *_: False,
    ) -> Json:
        request = encode({"command": command, "arguments": arguments})
        if len(request) > MAX_REQUEST_BYTES:
            raise BadInputError(f"The request is over {MAX_REQUEST_BYTES:,} bytes: shorten it.")
        with suppress(ConnectionError, TimeoutError):
            self._connection.sendall(request)
            while (line := self._lines.readline()).endswith(b"\n"):  # or it ended mid-answer
                message = decode(line)
                if "notice" in message:
                    on_notice(message["notice"])
                elif "question" in message:
                    answer = prompt(message["question"], message["is_open"])
                    self._connection.sendall(encode({"answer": answer}))
                elif "error" in message:
                    raise (BadInputError if message["bad_input"] else PaceError)(message["error"])
                else:
                    result: Json = message["result"]
                    return result
        raise PaceError("The running assistant did not answer: start it again with `pace run`.")

    def close(self) -> None:
        self._lines.close()
        self._connection.close()


def connect(timeout: float | None = None) -> Client | None:
    """None if no assistant of this user's is running."""
    path = paths.socket_file()
    connection = socket.socket(socket.AF_UNIX)
    connection.settimeout(timeout)
    with suppress(OSError):
        if path.stat().st_uid == os.getuid():
            connection.connect(str(path))
            return Client(connection)
    connection.close()
    return None
