"""DialNav's generated episodes, played in 3D with the guide and the atlas of the graph."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import groupby

import numpy as np
from scipy.spatial.distance import cdist

from askway import metrics
from askway.core import Agent, Briefing, Guide, Rules, Trajectory, Visit, play
from askway.geometry import Pose
from askway.tasks._atlases import HouseAtlas
from askway.tasks._embodied import dialog_scores, effort
from askway.tasks._goal_room import GoalRoom
from askway.tasks._house_task import HouseEpisode, failed
from askway.tasks._routes import step_by_step
from askway.tasks._task import Scenery, Scores
from askway.tasks._venue import Venue
from askway.worlds import CameraSight, ContinuousWorld, Detector, Eyes, Goal, Naming, Noise, Rig, true_names
from askway.worlds.houses import HouseSite


class RoomHunt:
    """One episode in 3D. `site` holds what each of the two players knows of the house."""

    def __init__(self, episode: HouseEpisode, site: HouseSite, venue: Venue, rig: Rig) -> None:
        self.episode, self._site, self._venue, self._rig = episode, site, venue, rig
        self._goals = tuple(site.numbers[name] for name in episode.goals)
        self._atlas = HouseAtlas(site)
        x, y, z = self._atlas.feet[site.numbers[episode.start]].tolist()
        self._start = Pose(x, y, z, episode.heading_rad)

    def world(self, sight: CameraSight, noise: Noise, *, split: bool, seed: int) -> ContinuousWorld:
        detector = Detector(self._navigators_names()) if split else None
        return ContinuousWorld(
            self._venue.walkable(self._rig.body),
            Eyes(self._venue.renderer, sight, detector),
            self._rig,
            self._start,
            goal=Goal(self._room, within_m=0.0),
            places=self._atlas.visits,
            noise=noise,
            seed=seed,
        )

    def play(self, world: ContinuousWorld, agent: Agent, guide: Guide | None, rules: Rules, *, seed: int) -> Trajectory:
        episode = self.episode
        agent.reset(seed=seed)
        if guide is not None:
            guide = self._atlas.lend_to(guide)
            briefing = Briefing(self._site.atlas, self._goals, episode.instruction, episode.history, rules.max_words)
            guide.reset(briefing, seed=seed)
        return play(world, agent, guide, instruction=episode.instruction, rules=rules, history=episode.history)

    def standstill(self) -> Trajectory:
        return Trajectory((Visit(self._start, collided=False),), stopped=False)

    def measure(self, trajectory: Trajectory, reference: Sequence[int]) -> Scores:
        """`reference` is the shortest path on the graph, as it is there."""
        walkable = self._venue.walkable(self._rig.body)
        walk = np.array([spot for spot, _ in groupby((v.pose.x, v.pose.y, v.pose.z) for v in trajectory.path)])
        left_m = [self._room(position) for position in walk]
        success = float(trajectory.stopped and left_m[-1] == 0)
        ndtw = float(metrics.ndtw(cdist(step_by_step(self._atlas.feet[list(reference)]), walk)))
        scores = effort(trajectory) | dialog_scores(trajectory, walkable)
        return scores | {
            "sr": success,
            "osr": float(not failed(trajectory) and min(left_m) == 0),
            "spl": float(metrics.spl(success, left_m[0], scores["tl"])),
            "ne": left_m[-1],
            "gp": left_m[0] - left_m[-1],
            "ndtw": ndtw,
            "sdtw": success * ndtw,
        }

    def scenery(self, *, split: bool) -> Scenery:
        return Scenery(self._venue.renderer, self._rig, names=self._navigators_names if split else None)

    @cached_property
    def _room(self) -> GoalRoom:
        return GoalRoom(self._site.house, self._site.rooms[self._goals[0]], self._venue.walkable(self._rig.body))

    def _navigators_names(self) -> list[Naming]:
        """It notices the objects that it would on the graph, by the same words. They are the first instances."""
        known: Mapping[str | None, Naming] = {
            label.key: (label.name, label.traits) for sight in self._site.navigator_sights for label in sight.labels
        }
        objects = self._site.house.objects
        return [*(known.get(thing.id) for thing in objects), *true_names(self._venue.scene)[len(objects) :]]
