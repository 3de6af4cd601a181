"""The task itself: where its episodes and scenes come from, and how they are played."""

import hashlib
import logging
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Literal

from pydantic import PositiveFloat, PositiveInt
from pydantic_core import to_json

from askway.core import Agent, Guide, InputError, PrivilegedAgent, Rules, Trajectory, Visit, play
from askway.geometry import PlaceGraph
from askway.tasks._embodied import MAX_STEPS, Embodied, file_digest
from askway.tasks._generated import GeneratedHouses, feet_of
from askway.tasks._task import Chart, Episode, EpisodeSet, Scenery, Scores, Task
from askway.tasks._venue import Venue, blaming
from askway.tasks.vlnce._episode import RXR_PREFIX, VlnceEpisode
from askway.tasks.vlnce._episode_files import read_episodes
from askway.tasks.vlnce._in_houses import EPISODES_PER_HOUSE, episodes_in_houses
from askway.tasks.vlnce._in_meshes import episodes_in_mesh
from askway.tasks.vlnce._measures import measure_walk
from askway.tasks.vlnce._meshes import MeshFolder, floor_outlines, read_mesh, unjoined_floor
from askway.tasks.vlnce._submissions import r2r_submission, read_submission, rxr_submission
from askway.worlds import CameraSight, ContinuousWorld, Eyes, Goal, Preset, true_names

if TYPE_CHECKING:
    from askway.walking import Walkable

_log = logging.getLogger("askway")
_STATED_TOLERANCE = 0.15
_MOST_NOTES = 3
_UNWALKABLE_CURE = " If the episode is right, try --set up=y|z or scale=METRES, or leave it out with unwalkable=skip."


