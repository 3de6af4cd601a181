"""The server's side of one connection: which message may come when, and what is said back."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from pydantic import StrictBool, TypeAdapter

from askway.bridge._extension import Mode, Terms, read_offer, write_action, write_terms
from askway.bridge._images import read_rgbd
from askway.bridge._observations import read_observation
from askway.bridge._original import read_pose, write_command
from askway.bridge._pilot import Inputs, Pilot
from askway.bridge._service import Service
from askway.bridge._wire import TEXT, Message, PeerError, checked, notice, packet, read, shortened
from askway.core import Action, Ask, InputError, Observation, Stop
from askway.runs.hosting import Player, derive_seed, describe_error

_INPUTS = ("rgbd", "Instruction", "TransformData")
_NAMES: dict[Mode, tuple[str, ...]] = {
    "original": _INPUTS,
    "ask": (*_INPUTS, "CanAsk", "Answer"),
    "observation": ("Observation", "Check"),
}
_FLAG: TypeAdapter[bool] = TypeAdapter(StrictBool)
_log = logging.getLogger("askway")


class Conversation:
    """A message that is refused changes nothing, so the client may send a better one."""

    def __init__(self, service: Service, loans: ExitStack) -> None:
        self._service, self._loans = service, loans
        self._player: Player | None = None
        self._mode: Mode | None = None
        self._episodes = 0

    def replies(self, data: bytes) -> Iterator[Message]:
        """Each is sent before the next is worked out, so an `ack` does not wait for the agent."""
        try:
            yield from self._replies(*read(data))
        except (Exception, SystemExit) as error:
            yield self._error(error)

    def _replies(self, name: str, message: Message) -> Iterator[Message]:
        content = message.get("content")
        if name == "Init":
            yield self._begin(content)
        elif name == "SimulationTime":
            yield notice("ack", name)
        elif not any(name in names for names in _NAMES.values()):
            raise PeerError(f"there is no message {shortened(name, 60)!r}")
        elif self._mode is None or self._player is None:
            raise PeerError(f"{name} came before Init")
        elif name not in _NAMES[self._mode]:
            raise PeerError(f"{name} is not part of the mode {self._mode}, which Init settled")
        elif name == "Check":
            self._player.check(read_observation(content))
            yield notice("ack", name)
        elif name == "Observation":
            observation = read_observation(content)
            self._check_playing()
            yield notice("ack", name)
            self._is_over = True  # Unless the agent gets through.
            reply = write_action(action := self._player.act(observation))
            self._is_over = isinstance(action, Stop)
            yield reply
        else:
            self._take(name, message)
            if name != "rgbd":
                yield notice("ack", name)
            if len(self._inputs) == len(_INPUTS):
                yield from self._step()

    def _begin(self, content: object) -> Message:
        offer, service = read_offer(content), self._service
        if offer.choice == "original" and service.extension_only:
            raise PeerError(f"{service.name} is served only to clients that offer Askway's extension in Init")
        self._mode = None
        self._player = self._player or self._loans.enter_context(service.player())
        self._player.reset(derive_seed(service.seed, str(self._episodes)) if offer.seed is None else offer.seed)
        self._episodes += 1
        self._mode, self._is_over, self._is_checked = offer.choice, False, False
        self._pilot = Pilot(self._act_if_fit, service.robot)
        self._inputs: dict[str, Any] = {}
        return write_terms(Terms(mode=offer.choice, task_defaults=service.wishes))

    def _take(self, name: str, message: Message) -> None:
        content, robot = message.get("content"), self._service.robot
        if name == "Answer":
            self._pilot.hear(checked(TEXT, content, name))
        elif self._pilot.question is not None:
            raise PeerError(f"{name} came before the Answer to Ask")
        elif name == "CanAsk":
            self._pilot.allow_asking(checked(_FLAG, content, name))
        elif name == "rgbd":
            self._inputs[name] = read_rgbd(message, range_m=robot.range_m, unit_m=robot.depth_unit_m)
        else:
            self._inputs[name] = checked(TEXT, content, name) if name == "Instruction" else read_pose(content)

    def _step(self) -> list[Message]:
        (rgb, depth_m), instruction, pose = (self._inputs.pop(name) for name in _INPUTS)
        try:
            self._check_playing()
            action = self._pilot.decide(Inputs(rgb, depth_m, pose, instruction))
            self._is_over = isinstance(action, Stop)
            return (
                [packet("Ask", checked(TEXT, action.text, "Ask"))] if isinstance(action, Ask) else write_command(action)
            )
        except (Exception, SystemExit) as error:
            self._is_over, self._pilot.question = True, None
            # A simulator that only logs errors would wait for ever without a command.
            return [self._error(error), *write_command(Stop())]

    def _act_if_fit(self, observation: Observation) -> Action:
        assert self._player is not None
        if not self._is_checked:
            self._player.check(observation)
            self._is_checked = True
        return self._player.act(observation)

    def _check_playing(self) -> None:
        if self._is_over:
            raise PeerError("the episode is over; send Init to begin another")

    def _error(self, error: BaseException) -> Message:
        if isinstance(error, PeerError):
            return notice("error", str(error))
        name = self._service.name
        text = (
            f"{name} cannot play. {error}"
            if isinstance(error, InputError)
            else f"{name} raised {describe_error(error)}"
        )
        _log.warning(shortened(text))
        return notice("error", text)
