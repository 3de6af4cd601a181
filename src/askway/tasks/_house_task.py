"""What the tasks on graphs of houses share: where their houses come from, and checking files against them."""

import gc
import hashlib
import math
import random
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from pydantic import PositiveInt
from pydantic_core import to_json

from askway.core import Agent, Guide, InputError, Trajectory
from askway.formats import read_json
from askway.tasks._files import choose_split, is_dict_of_splits, refuse_other_layout, split_in_name
from askway.tasks._generated import Draft, GeneratedHouses
from askway.tasks._house_store import HouseStore
from askway.tasks._task import Chart, Episode, EpisodeSet, Task
from askway.tasks._wordless import check_has_words
from askway.worlds import SITES, GuideSight, Knowledge, Matterport, SavedHouses, SightKind, Site

_EPISODES_PER_HOUSE = 5
_ATTEMPTS_PER_HOUSE = 40


@dataclass(frozen=True, kw_only=True)
class HouseEpisode(Episode):
    """An episode among named places. Those that a split withholds are empty."""

    start: str
    heading_rad: float = 0.0
    goals: tuple[str, ...] = ()
    reference: tuple[str, ...] = ()


HouseEpisodeT = TypeVar("HouseEpisodeT", bound=HouseEpisode)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes many small objects and no cycles; looking for cycles meanwhile takes a quarter of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@dataclass(kw_only=True, eq=False)
class HouseTask(Task[HouseEpisodeT]):
    """A task in the Matterport3D houses under `data`, or in generated houses if there is no `data`.

    `features`, `feature_size` and `guide_sight` are those of `Matterport`. Naming `features` chooses that sight.
    """

    # Raise a task's version whenever its scores would change for the same episodes or seed.
    version: ClassVar[int] = 1
    _sees_all_objects: ClassVar[bool] = False

    data: Path | None = None
    sight: SightKind | None = None
    knowledge: Knowledge = "shared"
    features: Path | None = None
    feature_size: PositiveInt | None = None
    guide_sight: GuideSight | None = None

    @abstractmethod
    def _parse(self, records: Any, source: str, split: str) -> Iterable[HouseEpisodeT]:
        """The episodes in a list of published records. `split` is for those that do not state their own."""

    @abstractmethod
    def _invent(self, draft: Draft) -> HouseEpisodeT | None:
        """An episode in a generated house, or None if this try found none."""

    @abstractmethod
    def _parse_predictions(self, value: Any, file: Path, episodes: Sequence[HouseEpisodeT]) -> list[Trajectory]:
        """The trajectories in the JSON value of a prediction file."""

    @_collector_paused()
    def read(self, file: Path, *, split: str | None = None) -> EpisodeSet[HouseEpisodeT]:
        if self.data is None:
            raise InputError(f"The episodes in {file} need their houses. Add --data DIR (see docs/data.md).")
        value = read_json(file)
        refuse_other_layout(value, file, self.name, "episodes")
        if is_dict_of_splits(value):
            split = choose_split(list(value), split, file)
            episodes = list(self._parse(value[split], f"{file}, split {split}", split))
        else:
            episodes = list(self._parse(value, str(file), split_in_name(file) or split or "unnamed"))
            if split and episodes:
                split = choose_split(sorted({episode.split for episode in episodes}), split, file)
                episodes = [episode for episode in episodes if episode.split == split]
        if not episodes:
            raise InputError(f"{file} holds no episodes. Check that it is the right file.")
        ids: set[str] = set()
        for episode in episodes:
            if episode.id in ids:
                raise InputError(f"{file} has the episode id {episode.id} twice. Give each episode its own.")
            ids.add(episode.id)
            try:
                self._check(episode)
            except InputError as error:
                raise InputError(f"{file}, episode {episode.id}: {error}") from None
        return EpisodeSet(episodes=tuple(episodes), fingerprint=self._fingerprint(episodes), language="human")

    def generate(self, *, seed: int, count: int) -> EpisodeSet[HouseEpisodeT]:
        if self.data is not None:
            raise InputError(f"--data {self.data} needs --episodes FILE. Leave out both to generate episodes.")
        episodes = tuple(islice(self._invent_forever(seed), count))
        fingerprint = self._fingerprint(episodes, _fingerprint_of_houses(episodes, self._houses.layout))
        return EpisodeSet(episodes=episodes, fingerprint=fingerprint, language="generated")

    def prepare(self, episodes: Sequence[HouseEpisodeT]) -> Mapping[str, str]:
        self._check_sight_settings()
        # Hashing the houses loads, and so checks, every file that playing needs.
        data = _fingerprint_of_houses(episodes, self._site, self._skybox_digests)
        labels = {"sight": self._sight, "knowledge": self.knowledge, "data": data}
        if self._guide_sight not in (self._sight, None):
            labels["guide_sight"] = str(self._guide_sight)
        if isinstance(self._houses, Matterport) and (self.features or "features" in (self._sight, self._guide_sight)):
            file = self._houses.feature_file
            labels["features"] = f"{file.file.name} ({file.size})"
        if isinstance(self._houses, Matterport) and self.sight is None and self._sight == "labels":
            labels["note"] = "no captions were found under --data, so sight is labels"
        return labels

    def check_players(self, agent: Agent | None, guide: Guide | None) -> None:
        check_has_words(agent, self._sight, guide, self._guide_sight)

    def house_store(self) -> HouseStore | None:
        return self._houses.store if isinstance(self._houses, GeneratedHouses) else None

    def site_of(self, episode: Episode) -> Site:
        """Privileged: the episode's whole house, for training."""
        return self._site(episode.scene)

    def chart(self, episode: HouseEpisodeT) -> Chart:
        site = self._layout(episode)
        return Chart(
            graph=site.graph,
            outlines=site.outlines,
            reference=tuple(site.numbers[name] for name in episode.reference),
            goals=tuple(site.numbers[name] for name in episode.goals),
        )

    def standstill(self, episode: HouseEpisodeT) -> Trajectory:
        site = self._layout(episode)
        return Trajectory((site.visit_at(site.numbers[episode.start], episode.heading_rad),), stopped=False)

    @_collector_paused()
    def read_predictions(self, file: Path, episodes: Sequence[HouseEpisodeT]) -> list[Trajectory]:
        value = read_json(file)
        try:
            return self._parse_predictions(value, file, episodes)
        except InputError:
            # The formats overlap (REVERIE's without objects is R2R's), so the layout is only asked to explain a fault.
            refuse_other_layout(value, file, self.name, "predictions")
            raise

    @cached_property
    def _houses(self) -> Matterport | SavedHouses | GeneratedHouses:
        if self.data is None:
            return GeneratedHouses()
        if Path(self.data, SITES).is_dir():
            return SavedHouses(Path(self.data))
        # Where only the guide plays, the run's sight is the guide's.
        guide_sight = "features" if not self.uses_agent and self._chosen_sight == "features" else self.guide_sight
        features = self.features and Path(self.features)
        return Matterport(Path(self.data), features=features, feature_size=self.feature_size, guide_sight=guide_sight)

    @property
    def _chosen_sight(self) -> SightKind | None:
        return self.sight or ("features" if self.features else None)

    @cached_property
    def _sight(self) -> SightKind:
        return self._chosen_sight or self._houses.default_sight()

    @property
    def _guide_sight(self) -> GuideSight | None:
        return self._houses.guide_sight(self._sight) if isinstance(self._houses, Matterport) else "labels"

    def _check_sight_settings(self) -> None:
        if not self.uses_agent and (self._sight == "pixels" or self.guide_sight):
            raise InputError(f"Only a guide plays {self.name}. Give it --sight captions, labels or features.")
        if self.guide_sight and self._sight not in ("features", "pixels"):
            raise InputError(f"With --sight {self._sight} the guide has {self._sight} too. Leave out guide_sight.")
        takes_features = "features" in (self._sight, self._guide_sight) or (self._sight == "pixels" and self.features)
        if (self.features or self.feature_size) and not takes_features:
            raise InputError("features and feature_size are for --sight features. Add that, or leave them out.")

    def _skybox_digests(self, scene: str) -> list[str]:
        if self._sight != "pixels" or not isinstance(self._houses, Matterport):
            return []
        return list(map(self._houses.skyboxes(scene).digest, self._houses.layout(scene).names))

    def _layout(self, episode: Episode) -> Site:
        """The episode's house, for scoring and drawing: it needs no captions or labels."""
        return self._houses.layout(episode.scene)

    def _site(self, scene: str) -> Site:
        return self._houses.site(scene, self._sight, self.knowledge, self._sees_all_objects)

    def _places_named(self, episode: HouseEpisodeT) -> Sequence[str]:
        return (episode.start, *episode.goals, *episode.reference)

    def _check(self, episode: HouseEpisodeT) -> None:
        site, names = self._layout(episode), self._places_named(episode)
        if site.connected and all(map(site.numbers.__contains__, names)):
            return
        for name in names:
            if problem := why_unusable(site, episode, name):
                raise InputError(problem)

    def _invent_forever(self, seed: int) -> Iterator[HouseEpisodeT]:
        houses = self._houses
        assert isinstance(houses, GeneratedHouses)
        number = 0
        for scene in houses.scenes(seed):
            house, site = houses.furnished(scene), self._site(scene)
            used: set[tuple[str, tuple[str, ...]]] = set()
            for attempt in range(_ATTEMPTS_PER_HOUSE):
                # A generator for each attempt keeps one episode's wording from changing the next one's path.
                episode = self._invent(
                    Draft(number, scene, house, site, random.Random(f"{self.name} {scene} {attempt}"))
                )
                if episode and (episode.start, episode.goals) not in used:
                    used.add((episode.start, episode.goals))
                    number += 1
                    yield episode
                if len(used) == _EPISODES_PER_HOUSE:
                    break

    def _fingerprint(self, episodes: Sequence[Episode], houses: str = "") -> str:
        values_of = attrgetter(*(each.name for each in fields(episodes[0] if episodes else Episode)))
        content = to_json([houses, *map(values_of, episodes)])
        return f"{self.name}-v{self.version}-{hashlib.sha256(content).hexdigest()[:16]}"


