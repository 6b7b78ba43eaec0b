"""A web server on loopback, whose answers a test decides."""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    method: str
    path: str
    headers: Message
    body: bytes


@contextmanager
def serving(answer):
    """`answer(request)` gives a status and either HTML or what to send as JSON. The server has `url` and `requests`."""

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            server.requests.append(request := Request(self.command, self.path, self.headers, body))
            status, content = answer(request)
            is_html = isinstance(content, str)
            self.send_response(status)
            self.send_header("Content-Type", "text/html" if is_html else "application/json")
            self.end_headers()
            self.wfile.write((content if is_html else json.dumps(content)).encode())

        do_GET = do_POST = do_PUT = respond  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}", []
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