@dataclass(kw_only=True, eq=False)
class Vlnce(Embodied[VlnceEpisode], Task[VlnceEpisode]):
    """Success is stopping less than 3 m, by the shortest walk, from the end of the described route.

    Attributes:
        scene: A mesh in which to generate episodes, in place of generated houses.
        start: "X,Y,Z", with z up: a point on the floor of `scene` that is to have the episodes, if not its largest.
        up: The meshes' up axis. By default it is z for Matterport's, and otherwise as their format has it.
        scale: The metres in one of their units.
        gt: The episodes' `_gt` file, if it does not lie beside them.
        languages: Those of RxR's to keep, such as "en" or "hi-IN,te-IN".
        unwalkable: With "skip", episodes whose start and goal the floor does not join are left out, not refused.
        instructions: With "swapped", a control, each episode is given another's.
    """

    name: ClassVar[str] = "vlnce"
    # Raise it whenever scores would change for the same episodes or seed.
    version: ClassVar[int] = 1

    data: Path | None = None
    sight: CameraSight | None = None
    scene: Path | None = None
    start: str | None = None
    up: Literal["y", "z"] | None = None
    scale: PositiveFloat = 1.0
    gt: Path | None = None
    languages: str | None = None
    unwalkable: Literal["refuse", "skip"] = "refuse"
    instructions: Literal["own", "swapped"] = "own"
    max_decisions: PositiveInt = MAX_STEPS
    _plans: dict[str, Chart] = field(default_factory=dict, init=False, repr=False)
    _house_digests: dict[str, str] = field(default_factory=dict, init=False, repr=False)
    _last_goal: tuple[object, Goal] | None = field(default=None, init=False, repr=False)
    _skipped: str | None = field(default=None, init=False, repr=False)
    _withheld: str | None = field(default=None, init=False, repr=False)

    def read(self, file: Path, *, split: str | None = None) -> EpisodeSet[VlnceEpisode]:
        """The meshes are checked later, by `prepare` and `read_predictions`, and only those that are needed."""
        if self.data is None:
            raise InputError(f"The episodes in {file} need their meshes. Add --data DIR (see docs/data.md).")
        self._refuse_settings("an --episodes file", "scene", "start", "furniture")
        episodes = read_episodes(file, split=split, gt=self.gt and self.gt.expanduser(), languages=self.languages)
        if self.unwalkable == "skip":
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
        where = file_digest(self.scene.expanduser()) if self.scene else scenes[:count]
        return EpisodeSet(
            episodes=tuple(episodes), fingerprint=self._fingerprint(episodes, where), language="generated"
        )

    def prepare(self, episodes: Sequence[VlnceEpisode]) -> Mapping[str, str]:
        digest = hashlib.sha256(self._furniture_digest().encode())
        notes: list[str] = []
        sight = self.sight or "labels"
        nameless = astray = 0
        if self._in_houses:
            digest.update(to_json([self._house_digest(name) for name, _ in _by_scene(episodes)]))
        for name, its_episodes in self._by_mesh(episodes):
            astray += sum(_disagrees(episode, self._check_ends(episode)) for episode in its_episodes)
            self._plan(its_episodes[0])
            digest.update(file_digest(self._mesh_file(name)).encode())
            nameless += not any(true_names(self._venue(name).shapes))
            notes += [f"{name} {doubt}" for doubt in self._venue(name).shapes.doubts][: len(notes) < _MOST_NOTES]
        if self.scene and (note := unjoined_floor(self._walkable(episodes[0]).around(episodes[0].start.position))):
            notes.append(note)
        # A renderer that cannot start must stop the run now, not fail every episode.
        self.scenery(episodes[-1] if self._in_houses else max(episodes, key=lambda episode: episode.scene))
        self._withheld = next((episode.id for episode in episodes if episode.goal is None), None)
        if nameless and sight == "labels":
            notes.append(f"nothing has a name in {nameless} of the meshes, so the agent has only depth there")
        notes += _caveats(episodes, astray)
        labels = {"sight": sight, **self._rig_labels(_usual_preset(episodes[0])), "data": digest.hexdigest()[:16]}
        if self.instructions == "swapped":
            labels["instructions"] = "swapped"
        if self._skipped:
            labels["skipped"] = self._skipped
        return labels | ({"note": "; ".join(notes)} if notes else {})

    def check_players(self, agent: Agent | None, guide: Guide | None) -> None:
        if guide is not None:
            raise InputError("Nobody answers questions in vlnce. Use --guide none, or dialnav with --set world=3d.")
        if self._withheld and isinstance(agent, PrivilegedAgent):
            raise InputError(
                f"Episode {self._withheld} withholds its goal, which a privileged agent needs. Use another agent."
            )

    def world(self, episode: VlnceEpisode, *, seed: int) -> ContinuousWorld:
        venue, rig = self._venue(episode.scene), self._rig(_usual_preset(episode))
        eyes = Eyes(venue.renderer, self.sight or "labels")
        self._check_ends(episode)
        goal = self._goal(episode)
        return ContinuousWorld(
            venue.walkable(rig.body), eyes, rig, episode.start, goal=goal, noise=self._noise, seed=seed
        )

    def play(self, episode: VlnceEpisode, agent: Agent, guide: Guide | None, *, seed: int) -> Trajectory:
        world = self.world(episode, seed=seed)
        agent.reset(seed=seed)
        return play(world, agent, None, instruction=episode.instruction, rules=Rules(self.max_decisions))

    def standstill(self, episode: VlnceEpisode) -> Trajectory:
        return Trajectory((Visit(episode.start, collided=False),), stopped=False)

    def measure(self, episode: VlnceEpisode, trajectory: Trajectory) -> Scores:
        goal = self._goal(episode)
        return measure_walk(episode, trajectory, goal.distance_m) if goal else {}

    def measure_all(self, episodes: Sequence[VlnceEpisode], trajectories: Sequence[Trajectory]) -> list[Scores]:
        """One scene after another, so that each is loaded once."""
        scores: dict[int, Scores] = {}
        astray = 0
        for number in sorted(range(len(episodes)), key=lambda number: episodes[number].scene):
            astray += _disagrees(episodes[number], self._check_ends(episodes[number]))
            scores[number] = self.measure(episodes[number], trajectories[number])
        for caveat in _caveats(episodes, astray):
            _log.warning(f"Note: {caveat}.")
        return [scores[number] for number in range(len(episodes))]

    def chart(self, episode: VlnceEpisode) -> Chart:
        ends = () if episode.goal is None or episode.route[-1:] == (episode.goal,) else (episode.goal,)
        return replace(self._plan(episode), route=episode.route + ends)

    def scenery(self, episode: VlnceEpisode) -> Scenery:
        return Scenery(self._venue(episode.scene).renderer, self._rig(_usual_preset(episode)))

    def read_predictions(self, file: Path, episodes: Sequence[VlnceEpisode]) -> list[Trajectory]:
        trajectories = read_submission(file, episodes)
        self._by_mesh(episodes)
        return trajectories

    def submission(self, played: Sequence[tuple[Episode, Trajectory]]) -> object:
        rxr = self.preset == "rxr" or any(_usual_preset(episode) == "rxr" for episode, _ in played)
        return rxr_submission(played) if rxr else r2r_submission(played)

    @property
    def _in_houses(self) -> bool:
        return self.data is None and self.scene is None

    @cached_property
    def _houses(self) -> GeneratedHouses:
        return GeneratedHouses()

    @cached_property
    def _meshes(self) -> MeshFolder:
        return MeshFolder(Path(self.data or ""))

    def _series(self, seed: int) -> Iterator[VlnceEpisode]:
        if self.scene is None:
            self._refuse_settings("generated houses", "start", "up", "scale", "gt", "languages", "unwalkable")
            return episodes_in_houses(self._houses, seed)
        self._refuse_settings("episodes generated in a mesh", "furniture", "gt", "languages", "unwalkable")
        venue = self._venue(self.scene.name)
        walkable = venue.walkable(self._rig().body)
        if self.start is not None:
            with blaming(f"The setting start={self.start}"):
                walkable = walkable.around(_point(self.start))
        return episodes_in_mesh(venue, self.scene.name, walkable, seed)

    def _refuse_settings(self, source: str, *names: str) -> None:
        for name in names:
            if getattr(self, name) != getattr(Vlnce, name):
                raise InputError(f"The setting {name} does not go with {source}. Leave it out (see docs/tasks.md).")

    def _mesh_file(self, name: str) -> Path:
        return self.scene.expanduser() if self.scene else self._meshes.find(name)

    def _venue(self, name: str) -> Venue:
        if self._in_houses:
            return self._house_venue(name, self._houses.layout(name).house)
        load = partial(read_mesh, self._mesh_file(name), name, self.up, self.scale)
        return self._kept_venue(name, partial(load, textures=True), partial(load, textures=False))

    def _goal(self, episode: VlnceEpisode) -> Goal | None:
        """Playing an episode and then measuring it share one distance field."""
        if episode.goal is None:
            return None
        key = episode.scene, episode.goal, _usual_preset(episode)
        if self._last_goal is None or self._last_goal[0] != key:
            self._last_goal = key, Goal(self._walkable(episode).distances_to(episode.goal))
        return self._last_goal[1]

    def _walkable_ones(self, episodes: Sequence[VlnceEpisode], file: Path) -> list[VlnceEpisode]:
        skipped = set()
        for _, its_episodes in self._by_mesh(episodes):
            # A mesh that cannot be read is still a mistake.
            self._walkable(its_episodes[0])
            for episode in its_episodes:
                try:
                    self._check_ends(episode)
                except InputError:
                    skipped.add(episode.id)
        if episodes and len(skipped) == len(episodes):
            raise InputError(
                f"No episode in {file} can be walked. Check the meshes' up axis and scale (up=y|z, scale=METRES)."
            )
        if skipped:
            _log.warning(
                f"{len(skipped)} of the {len(episodes)} episodes in {file} cannot be walked, and are left out."
            )
            self._skipped = f"{len(skipped)} of {len(episodes)}"
        return [episode for episode in episodes if episode.id not in skipped]

    def _walkable(self, episode: VlnceEpisode) -> "Walkable":
        return self._venue(episode.scene).walkable(self._rig(_usual_preset(episode)).body)

    def _by_mesh(self, episodes: Sequence[VlnceEpisode]) -> list[tuple[str, list[VlnceEpisode]]]:
        """Loading is slow, so this refuses a missing mesh before any is loaded."""
        scenes = [] if self._in_houses else _by_scene(episodes)
        for name, _ in scenes:
            self._mesh_file(name)
        return scenes

    def _check_ends(self, episode: VlnceEpisode) -> float | None:
        """The shortest walk from the start to the goal, where there is a goal."""
        walkable = self._walkable(episode)
        source = f"Episode {episode.id} in {episode.scene}"
        # The messages have z up, so they need the reminder.
        with blaming(f"{source}, its start_position as (x, -z, y)", _UNWALKABLE_CURE):
            start = walkable.snap(episode.start.position)
        with blaming(f"{source}, its goal as (x, -z, y)", _UNWALKABLE_CURE):
            goal = self._goal(episode)
        shortest_m = goal.distance_m(start) if goal else None
        if shortest_m == math.inf:
            raise InputError(
                f"{source}: no way leads from its start to its goal for a body {2 * walkable.body.radius_m:g} m wide."
                + _UNWALKABLE_CURE
            )
        return shortest_m

    def _plan(self, episode: VlnceEpisode) -> Chart:
        """A scene's floor plan. Its graph has one place, which tells a map that heights are those of the feet."""
        if (name := episode.scene) not in self._plans:
            if self._in_houses:
                site = self._houses.layout(name)
                outlines, place = site.outlines, min(feet_of(site).tolist(), key=lambda position: position[2])
            else:
                outlines = tuple(floor_outlines(self._walkable(episode).around(episode.start.position)))
                place = [*outlines[0].corners[0], outlines[0].floor_z]
            self._plans[name] = Chart(graph=PlaceGraph([place], ()), outlines=outlines)
        return self._plans[name]

    def _house_digest(self, name: str) -> str:
        if name not in self._house_digests:
            self._house_digests[name] = hashlib.sha256(to_json(self._houses.layout(name).house)).hexdigest()
        return self._house_digests[name]

    def _fingerprint(self, episodes: Sequence[VlnceEpisode], scenes: object = None) -> str:
        return f"{self.name}-v{self.version}-{hashlib.sha256(to_json([episodes, scenes])).hexdigest()[:16]}"


