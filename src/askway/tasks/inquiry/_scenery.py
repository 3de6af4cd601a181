"""Drawing a finished visit again."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from askway.core import Trajectory
from askway.geometry import Floats
from askway.tasks._task import Scenery
from askway.worlds import Detector
from askway.worlds.town import Conditions, Moment
from askway.worlds.town.scene import rained_on
from askway.worlds.town.visit import TownView, TownWorld


@dataclass(frozen=True)
class TownScenery(Scenery):
    view: TownView
    world: TownWorld
    conditions: Conditions
    _replayed: list[tuple[Trajectory, list[Moment]]] = field(default_factory=list, init=False, repr=False)

    def moments(self, trajectory: Trajectory) -> Sequence[Moment]:
        if not self._replayed or self._replayed[0][0] is not trajectory:
            self._replayed[:] = [(trajectory, self.world.replay(trajectory))]
        return self._replayed[0][1]

    def stage(self, trajectory: Trajectory, visit: int) -> None:
        moments, pose = self.moments(trajectory), trajectory.path[visit].pose
        self.view.show(moments[min(visit, len(moments) - 1)], self.conditions, (pose.x, pose.y))

    def shape_of(self, instance: int) -> tuple[Floats, ArrayLike | None] | None:
        transform = self.view.renderer.transforms.get(instance)
        return None if transform is None else (transform, self.view.renderer.vertices.get(instance))

    def detector(self) -> Detector:
        return self.view.detector(self.conditions)

    def weathered(self, rgb: NDArray[np.uint8], visit: int) -> NDArray[np.uint8]:
        return rained_on(rgb, np.random.default_rng(visit)) if self.conditions == "rain" else rgb
