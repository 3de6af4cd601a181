"""The six views among which intuition chooses, and the floor that each leads to."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from askway.geometry import Floats, Ints, heading_of, wrap_angle
from askway.mapping.metric import SemanticMap
from askway.models import Rgb

NAMES = ("ahead", "ahead right", "behind right", "behind", "behind left", "ahead left")
_VIEW_RAD = math.tau / len(NAMES)
_SIGHT_M, _LEVEL_M, _KNEE_M = 5.0, 0.6, 0.45
_THINGS_A_VIEW = 8


@dataclass(frozen=True, eq=False)
class Views:
    """They are counted from `heading`, which is the way that the agent faced before it looked round.

    Attributes:
        pictures: Colour images, by the heading in which each was taken.
    """

    space: SemanticMap
    heading: float
    pictures: Mapping[float, Rgb] = field(default_factory=dict)

    @cached_property
    def bearings_rad(self) -> Floats:
        """Of each cell, in a straight line."""
        offsets = self.space.ground.points - self.space.pose.position
        return wrap_angle(np.arctan2(offsets[:, 0], offsets[:, 1]) - self.heading)

    @cached_property
    def in_sight(self) -> Ints:
        """The cells that can be seen from here by turning."""
        points, feet = self.space.ground.points, self.space.pose.position
        near = np.flatnonzero((self.space.walk_m < _SIGHT_M) & (np.abs(points[:, 2] - feet[2]) < _LEVEL_M))
        eyes = np.tile(feet + np.array([0, 0, self.space.eye_m]), (len(near), 1))
        cells: Ints = near[self.space.metric.clear_lines(eyes, points[near] + (0, 0, _KNEE_M)) | (near == 0)]
        return cells

    @cached_property
    def of_cell(self) -> Ints:
        """A cell that is out of sight belongs to the view in which the way to it leaves sight."""
        _, nearest = self.space.ground.walk_from(self.in_sight)
        return _view_of(self.bearings_rad[np.maximum(nearest, 0)])

    def picture(self, view: int) -> Rgb:
        heading = self.heading + view * _VIEW_RAD
        return self.pictures[min(self.pictures, key=lambda each: abs(wrap_angle(each - heading)))]

    def description(self, view: int) -> str:
        """The nearest things that way, and how far off its unexplored floor begins."""
        space, things = self.space, dict[str, float]()
        feet = space.pose.position
        for each in sorted(space.instances, key=lambda each: math.dist(each.middle, feet)):
            offset = each.middle - feet
            is_near = math.hypot(*offset[:2]) < _SIGHT_M and -_LEVEL_M < offset[2] < 2.4
            if is_near and _view_of(np.array(heading_of(offset) - self.heading)) == view:
                things.setdefault(" ".join((*each.traits, each.name)), math.hypot(*offset[:2]))
        named = ", ".join(f"{name} ({far_m:.0f} m)" for name, far_m in list(things.items())[:_THINGS_A_VIEW])
        edges_m = space.walk_m[space.frontiers.cells[self.of_cell[space.frontiers.cells] == view]]
        beyond = f"unexplored floor after {edges_m.min():.0f} m" if len(edges_m) else "nothing unexplored"
        return f"{named or 'nothing that can be named'}; {beyond}"


def _view_of(bearings_rad: Floats) -> Ints:
    views: Ints = np.rint(bearings_rad / _VIEW_RAD).astype(np.intp) % len(NAMES)
    return views
