"""FreeAskWorld's WebSocket protocol, both ways: a policy server as an agent, and an agent as a policy server."""

from importlib.util import find_spec

from askway.core import InputError

if find_spec("websockets") is None:
    raise InputError("The bridge needs websockets. Install it with: pip install 'askway[bridge]'")

from askway.bridge._server import AgentServer, serve_agent
from askway.bridge._socket_agent import SocketAgent

__all__ = ["AgentServer", "SocketAgent", "serve_agent"]
