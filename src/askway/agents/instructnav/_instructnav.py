"""The agent's settings, and the parts that they choose for an episode."""

from typing import ClassVar

from askway.agents.instructnav._decision import Intuition, Link, Planner, Situation
from askway.agents.instructnav._journey import Journey, Parts
from askway.agents.instructnav._landmarks import named_in
from askway.agents.instructnav._model_intuition import ModelIntuition
from askway.agents.instructnav._model_planner import ModelPlanner
from askway.agents.instructnav._route_rules import RouteRules
from askway.agents.instructnav._search_rules import SearchRules
from askway.core import Action, InputError, Observation
from askway.language import Request, read_request, useful_things
from askway.mapping.metric import SemanticMap
from askway.models import Models

_NO_MODELS = Models()


class InstructNav:
    """InstructNav: plans one action and landmark at a time, and walks to the best cell of four value maps.

    Args:
        action_map: Whether the floor that the action points to has value.
        semantic_map: Whether the floor by the landmark has.
        trajectory_map: Whether the floor far from where it has walked has.
        intuition_map: Whether the floor in the best of six views has.
        chain: Whether it plans. If not, it explores until it sees the object that was named, or intuition says stop.
    """

    task_defaults: ClassVar[dict[str, object]] = {"world": "3d"}

    def __init__(
        self,
        action_map: bool = True,
        semantic_map: bool = True,
        trajectory_map: bool = True,
        intuition_map: bool = True,
        chain: bool = True,
        models: Models = _NO_MODELS,
    ) -> None:
        switches = {
            "action": action_map,
            "semantic": semantic_map,
            "trajectory": trajectory_map,
            "intuition": intuition_map,
        }
        self._maps = frozenset(name for name, is_on in switches.items() if is_on)
        self._plans, self._models = chain, models

    def check_task(self, observation: Observation) -> None:
        if observation.body is None or observation.body.pace or not observation.sight.frames:
            raise InputError("instructnav needs a house in 3D, such as that of objectnav, demand or vlnce.")
        if not observation.instruction.strip():
            raise InputError("instructnav needs an instruction, and this one is empty.")

    def reset(self, *, seed: int) -> None:
        self._journey: Journey | None = None

    def act(self, observation: Observation) -> Action:
        self._journey = self._journey or self._begin(observation)
        return self._journey.act(observation)

    def _begin(self, observation: Observation) -> Journey:
        self.check_task(observation)
        assert observation.body is not None
        models, instruction = self._models, observation.instruction
        space, request = SemanticMap(observation.body), read_request(instruction)
        route = None if request.is_search else RouteRules(instruction, space)
        # What meets a need is for a model to say, so nothing may be told the rules' answer.
        is_left_to_model = request.kind == "need" and models.planner is not None
        request = Request("need") if is_left_to_model else request
        rules = route or SearchRules(request, uses_landmarks=self._plans)
        planner: Planner = rules if self._plans or request.things else _NoPlanner()
        if self._plans and models.planner:
            planner = ModelPlanner(models.planner)
        wanted = useful_things() if is_left_to_model else list(request.things) or named_in(instruction)
        shows_pictures = models.vision is not None and observation.sight.frames[0].rgb is not None
        chooser = models.vision if shows_pictures else models.planner or models.vision
        intuition: Intuition = ModelIntuition(chooser, shows_pictures=shows_pictures) if chooser else rules
        parts = Parts(
            planner,
            intuition,
            route.observe if route else None,
            self._maps,
            wanted,
            list(request.things),
            looks=bool(chooser),
        )
        return Journey(space, request, parts, models.journal)


class _NoPlanner:
    def next_link(self, situation: Situation) -> Link:
        return Link("explore", reason="The chain is switched off.")
