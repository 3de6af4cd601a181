"""The agent that a server offers: checking it at start-up, and lending an instance to each connection."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from importlib.util import find_spec

import numpy as np

from askway.bridge._extension import Wishes
from askway.bridge._pilot import Inputs, Pilot
from askway.bridge._robot import PREFIX, Robot
from askway.bridge._wire import PeerError, checked
from askway.core import Action, Agent, InputError, Observation, PrivilegedAgent, RuleError
from askway.geometry import Pose
from askway.runs._cast import Plugin, check_settings, find_role
from askway.runs._model_choice import ModelChoice, is_model_setting
from askway.runs._prompter import Prompter

_DETECTING = ("scout", "strider", "instructnav", "frontier")
_ONLY_EXTENDED = "To serve it only to clients such as `askway run --agent socket`, add --extension-only."


class Player:
    """One instance of the agent, with models that are seeded as in a run."""

    def __init__(self, agent: Agent, prompter: Prompter) -> None:
        self.agent, self._prompter = agent, prompter

    def reset(self, seed: int) -> None:
        self._prompter.begin()
        self._prompter.seed = seed
        self.agent.reset(seed=seed)

    def act(self, observation: Observation) -> Action:
        action = self.agent.act(observation)
        if self._prompter.error:
            raise self._prompter.error  # The agent caught it, and played on without its model.
        if type(action) not in observation.allowed:
            kinds = ", ".join(sorted(kind.__name__ for kind in observation.allowed))
            raise RuleError(f"the agent returned {action!r}, but Observation.allowed has only {kinds}")
        return action

    def check(self, observation: Observation) -> None:
        """Raise `InputError` where a run would refuse the agent before its first episode."""
        sight, needs_labels = observation.sight, getattr(self.agent, "needs_labels_in_towns", False)
        is_unlabelled = any(frame.masks is None for frame in sight.frames)
        if needs_labels and observation.body and observation.body.pace and is_unlabelled:
            raise InputError("In a town it needs --sight labels: it has no model that reads signs or finds kerbs.")
        has_pictures = sight.frames or any(view.features is not None for view in sight.views)
        is_wordless = has_pictures and not (sight.labels or any(view.captions for view in sight.views))
        if observation.place is not None and is_wordless and getattr(self.agent, "needs_words", needs_labels):
            raise InputError("On a graph it finds its way by words. Use --sight captions or labels.")
        for name in ("check_task", "check_questioner"):
            if check := getattr(self.agent, name, None):
                check(observation)


class Service:
    """What all connections share. Each has an instance of the agent to itself, so one that hangs holds up no other."""

    def __init__(
        self, agent: Plugin, settings: Mapping[str, object], models: ModelChoice, *, seed: int, extension_only: bool
    ) -> None:
        self._role = role = find_role("agent", agent)
        self._settings = {
            key: value for key, value in settings.items() if not (is_model_setting(key) or key.startswith(PREFIX))
        }
        if "weights" in settings and "weights" not in role.setting_names:
            raise InputError(f"The agent {role.name} takes no weights. Leave out --weights.")
        check_settings(self._settings, [role], others=tuple(PREFIX + name for name in Robot.model_fields))
        if issubclass(role.factory, PrivilegedAgent):
            raise InputError(f"{role.name} needs the expert's actions, which no client sends. Serve another agent.")
        if models.chosen and not role.takes_models:
            raise InputError(f"The agent {role.name} uses no model. Leave out --model and --vision-model.")
        self.name, self.seed, self.extension_only = role.name, seed, extension_only
        self.wishes = self._wishes()
        self.robot = Robot.of(settings, views=self.wishes.views or 1)
        self._opened = models.open()
        self._idle = [self._new_player()]
        if not extension_only:
            self._check_plain_clients(self._idle[0])

    @contextmanager
    def player(self) -> Iterator[Player]:
        try:
            player = self._idle.pop()
        except IndexError:
            player = self._new_player()
        try:
            yield player
        finally:
            self._idle.append(player)

    def _new_player(self) -> Player:
        prompter = Prompter(self._opened, nullcontext)
        return Player(self._role.build(self._settings, models=prompter.models_for("agent")), prompter)

    def _wishes(self) -> Wishes:
        wanted = getattr(self._role.factory, "task_defaults", {})
        try:
            return checked(Wishes, wanted(self._settings) if callable(wanted) else wanted, "task_defaults")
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
        needs_detector = self.name in _DETECTING and not (self.name == "strider" and len(self._opened) == 2)
        if needs_detector and not all(map(find_spec, ("torch", "transformers"))):
            raise InputError(
                f"{self.name} finds things in a client's pictures with a detector, which needs an extra. "
                f"Run: pip install 'askway[local]'. {_ONLY_EXTENDED}"
            )
