"""DialNav in either world: on the graph of viewpoints, or in 3D."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import InitVar, dataclass, field, replace
from pathlib import Path
from typing import Literal

from pydantic import PositiveInt

from askway.core import Agent, Guide, InputError, Rules, Trajectory
from askway.geometry import PlaceGraph
from askway.tasks._dialnav import DialNavEpisode, GraphDialNav
from askway.tasks._embodied import MAX_STEPS, Embodied
from askway.tasks._generated import feet_of
from askway.tasks._goal_room import on_graph
from askway.tasks._room_hunt import RoomHunt
from askway.tasks._task import Chart, Episode, EpisodeSet, Scenery, Scores
from askway.worlds import CameraSight, ContinuousWorld, SightKind
from askway.worlds.houses import HouseSite


@dataclass(kw_only=True, eq=False)
class _Settings(Embodied[DialNavEpisode], GraphDialNav):
    """They are apart from the task because `world` names both a setting and a method."""

    world: InitVar[Literal["graph", "3d"]] = "graph"
    sight: SightKind | None = None
    max_decisions: PositiveInt | None = None  # type: ignore[assignment]
    _camera_sight: CameraSight | None = field(default=None, init=False, repr=False)
    _last_hunt: RoomHunt | None = field(default=None, init=False, repr=False)

    def __post_init__(self, world: str) -> None:
        self.max_decisions = self.max_decisions or (MAX_STEPS if world == "3d" else Rules().max_decisions)
        if world == "3d":
            if self.sight in ("captions", "features"):
                raise InputError(f"A 3D world has no {self.sight}. Use --sight labels or --sight pixels.")
            # Whatever the navigator's cameras give, the guide's atlas has labels.
            self._camera_sight, self.sight = self.sight or "labels", "labels"
        elif self.sight == "pixels" and self.data is None:
            raise InputError("--sight pixels is for a 3D world, or for skyboxes under --data. Add --set world=3d.")
        elif needing := self._changed_settings():
            raise InputError(f"{needing[0]} is for a 3D world. Add --set world=3d, or leave it out.")


class DialNav(_Settings):
    """Success is ending inside the goal room, with no margin. In 3D the agent must also stop there."""

    def read(self, file: Path, *, split: str | None = None) -> EpisodeSet[DialNavEpisode]:
        if self._camera_sight:
            raise InputError("world=3d is for generated houses. Leave out either it, or --episodes and --data.")
        return super().read(file, split=split)

    def prepare(self, episodes: Sequence[DialNavEpisode]) -> Mapping[str, str]:
        labels = super().prepare(episodes)
        if not self._camera_sight:
            return labels
        data = hashlib.sha256((labels["data"] + self._furniture_digest()).encode()).hexdigest()[:16]
        # A renderer that cannot start must stop the run now, not fail every episode.
        self.scenery(episodes[0])
        return {**labels, "sight": self._camera_sight, "world": "3d", **self._rig_labels(), "data": data}

    def world(self, episode: DialNavEpisode, *, seed: int) -> ContinuousWorld:
        if not self._camera_sight:
            raise InputError("On its graph, dialnav has no 3D world. Set world=3d.")
        return self._hunt(episode).world(self._camera_sight, self._noise, split=self.knowledge == "split", seed=seed)

    def play(self, episode: DialNavEpisode, agent: Agent, guide: Guide | None, *, seed: int) -> Trajectory:
        if not self._camera_sight:
            return super().play(episode, agent, guide, seed=seed)
        rules = Rules(self.max_decisions or MAX_STEPS, self.max_words)
        return self._hunt(episode).play(self.world(episode, seed=seed), agent, guide, rules, seed=seed)

    def standstill(self, episode: DialNavEpisode) -> Trajectory:
        return self._hunt(episode).standstill() if self._camera_sight else super().standstill(episode)

    def measure(self, episode: DialNavEpisode, trajectory: Trajectory) -> Scores:
        if not self._camera_sight:
            return super().measure(episode, trajectory)
        return self._hunt(episode).measure(trajectory, self._shortest_path(episode))

    def chart(self, episode: DialNavEpisode) -> Chart:
        chart = super().chart(episode)
        # In 3D the guide's places are drawn, but not its edges, which the agent need not keep to.
        return replace(chart, graph=PlaceGraph(feet_of(self._house_site(episode)), ())) if self._camera_sight else chart

    def scenery(self, episode: DialNavEpisode) -> Scenery | None:
        return self._hunt(episode).scenery(split=self.knowledge == "split") if self._camera_sight else None

    def submission(self, played: Sequence[tuple[Episode, Trajectory]]) -> object:
        if self._camera_sight:
            played = [(episode, on_graph(self._house_site(episode), trajectory)) for episode, trajectory in played]
        return super().submission(played)

    def _house_site(self, episode: Episode) -> HouseSite:
        site = self._site(episode.scene)
        assert isinstance(site, HouseSite)
        return site

    def _hunt(self, episode: DialNavEpisode) -> RoomHunt:
        """Playing an episode and then measuring it share one distance field."""
        if self._last_hunt is None or self._last_hunt.episode != episode:
            site = self._house_site(episode)
            self._last_hunt = RoomHunt(episode, site, self._house_venue(episode.scene, site.house), self._rig())
        return self._last_hunt
