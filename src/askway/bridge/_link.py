"""The client's connection to one server."""

import socket
import threading
import time
import weakref
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar
from urllib.parse import parse_qs

from websockets.exceptions import ConnectionClosed, InvalidStatus, InvalidURI, WebSocketException
from websockets.sync.client import ClientConnection, connect
from websockets.uri import parse_uri

from askway.bridge import _wire
from askway.bridge._access import TOKEN_VARIABLE
from askway.bridge._wire import SILENT, Message, PeerError, cut, patience, read, shortened, write
from askway.core import InputError
from askway.models import ModelError

Replies = Iterator[tuple[str, Message]]
_Result = TypeVar("_Result")
_DIAL_S, _REDIAL_S, _PARTING_S = 10.0, 0.1, 1.0
_TOKEN_CURE = f"Put its token in ${TOKEN_VARIABLE}, or in a file named by --set token_file=PATH."
_CURES = {401: _TOKEN_CURE, 503: "It is full or closing: lower --workers."}


class Link:
    """It is opened when needed and kept for many episodes, as some servers load their model for each connection."""

    def __init__(self, url: str, token: str | None, timeout_s: float) -> None:
        try:
            self._uri = parse_uri(url)
        except (InvalidURI, ValueError):
            raise InputError("url is not a WebSocket's. Write it as in --set url=ws://127.0.0.1:8765.") from None
        if self._uri.user_info or "token" in parse_qs(self._uri.query):
            raise InputError(f"A run stores its url, which must therefore hold no secret. {_TOKEN_CURE}")
        self._url, self._timeout_s = url, timeout_s
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._connection: ClientConnection | None = None

    @property
    def is_open(self) -> bool:
        return self._connection is not None

    def open(self, *, wait_s: float = 0.0) -> None:
        """Try for `wait_s`. If nothing takes the connection by then, the `ModelError` stops the run."""
        self.close()
        until = time.monotonic() + min(wait_s, self._timeout_s)
        while self._connection is None:
            try:
                self._connection = self._dial()
            except ModelError:
                if time.monotonic() >= until:
                    raise
                time.sleep(_REDIAL_S)
        self._part = weakref.finalize(self, _part, self._connection)

    def close(self) -> None:
        if self._connection is not None:
            self._part()
            self._connection = None

    def exchange(self, messages: Sequence[Message], hear: Callable[[Replies], _Result]) -> _Result:
        """Send the messages, and let `hear` read replies until it has its result. Any failure closes the link."""
        if (connection := self._connection) is None:
            raise PeerError("the connection was lost earlier in this episode")
        try:
            with patience(connection, self._timeout_s) as is_over:
                for message in messages:
                    connection.send(write(message), text=True)
                return hear(_replies(connection))
        except ConnectionClosed as error:
            self.close()
            raise self._too_slow() if is_over.is_set() else Dropped(f"the server left: {error}") from None
        except BaseException:
            self.close()
            raise

    def _dial(self) -> ClientConnection:
        try:
            line = socket.create_connection((self._uri.host, self._uri.port), min(_DIAL_S, self._timeout_s))
        except (OSError, UnicodeError) as error:
            raise ModelError(f"No server answers at {self._url} ({error}). Start it, or correct --set url.") from None
        line.settimeout(None)
        try:
            # Given a socket, websockets uses no proxy and follows no redirect.
            return connect(
                self._url,
                sock=line,
                proxy=None,
                additional_headers=self._headers,
                compression=None,
                open_timeout=self._timeout_s,
                close_timeout=_PARTING_S,
                ping_interval=None,  # FreeAskWorld's servers cannot answer one while their model thinks.
                max_size=_wire.MAX_MESSAGE_BYTES,
                logger=SILENT,
            ).__enter__()
        except TimeoutError:
            raise self._too_slow() from None
        except InvalidStatus as error:
            status = error.response.status_code
            raise ModelError(
                f"{self._url} refused with HTTP {status}. {_CURES.get(status, 'Check the url.')}"
            ) from None
        except ValueError as error:
            cure = "Give the server's own url, with wss:// only if it has a valid certificate."
            raise ModelError(f"{self._url} cannot be used: {shortened(error, 200)}. {cure}") from None
        except (OSError, WebSocketException) as error:
            raise Dropped(f"no WebSocket was opened: {shortened(error, 200)}") from None

    def _too_slow(self) -> PeerError:
        return PeerError(f"the server gave no reply in {self._timeout_s:g} s; if it is slow, raise --set timeout_s")


class Dropped(PeerError):
    """The server closed the connection."""


def _replies(connection: ClientConnection) -> Replies:
    while True:
        name, message = read(connection.recv(decode=False))
        if name == "error":
            raise PeerError(f"the server says: {shortened(message.get('message'))}")
        yield name, message


def _part(connection: ClientConnection) -> None:
    # The collector may call this in the connection's own thread, where a polite close would wait for itself.
    if threading.current_thread() is threading.main_thread():
        connection.close()
    else:
        cut(connection)
