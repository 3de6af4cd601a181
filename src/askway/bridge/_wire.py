"""What all messages have in common: the JSON envelope, its limits, and the patience for a peer."""

import base64
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StrictStr, TypeAdapter, ValidationError
from pydantic_core import from_json, to_json
from websockets.sync.connection import Connection

# FreeAskWorld's servers take 29 MiB.
MAX_MESSAGE_BYTES = 64 * 2**20
MAX_VALUES = 1_000_000
MAX_TEXT = 20_000
MAX_SIDE_PX = 4096
MAX_DISTANCE_M = 10_000.0

# Not the logger that websockets would use, because at DEBUG that prints the headers, and so the token.
SILENT = logging.Logger("askway.bridge", logging.CRITICAL + 1)

Message = dict[str, Any]
TEXT: TypeAdapter[str] = TypeAdapter(Annotated[StrictStr, Field(max_length=MAX_TEXT)])
_Checked = TypeVar("_Checked")


class PeerError(Exception):
    """The other end broke the protocol, reported an error, hung or left."""


class Content(BaseModel):
    """Part of a message. Fields that it does not know are ignored, as FreeAskWorld ignores them."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, arbitrary_types_allowed=True)


def packet(json_type: str, content: object) -> Message:
    return {"type": "json", "json_type": json_type, "content": content}


def notice(kind: str, text: str) -> Message:
    """An `ack`, an `error` or the `system` greeting."""
    return {"type": kind, "message": shortened(text)}


def shortened(text: object, limit: int = 2000) -> str:
    whole = str(text)
    return whole[:limit].encode(errors="backslashreplace").decode() + ("..." if len(whole) > limit else "")


def too_large() -> str:
    return f"a message may have {MAX_MESSAGE_BYTES:,} bytes at most"


def write(message: Message) -> bytes:
    data = to_json(message)
    if len(data) > MAX_MESSAGE_BYTES:
        raise PeerError(f"{too_large()}, and this one would have {len(data):,}; use fewer or smaller views")
    return data


def read(data: bytes) -> tuple[str, Message]:
    """A message's name, which is its `json_type` or else its `type`, and the whole of it."""
    if len(data) > MAX_MESSAGE_BYTES:
        raise PeerError(too_large())
    # Parsed, a long list of empty objects takes twenty times its size.
    if sum(map(data.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise PeerError(f"a message may have {MAX_VALUES:,} values at most")
    try:
        message = from_json(data, allow_inf_nan=False, cache_strings=False)
    except ValueError as error:
        raise PeerError(f"the message is not valid JSON: {error}") from None
    if not isinstance(message, dict) or not isinstance(kind := message.get("type"), str):
        raise PeerError('a message must be a JSON object with a "type"')
    if not isinstance(name := message.get("json_type") if kind == "json" else kind, str):
        raise PeerError('a message of the type "json" must have a "json_type"')
    return name, message


def checked(kind: type[_Checked] | TypeAdapter[_Checked], value: object, name: str) -> _Checked:
    try:
        return (kind if isinstance(kind, TypeAdapter) else TypeAdapter(kind)).validate_python(value)
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        raise PeerError(f"{shortened('.'.join(map(str, (name, *problem['loc']))), 200)}: {problem['msg']}") from None


def to_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def from_base64(text: str, name: str) -> bytes:
    try:
        return base64.b64decode(text)
    except ValueError:
        raise PeerError(f"{name} is not base64") from None


def cut(connection: Connection) -> None:
    """End a connection without a word, from any thread."""
    with suppress(OSError):
        connection.socket.shutdown(socket.SHUT_RDWR)


@contextmanager
def patience(connection: Connection, seconds: float) -> Iterator[threading.Event]:
    """Cut the connection, and set the event, if the block takes longer.

    websockets has no time-out for sending, which blocks for ever if the peer has stopped reading.
    """
    is_over = threading.Event()

    def give_up() -> None:
        is_over.set()
        cut(connection)

    timer = threading.Timer(seconds, give_up)
    timer.daemon = True
    timer.start()
    try:
        yield is_over
    finally:
        timer.cancel()
