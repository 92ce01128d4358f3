"""Reads files from Hugging Face, or the mirror that `HF_ENDPOINT` names."""

import hashlib
import os
import re
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from pace.core.errors import UnavailableError
from pace.privacy import door

_SHA256 = re.compile(r"[0-9a-f]{64}")
_CREDENTIALS = re.compile(r"(?<=//)[^/]*@")


class _ConnectionLostError(UnavailableError):
    pass


class Repository:
    """Its errors are clauses with the cause and the fix, to follow the name of the model."""

    def __init__(self, client: door.Client, name: str, revision: str) -> None:
        self._client = client
        self._name = name
        self._revision = revision
        self._endpoint = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
        self._hub = _CREDENTIALS.sub("", self._endpoint)
        self._headers = {"Accept-Encoding": "identity"}  # so that sizes and ranges are the file's
        if token := os.environ.get("HF_TOKEN", "").strip():
            self._headers["Authorization"] = f"Bearer {quote(token)}"

    def file_names(self) -> list[str]:
        with self._request("GET", f"api/models/{self._name}") as response:
            response.read()
            try:
                return [str(entry["rfilename"]) for entry in response.json()["siblings"]]
            except (ValueError, KeyError, TypeError):
                raise UnavailableError(
                    f"{self._hub} did not answer as a hub does, so check the connection"
                ) from None

    def download(self, name: str, target: Path, progress: Callable[[int, int], None]) -> None:
        """`target` appears only once it is whole. An earlier attempt is resumed."""
        address = f"{self._name}/resolve/{self._revision}/{quote(name)}"
        size, tag = self._describe(address)
        # With the tag in its name, a part of an older version is never continued.
        part = target.with_name(f"{target.name}.{zlib.crc32(tag.encode()):08x}.part")
        if not size:  # nothing would tell a finished part from an unfinished one
            part.unlink(missing_ok=True)
        part.touch()
        needed = size - part.stat().st_size
        if needed > shutil.disk_usage(part).free:
            raise UnavailableError(
                f"the disk is too full for {needed / 1e6:,.0f} MB more, "
                "so free some space or set PACE_MODELS to another folder"
            )
        if needed > 0 or not size:
            self._finish(address, part, lambda done: progress(done, size))
        if (size and part.stat().st_size != size) or not _matches(part, tag):
            part.unlink()
            raise UnavailableError(f"{name} arrived damaged, so try again")
        part.replace(target)

    def _describe(self, address: str) -> tuple[int, str]:
        """The size of a file, or 0, and the tag of its version."""
        with self._request("HEAD", address) as response:
            # For a large file the hub's own answer holds the SHA-256; the store it redirects to
            # has a tag of another kind.
            linked = (each.headers.get("x-linked-etag") for each in [*response.history, response])
            tag = next(filter(None, linked), response.headers.get("etag", ""))
            return int(response.headers.get("content-length", 0)), tag.strip('"')

    def _finish(self, address: str, part: Path, progress: Callable[[int], None]) -> None:
        """Reconnects for as long as each connection gets further than the last."""
        while True:
            have = part.stat().st_size
            try:
                with (
                    self._request("GET", address, start=have) as response,
                    part.open("ab" if response.status_code == 206 else "wb") as file,
                ):
                    for block in response.iter_bytes():
                        file.write(block)
                        progress(file.tell())
                return
            except _ConnectionLostError:
                if part.stat().st_size <= have:
                    raise

    @contextmanager
    def _request(self, method: str, path: str, start: int = 0) -> Iterator[door.Response]:
        headers = self._headers | ({"Range": f"bytes={start}-"} if start else {})
        try:
            with self._client.stream(method, f"{self._endpoint}/{path}", headers=headers) as reply:
                if not reply.is_success:
                    status = f"{reply.status_code} {reply.reason_phrase}".strip()
                    raise UnavailableError(f"{self._hub} answered {status}, so {_fix(reply)}")
                yield reply
        except door.NetworkError as error:
            cause = str(error).rstrip(".") or type(error).__name__
            raise _ConnectionLostError(
                f"{self._hub} could not be reached ({cause}), "
                "so check the connection and try again, which resumes the download"
            ) from error


def _fix(reply: door.Response) -> str:
    if reply.status_code in (401, 403):  # the hub says this of a misspelt name too
        return "check the name, or set HF_TOKEN if the model is gated"
    return "check the name" if reply.status_code == 404 else "try again later"


def _matches(path: Path, tag: str) -> bool:
    if not _SHA256.fullmatch(tag):
        return True
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == tag
