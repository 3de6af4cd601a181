"""What `vlnce`, `objectnav` and `demand` share: they are played in generated houses or in meshes, with any guide."""

import hashlib
import logging
import math
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Literal, TypeVar

from pydantic import PositiveFloat, PositiveInt
from pydantic_core import to_json

from askway.core import Agent, Briefing, Guide, InputError, Rules, Trajectory, Visit, play
from askway.geometry import PlaceGraph, Pose
from askway.scenes import Scene
from askway.tasks._atlases import HouseAtlas, MeshAtlas, SceneAtlas
from askway.tasks._embodied import MAX_STEPS, Embodied, dialog_scores, file_digest
from askway.tasks._generated import GeneratedHouses, feet_of
from askway.tasks._house_store import HouseStore
from askway.tasks._meshes import MeshFolder, boxes_beside, floor_outlines, read_mesh, unjoined_floor
from askway.tasks._task import Chart, Episode, Scenery, Scores, Task
from askway.tasks._venue import Venue, blaming
from askway.worlds import CameraSight, ContinuousWorld, Eyes, Goal, Knowledge, Preset, true_names
from askway.worlds.houses import split_site

if TYPE_CHECKING:
    from askway.walking import Walkable

_log = logging.getLogger("askway")
_STATED_TOLERANCE = 0.15
_MOST_NOTES = 3
_UNWALKABLE_CURE = " If the episode is right, try --set up=y|z or scale=METRES, or leave it out with unwalkable=skip."


@dataclass(frozen=True, kw_only=True)
class SceneEpisode(Episode):
    """`start` is the pose of the feet, in Askway's frame."""

    start: Pose


EpisodeT = TypeVar("EpisodeT", bound=SceneEpisode)


