"""What `objectnav` and `demand` share: the success rule, the metrics, and generating episodes from wishes."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from askway import metrics
from askway.core import Briefing, InputError, Trajectory
from askway.formats import read_json
from askway.geometry import Pose
from askway.tasks._atlases import SceneAtlas
from askway.tasks._embodied import distances_left, effort
from askway.tasks._files import refuse_other_layout
from askway.tasks._habitat_files import read_states, states_submission
from askway.tasks._routes import as_points
from askway.tasks._scene_task import SceneTask
from askway.tasks._task import Chart, Episode, EpisodeSet, Scores
from askway.tasks.objects._categories import is_one_of
from askway.tasks.objects._episode import ObjectEpisode, Rule, Wish
from askway.tasks.objects._generating import EPISODES_PER_HOUSE, WALK_M, Dealer
from askway.tasks.objects._goals import ListedGoal, ObjectGoal, goal_objects
from askway.tasks.objects._survey import Survey
from askway.worlds import PRESETS, Goal, Preset, true_names
from askway.worlds.houses import house_scene

_PRESET: Preset = "objectnav"
_MOST_BARREN_HOUSES = 300
_VIEW_POINT_M = 0.1


@dataclass(kw_only=True, eq=False)
class ObjectTask(SceneTask[ObjectEpisode]):
    """A task whose goal is any object of some kinds.

    Attributes:
        success: With "visible", the agent must stop in range of such an object, where it could see it by turning and
            tilting. With "near" it need not see it, but no wall may be between them. With "viewpoint" it must stop by
            one of the view points that the episode's file lists. The default is the benchmark's own.
        success_m: That range: the level distance to the object's box, or the walk to a view point.
    """

    range_m: ClassVar[float]
    """The benchmark's own range."""

    success: Rule | None = None
    success_m: Annotated[float, Field(ge=0.01, le=4)] | None = None
    _last_survey: tuple[str, Survey] | None = field(default=None, init=False, repr=False)
    _last_goal: tuple[object, ObjectGoal | ListedGoal] | None = field(default=None, init=False, repr=False)

    def chart(self, episode: ObjectEpisode) -> Chart:
        return replace(
            self.floor_plan(episode), route=as_points(self._object_goal(episode).path(episode.start.position))
        )

    def read_predictions(self, file: Path, episodes: Sequence[ObjectEpisode]) -> list[Trajectory]:
        value = read_json(file)
        refuse_other_layout(value, file, "vlnce", "predictions")
        trajectories = read_states(value, file, episodes)
        self._by_mesh(episodes)
        return trajectories

    def submission(self, played: Sequence[tuple[Episode, Trajectory]]) -> object:
        return states_submission(played)

    def _usual_preset(self, episode: Episode) -> Preset:
        return _PRESET

    def _stated_m(self, episode: ObjectEpisode) -> float | None:
        return episode.stated_m if self._rule(episode) == "viewpoint" else None

    def _rule(self, episode: ObjectEpisode) -> Rule:
        if self.success == "viewpoint" and not episode.listed:
            raise InputError("success=viewpoint needs Habitat's episode files, which list them. Use visible or near.")
        return self.success or episode.rule

    def _within_m(self, rule: Rule) -> float:
        return self.success_m or (_VIEW_POINT_M if rule == "viewpoint" else self.range_m)

    def _check_ends(self, episode: ObjectEpisode) -> float | None:
        if self._rule(episode) != "viewpoint" and not any(true_names(self._venue(episode.scene).shapes)):
            raise InputError(_nameless(episode.scene))
        return super()._check_ends(episode)

    def _own_labels(self, episodes: Sequence[ObjectEpisode]) -> dict[str, str]:
        rules = sorted(set(map(self._rule, episodes)))
        return {"success": " or ".join(f"{rule} within {self._within_m(rule):g} m" for rule in rules)}

    def _goal(self, episode: ObjectEpisode) -> Goal:
        within_m = self._within_m("viewpoint") if self._rule(episode) == "viewpoint" else 0.0
        return Goal(self._object_goal(episode), within_m=within_m)

    def _briefing(self, episode: ObjectEpisode, atlas: SceneAtlas) -> Briefing:
        goal, walkable = self._object_goal(episode), self._walkable(episode)
        if isinstance(goal, ListedGoal):
            from_start = walkable.distances_to(episode.start.position)
            reached = (next((spot for spot in each if math.isfinite(from_start(spot))), None) for each in goal.spots)
            goals = tuple(atlas.nearest(Pose(*spot.tolist())) for spot in reached if spot is not None)
            names = episode.kinds[:1] * len(goals)
        else:
            goals = tuple(atlas.viewing(each.instance, self._survey(episode).spots(each)) for each in goal.targets)
            names = tuple(each.name for each in goal.targets)
        return Briefing(atlas.site.atlas, goals, episode.instruction, (), self.max_words, "object", names)

    def _measure_walk(self, episode: ObjectEpisode, trajectory: Trajectory, goal: Goal) -> Scores:
        _, left_m = distances_left(episode, trajectory, goal.distance_m)
        scores, shortest_m = effort(trajectory), goal.distance_m(episode.start.position)
        success = float(trajectory.stopped and left_m[-1] <= goal.within_m)
        progress = max(0.0, 1 - left_m[-1] / shortest_m) if shortest_m else success
        raised = len(trajectory.path) == 1 and not trajectory.stopped
        return scores | {
            "sr": success,
            "osr": float(not raised and min(left_m) <= goal.within_m),
            "spl": float(metrics.spl(success, shortest_m, scores["tl"])),
            "soft_spl": float(metrics.spl(progress, shortest_m, scores["tl"])),
            "ne": left_m[-1],
        }

    def _object_goal(self, episode: ObjectEpisode) -> ObjectGoal | ListedGoal:
        if (rule := self._rule(episode)) == "viewpoint":
            if self._last_goal is None or self._last_goal[0] != (episode.scene, episode.listed):
                self._last_goal = (episode.scene, episode.listed), ListedGoal(self._walkable(episode), episode.listed)
        elif self._last_goal is None or self._last_goal[0] != episode:
            survey = self._survey(episode)
            if not (targets := goal_objects(survey, episode.kinds)):
                raise InputError(f"no {' or '.join(episode.kinds)} can be seen from within {survey.range_m:g} m.")
            self._last_goal = episode, ObjectGoal(survey, targets, seen=rule == "visible")
        return self._last_goal[1]

    def _survey(self, episode: ObjectEpisode) -> Survey:
        """Episodes in one scene share it, unless they start on floors that no walk joins."""
        name, survey = self._last_survey or (None, None)
        if survey is None or name != episode.scene or not (self._in_houses or _is_on(survey, episode)):
            house = self._houses.layout(episode.scene).house if self._in_houses else None
            floor, range_m = self._main_floor(episode), self._within_m(self._rule(episode))
            survey = Survey(self._venue(episode.scene), floor, self._rig(_PRESET), range_m, house)
            self._last_survey = episode.scene, survey
        return survey

    def _generated(
        self, dealer: Dealer, *, seed: int, count: int, language: Literal["human", "generated"]
    ) -> EpisodeSet[ObjectEpisode]:
        episodes, scenes = [], []
        for episode in islice(self._in_mesh(dealer, seed) if self.scene else self._in_each_house(dealer, seed), count):
            episodes.append(episode)
            # A house is hashed while it is still in the cache.
            scenes.append("" if self.scene else self._house_digest(episode.scene))
        where = self._mesh_digest(self.scene.name) if self.scene else scenes
        return EpisodeSet(episodes=tuple(episodes), fingerprint=self._fingerprint(episodes, where), language=language)

    def _in_each_house(self, dealer: Dealer, seed: int) -> Iterator[ObjectEpisode]:
        self._refuse_settings("generated houses", "start", "up", "scale", "unwalkable")
        barren = 0
        for scene in self._houses.scenes(seed):
            kinds = {"door", "window", *(thing.kind for thing in self._houses.layout(scene).house.objects)}
            barren += 1
            if any(is_one_of(kind, wish.kinds) for wish in dealer.due() for kind in kinds):
                rng = random.Random(f"{self.name} {scene}")
                for episode in islice(dealer.deal(scene, self._standard(scene), rng, self._fits), EPISODES_PER_HOUSE):
                    barren = 0
                    yield episode
            if barren > _MOST_BARREN_HOUSES:
                raise InputError(
                    _unmet(dealer.rarest, f"None of {_MOST_BARREN_HOUSES} houses in a row has") + self._range_hint()
                )

    def _in_mesh(self, dealer: Dealer, seed: int) -> Iterator[ObjectEpisode]:
        assert self.scene is not None
        self._refuse_settings("episodes generated in a mesh", "furniture", "unwalkable")
        name = self.scene.name
        if not any(true_names(self._venue(name).scene)):
            raise InputError(_nameless(name))
        yield from dealer.deal(name, self._standard(name), random.Random(f"{self.name} {seed}"), self._fits)
        raise InputError(_unmet(dealer.rarest, f"{name} does not have") + self._range_hint())

    def _range_hint(self) -> str:
        return f" Or widen success_m={self.success_m:g}, which the body must fit within." if self.success_m else ""

    def _standard(self, scene: str) -> Survey:
        """Episodes are drawn for the benchmark's own body, range and furniture, so that settings do not change them."""
        house = self._houses.layout(scene).house if self._in_houses else None
        if house and self.furniture:
            venue = self._kept_venue(f"{scene} without the library", lambda: house_scene(house))
        else:
            venue = self._venue(scene)
        rig = PRESETS[_PRESET]
        return Survey(venue, self._chosen_floor(venue.walkable(rig.body)), rig, self.range_m, house)

    def _fits(self, episode: ObjectEpisode) -> bool:
        """Whether the settings leave an episode playable. The few that they do not give way to others."""
        if not (self.furniture or self.success_m or self.preset not in (None, _PRESET)):
            return True
        try:
            self._check_ends(episode)
        except InputError:
            return False
        return True


def _is_on(survey: Survey, episode: ObjectEpisode) -> bool:
    anywhere = survey.walkable.random_point(np.random.default_rng(0))
    return math.isfinite(survey.walkable.distance(episode.start.position, anywhere))


def _nameless(scene: str) -> str:
    return (
        f"Nothing in {scene} has a name, so no object can be a goal. Name its parts, or put their boxes in a .scn file "
        "beside it (see docs/objectnav.md)."
    )


def _unmet(wish: Wish, subject: str) -> str:
    return (
        f'{subject} what "{wish.instruction}" needs: a {" or ".join(wish.kinds)} that the camera can see from '
        f"close by, with floor {WALK_M[0]:g} to {WALK_M[1]:g} m from it. Ask for another (see docs/objectnav.md)."
    )
