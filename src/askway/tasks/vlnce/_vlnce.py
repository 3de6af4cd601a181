"""The task itself: where its episodes and scenes come from, and how they are played."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import ClassVar, Literal

from askway.core import Agent, Briefing, Guide, InputError, PrivilegedAgent, Trajectory
from askway.tasks._atlases import SceneAtlas
from askway.tasks._habitat_files import states_submission
from askway.tasks._scene_task import SceneTask
from askway.tasks._task import Chart, Episode, EpisodeSet, Scores
from askway.tasks.vlnce._episode import RXR_PREFIX, VlnceEpisode
from askway.tasks.vlnce._episode_files import read_episodes
from askway.tasks.vlnce._in_houses import EPISODES_PER_HOUSE, episodes_in_houses, practice_in_house
from askway.tasks.vlnce._in_meshes import episodes_in_mesh
from askway.tasks.vlnce._measures import measure_walk
from askway.tasks.vlnce._submissions import read_submission, rxr_submission
from askway.worlds import Goal, Preset


@dataclass(kw_only=True, eq=False)
class Vlnce(SceneTask[VlnceEpisode]):
    """Success is stopping less than 3 m, by the shortest walk, from the end of the described route.

    Attributes:
        gt: The episodes' `_gt` file, if it does not lie beside them.
        languages: Those of RxR's to keep, such as "en" or "hi-IN,te-IN".
        instructions: With "swapped", a control, each episode is given another's.
    """

    name: ClassVar[str] = "vlnce"
    version: ClassVar[int] = 1

    gt: Path | None = None
    languages: str | None = None
    instructions: Literal["own", "swapped"] = "own"
    _last_goal: tuple[object, Goal] | None = field(default=None, init=False, repr=False)
    _withheld: str | None = field(default=None, init=False, repr=False)

    def read(self, file: Path, *, split: str | None = None) -> EpisodeSet[VlnceEpisode]:
        """The meshes are checked later, by `prepare` and `read_predictions`, and only those that are needed."""
        if self.data is None:
            raise InputError(f"The episodes in {file} need their meshes. Add --data DIR (see docs/data.md).")
        self._refuse_settings("an --episodes file", "scene", "start", "furniture")
        episodes = read_episodes(file, split=split, gt=self.gt and self.gt.expanduser(), languages=self.languages)
        episodes = self._walkable_ones(episodes, file)
        if self.instructions == "swapped":
            episodes = _swapped(episodes, file)
        return EpisodeSet(episodes=tuple(episodes), fingerprint=self._fingerprint(episodes), language="human")

    def generate(self, *, seed: int, count: int) -> EpisodeSet[VlnceEpisode]:
        if self.data is not None:
            raise InputError(f"--data {self.data} needs --episodes FILE. Leave out both to generate episodes.")
        # Shifting by a house's worth takes each instruction from another house.
        shift = EPISODES_PER_HOUSE if self.instructions == "swapped" else 0
        made, scenes = [], []
        for episode in islice(self._series(seed), count + shift):
            made.append(episode)
            # A house is hashed while it is still in the cache.
            scenes.append(self._house_digest(episode.scene) if self._in_houses else "")
        episodes = [replace(own, instruction=other.instruction) for own, other in zip(made, made[shift:], strict=False)]
        where = self._mesh_digest(self.scene.name) if self.scene else scenes[:count]
        return EpisodeSet(
            episodes=tuple(episodes), fingerprint=self._fingerprint(episodes, where), language="generated"
        )

    def practice(self, scene: str, routes: int, rng: random.Random) -> Iterator[VlnceEpisode]:
        """More episodes to train on in a generated house, which is slow to build but quick to walk. A mesh has none."""
        return practice_in_house(self._houses, scene, routes, rng) if self._in_houses else iter(())

    def prepare(self, episodes: Sequence[VlnceEpisode]) -> Mapping[str, str]:
        self._withheld = next((episode.id for episode in episodes if episode.goal is None), None)
        return super().prepare(episodes)

    def check_players(self, agent: Agent | None, guide: Guide | None) -> None:
        super().check_players(agent, guide)
        if self._withheld and guide is not None:
            raise InputError(f"Episode {self._withheld} withholds its goal, which a guide needs. Use --guide none.")
        if self._withheld and isinstance(agent, PrivilegedAgent):
            raise InputError(
                f"Episode {self._withheld} withholds its goal, which a privileged agent needs. Use another agent."
            )

    def chart(self, episode: VlnceEpisode) -> Chart:
        ends = () if episode.goal is None or episode.route[-1:] == (episode.goal,) else (episode.goal,)
        return replace(self.floor_plan(episode), route=episode.route + ends)

    def read_predictions(self, file: Path, episodes: Sequence[VlnceEpisode]) -> list[Trajectory]:
        trajectories = read_submission(file, episodes)
        self._by_mesh(episodes)
        return trajectories

    def submission(self, played: Sequence[tuple[Episode, Trajectory]]) -> object:
        rxr = self.preset == "rxr" or any(self._usual_preset(episode) == "rxr" for episode, _ in played)
        return rxr_submission(played) if rxr else states_submission(played)

    def _usual_preset(self, episode: Episode) -> Preset:
        return "rxr" if episode.split.startswith(RXR_PREFIX) else "r2r"

    def _stated_m(self, episode: VlnceEpisode) -> float | None:
        return episode.stated_m

    def _own_labels(self, episodes: Sequence[VlnceEpisode]) -> dict[str, str]:
        return {"instructions": "swapped"} if self.instructions == "swapped" else {}

    def _caveats(self, episodes: Sequence[VlnceEpisode], astray: int) -> Iterator[str]:
        if any(episode.goal and not episode.locations for episode in episodes):
            yield "no _gt file lies beside the episodes, so there is no nDTW"
        yield from super()._caveats(episodes, astray)

    def _briefing(self, episode: VlnceEpisode, atlas: SceneAtlas) -> Briefing:
        assert episode.goal is not None
        goals = atlas.around(episode.goal, self._walkable(episode))
        return Briefing(atlas.site.atlas, goals, episode.instruction, max_words=self.max_words, goal="spot")

    def _measure_walk(self, episode: VlnceEpisode, trajectory: Trajectory, goal: Goal) -> Scores:
        return measure_walk(episode, trajectory, goal.distance_m)

    def _series(self, seed: int) -> Iterator[VlnceEpisode]:
        if self.scene is None:
            self._refuse_settings("generated houses", "start", "up", "scale", "gt", "languages", "unwalkable")
            return episodes_in_houses(self._houses, seed)
        self._refuse_settings("episodes generated in a mesh", "furniture", "gt", "languages", "unwalkable")
        venue = self._venue(self.scene.name)
        return episodes_in_mesh(venue, self.scene.name, self._chosen_floor(venue.walkable(self._rig().body)), seed)

    def _goal(self, episode: VlnceEpisode) -> Goal | None:
        if episode.goal is None:
            return None
        key = episode.scene, episode.goal, self._usual_preset(episode)
        if self._last_goal is None or self._last_goal[0] != key:
            self._last_goal = key, Goal(self._walkable(episode).distances_to(episode.goal))
        return self._last_goal[1]


def _swapped(episodes: Sequence[VlnceEpisode], file: Path) -> list[VlnceEpisode]:
    """Each takes its words from half the file away, skipping episodes that describe its own route."""

    def donor(number: int, own: VlnceEpisode) -> VlnceEpisode:
        for further in range(len(episodes)):
            other = episodes[(number + len(episodes) // 2 + further) % len(episodes)]
            if (other.scene, other.start, other.goal) != (own.scene, own.start, own.goal):
                return other
        raise InputError(f"instructions=swapped needs two different routes, and {file} has one. Leave it out.")

    return [replace(own, instruction=donor(number, own).instruction) for number, own in enumerate(episodes)]
