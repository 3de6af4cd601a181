"""What a `vlnce` episode holds."""

from dataclasses import dataclass

from askway.tasks._routes import Point
from askway.tasks._scene_task import SceneEpisode

RXR_PREFIX = "rxr_"
"""RxR-CE's splits have R2R-CE's names, so theirs begin with this."""

MIN_ROUTE_M = 5.0
"""The least walk from start to goal in a generated episode, as in R2R."""


@dataclass(frozen=True, kw_only=True)
class VlnceEpisode(SceneEpisode):
    """Positions are those of the feet, in Askway's frame. Those that a split withholds are empty.

    Attributes:
        route: The reference path's few viewpoints, for drawing.
        locations: The reference path step by step, for nDTW.
        stated_m: The shortest walk to the goal as the episode's file gives it, which is Habitat's.
    """

    goal: Point | None = None
    route: tuple[Point, ...] = ()
    locations: tuple[Point, ...] = ()
    stated_m: float | None = None
