"""The objects of a scene as goals: how near an agent is to one, whether it could see it, and where it can stand to."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.core import InputError
from askway.geometry import Floats, Pose, heading_of
from askway.render import Renderer, make_renderer
from askway.scenes import Camera
from askway.tasks._venue import Venue
from askway.tasks.objects._categories import is_one_of
from askway.worlds import LEAST_SHARE, Rig, true_names
from askway.worlds.houses import House

if TYPE_CHECKING:
    from askway.walking import Walkable

# Most walks end on the edge of an object's range, so spots lie closer there than inside it.
_EDGE_SPACING_M, _INNER_SPACING_M, _INSET_M = 0.15, 0.25, 0.01
_GLANCE_PX = (48, 36)
_FEW_SPOTS = 4
# As `Walkable.floors` has it, the last steps of a flight belong to the storey above.
_SUNKEN_M = 0.6
_UNDERFOOT_M, _OVERHEAD_M = 0.5, 2.7
_BUILDING = {"door", "window"}


@dataclass(frozen=True, eq=False)
class Target:
    """An instance of the scene, with the upright box round it. `storey` is an index into `Walkable.floors`."""

    instance: int
    name: str
    footprint: shapely.Geometry
    bottom_z: float
    top_z: float
    storey: int

    @cached_property
    def middle(self) -> Floats:
        return np.array([*self.footprint.centroid.coords[0], (self.bottom_z + self.top_z) / 2])

    @cached_property
    def radius_m(self) -> float:
        """That of the ball round its box."""
        return math.hypot(shapely.minimum_bounding_radius(self.footprint), (self.top_z - self.bottom_z) / 2)


class Survey:
    """One scene, for one body and camera and one range. What it finds out about an object is kept.

    Args:
        walkable: Goals lie on its main floor.
        range_m: The greatest level distance from the middle of the body to an object's box.
        house: The description of a generated house, whose boxes are then used, whatever models fill them.
    """

    def __init__(self, venue: Venue, walkable: "Walkable", rig: Rig, range_m: float, house: House | None) -> None:
        self.venue, self.walkable, self.range_m = venue, walkable, range_m
        self._rig, self._house = rig, house
        self._floors_z = [floor.z for floor in walkable.floors]
        self._targets: dict[int, Target] = {}
        self._spots: dict[tuple[int, bool], Floats] = {}

    @cached_property
    def names(self) -> list[str]:
        """Each instance's name, or "" for what cannot be a goal."""
        return [naming[0] if naming else "" for naming in true_names(self.venue.scene)]

    def targets(self, kinds: Sequence[str]) -> list[Target]:
        """Every object of these kinds, whether or not it can be reached and seen."""
        wanted = {name for name in set(self.names) if is_one_of(name, kinds)}
        return [self._target(instance) for instance, name in enumerate(self.names) if name in wanted]

    def spots(self, target: Target, *, seen: bool = True) -> Floats:
        """Places to stand in range of an object, from which it is seen or else is not behind a wall."""
        if (key := (target.instance, seen)) not in self._spots:
            near = list(self._in_range(target))
            good = self.sees(target, near) if seen else [self.faces(target, feet) for feet in near]
            self._spots[key] = np.array(near).reshape(-1, 3)[np.array(good, dtype=bool)]
        return self._spots[key]

    def is_detectable(self, target: Target) -> bool:
        """Whether it has any `spots`, which is quicker to find out than all of them."""
        if (found := self._spots.get((target.instance, True))) is not None:
            return bool(len(found))
        near = self._in_range(target)
        while some := list(islice(near, _FEW_SPOTS)):
            if any(self.sees(target, some)):
                return True
        self._spots[target.instance, True] = np.empty((0, 3))
        return False

    def is_near(self, target: Target, feet: Floats) -> bool:
        """Whether someone is in range of an object, and on its storey."""
        x, y, z = feet.tolist()
        return (
            math.dist((x, y), target.middle[:2]) <= self.range_m + target.radius_m
            and self._storey(z + _SUNKEN_M) == target.storey
            and target.bottom_z - _OVERHEAD_M <= z <= target.top_z + _UNDERFOOT_M
            and target.footprint.distance(shapely.Point(x, y)) <= self.range_m
        )

    def sees(self, target: Target, spots: Sequence[Floats]) -> list[bool]:
        """Whether the detector would find an object from each spot, when aimed at its middle or near side."""
        seen = [False] * len(spots)
        for closest in (False, True):
            if not (left := [number for number, found in enumerate(seen) if not found]):
                break
            cameras = [self._glance(target, spots[number], closest=closest) for number in left]
            images = self.venue.cpu_renderer.render(cameras, ("instances", "depth"))
            assert images.instances is not None and images.depth is not None
            counts = ((images.instances == target.instance) & (images.depth < self._rig.depth_range_m[1])).sum((1, 2))
            for number, camera, count in zip(left, cameras, counts.tolist(), strict=True):
                seen[number] = count / camera.focal_px**2 >= self._least_solid_angle
        return seen

    def faces(self, target: Target, feet: Floats) -> bool:
        """Whether no part of the building is between the eyes and an object's middle. Furniture does not count."""
        eye = self._eye(feet)
        ray = _aimed(eye, target.middle, math.radians(1), (1, 1))
        depth = self._building.render([ray], ["depth"]).depth
        assert depth is not None
        return bool(depth.item() >= math.dist(eye, target.middle) - _INSET_M) or self.sees(target, [feet])[0]

    @cached_property
    def _least_solid_angle(self) -> float:
        """What the detector's fewest pixels cover in the middle of the agent's own image."""
        camera = self._rig.camera(Pose(), 0.0, self._rig.depth_px)
        return LEAST_SHARE * camera.width * camera.height / camera.focal_px**2

    @cached_property
    def _building(self) -> Renderer:
        scene = self.venue.scene
        names = zip(scene.instances, true_names(scene), strict=True)
        return make_renderer(replace(scene, instances=tuple(e for e, n in names if n is None or n[0] in _BUILDING)))

    def _eye(self, feet: Floats) -> Floats:
        eye: Floats = feet + np.array([0, 0, self._rig.eye_m])
        return eye

    def _glance(self, target: Target, feet: Floats, *, closest: bool) -> Camera:
        """A part of what the agent's camera could show. It just holds a small object, so a few pixels measure that."""
        eye, aim, rig = self._eye(feet), target.middle, self._rig
        if closest:
            x, y = shapely.shortest_line(target.footprint, shapely.Point(eye[:2])).coords[0]
            aim = np.array([x, y, min(max(eye[2], target.bottom_z), target.top_z)])
        width, height = _GLANCE_PX
        spread = target.radius_m / math.sqrt(max(math.dist(eye, target.middle) ** 2 - target.radius_m**2, 1e-6))
        widest = math.tan(rig.fov_rad / 2)
        spread = min(max(spread * width / height, 0.01), widest)
        camera = _aimed(eye, aim, 2 * math.atan(spread), _GLANCE_PX)
        if rig.body.tilt_rad:
            return camera
        spare_rad = math.atan(widest * rig.depth_px[1] / rig.depth_px[0]) - math.atan(spread * height / width)
        return replace(camera, pitch_rad=min(max(camera.pitch_rad, -spare_rad), spare_rad))

    def _in_range(self, target: Target) -> Iterator[Floats]:
        reach = target.footprint.buffer(max(self.range_m - _INSET_M, _INSET_M))
        edge = shapely.line_interpolate_point(reach.exterior, np.arange(0, reach.exterior.length, _EDGE_SPACING_M))
        x0, y0, x1, y1 = reach.bounds
        lattice = np.mgrid[x0:x1:_INNER_SPACING_M, y0:y1:_INNER_SPACING_M].reshape(2, -1).T
        points = np.vstack([shapely.get_coordinates(edge), lattice[shapely.contains_xy(reach, lattice)]])
        floor = self.walkable.floors[target.storey]
        shapely.prepare(floor.shape)
        for x, y in points[shapely.contains_xy(floor.shape, points)].tolist():
            # The plan of a storey takes in its stairs, whose upper steps are too high to be found from here.
            with suppress(InputError):
                if self.is_near(target, feet := self.walkable.snap((x, y, floor.z), within_m=1.5)):
                    yield feet

    def _storey(self, z: float) -> int:
        return sum(floor_z <= z for floor_z in self._floors_z[1:])

    def _target(self, instance: int) -> Target:
        if instance not in self._targets:
            if self._house and instance < len(self._house.objects):
                thing = self._house.objects[instance]
                footprint = shapely.Polygon(thing.corners)
                bottom_z, top_z = thing.pose.z, thing.pose.z + thing.size_m[2]
            else:
                points = self.venue.scene.instances[instance].corners.reshape(-1, 3)
                footprint = shapely.oriented_envelope(shapely.linestrings(points[:, :2]).convex_hull)
                bottom_z, top_z = float(points[:, 2].min()), float(points[:, 2].max())
            storey = self._storey((bottom_z + top_z) / 2 + 0.05)
            self._targets[instance] = Target(instance, self.names[instance], footprint, bottom_z, top_z, storey)
        return self._targets[instance]


def _aimed(eye: Floats, aim: Floats, fov_rad: float, size_px: tuple[int, int]) -> Camera:
    x, y, z = eye.tolist()
    offset = aim - eye
    return Camera(Pose(x, y, z, heading_of(offset)), math.atan2(offset[2], math.hypot(*offset[:2])), fov_rad, *size_px)
