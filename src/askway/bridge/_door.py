"""Letting connections in, and keeping each within its limits."""

import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from http import HTTPStatus

from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.sync.server import ServerConnection

from askway.bridge._access import has_token
from askway.bridge._conversation import Conversation
from askway.bridge._service import Service
from askway.bridge._wire import Message, notice, patience, too_large, write

MAX_CONNECTIONS = 64
MAX_MESSAGES_A_SECOND = 2000
IDLE_S, SEND_S = 3600.0, 60.0


class Door:
    def __init__(self, service: Service, token: str | None) -> None:
        self._service, self._token = service, token
        self._guests: list[threading.Thread] = []
        self._counting = threading.Lock()

    def admit(self, connection: ServerConnection, request: Request) -> Response | None:
        """Refuse the handshake, or take the connection's thread on the books until it ends."""
        if "Origin" in request.headers:
            return connection.respond(HTTPStatus.FORBIDDEN, "Web pages may not connect. Send no Origin header.\n")
        if self._token and not has_token(request, self._token):
            return connection.respond(HTTPStatus.UNAUTHORIZED, "Send the token as a Bearer, or as ?token=.\n")
        with self._counting:
            self._guests = [thread for thread in self._guests if thread.is_alive()]
            if len(self._guests) >= MAX_CONNECTIONS:
                return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, f"The limit is {MAX_CONNECTIONS} clients.\n")
            self._guests.append(threading.current_thread())
        _explain_overflow(connection)
        return None

    def attend(self, connection: ServerConnection) -> None:
        with suppress(ConnectionClosed), ExitStack() as loans:
            conversation, throttle = Conversation(self._service, loans), Throttle()
            _send(connection, notice("system", f"Connected to Askway's {self._service.name}"))
            while True:
                try:
                    data = connection.recv(IDLE_S, decode=False)
                except TimeoutError:
                    return _send(connection, notice("error", f"nothing came for {IDLE_S:g} s"))
                throttle.wait()
                for reply in conversation.replies(data):
                    _send(connection, reply)


class Throttle:
    """Slows a client that is too quick. Refusing it would make results depend on the speed of the machine."""

    def __init__(self, now: Callable[[], float] = time.monotonic, sleep: Callable[[float], None] = time.sleep) -> None:
        self._now, self._sleep = now, sleep
        self._since, self._count = now(), 0

    def wait(self) -> None:
        if self._count == MAX_MESSAGES_A_SECOND:
            self._sleep(max(self._since + 1 - self._now(), 0))
            self._since, self._count = self._now(), 0
        self._count += 1


def _send(connection: ServerConnection, message: Message) -> None:
    with patience(connection, SEND_S):
        connection.send(write(message), text=True)


def _explain_overflow(connection: ServerConnection) -> None:
    """websockets closes on the header of a message that is too large to take in, and has no hook to say why first."""
    protocol, fail = connection.protocol, connection.protocol.fail

    def fail_with_reply(code: CloseCode | int, reason: str = "") -> None:
        if code == CloseCode.MESSAGE_TOO_BIG and protocol.state is State.OPEN:
            protocol.send_text(write(notice("error", too_large())))
        fail(code, reason)

    protocol.fail = fail_with_reply  # type: ignore[method-assign]
