"""Making the class of an agent that asks, with the settings of the one that it wraps."""

import copyreg
import inspect
from dataclasses import replace
from typing import Any, ClassVar, Literal

from pydantic import NonNegativeInt, PositiveFloat, PositiveInt

from askway.agents.asking._escort import Escort
from askway.agents.scout import Describer, ModelQuestioner, Scout
from askway.core import Action, Agent, InputError, Observation, PrivilegedAgent, Rules, configure, setting_names
from askway.models import Models

_NO_MODELS, _MAX_WORDS = Models(), Rules().max_words
_SOME_DIRECTIONS = "Turn left and walk 3 metres."
_made: dict[type[Any], type[Any]] = {}


class _MadeByAsking(type):
    """Lets the classes that `asking` makes be pickled to workers, though no module has them by name."""

    wrapped: type[Any]


class _Asking:
    wrapped: ClassVar[type[Any]]

    def __init__(
        self,
        *,
        follower: Literal["own", "scout"] = "own",
        patience_m: PositiveFloat = 12.0,
        max_questions: NonNegativeInt = 12,
        max_words: PositiveInt = _MAX_WORDS,
        models: Models = _NO_MODELS,
        **settings: object,
    ) -> None:
        if unknown := settings.keys() - setting_names(self.wrapped):
            raise TypeError(f"{type(self).__name__} has no setting {min(unknown)!r}")
        shared = {"max_questions": max_questions, "max_words": max_words}
        self._agent: Agent = configure(self.wrapped, settings | shared, models=models)
        self._follower: Agent = self._agent if follower == "own" else Scout()
        self._questioner = Describer(max_words) if models.planner is None else ModelQuestioner(models, max_words)
        self._patience_m, self._max_questions = patience_m, max_questions

    def check_task(self, observation: Observation) -> None:
        if not observation.can_ask:
            raise InputError("An agent that asks needs a guide. Add --guide remote.")
        if check := getattr(self._agent, "check_task", None):
            check(observation)
        if check := getattr(self._follower, "check_task", None):
            try:
                check(replace(observation, instruction=_SOME_DIRECTIONS))
            except InputError as error:
                raise InputError(f"{error} To have scout follow the guide's answers, --set follower=scout.") from None

    def reset(self, *, seed: int) -> None:
        self._questioner.reset(seed=seed)
        self._seed = seed
        self._escort: Escort | None = None

    def act(self, observation: Observation) -> Action:
        self._escort = self._escort or Escort(
            observation,
            self._agent,
            self._follower,
            self._questioner,
            patience_m=self._patience_m,
            max_questions=self._max_questions,
            seed=self._seed,
        )
        return self._escort.act(observation)


def asking(agent: type[Any]) -> type[Any]:
    """The class of an agent that plays as `agent` does until it is lost, and then asks the guide.

    It has that agent's settings, and these:
        follower: Who carries out an answer: the agent itself (`own`), or `scout` for one that cannot follow a route.
        patience_m: How far it may walk on one instruction or answer before it counts as lost.
        max_questions: After this many, it carries on alone.
    """
    if not issubclass(agent, Agent) or issubclass(agent, (PrivilegedAgent, _Asking)):
        raise InputError(f"{agent.__name__} cannot be made to ask: it must be a plain agent. See docs/asking.md.")
    parameters = {
        each.name: each.replace(kind=each.KEYWORD_ONLY)
        for factory in (agent, _Asking)
        for each in inspect.signature(factory, eval_str=True).parameters.values()
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)
    }
    members = {
        "wrapped": agent,
        "task_defaults": getattr(agent, "task_defaults", {}),
        "__signature__": inspect.Signature(list(parameters.values())),
        "__module__": agent.__module__,
        "__doc__": f"{agent.__name__}, which asks the way when it is lost.",
    }
    return _made.setdefault(agent, _MadeByAsking(f"Asking{agent.__name__}", (_Asking,), members))


def agent_within(factory: type[Any]) -> type[Any] | None:
    """The agent from which `asking` made this very class, if it did."""
    return factory.wrapped if isinstance(factory, _MadeByAsking) and _made[factory.wrapped] is factory else None


copyreg.pickle(_MadeByAsking, lambda made: (asking, (made.wrapped,)))  # type: ignore[arg-type, return-value]
