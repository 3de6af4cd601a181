"""An OpenAI-compatible server on loopback, which follows a script."""

import json
import socket
import threading
import zlib
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SILENCE, HANG_UP = "silence", "hang up"


@dataclass
class Response:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


def says(content, finish="stop", **message):
    choice = {"index": 0, "finish_reason": finish, "message": {"role": "assistant", "content": content, **message}}
    return Response({"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 10}})


def fails(status, message="It went wrong.", code=None, param=None, **headers):
    error = {"message": message, "type": "invalid_request_error", "code": code, "param": param}
    return Response({"error": error}, status, {name.replace("_", "-"): value for name, value in headers.items()})


def by_prompt(request):
    """A valid reply that depends on the prompt alone."""
    return says(json.dumps({"way": zlib.crc32(json.dumps(request["messages"]).encode()) % 2}))


def closed_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


class MockServer:
    """Answers with each item of its script, and after that with `then`. Either may be a function of the request."""

    def __init__(self, *script, then=by_prompt):
        self.script, self.then = list(script), then
        self.requests, self.headers, self.paths = [], [], []
        self._stopping, lock, mock = threading.Event(), threading.Lock(), self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                with lock:
                    mock.requests.append(request)
                    mock.headers.append(self.headers)
                    mock.paths.append(self.path)
                    step = mock.script.pop(0) if mock.script else mock.then
                response = step(request) if callable(step) else step
                if response == SILENCE:
                    mock._stopping.wait(30)
                if response in (SILENCE, HANG_UP):
                    return
                body = (response.body if isinstance(response.body, str) else json.dumps(response.body)).encode()
                self.send_response(response.status)
                for name, value in {"Content-Type": "application/json", **response.headers}.items():
                    self.send_header(name, value)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *unused):
                pass

        class Listener(ThreadingHTTPServer):
            request_queue_size = 64

            def handle_error(self, *unused):
                pass  # A run that stops hangs up.

        self._listener = Listener(("127.0.0.1", 0), Handler)
        self.address = f"127.0.0.1:{self._listener.server_port}"
        self.url = f"http://{self.address}/v1"
        threading.Thread(target=self._listener.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self._stopping.set()
        self._listener.shutdown()
        self._listener.server_close()