def _fingerprint_of_houses(
    episodes: Iterable[Episode], site_of: Callable[[str], Site], images_of: Callable[[str], list[str]] = lambda _: []
) -> str:
    """Of features and images it takes in all that these houses have, and nothing of the other houses in a file."""
    digest = hashlib.sha256()
    for scene in sorted({episode.scene for episode in episodes}):
        site = site_of(scene)
        graph = site.graph.positions.tolist(), site.graph.edges.tolist()
        content = scene, site.names, graph, site.navigator_sights, site.guide_sights, *images_of(scene)
        digest.update(to_json(content, fallback=lambda vector: hashlib.sha256(vector).hexdigest()))
    return digest.hexdigest()[:16]


def why_unusable(site: Site, episode: HouseEpisode, name: str) -> str | None:
    """What is wrong with a viewpoint that a file names for this episode, if anything."""
    numbers = site.numbers
    if name not in numbers:
        return f"house {episode.scene} has no viewpoint {name[:80]!r} in its graph. Check the id and the house."
    if episode.start and site.graph.distances[numbers[episode.start], numbers[name]] == math.inf:
        return f"in house {episode.scene} no way leads from {episode.start} to {name}. Check its connectivity file."
    return None


def failed(trajectory: Trajectory) -> bool:
    """Whether this is `standstill`'s record: any real episode that never moved has stopped."""
    return len(trajectory.path) == 1 and not trajectory.stopped