@dataclass(kw_only=True, eq=False)
class SceneTask(Embodied[EpisodeT], Task[EpisodeT]):
    """A task in which an agent walks to a goal in a 3D scene.

    Attributes:
        scene: A mesh in which to generate episodes, in place of generated houses.
        start: "X,Y,Z", with z up: a point on the floor of `scene` that is to have the episodes, if not its largest.
        up: The meshes' up axis. By default it is z for the scans that Habitat uses, and otherwise their format's.
        scale: The metres in one of their units.
        unwalkable: With "skip", episodes whose start and goal the floor does not join are left out, not refused.
        knowledge: With "split", a guide overlooks some of a generated house's objects, and has its own words.
    """

    # Raise it whenever scores would change for the same episodes or seed.
    version: ClassVar[int]

    data: Path | None = None
    sight: CameraSight | None = None
    scene: Path | None = None
    start: str | None = None
    up: Literal["y", "z"] | None = None
    scale: PositiveFloat = 1.0
    unwalkable: Literal["refuse", "skip"] = "refuse"
    knowledge: Knowledge = "split"
    max_decisions: PositiveInt = MAX_STEPS
    max_words: PositiveInt = Rules().max_words
    _plans: dict[str, Chart] = field(default_factory=dict, init=False, repr=False)
    _house_digests: dict[str, str] = field(default_factory=dict, init=False, repr=False)
    _last_atlas: tuple[str, SceneAtlas] | None = field(default=None, init=False, repr=False)
    _skipped: str | None = field(default=None, init=False, repr=False)
    _guided: bool = field(default=False, init=False, repr=False)

    @abstractmethod
    def _usual_preset(self, episode: Episode) -> Preset:
        """The benchmark's own body and cameras."""

    @abstractmethod
    def _goal(self, episode: EpisodeT) -> Goal | None:
        """None where the split withholds it. Playing an episode and then measuring it should share one."""

    @abstractmethod
    def _stated_m(self, episode: EpisodeT) -> float | None:
        """The shortest walk to the goal as the episode's file gives it, which is Habitat's."""

    @abstractmethod
    def _briefing(self, episode: EpisodeT, atlas: SceneAtlas) -> Briefing:
        """What a guide is told of the episode."""

    @abstractmethod
    def _measure_walk(self, episode: EpisodeT, trajectory: Trajectory, goal: Goal) -> Scores:
        """The metrics that do not depend on a guide."""

    def prepare(self, episodes: Sequence[EpisodeT]) -> Mapping[str, str]:
        digest = hashlib.sha256(self._furniture_digest().encode())
        notes: list[str] = []
        sight = self.sight or "labels"
        nameless = astray = 0
        if self._in_houses:
            digest.update(to_json([self._house_digest(name) for name, _ in _by_scene(episodes)]))
        for name, its_episodes in self._by_mesh(episodes):
            astray += sum(map(self._disagrees, its_episodes))
            self.floor_plan(its_episodes[0])
            digest.update(self._mesh_digest(name).encode())
            nameless += not any(true_names(self._venue(name).shapes))
            notes += [f"{name} {doubt}" for doubt in self._venue(name).shapes.doubts][: len(notes) < _MOST_NOTES]
        if self.scene and (note := unjoined_floor(self._main_floor(episodes[0]))):
            notes.append(note)
        # A renderer that cannot start must stop the run now, not fail every episode.
        self.scenery(episodes[-1] if self._in_houses else max(episodes, key=lambda episode: episode.scene))
        if nameless and sight == "labels":
            notes.append(f"nothing has a name in {nameless} of the meshes, so the agent has only depth there")
        notes += self._caveats(episodes, astray)
        labels = {"sight": sight, **self._rig_labels(self._usual_preset(episodes[0])), "data": digest.hexdigest()[:16]}
        labels |= self._own_labels(episodes)
        if self._skipped:
            labels["skipped"] = self._skipped
        return labels | ({"note": "; ".join(notes)} if notes else {})

    def check_players(self, agent: Agent | None, guide: Guide | None) -> None:
        self._guided = guide is not None

    def house_store(self) -> HouseStore | None:
        return self._houses.store if self._in_houses else None

    def world(self, episode: EpisodeT, *, seed: int) -> ContinuousWorld:
        return self._world(episode, (), seed)

    def play(self, episode: EpisodeT, agent: Agent, guide: Guide | None, *, seed: int) -> Trajectory:
        self._guided = guide is not None
        world = self._world(episode, () if guide is None else self._atlas(episode).visits, seed)
        agent.reset(seed=seed)
        if guide is not None:
            guide = self._atlas(episode).lend_to(guide)
            guide.reset(self._briefing(episode, self._atlas(episode)), seed=seed)
        rules = Rules(self.max_decisions, self.max_words)
        return play(world, agent, guide, instruction=episode.instruction, rules=rules)

    def standstill(self, episode: EpisodeT) -> Trajectory:
        return Trajectory((Visit(episode.start, collided=False),), stopped=False)

    def measure(self, episode: EpisodeT, trajectory: Trajectory) -> Scores:
        if (goal := self._goal(episode)) is None:
            return {}
        scores = self._measure_walk(episode, trajectory, goal)
        if self._guided or trajectory.dialog:
            scores |= dialog_scores(trajectory, self._walkable(episode))
        return scores

    def measure_all(self, episodes: Sequence[EpisodeT], trajectories: Sequence[Trajectory]) -> list[Scores]:
        """One scene after another, so that each is loaded once."""
        scores: dict[int, Scores] = {}
        astray = 0
        for number in sorted(range(len(episodes)), key=lambda number: episodes[number].scene):
            astray += self._disagrees(episodes[number])
            scores[number] = self.measure(episodes[number], trajectories[number])
        for caveat in self._caveats(episodes, astray):
            _log.warning(f"Note: {caveat}.")
        return [scores[number] for number in range(len(episodes))]

    def floor_plan(self, episode: EpisodeT) -> Chart:
        """Its graph has one place, which tells a map that heights are those of the feet."""
        if (name := episode.scene) not in self._plans:
            if self._in_houses:
                site = self._houses.layout(name)
                outlines, place = site.outlines, min(feet_of(site).tolist(), key=lambda position: position[2])
            else:
                outlines = tuple(floor_outlines(self._main_floor(episode)))
                place = [*outlines[0].corners[0], outlines[0].floor_z]
            self._plans[name] = Chart(graph=PlaceGraph([place], ()), outlines=outlines)
        return self._plans[name]

    def scenery(self, episode: EpisodeT) -> Scenery:
        return Scenery(self._venue(episode.scene).renderer, self._rig(self._usual_preset(episode)))

    def _own_labels(self, episodes: Sequence[EpisodeT]) -> dict[str, str]:
        return {}

    def _caveats(self, episodes: Sequence[EpisodeT], astray: int) -> Iterator[str]:
        if astray:
            yield (
                f"in {astray} of {len(episodes)} episodes the shortest walk is over {_STATED_TOLERANCE:.0%} "
                "off the file's geodesic_distance"
            )

    @property
    def _in_houses(self) -> bool:
        return self.data is None and self.scene is None

    @cached_property
    def _houses(self) -> GeneratedHouses:
        return GeneratedHouses()

    @cached_property
    def _meshes(self) -> MeshFolder:
        return MeshFolder(Path(self.data or ""))

    def _refuse_settings(self, source: str, *names: str) -> None:
        for name in names:
            if getattr(self, name) != getattr(type(self), name):
                raise InputError(f"The setting {name} does not go with {source}. Leave it out (see docs/tasks.md).")

    def _mesh_file(self, name: str) -> Path:
        return self.scene.expanduser() if self.scene else self._meshes.find(name)

    def _mesh_digest(self, name: str) -> str:
        boxes = boxes_beside(mesh := self._mesh_file(name))
        return file_digest(mesh) + (file_digest(boxes) if boxes else "")

    def _read_mesh(self, name: str, *, textures: bool) -> Scene:
        return read_mesh(self._mesh_file(name), name, self.up, self.scale, textures=textures)

    def _venue(self, name: str) -> Venue:
        if self._in_houses:
            return self._house_venue(name, self._houses.layout(name).house)
        load = partial(self._read_mesh, name)
        return self._kept_venue(name, partial(load, textures=True), partial(load, textures=False))

    def _walkable(self, episode: EpisodeT) -> "Walkable":
        return self._venue(episode.scene).walkable(self._rig(self._usual_preset(episode)).body)

    def _main_floor(self, episode: EpisodeT) -> "Walkable":
        return self._walkable(episode).around(episode.start.position)

    def _chosen_floor(self, walkable: "Walkable") -> "Walkable":
        """The floor of `scene` on which episodes are generated."""
        if self.start is None:
            return walkable
        with blaming(f"The setting start={self.start}"):
            return walkable.around(_point(self.start))

    def _world(self, episode: EpisodeT, places: Sequence[Visit], seed: int) -> ContinuousWorld:
        venue, rig = self._venue(episode.scene), self._rig(self._usual_preset(episode))
        eyes = Eyes(venue.renderer, self.sight or "labels")
        self._check_ends(episode)
        goal, walkable = self._goal(episode), venue.walkable(rig.body)
        return ContinuousWorld(
            walkable, eyes, rig, episode.start, goal=goal, places=places, noise=self._noise, seed=seed
        )

    def _atlas(self, episode: EpisodeT) -> SceneAtlas:
        """Episodes in one scene share it, unless they start on floors that no walk joins."""
        name, atlas = self._last_atlas or (None, None)
        if atlas is None or name != episode.scene or not (self._in_houses or self._reaches(episode, atlas)):
            if self._in_houses:
                whole = self._houses.layout(episode.scene)
                atlas = HouseAtlas(whole if self.knowledge == "shared" else split_site(whole), whole)
            else:
                atlas = MeshAtlas(self._venue(episode.scene), self._main_floor(episode))
            self._last_atlas = episode.scene, atlas
        return atlas

    def _reaches(self, episode: EpisodeT, atlas: SceneAtlas) -> bool:
        return math.isfinite(self._walkable(episode).distance(episode.start.position, atlas.feet[0]))

    def _walkable_ones(self, episodes: Sequence[EpisodeT], file: Path) -> list[EpisodeT]:
        """All of a file's episodes, unless `unwalkable` says to leave some out."""
        if self.unwalkable != "skip":
            return list(episodes)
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

    def _by_mesh(self, episodes: Sequence[EpisodeT]) -> list[tuple[str, list[EpisodeT]]]:
        """Loading is slow, so this refuses a missing mesh before any is loaded."""
        scenes = [] if self._in_houses else _by_scene(episodes)
        for name, _ in scenes:
            self._mesh_file(name)
        return scenes

    def _check_ends(self, episode: EpisodeT) -> float | None:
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

    def _disagrees(self, episode: EpisodeT) -> bool:
        """Whether the floor that is found in the mesh gives another walk than Habitat's did. It checks the ends too."""
        shortest_m, stated_m = self._check_ends(episode), self._stated_m(episode)
        return bool(stated_m and shortest_m and abs(shortest_m - stated_m) > _STATED_TOLERANCE * stated_m)

    def _house_digest(self, name: str) -> str:
        if name not in self._house_digests:
            self._house_digests[name] = hashlib.sha256(to_json(self._houses.layout(name).house)).hexdigest()
        return self._house_digests[name]

    def _fingerprint(self, episodes: object, scenes: object = None) -> str:
        return f"{self.name}-v{self.version}-{hashlib.sha256(to_json([episodes, scenes])).hexdigest()[:16]}"


def _point(text: str) -> list[float]:
    try:
        x, y, z = map(float, text.strip("()[] ").split(","))
    except ValueError:
        raise InputError("it needs three numbers with commas between, such as 2.5,4,0") from None
    return [x, y, z]


def _by_scene(episodes: Sequence[EpisodeT]) -> list[tuple[str, list[EpisodeT]]]:
    ordered = sorted(episodes, key=lambda episode: episode.scene)
    return [(name, list(group)) for name, group in groupby(ordered, key=lambda episode: episode.scene)]
