"""An OpenAI-compatible server on loopback, which says what a test tells it to."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class ModelServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.reply = "A red square."  # or a function of the request
        self.field = "content"
        self.author = None  # the model that replies, if not the one that was asked for
        self.rejects = set()  # fields of a request
        self.routes = {"/v1/models": {"data": [{"id": "eyes"}, {"id": "text-embedding"}]}}
        self.requests = []  # (path, body)
        self.stalls = False
        self.has_stalled, self.was_left = threading.Event(), threading.Event()

    @property
    def chats(self):
        return [body for path, body in self.requests if path.endswith("/chat/completions")]


@contextmanager
def serving_model():
    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "null")
        server.requests.append((self.path, body))
        match server.routes.get(self.path):
            case dict(answer):
                self._answer(200, json.dumps(answer).encode())
            case tuple(answer):
                self._answer(*answer)
            case None if self.path == "/v1/chat/completions":
                self._chat(body)
            case None:
                self._answer(404, b"Not found")

    do_POST = do_GET  # noqa: N815

    def _chat(self, request):
        server = self.server
        if server.stalls:
            server.has_stalled.set()
            self.rfile.read(1)  # returns when the client hangs up
            server.was_left.set()
        elif rejected := server.rejects & request.keys():
            self._answer(400, json.dumps({"error": f"{min(rejected)} is not allowed"}).encode())
        else:
            reply = server.reply(request) if callable(server.reply) else server.reply
            author = server.author or request["model"]
            deltas = ({server.field: reply[at : at + 5]} for at in range(0, len(reply) or 1, 5))
            chunks = (json.dumps({"model": author, "choices": [{"delta": d}]}) for d in deltas)
            events = "".join(f"data: {chunk}\r\n\r\n" for chunk in [*chunks, "[DONE]"])
            self._answer(200, f": ping\n\n{events}".encode())

    def _answer(self, status, body, headers=None):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
