"""One decision after another: look, find waypoints, describe them, choose, hop, and check the hop."""

import math
import random
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase
from typing import Annotated, ClassVar, Literal

from pydantic import Field, PositiveInt

from askway.agents._looking import sees_all_round
from askway.agents.strider._decision import Choice, Feedback, Hop, Planner, Situation
from askway.agents.strider._describing import Describer
from askway.agents.strider._model_planner import ModelPlanner
from askway.agents.strider._options import OptionFinder
from askway.agents.strider._regulating import judge_by_labels, judge_by_model
from askway.agents.strider._rule_planner import RulePlanner
from askway.agents.strider._sketch import sketch
from askway.core import Action, InputError, Move, Observation, Stop
from askway.geometry import Floats
from askway.language import mentions_in
from askway.mapping.waypoints import Degree, Waypoint, WaypointGenerator, Waypoints
from askway.models import Models

# The released code's rule: six decisions for up to six subtasks, and else eight.
_PAPER_HOPS, _PAPER_LONG_HOPS = 6, 8
_PERTURBED_HOPS = range(1, 4)
_MISSED_M = 0.5
_NO_MODELS = Models()


class Strider:
    """STRIDER: hops between waypoints on the skeleton of the ground, and checks each hop against its subtask.

    Args:
        variant: `paper` keeps the published constants and step rule. `default` sees obstacles and stairs, may go
            back, and stops by itself.
        waypoints: `skeleton`, a plain `fan` of eight directions, or those that a `learned` predictor gives.
        weights: For `learned`: those of `etpnav` or `bevbert`.
        degree: The skeleton's ends (`1`), its junctions (`>2`), or both (`!=2`).
        regulator: Whether each hop is checked.
        perturb_m: One early hop, chosen by the seed, lands this far from its waypoint.
        max_hops: Where it must stop.
    """

    task_defaults: ClassVar[dict[str, object]] = {"views": 12, "world": "3d"}

    def __init__(
        self,
        variant: Literal["default", "paper"] = "default",
        waypoints: Literal["skeleton", "fan", "learned"] = "skeleton",
        weights: Path | None = None,
        degree: Degree = "1",
        regulator: bool = True,
        perturb_m: Annotated[float, Field(ge=0, le=5)] = 0.0,
        max_hops: PositiveInt = 30,
        models: Models = _NO_MODELS,
    ) -> None:
        self._is_paper = variant == "paper"
        self._generator: Callable[..., Waypoints]
        if waypoints == "learned":
            from askway.agents.learned._waypoints import LearnedWaypoints

            self._generator = learned = LearnedWaypoints(weights)
            self.provenance = learned.provenance
        elif weights is not None:
            raise InputError("strider takes weights only for its waypoints. Add --set waypoints=learned.")
        else:
            method: Literal["skeleton", "paper", "fan"] = (
                "paper" if self._is_paper and waypoints != "fan" else waypoints
            )
            self._generator = WaypointGenerator(method=method, degree=degree, radius_m=1.5 if self._is_paper else None)
        self._regulates, self._perturb_m, self._max_hops, self._models = regulator, perturb_m, max_hops, models
        self._describer = Describer(models.vision)

    def check_task(self, observation: Observation) -> None:
        if observation.body and observation.body.pace:
            raise InputError("strider is made for houses, and knows nothing of traffic. In a town, use scout.")
        if observation.body is None or not sees_all_round(observation.sight.frames):
            raise InputError("strider needs a 3D world and cameras that see all round, such as vlnce with views=12.")

    def reset(self, *, seed: int) -> None:
        self._random = random.Random(seed)
        self._perturbed_hop = self._random.choice(_PERTURBED_HOPS)
        self._history: list[Hop] = []
        self._last: tuple[Observation, Choice] | None = None

    def act(self, observation: Observation) -> Action:
        if self._last is None:
            self._begin(observation)
        observation = self._with_labels(observation)
        found, options = self._finder.find(observation, self._missed(observation))
        if self._last is not None:
            feedback = self._regulate(*self._last, observation) if self._regulates else None
            self._history.append(Hop(choice=self._last[1], feedback=feedback))
        hops_left = min(self._hops - len(self._history), observation.decisions_left - 1)
        if hops_left <= 0 or not options:
            self._models.journal.note("Stop", "No hop is left." if options else "There is no waypoint.")
            return Stop()
        in_hand = self._subtasks[self._last[1].subtask if self._last else 0]
        panorama = self._describer.panorama(observation, in_hand)
        options = [
            replace(each, description=self._describer.view(observation, each.waypoint.bearing_rad, in_hand))
            for each in options[: len(ascii_uppercase)]
        ]
        situation = Situation(
            observation=observation,
            subtasks=self._subtasks,
            panorama=panorama,
            options=tuple(options),
            history=tuple(self._history),
            hops_left=hops_left,
            may_stop=not self._is_paper,
        )
        choice = self._planner.choose(situation)
        self._models.journal.note("Choice", _account(situation, choice), [sketch(found, options, choice.option)])
        self._last = observation, choice
        return Stop() if choice.option is None else self._move(choice.option.waypoint, observation)

    def _begin(self, observation: Observation) -> None:
        self.check_task(observation)
        assert observation.body is not None
        self._finder = OptionFinder(self._generator, may_go_back=not self._is_paper)
        model, journal = self._models.planner, self._models.journal
        self._planner: Planner = ModelPlanner(model, journal) if model else RulePlanner(observation.body)
        self._subtasks = self._planner.decompose(observation.instruction) or (observation.instruction,)
        journal.note("Subtasks", "\n".join(f"{number}. {each}" for number, each in enumerate(self._subtasks, 1)))
        paper_hops = _PAPER_HOPS if len(self._subtasks) <= _PAPER_HOPS else _PAPER_LONG_HOPS
        self._hops = min(paper_hops, self._max_hops) if self._is_paper else self._max_hops

    def _missed(self, observation: Observation) -> Floats | None:
        if self._last is None or not observation.collided:
            return None
        return self._aimed_at if math.dist(self._aimed_at[:2], observation.odometry.position[:2]) > _MISSED_M else None

    def _with_labels(self, observation: Observation) -> Observation:
        """On pixels, a detector gives the labels that rules need. A planner with a vision model needs none."""
        models = self._models
        if observation.sight.frames[0].rgb is None or (models.planner and models.vision):
            return observation
        from askway.perception import Perceiver

        wanted = [each.say("") for each in mentions_in(observation.instruction) if not each.is_room]
        return replace(observation, sight=Perceiver().perceive(observation.sight, wanted))

    def _regulate(self, before: Observation, choice: Choice, after: Observation) -> Feedback | None:
        assert choice.option is not None
        subtask, sees_pixels = self._subtasks[choice.subtask], self._describer.sees_pixels(after)
        if model := self._models.vision if sees_pixels else self._models.planner:
            seen = None if sees_pixels else (choice.option.description, self._describer.view(after, 0.0, subtask))
            feedback = judge_by_model(model, subtask, before, after, choice.option.waypoint.bearing_rad, seen)
        else:
            feedback = judge_by_labels(subtask, before, after)
        self._models.journal.note("Feedback", f"{feedback.verdict}: {feedback.text}" if feedback else "There is none.")
        return feedback

    def _move(self, point: Waypoint, observation: Observation) -> Move:
        if self._is_paper and observation.body is not None:
            point = replace(
                point, distance_m=point.distance_m // observation.body.forward_m * observation.body.forward_m
            )
        right_m, ahead_m, _ = point.offset.tolist()
        if self._perturb_m and len(self._history) == self._perturbed_hop:
            aside_rad = self._random.uniform(0, math.tau)
            right_m, ahead_m = (
                right_m + self._perturb_m * math.sin(aside_rad),
                ahead_m + self._perturb_m * math.cos(aside_rad),
            )
            self._models.journal.note("Perturbation", f"This hop is aimed {self._perturb_m:g} m off its waypoint.")
        self._aimed_at: Floats = observation.odometry.places([right_m, ahead_m, 0.0])
        return Move(forward_m=ahead_m, right_m=right_m, turn_rad=math.atan2(right_m, ahead_m))


def _account(situation: Situation, choice: Choice) -> str:
    lettered = dict(zip(ascii_uppercase, situation.options, strict=False))
    chosen = next((letter for letter, each in lettered.items() if each is choice.option), "Stop")
    lines = [f"{chosen}, for subtask {choice.subtask + 1}. {choice.reason}", situation.panorama]
    return "\n".join(lines + [f"{letter}: {each.whereabouts}. {each.description}" for letter, each in lettered.items()])