def _point(text: str) -> list[float]:
    try:
        x, y, z = map(float, text.strip("()[] ").split(","))
    except ValueError:
        raise InputError("it needs three numbers with commas between, such as 2.5,4,0") from None
    return [x, y, z]


def _disagrees(episode: VlnceEpisode, shortest_m: float | None) -> bool:
    """Whether the floor that is found in the mesh gives another walk than Habitat's did."""
    if not (episode.stated_m and shortest_m):
        return False
    return abs(shortest_m - episode.stated_m) > _STATED_TOLERANCE * episode.stated_m


def _caveats(episodes: Sequence[VlnceEpisode], astray: int) -> Iterator[str]:
    if any(episode.goal and not episode.locations for episode in episodes):
        yield "no _gt file lies beside the episodes, so there is no nDTW"
    if astray:
        yield (
            f"in {astray} of {len(episodes)} episodes the shortest walk is over {_STATED_TOLERANCE:.0%} "
            "off the file's geodesic_distance"
        )


def _usual_preset(episode: Episode) -> Preset:
    return "rxr" if episode.split.startswith(RXR_PREFIX) else "r2r"


def _by_scene(episodes: Sequence[VlnceEpisode]) -> list[tuple[str, list[VlnceEpisode]]]:
    ordered = sorted(episodes, key=lambda episode: episode.scene)
    return [(name, list(group)) for name, group in groupby(ordered, key=lambda episode: episode.scene)]


def _swapped(episodes: Sequence[VlnceEpisode], file: Path) -> list[VlnceEpisode]:
    """Each takes its words from half the file away, skipping episodes that describe its own route."""

    def donor(number: int, own: VlnceEpisode) -> VlnceEpisode:
        for further in range(len(episodes)):
            other = episodes[(number + len(episodes) // 2 + further) % len(episodes)]
            if (other.scene, other.start, other.goal) != (own.scene, own.start, own.goal):
                return other
        raise InputError(f"instructions=swapped needs two different routes, and {file} has one. Leave it out.")

    return [replace(own, instruction=donor(number, own).instruction) for number, own in enumerate(episodes)]
