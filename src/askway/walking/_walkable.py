"""Where a body can walk in a scene."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from askway.core import Body, InputError
from askway.geometry import Floats, PlaceGraph
from askway.scenes import Scene
from askway.walking._build import build_grid
from askway.walking._field import DistanceField
from askway.walking._floors import Floor, outline_floors
from askway.walking._motion import advance, island_at
from askway.walking._nodes import SKIN
from askway.walking._standing import SNAP_M, stand
from askway.walking._taut import in_line
from askway.walking._waypoints import lay_waypoints

_LONGEST_MOVE_M = 10_000.0


class Walkable:
    """The space in which an upright cylinder can walk among a scene's solid instances.

    Positions are those of the feet, in metres with z up, and are continuous. Every method snaps the points that it is
    given, and raises `InputError` for one that is off the floor.

    The *main floor* is the largest connected stretch, over all the storeys that stairs join, that is not a roof.
    `area_m2`, `random_point` and `floors` cover it alone. Other large stretches can be stood and walked on too, but not
    the top or the inside of furniture.

    Args:
        scene: What there is to walk on and bump into.
        body: Its radius, height and climb count.
        start: A point on the stretch that is to be the main floor, such as the inside of a house on a larger lawn.
        cell_m: The grid's pitch. By default 0.35 of the radius and at most 5 cm, but up to 10 cm in a vast scene.
    """

    def __init__(
        self, scene: Scene, body: Body | None = None, *, start: ArrayLike | None = None, cell_m: float | None = None
    ) -> None:
        self.body = body or Body()
        self._grid, self._stretches = build_grid(scene, self.body, cell_m)
        self._main = self._stretches[0] if start is None else self._stretch_at(start)

    def around(self, point: ArrayLike) -> "Walkable":
        """The same space, with the stretch under this point as its main floor."""
        return self._with_main(self._stretch_at(point))

    def other_floors(self) -> list["Walkable"]:
        """The same space with each other large stretch as its main floor, the largest first. Roofs are left out."""
        return [self._with_main(each) for each in self._stretches if each != self._main]

    @property
    def cell_m(self) -> float:
        return self._grid.cell_m

    @property
    def area_m2(self) -> float:
        """The area in plan that the body's middle can reach on the main floor."""
        return len(self._main_nodes) * self.cell_m**2

    @cached_property
    def floors(self) -> tuple[Floor, ...]:
        """The main floor's storeys, lowest first."""
        return outline_floors(self._grid, self._main_nodes)

    def random_point(self, rng: np.random.Generator) -> Floats:
        """A point drawn evenly from the main floor, so there is a way between any two."""
        middle = self._grid.positions(self._main_nodes[rng.integers(len(self._main_nodes), size=1)])[0]
        return self.step(middle, rng.uniform(-0.5, 0.5, 2) * self.cell_m, sliding=False)[0]

    def snap(self, point: ArrayLike, within_m: float = SNAP_M) -> Floats:
        """The nearest place to stand. Where the body fits straight above or below the point, only z changes."""
        return stand(self._grid, point, float(within_m)).position

    def step(self, position: ArrayLike, offset_xy: ArrayLike, *, sliding: bool = False) -> tuple[Floats, bool]:
        """Move by an offset in plan, following the floor. Gives the new position, and whether anything was in the way.

        The body stops at the first obstacle or drop. With `sliding`, the rest of the move carries it along that.
        """
        grid, place = self._grid, stand(self._grid, position)
        offset = np.asarray(offset_xy, dtype=float)
        if offset.shape != (2,) or not math.hypot(*offset.tolist()) <= _LONGEST_MOVE_M:
            raise InputError(f"a move must be two numbers, at most {_LONGEST_MOVE_M:g} m long, not {offset_xy!r}")
        dx, dy = offset.tolist()
        _, x, y, z, collided = advance(
            grid.nodes, grid.radius, place.anchor, place.x, place.y, dx / grid.cell_m, dy / grid.cell_m, bool(sliding)
        )
        if collided:
            dx, dy = (x - place.x) * grid.cell_m, (y - place.y) * grid.cell_m
        from_x, from_y, _ = place.position.tolist()
        return np.array([from_x + dx, from_y + dy, round(z + grid.origin.item(2), 5)]), collided

    def in_line(self, a: ArrayLike, b: ArrayLike) -> bool:
        """Whether one straight move leads from `a` to `b`."""
        start, end = ((p.x, p.y, float(p.anchor)) for p in (stand(self._grid, a), stand(self._grid, b)))
        return in_line(self._grid.nodes, self._grid.radius - SKIN, start, end)

    def distances_to(self, goals: ArrayLike) -> DistanceField:
        """The walks to the nearest of one or more points. Keep it to ask about many starts."""
        return DistanceField(self._grid, goals)

    def distance(self, a: ArrayLike, b: ArrayLike) -> float:
        """The length of `path`, which counts stairs by their slope. It is infinite where there is no way."""
        return self.distances_to(b)(a)

    def path(self, a: ArrayLike, b: ArrayLike) -> Floats:
        """The corners of the shortest path, both ends included. Raises `InputError` where there is no way."""
        return self.distances_to(b).path(a)

    def waypoints(self, spacing_m: float = 2.0) -> PlaceGraph:
        """A connected graph over the main floor, closer round doorways and corners. Each edge is one straight move."""
        return lay_waypoints(self._grid, self._main_nodes, spacing_m)

    def _stretch_at(self, point: ArrayLike) -> int:
        place = stand(self._grid, point)
        return island_at(self._grid.nodes, place.anchor, place.x, place.y)

    def _with_main(self, stretch: int) -> "Walkable":
        other = object.__new__(Walkable)
        other.body, other._grid, other._stretches, other._main = self.body, self._grid, self._stretches, stretch
        return other

    @cached_property
    def _main_nodes(self) -> NDArray[np.intp]:
        return np.flatnonzero(self._grid.nodes["island"] == self._main)
