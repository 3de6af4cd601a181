"""What the tasks in 3D share: their settings, the scenes in memory, and playing an episode."""

import hashlib
import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property
from itertools import groupby, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Generic

import numpy as np
from pydantic import Field

from askway.core import InputError, Trajectory
from askway.geometry import Floats
from askway.render import Backend
from askway.scenes import Scene
from askway.tasks._task import Episode, EpisodeT, Scores
from askway.tasks._venue import Venue
from askway.worlds import PRESETS, ContinuousWorld, Noise, Preset, Rig
from askway.worlds.houses import House, house_scene

if TYPE_CHECKING:
    from askway.walking import Walkable
    from askway.worlds.houses import FurnitureLibrary

MAX_STEPS = 500
"""Habitat's limit, which counts the stop."""

_VENUES_KEPT = 2
_Share = Annotated[float, Field(ge=0, le=1)]


@dataclass(kw_only=True, eq=False)
class Noisy:
    """The settings of a `Noise`."""

    label_noise: _Share = 0.0
    depth_noise: _Share = 0.0
    odometry_noise: _Share = 0.0
    actuation_noise: _Share = 0.0

    @property
    def _noise(self) -> Noise:
        return Noise(
            label=self.label_noise, depth=self.depth_noise, odometry=self.odometry_noise, actuation=self.actuation_noise
        )

    def _noise_labels(self) -> dict[str, str]:
        noise = ", ".join(f"{kind} {share:g}" for kind, share in asdict(self._noise).items() if share)
        return {"noise": noise} if noise else {}


@dataclass(kw_only=True, eq=False)
class Embodied(Noisy, Generic[EpisodeT]):
    """The part of a task that lets it be played in a `ContinuousWorld`.

    Attributes:
        preset: The body, steps and cameras of R2R-CE, RxR-CE or ObjectNav.
        views: How many cameras there are, in a ring.
        sliding: Whether the agent slides along walls, if not as the preset has it.
        furniture: Sweet Home 3D's libraries, whose models then furnish generated houses.
    """

    preset: Preset | None = None
    views: Annotated[int, Field(ge=1, le=36)] = 1
    sliding: bool | None = None
    renderer: Backend = "cpu"
    furniture: Path | None = None
    _venues: dict[str, Venue] = field(default_factory=dict, init=False, repr=False)

    @abstractmethod
    def world(self, episode: EpisodeT, *, seed: int) -> ContinuousWorld:
        """The episode's world, for stepping by hand. Its `remaining_m` is the walk that is left to the goal."""

    def _rig(self, usual: Preset = "r2r") -> Rig:
        rig = PRESETS[self.preset or usual]
        return replace(rig, views=self.views, sliding=rig.sliding if self.sliding is None else self.sliding)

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
        return labels | self._noise_labels()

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
    scores: Scores = {"tl": sum((math.dist(*pair) for pair in pairwise(positions)), 0.0)}
    if trajectory.path[0].collided is not None:
        collisions = sum(bool(visit.collided) for visit in trajectory.path)
        steps = len(trajectory.path) - 1 + trajectory.stopped
        scores |= {"steps": float(steps), "collisions": float(collisions), "collision_rate": float(collisions > 0)}
    return scores


def dialog_scores(trajectory: Trajectory, walkable: "Walkable") -> Scores:
    """How many questions there were, and how long a walk lay between the agent and where the guide thought it was."""
    errors_m = (
        walkable.distance(turn.asked_at.pose.position, turn.located_at.pose.position)
        for turn in trajectory.dialog
        if turn.located_at
    )
    return {"dtc": float(len(trajectory.dialog)), "le": [error_m for error_m in errors_m if math.isfinite(error_m)]}


def distances_left(
    episode: Episode, trajectory: Trajectory, to_goal_m: Callable[[Floats], float]
) -> tuple[Floats, list[float]]:
    """The positions that a walk passed, and the way from each to the goal. The last is always finite."""
    walk = np.array([spot for spot, _ in groupby((v.pose.x, v.pose.y, v.pose.z) for v in trajectory.path)])
    left_m = [_reachable_m(to_goal_m, position) for position in walk]
    if math.isinf(left_m[-1]):
        left_m[-1] = _by_way_of_floor_m(walk, left_m, episode)
    return walk, left_m


def _reachable_m(to_goal_m: Callable[[Floats], float], position: Floats) -> float:
    """Another simulator's agent can stand in a few places where ours cannot."""
    try:
        return to_goal_m(position)
    except InputError:
        return math.inf


def _by_way_of_floor_m(walk: Floats, left_m: list[float], episode: Episode) -> float:
    """From an end that is off our floor: back along the walk to where it left the floor, and on from there."""
    on_floor = np.flatnonzero(np.isfinite(left_m))
    if not len(on_floor):
        raise InputError(f"Episode {episode.id}: no position of its path is on the floor. Begin with its start.")
    return left_m[int(on_floor[-1])] + float(np.linalg.norm(np.diff(walk[on_floor[-1] :], axis=0), axis=1).sum())
