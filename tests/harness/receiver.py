"""An HTTP server on loopback that records what is posted to it, and answers as a test says."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from harness.waiting import until


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes
    at: float
    status: int | None = None

    @property
    def json(self):
        return json.loads(self.body)


def welcome(request):
    return 204, {}, b""


class Receiver:
    """`answer(request)` gives a status, headers and a body; or `None` to cut the connection."""

    def __init__(self, answer=welcome):
        self.answer, self.requests = answer, []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.receiver = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def taken(self, count=0):
        """The requests that were answered with success, once there are at least `count`."""

        def successes():
            return [each for each in self.requests if each.status and each.status < 300]

        until(lambda: len(successes()) >= count, f"{count} posts")
        return successes()

    def tried(self, count):
        until(lambda: len(self.requests) >= count, f"{count} attempts")
        return list(self.requests)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver = self.server.receiver
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Received(self.path, headers, body, time.monotonic())
        receiver.requests.append(request)
        if answer := receiver.answer(request):
            with suppress(ConnectionError):
                self._send(request, *answer)

    do_GET = do_POST

    def _send(self, request, status, headers, body):
        request.status = status
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {**headers, "content-length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
