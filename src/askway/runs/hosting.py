"""Players as a run would build, seed and check them, for a program with its own loop: the bridge, or the browser."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from askway.agents import first_sight_checks, needs_labels_in_towns, needs_words
from askway.core import Action, Agent, InputError, Observation, PrivilegedAgent, RuleError
from askway.models import OpenModel
from askway.runs._cast import Plugin, build_task, check_settings, describe_error, find_role
from askway.runs._folder import replacing
from askway.runs._model_choice import ModelChoice, choose_models, without_model_settings
from askway.runs._plan import choose_cast
from askway.runs._prompter import Prompter
from askway.runs._seeds import derive_seed

__all__ = [
    "HostedAgent",
    "HostedCast",
    "ModelChoice",
    "Player",
    "choose_models",
    "derive_seed",
    "describe_error",
    "replacing",
]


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
        sight = observation.sight
        is_unlabelled = any(frame.masks is None for frame in sight.frames)
        if needs_labels_in_towns(self.agent) and observation.body and observation.body.pace and is_unlabelled:
            raise InputError("In a town it needs --sight labels: it has no model that reads signs or finds kerbs.")
        has_pictures = sight.frames or any(view.features is not None for view in sight.views)
        is_wordless = has_pictures and not (sight.labels or any(view.captions for view in sight.views))
        if observation.place is not None and is_wordless and needs_words(self.agent):
            raise InputError("On a graph it finds its way by words. Use --sight captions or labels.")
        for check in first_sight_checks(self.agent):
            check(observation)


class HostedAgent:
    """An agent's class with its settings and models. Its players share the models, and nothing else.

    Args:
        settings: The agent's and the models'.
        host_settings: The names of the host's own, which the message about an unknown one lists too.
    """

    def __init__(
        self, agent: Plugin, settings: Mapping[str, object], models: ModelChoice, *, host_settings: tuple[str, ...] = ()
    ) -> None:
        self._role = role = find_role("agent", agent)
        self._settings, self.models = without_model_settings(settings), models
        check_settings(self._settings, [role], others=host_settings)
        if models.chosen and not role.takes_models:
            raise InputError(f"The agent {role.name} uses no model. Leave out --model and --vision-model.")
        self.name, self.is_privileged = role.name, issubclass(role.factory, PrivilegedAgent)

    @property
    def task_defaults(self) -> Any:
        """As the class gives them, unchecked."""
        wanted = getattr(self._role.factory, "task_defaults", {})
        return wanted(self._settings) if callable(wanted) else wanted

    def new_player(self) -> Player:
        prompter = Prompter(self._opened, nullcontext)
        return Player(self._role.build(self._settings, models=prompter.models_for("agent")), prompter)

    @cached_property
    def _opened(self) -> dict[str, OpenModel]:
        return self.models.open()


class HostedCast:
    """A task with an agent and a guide, either of which a person may stand in for. `settings` are all three's."""

    def __init__(
        self,
        task: str,
        agent: Plugin,
        guide: Plugin | None,
        settings: Mapping[str, object],
        models: ModelChoice,
        *,
        host_settings: tuple[str, ...] = (),
    ) -> None:
        settings = without_model_settings(settings)
        self._cast = choose_cast(task, agent, guide, settings={}, data=None, sight=None)
        check_settings(settings, self._cast.roles, others=host_settings)
        self._cast = replace(self._cast, settings=settings)
        self._opened = models.open()
        self.names = {role.kind: role.name for role in self._cast.roles}

    def new_task(self, data: Path | None = None, **usual: object) -> Any:
        """`usual` are its settings where the user gave no others."""
        return build_task(self._cast.task, usual | dict(self._cast.settings), data=data)

    @contextmanager
    def players(self, seed: int) -> Iterator[tuple[Any, Any]]:
        """A new agent and a new guide. If a model fails, that is raised even though its player played on."""
        cast, prompter = self._cast, Prompter(self._opened, nullcontext)
        prompter.seed = seed
        agent = cast.agent and cast.agent.build(cast.settings, models=prompter.models_for("agent"))
        yield agent, cast.guide and cast.guide.build(cast.settings, models=prompter.models_for("guide"))
        if prompter.error:
            raise prompter.error
