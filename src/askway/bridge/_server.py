"""Serving an agent to FreeAskWorld's simulator, a robot or another Askway."""

import socket
import threading
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Self

from websockets.sync.server import Server, serve

from askway.bridge import _wire
from askway.bridge._access import check_address, find_token
from askway.bridge._door import Door
from askway.bridge._service import Service
from askway.core import InputError
from askway.runs.hosting import choose_models

# The pings are those of FreeAskWorld's servers.
_PING_S, _PONG_S, _PARTING_S = 20.0, 30.0, 2.0


class AgentServer:
    """A server that is listening at `url`, in threads of its own. Leaving a `with` block closes it."""

    def __init__(self, server: Server) -> None:
        host, port = server.socket.getsockname()[:2]
        self.url = f"ws://[{host}]:{port}" if ":" in host else f"ws://{host}:{port}"
        self._server = server
        # The connections' threads inherit being daemons, so an agent that hangs cannot keep the process alive.
        self._listening = threading.Thread(target=server.serve_forever, name="askway bridge", daemon=True)
        self._listening.start()

    def wait(self) -> None:
        """Block until it is closed, or Ctrl-C is pressed."""
        while self._listening.is_alive():
            self._listening.join(1.0)  # On Windows, only a wait that ends can be interrupted.

    def close(self) -> None:
        """Stop listening and close every connection. An agent that is still thinking is left behind."""
        closing = threading.Thread(target=self._server.shutdown, daemon=True)
        closing.start()
        closing.join(_PARTING_S)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def serve_agent(
    agent: str | type[Any] = "scout",
    *,
    settings: Mapping[str, object] | None = None,
    model: str = "rules",
    vision_model: str | None = None,
    base_url: str | None = None,
    vision_base_url: str | None = None,
    seed: int = 0,
    extension_only: bool = False,
    host: str = "127.0.0.1",
    port: int = 8765,
    token_file: str | PathLike[str] | None = None,
) -> AgentServer:
    """Start serving an agent in the background. The models are chosen as in `askway.run`.

    Args:
        agent: A name, `package.module:Class` or a class. Each connection has an instance to itself.
        settings: The agent's, the models' as `model.KEY` and `vision.KEY`, and the client's as `robot.KEY`.
        seed: For clients that send none.
        extension_only: Refuse FreeAskWorld's own clients, for an agent that cannot play from their messages.
        host: Any but a loopback address needs a token.
        port: With 0, the system picks one.
        token_file: Holds the token that clients must show, if $ASKWAY_BRIDGE_TOKEN does not.

    Raises:
        InputError: For any mistake in the request, before anything listens.
    """
    host = "127.0.0.1" if host.lower() == "localhost" else host
    check_address(host, token := find_token(None if token_file is None else Path(token_file)))
    if not 0 <= port <= 65535:
        raise InputError(f"--port must be from 0 to 65535, not {port}.")
    settings = settings or {}
    models = choose_models(model, vision_model, base_url=base_url, vision_base_url=vision_base_url, settings=settings)
    door = Door(Service(agent, settings, models, seed=seed, extension_only=extension_only), token)
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error}. Choose another --port or --host.") from None
    server = serve(
        door.attend,
        sock=listener,
        process_request=door.admit,
        server_header=None,
        compression=None,
        ping_interval=_PING_S,
        ping_timeout=_PONG_S,
        close_timeout=_PARTING_S,
        # Up to twice the limit, a message is taken in and refused, and the connection lives on.
        max_size=2 * _wire.MAX_MESSAGE_BYTES,
        max_queue=4,
        logger=_wire.SILENT,
    )
    return AgentServer(server)
