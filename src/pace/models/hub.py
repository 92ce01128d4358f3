"""Reads files from Hugging Face, or the mirror that `HF_ENDPOINT` names."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from pace.core.errors import UnavailableError
from pace.privacy import door

_SHA256 = re.compile(r"[0-9a-f]{64}")


class Repository:
    def __init__(self, client: door.Client, name: str, revision: str) -> None:
        self._client = client
        self._name = name
        self._revision = revision
        self._endpoint = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
        self._headers = {"Accept-Encoding": "identity"}  # so that sizes and ranges are the file's
        if token := os.environ.get("HF_TOKEN"):
            self._headers["Authorization"] = f"Bearer {token}"

    def file_names(self) -> list[str]:
        with self._request("GET", f"api/models/{self._name}") as response:
            response.read()
            try:
                return [entry["rfilename"] for entry in response.json()["siblings"]]
            except (ValueError, KeyError, TypeError):
                raise UnavailableError(f"{self._endpoint} did not answer as a hub does") from None

    def download(self, name: str, target: Path, progress: Callable[[int, int], None]) -> None:
        """`target` appears only once it is whole. An earlier attempt is resumed."""
        address = f"{self._name}/resolve/{self._revision}/{quote(name)}"
        with self._request("HEAD", address) as response:
            # For a large file the hub's own answer holds the SHA-256; the store it redirects to
            # has a tag of another kind.
            hub_headers = [*response.history, response][0].headers
            tag = hub_headers.get("x-linked-etag", hub_headers.get("etag", "")).strip('"')
            size = int(response.headers.get("content-length", 0))
        # With the tag in its name, a part of an older version is never continued.
        part = target.with_name(f"{target.name}.{quote(tag, safe='')}.part")
        part.touch()
        needed = size - part.stat().st_size
        if needed > shutil.disk_usage(part).free:
            raise UnavailableError(f"{target.parent} needs {needed / 1e6:,.0f} MB of free space")
        if needed > 0 or not size:
            self._continue(address, part, lambda done: progress(done, size))
        if (size and part.stat().st_size != size) or not _matches(part, tag):
            part.unlink()
            raise UnavailableError(f"{name} arrived damaged")
        part.replace(target)

    def _continue(self, address: str, part: Path, progress: Callable[[int], None]) -> None:
        have = part.stat().st_size
        with (
            self._request("GET", address, {"Range": f"bytes={have}-"} if have else {}) as response,
            part.open("ab" if response.status_code == 206 else "wb") as file,
        ):
            for block in response.iter_bytes():
                file.write(block)
                progress(file.tell())

    @contextmanager
    def _request(
        self, method: str, path: str, headers: dict[str, str] | None = None
    ) -> Iterator[door.Response]:
        url = f"{self._endpoint}/{path}"
        try:
            with self._client.stream(method, url, headers=self._headers | (headers or {})) as reply:
                if not reply.is_success:
                    status = f"{reply.status_code} {reply.reason_phrase}".strip()
                    raise UnavailableError(f"{self._endpoint} answered {status} for {self._name}")
                yield reply
        except door.NetworkError as error:
            cause = str(error) or type(error).__name__
            raise UnavailableError(f"{self._endpoint} could not be reached: {cause}") from error


def _matches(path: Path, tag: str) -> bool:
    if not _SHA256.fullmatch(tag):
        return True
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == tag
