"""What the tasks in 3D share: their settings, the scenes in memory, and playing an episode."""

import hashlib
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property
from itertools import pairwise
from math import dist
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Generic

from pydantic import Field

from askway.core import Trajectory
from askway.render import Backend
from askway.scenes import Scene
from askway.tasks._task import EpisodeT, Scores
from askway.tasks._venue import Venue
from askway.worlds import PRESETS, ContinuousWorld, Noise, Preset, Rig
from askway.worlds.houses import House, house_scene

if TYPE_CHECKING:
    from askway.worlds.houses import FurnitureLibrary

MAX_STEPS = 500
"""VLN-CE's limit, which counts the stop."""

_VENUES_KEPT = 2
_Share = Annotated[float, Field(ge=0, le=1)]


@dataclass(kw_only=True, eq=False)
class Embodied(Generic[EpisodeT]):
    """The part of a task that lets it be played in a `ContinuousWorld`.

    Attributes:
        preset: The body, steps and cameras of R2R-CE or RxR-CE.
        views: How many cameras there are, in a ring.
        sliding: Whether the agent slides along walls, if not as the preset has it.
        furniture: Sweet Home 3D's libraries, whose models then furnish generated houses.
    """

    preset: Preset | None = None
    views: Annotated[int, Field(ge=1, le=36)] = 1
    sliding: bool | None = None
    renderer: Backend = "cpu"
    furniture: Path | None = None
    label_noise: _Share = 0.0
    depth_noise: _Share = 0.0
    odometry_noise: _Share = 0.0
    actuation_noise: _Share = 0.0
    _venues: dict[str, Venue] = field(default_factory=dict, init=False, repr=False)

    @abstractmethod
    def world(self, episode: EpisodeT, *, seed: int) -> ContinuousWorld:
        """The episode's world, for stepping by hand. Its `remaining_m` is the walk that is left to the goal."""

    def _rig(self, usual: Preset = "r2r") -> Rig:
        rig = PRESETS[self.preset or usual]
        return replace(rig, views=self.views, sliding=rig.sliding if self.sliding is None else self.sliding)

    @property
    def _noise(self) -> Noise:
        return Noise(
            label=self.label_noise, depth=self.depth_noise, odometry=self.odometry_noise, actuation=self.actuation_noise
        )

    def _rig_labels(self, usual: Preset = "r2r") -> dict[str, str]:
        """The preset, and all that departs from it."""
        preset = self.preset or usual
        labels: dict[str, str] = {"preset": preset}
        if self.views > 1:
            labels["views"] = str(self.views)
        if self.sliding not in (None, PRESETS[preset].sliding):
            labels["sliding"] = str(self.sliding).lower()
        if self.furniture:
            labels["models"] = "Sweet Home 3D"
        if noise := ", ".join(f"{kind} {share:g}" for kind, share in asdict(self._noise).items() if share):
            labels["noise"] = noise
        return labels

    def _changed_settings(self) -> list[str]:
        return [each.name for each in fields(Embodied) if each.init and getattr(self, each.name) != each.default]

    def _kept_venue(self, name: str, load: Callable[[], Scene], load_bare: Callable[[], Scene] | None = None) -> Venue:
        venue = self._venues.pop(name, None) or Venue(name, load, self.renderer, load_bare)
        self._venues[name] = venue
        if len(self._venues) > _VENUES_KEPT:
            del self._venues[next(iter(self._venues))]
        return venue

    def _house_venue(self, name: str, house: House) -> Venue:
        return self._kept_venue(name, lambda: house_scene(house, library=self._library))

    @cached_property
    def _library(self) -> "FurnitureLibrary | None":
        if self.furniture is None:
            return None
        from askway.worlds.houses import FurnitureLibrary

        return FurnitureLibrary(self.furniture.expanduser())

    def _furniture_digest(self) -> str:
        """A fingerprint of the libraries, which are checked on the way."""
        if self.furniture is None or self._library is None:
            return ""
        path = self.furniture.expanduser()
        files = [path] if path.is_file() else sorted(each for each in path.iterdir() if each.suffix.lower() == ".sh3f")
        return "".join(map(file_digest, files))


def file_digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def effort(trajectory: Trajectory) -> Scores:
    """How far the agent walked and, for a path that was played here, in how many steps and with how many bumps."""
    positions = [(visit.pose.x, visit.pose.y, visit.pose.z) for visit in trajectory.path]
    scores: Scores = {"tl": sum((dist(*pair) for pair in pairwise(positions)), 0.0)}
    if trajectory.path[0].collided is not None:
        collisions = sum(bool(visit.collided) for visit in trajectory.path)
        steps = len(trajectory.path) - 1 + trajectory.stopped
        scores |= {"steps": float(steps), "collisions": float(collisions), "collision_rate": float(collisions > 0)}
    return scores
