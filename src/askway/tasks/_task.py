"""What the runner, the scorer and the report need from a task."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Generic, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from askway.core import Agent, Guide, Trajectory, Turn, Visit
from askway.geometry import Floats, PlaceGraph
from askway.render import Renderer
from askway.scenes import Camera
from askway.tasks._house_store import HouseStore
from askway.worlds import Detector, Naming, Outline, Rig, true_names

if TYPE_CHECKING:
    from askway.worlds.town import Moment

GENERATED_EPISODES = 100
"""How many episodes a run makes, unless it is given a limit."""

Scores = dict[str, float | list[float]]
"""One episode's metrics. A list holds one value per dialog turn, and is pooled over all episodes."""


@dataclass(frozen=True, kw_only=True)
class Episode:
    """What every task's episodes have. `id` is the official one, as text; `history` is dialog given at the start."""

    id: str
    scene: str
    split: str
    instruction: str
    history: tuple[Turn, ...] = ()


EpisodeT = TypeVar("EpisodeT", bound=Episode)


@dataclass(frozen=True, kw_only=True)
class EpisodeSet(Generic[EpisodeT]):
    """Checked episodes. `fingerprint` changes whenever their scores would; `language` says who wrote their words."""

    episodes: tuple[EpisodeT, ...]
    fingerprint: str
    language: Literal["human", "generated"]


@dataclass(frozen=True, kw_only=True)
class Chart:
    """What is drawn under an episode's trajectory. `graph` and `outlines` are the same for all episodes of a scene.

    `reference` and `goals` are places of `graph`. In a 3D world the reference path is `route`, a series of positions,
    whose end is the goal if there are no `goals`.
    """

    graph: PlaceGraph
    outlines: tuple[Outline, ...] = ()
    reference: tuple[int, ...] = ()
    goals: tuple[int, ...] = ()
    route: tuple[tuple[float, float, float], ...] = ()


@dataclass(frozen=True)
class Scenery:
    """What it takes to draw an episode as its agent saw it. The credits are in `renderer.scene.credits`.

    `names` gives the agent's name for each instance, where those are not the true ones.
    """

    renderer: Renderer
    rig: Rig
    names: Callable[[], Sequence[Naming]] | None = field(default=None, kw_only=True)

    def camera(self, visit: Visit) -> Camera:
        """The agent's forward colour camera at a visit of its trajectory."""
        return self.rig.camera(visit.pose, visit.pitch_rad, self.rig.rgb_px)

    def moments(self, trajectory: Trajectory) -> Sequence["Moment"]:
        """In a town, where its people and cars were at each visit."""
        return ()

    def stage(self, trajectory: Trajectory, visit: int) -> None:
        """Put all that moves where it was at this index of the path, for the renderer to draw."""

    def shape_of(self, instance: int) -> tuple[Floats, ArrayLike | None] | None:
        """For what has been staged, its transform and any new vertices. None for what is as the scene has it."""
        return None

    def detector(self) -> Detector:
        """What gives the sight `labels`."""
        return Detector(self.names() if self.names else true_names(self.renderer.scene))

    def weathered(self, rgb: NDArray[np.uint8], visit: int) -> NDArray[np.uint8]:
        """A rendered image with what the renderer does not draw, such as rain."""
        return rgb


class Task(ABC, Generic[EpisodeT]):
    """A benchmark: its episodes, rules, metrics and submission format.

    A subclass takes `data` (a folder, or None for generated scenes), `sight` (None for its default) and its own
    settings as keyword arguments. Every worker builds its own task from those, and episodes are pickled to it.
    """

    name: ClassVar[str]
    default_guide: ClassVar[str] = "none"
    # A guide with the attribute `knows` plays only where that is the same word.
    played_in: ClassVar[str] = "houses"
    uses_agent: ClassVar[bool] = True
    # Where they do not, an episode file and a data folder can each be given without the other.
    episodes_name_scenes: ClassVar[bool] = True

    @abstractmethod
    def read(self, file: Path, *, split: str | None = None) -> EpisodeSet[EpisodeT]:
        """Read a published episode file and check it against the scenes, raising `InputError` for any fault."""

    def draw(self, file: Path, *, split: str | None, seed: int, count: int) -> EpisodeSet[EpisodeT]:
        """What a run plays of a file. It is `read`, unless the file holds only words, for which episodes are made."""
        return self.read(file, split=split)

    @abstractmethod
    def generate(self, *, seed: int, count: int) -> EpisodeSet[EpisodeT]:
        """Make episodes in generated scenes. A smaller count gives the first episodes of a larger one."""

    @abstractmethod
    def prepare(self, episodes: Sequence[EpisodeT]) -> Mapping[str, str]:
        """Check that everything needed to play these is there, and say how they will be played.

        The result has `sight` (the kind in use), `data` (a fingerprint of the scene files) and any further labels
        that a figure should carry, such as `knowledge`. A worker's task, which is given that `sight`, need not be
        prepared.
        """

    def house_store(self) -> HouseStore | None:
        """Internal. Where its houses are generated, the runner has workers share the making of them."""
        return None

    def scoring_labels(self) -> Mapping[str, str]:
        """The settings that a figure from a file of predictions should carry."""
        return {}

    def check_players(self, agent: Agent | None, guide: Guide | None) -> None:
        """Raise `InputError` if these players cannot play the task. It is called after `prepare`."""

    @abstractmethod
    def play(self, episode: EpisodeT, agent: Agent, guide: Guide | None, *, seed: int) -> Trajectory:
        """Reset the players and play one episode."""

    @abstractmethod
    def standstill(self, episode: EpisodeT) -> Trajectory:
        """The trajectory that is recorded for an episode that raised. It never scores as a success."""

    @abstractmethod
    def measure(self, episode: EpisodeT, trajectory: Trajectory) -> Scores:
        """The episode's metrics; empty where a test split withholds the goal."""

    def measure_all(self, episodes: Sequence[EpisodeT], trajectories: Sequence[Trajectory]) -> list[Scores]:
        """`measure` for each pair. A task may override it to work on many episodes at once."""
        return [self.measure(*pair) for pair in zip(episodes, trajectories, strict=True)]

    @abstractmethod
    def chart(self, episode: EpisodeT) -> Chart:
        """The scene and the reference path, for drawing."""

    def floor_plan(self, episode: EpisodeT) -> Chart:
        """A chart whose `graph` and `outlines` are right. A task overrides it if the rest is slow to find."""
        return self.chart(episode)

    def scenery(self, episode: EpisodeT) -> Scenery | None:
        """The episode's 3D scene, or None where it is played on a graph."""
        return None

    @abstractmethod
    def read_predictions(self, file: Path, episodes: Sequence[EpisodeT]) -> list[Trajectory]:
        """One trajectory for each episode, in order, from a file in the official format, or raise `InputError`."""

    @abstractmethod
    def submission(self, played: Sequence[tuple[Episode, Trajectory]]) -> object:
        """The official submission, as a JSON value or `formats.JsonLines`.

        It needs no scene files and only `Episode`'s own fields.
        """
