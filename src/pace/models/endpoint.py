"""HTTP with a server on this machine, within limits. Each failure is one sentence."""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress

from pace.core.errors import BadInputError, UnavailableError
from pace.models.chat import Json
from pace.privacy import door

REPLY_SECONDS = 180  # a server may have to load its model first
MOST_REPLY_BYTES = 8 * 2**20


class ServerError(UnavailableError):
    def __init__(self, message: str, status: int | None) -> None:
        super().__init__(message)
        self.status = status


class Endpoint:
    """`table` names the settings, TABLE.url and TABLE.model, to which its errors point."""

    def __init__(self, table: str, url: str) -> None:
        if not (parsed := door.loopback_url(url)):
            raise BadInputError(
                f"{table}.url is not an address on this computer, so Pace never contacts it: "
                "give one such as http://localhost:1234/v1."
            )
        path = parsed.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self.table = table
        self.url = str(parsed.copy_with(path=path, query=None, fragment=None))
        self.shown = f"{parsed.scheme}://{parsed.netloc.decode()}{path}"  # with no password

    async def json(self, url: str, body: Json | None = None) -> Json:
        """Empty if the answer is no JSON object."""
        async with self.lines(url, body) as lines:
            return await _object(lines)

    @asynccontextmanager
    async def lines(self, url: str, body: Json | None) -> AsyncIterator[AsyncIterator[bytes]]:
        try:
            async with (
                asyncio.timeout(REPLY_SECONDS),
                door.loopback_request(url, body) as response,
                aclosing(self._split(response)) as lines,
            ):
                if not response.is_success:
                    status = response.status_code
                    answer = await _object(lines)
                    why = cause(answer.get("error", answer)) or tidied(response.reason_phrase)
                    raise self.failure(f"answered {status} ({why})", status)
                yield lines
        except TimeoutError:
            raise self.failure(f"took more than {REPLY_SECONDS} seconds") from None
        except door.NetworkError as error:
            raise UnavailableError(
                f"{self.shown} does not answer ({tidied(str(error)) or type(error).__name__}): "
                f"start that server, or run `pace config unset {self.table}.url`."
            ) from error

    def failure(self, what: str, status: int | None = None) -> ServerError:
        fix = f"check that server, {self.table}.url and {self.table}.model"
        return ServerError(f"{self.shown} {what}: {fix}.", status)

    async def _split(self, response: door.Response) -> AsyncGenerator[bytes]:
        pending = bytearray()
        async for block in response.aiter_raw():
            if response.num_bytes_downloaded > MOST_REPLY_BYTES:
                raise self.failure(f"sent more than {MOST_REPLY_BYTES // 2**20} MB")
            *ends, rest = block.split(b"\n")
            for end in ends:
                yield bytes(pending + end)
                pending.clear()
            pending += rest
        yield bytes(pending)


def cause(error: object) -> str:
    """Some servers give an error as text, and some as an object with a message."""
    return tidied(str(error.get("message", "") if isinstance(error, dict) else error))


def tidied(text: str) -> str:
    """A server's words, fit for one line of a terminal."""
    return "".join(each if each.isprintable() else " " for each in text[:200]).strip(" .")


async def _object(lines: AsyncIterator[bytes]) -> Json:
    content = b"".join([line async for line in lines])
    with suppress(ValueError, RecursionError):
        if isinstance(parsed := json.loads(content), dict):
            return parsed
    return {}
