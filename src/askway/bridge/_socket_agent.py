"""Playing Unity's side, so that a policy server is an agent like any other."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from askway.bridge._access import find_token
from askway.bridge._extension import Terms, read_action, read_terms, write_offer
from askway.bridge._images import write_rgbd
from askway.bridge._link import Dropped, Link, Replies
from askway.bridge._observations import write_observation
from askway.bridge._original import is_step, read_command, write_pose
from askway.bridge._wire import TEXT, Message, PeerError, checked, packet
from askway.core import Action, Ask, InputError, Observation, configure

_OFFERS = {"auto": ["observation", "ask"], "ask": ["ask"], "original": []}
# Long enough for a server that has crashed to be started again.
_RESTART_S = 10.0


class SocketAgent:
    """A policy server at `url`, written for FreeAskWorld or started by `askway bridge`.

    Args:
        protocol: What it offers: all of Askway's extension (`auto`), only questions (`ask`), or none (`original`).
        timeout_s: How long the server may take over one step, or over the start of an episode.
        depth_bits: Without whole observations, depth is sent in millimetres (16) or as a share of its range (8).
        token_file: Holds the server's token, if $ASKWAY_BRIDGE_TOKEN does not.
    """

    def __init__(
        self,
        url: str,
        protocol: Literal["auto", "ask", "original"] = "auto",
        timeout_s: Annotated[float, Field(gt=0, le=86_400)] = 300.0,
        depth_bits: Annotated[int, Field(ge=8, le=16, multiple_of=8)] = 16,
        token_file: Path | None = None,
    ) -> None:
        self._link = Link(url, find_token(token_file), timeout_s)
        self._url, self._modes = url, _OFFERS[protocol]
        self._bits: Literal[8, 16] = 8 if depth_bits == 8 else 16
        self._terms, self._has_asked = Terms(), False

    @classmethod
    def task_defaults(cls, settings: Mapping[str, object]) -> dict[str, object]:
        """Those of the agent that is served, or else what FreeAskWorld's messages need."""
        with configure(cls, settings)._trial() as terms:
            if terms.mode == "observation":
                return terms.task_defaults.model_dump(exclude_none=True)
        return {"sight": "pixels", "world": "3d"}

    def check_task(self, observation: Observation) -> None:
        with self._trial() as terms:
            if terms.mode == "observation":
                self._link.exchange([packet("Check", write_observation(observation))], partial(_next_named, "ack"))
            else:
                self._inputs(observation)

    def reset(self, *, seed: int) -> None:
        if self._link.is_open:
            # The server may have closed the connection since the last episode, which is no fault of this one.
            with suppress(Dropped):
                return self._begin(seed)
        self._link.open(wait_s=_RESTART_S)
        return self._begin(seed)

    def act(self, observation: Observation) -> Action:
        if self._terms.mode == "observation":
            reply = self._link.exchange(
                [packet("Observation", write_observation(observation))], partial(_next_named, "Action")
            )
            return read_action(reply.get("content"))
        messages = [packet("Answer", observation.dialog[-1].answer)] if self._has_asked else []
        if self._terms.mode == "ask":
            messages.append(packet("CanAsk", observation.can_ask))
        action = self._link.exchange([*messages, *self._inputs(observation)], self._hear_command)
        self._has_asked = isinstance(action, Ask)
        return action

    def _begin(self, seed: int) -> None:
        ack = self._link.exchange([write_offer(self._modes, seed)], partial(_next_named, "ack"))
        self._terms, self._has_asked = read_terms(ack, self._modes), False

    @contextmanager
    def _trial(self) -> Iterator[Terms]:
        """A connection before the run, whose failure stops it."""
        try:
            self._link.open()
            self._begin(0)
            yield self._terms
        except PeerError as error:
            raise InputError(f"Cannot play with {self._url}: {str(error).rstrip('.')}. See docs/bridge.md.") from None
        finally:
            self._link.close()

    def _inputs(self, observation: Observation) -> list[Message]:
        ahead = observation.sight.frames[0] if observation.body and observation.sight.frames else None
        if ahead is None or ahead.rgb is None or ahead.depth_m is None:
            raise InputError(
                f"The server at {self._url} takes a colour and a depth image. "
                "Use --sight pixels, and a task in 3D such as inquiry, vlnce or objectnav."
            )
        return [
            write_rgbd(ahead.rgb, ahead.depth_m, range_m=ahead.depth_range_m[1], bits=self._bits),
            packet("Instruction", observation.instruction),
            write_pose(observation.odometry),
        ]

    def _hear_command(self, replies: Replies) -> Action:
        command: Action | None = None
        while True:
            name, message = next(replies)
            if name == "NavigationCommand":
                command = read_command(message.get("content"))
            elif name == "Step" and is_step(message.get("content")):
                if command is None:
                    raise PeerError("the server sent Step before any NavigationCommand")
                return command
            elif name == "Ask":
                if self._terms.mode != "ask":
                    raise PeerError("the server sent Ask, though it had not accepted the mode ask")
                return Ask(checked(TEXT, message.get("content"), "Ask"))


def _next_named(wanted: str, replies: Replies) -> Message:
    return next(message for name, message in replies if name == wanted)
