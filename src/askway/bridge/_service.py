"""The agent that a server offers: checking it at start-up, and lending an instance to each connection."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

import numpy as np

from askway.bridge._extension import Wishes
from askway.bridge._pilot import Inputs, Pilot
from askway.bridge._robot import PREFIX, Robot
from askway.bridge._wire import PeerError, checked
from askway.core import InputError
from askway.geometry import Pose
from askway.runs.hosting import HostedAgent, ModelChoice, Player

_DETECTING = ("scout", "strider", "instructnav", "frontier")
_ONLY_EXTENDED = "To serve it only to clients such as `askway run --agent socket`, add --extension-only."


class Service:
    """What all connections share. Each has an instance of the agent to itself, so one that hangs holds up no other."""

    def __init__(
        self,
        agent: str | type[Any],
        settings: Mapping[str, object],
        models: ModelChoice,
        *,
        seed: int,
        extension_only: bool,
    ) -> None:
        own = {key: value for key, value in settings.items() if not key.startswith(PREFIX)}
        robots = tuple(PREFIX + name for name in Robot.model_fields)
        self._agent = hosted = HostedAgent(agent, own, models, host_settings=robots)
        if hosted.is_privileged:
            raise InputError(f"{hosted.name} needs the expert's actions, which no client sends. Serve another agent.")
        self.name, self.seed, self.extension_only = hosted.name, seed, extension_only
        self.wishes = self._wishes()
        self.robot = Robot.of(settings, views=self.wishes.views or 1)
        self._idle = [hosted.new_player()]
        if not extension_only:
            self._check_plain_clients(self._idle[0])

    @contextmanager
    def player(self) -> Iterator[Player]:
        try:
            player = self._idle.pop()
        except IndexError:
            player = self._agent.new_player()
        try:
            yield player
        finally:
            self._idle.append(player)

    def _wishes(self) -> Wishes:
        try:
            return checked(Wishes, self._agent.task_defaults, "task_defaults")
        except PeerError as error:
            raise InputError(f"The agent {self.name} has a mistake in {error}. See docs/plugins.md.") from None

    def _check_plain_clients(self, player: Player) -> None:
        rgb, depth_m = np.zeros((64, 64, 3), np.uint8), np.ones((64, 64), np.float32)
        headings_rad = np.linspace(0, 2 * np.pi, self.robot.views, endpoint=False).tolist()
        ring = [Inputs(rgb, depth_m, Pose(heading=each), "Find a chair.") for each in headings_rad]
        try:
            player.check(Pilot(player.act, self.robot).observation(ring, Pose()))
        except InputError as error:
            raise InputError(
                f"{self.name} cannot play from FreeAskWorld's messages, which give one camera, a pose and no guide. "
                f"Its reason: {error} See the settings robot.KEY in docs/bridge.md. {_ONLY_EXTENDED}"
            ) from None
        has_both_models = len(self._agent.models.chosen) == 2
        needs_detector = self.name in _DETECTING and not (self.name == "strider" and has_both_models)
        if needs_detector and not all(map(find_spec, ("torch", "transformers"))):
            raise InputError(
                f"{self.name} finds things in a client's pictures with a detector, which needs an extra. "
                f"Run: pip install 'askway[local]'. {_ONLY_EXTENDED}"
            )
