"""A model hub on loopback. Like the real one, it redirects each download to a store."""

import hashlib
import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.store_url = self.url
        self.repositories = {}  # OWNER/REPO: {file name: content}
        self.requests = []  # (method, path, headers)
        self.bytes_sent = 0
        self.status = None  # answers everything with this, and a web page
        self.cut_after = None  # bytes of each download, after which the connection drops
        self.damages = False
        self.honours_ranges = True


@contextmanager
def serving_hub():
    with Hub() as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.requests.append((self.command, self.path, dict(self.headers)))
        if hub.status:
            self._answer(hub.status, b"<html>Sign in to this network</html>")
            return
        match unquote(self.path).split("/")[1:]:
            case ["api", "models", owner, repo] if files := self._files(owner, repo):
                listing = {"siblings": [{"rfilename": name} for name in files]}
                self._answer(200, json.dumps(listing).encode())
            case [owner, repo, "resolve", _, *name] if "/".join(name) in self._files(owner, repo):
                digest = hashlib.sha256(self._files(owner, repo)["/".join(name)]).hexdigest()
                location = f"{hub.store_url}/store{self.path}"
                self._answer(302, b"", {"Location": location, "X-Linked-ETag": f'"{digest}"'})
            case ["store", owner, repo, "resolve", _, *name]:
                self._download(self._files(owner, repo)["/".join(name)])
            case _:
                self._answer(404, b"")

    do_HEAD = do_GET  # noqa: N815

    def _files(self, owner, repo):
        return self.server.repositories.get(f"{owner}/{repo}", {})

    def _download(self, content):
        hub, start = self.server, 0
        if hub.honours_ranges and (wanted := self.headers["Range"]):
            start = int(wanted.removeprefix("bytes=").removesuffix("-"))
        body = (content[::-1] if hub.damages else content)[start:]
        if self.command == "GET":
            hub.bytes_sent += len(body[: hub.cut_after])
        self._answer(206 if start else 200, body, {"ETag": '"of-the-store"'}, hub.cut_after)

    def _answer(self, status, body, headers=None, cut_after=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        with suppress(ConnectionError):
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body[:cut_after])

    def log_message(self, *_):
        pass
