"""What the windows look out on: a lawn with paths, a hedge and trees. Nobody walks there."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.geometry import Floats, Pose
from askway.scenes import Instance, Material, Mesh, Model, placement
from askway.worlds._dice import Dice
from askway.worlds.furniture import surface
from askway.worlds.houses._house import House
from askway.worlds.houses.scene._carpentry import Carpentry
from askway.worlds.houses.scene._outside import GROUND_Z

_GARDEN_M, _HORIZON_M, _TREE_SPACING_M = 9.0, 120.0, 8.0
_SPRAYS = 700


def garden(house: House, dice: Dice) -> Iterator[Instance]:
    outline = shapely.Polygon(house.storeys[0].outline)
    plot = outline.envelope.buffer(_GARDEN_M, join_style="mitre")
    ground, paths = Carpentry(), shapely.Polygon()
    for door in house.openings:
        if door.kind in ("front door", "garage door"):
            way = shapely.Polygon(replace(door, width_m=door.width_m + 0.3, depth_m=60).corners)
            step = shapely.Polygon(replace(door, width_m=door.width_m + 0.3, depth_m=1.6).corners)
            beyond = shapely.Point(door.pose.x - np.sin(door.pose.heading), door.pose.y - np.cos(door.pose.heading))
            paths |= min(shapely.get_parts(way - outline), key=beyond.distance)
            ground.plate(surface("concrete", "grey"), step - outline, (GROUND_Z, -0.005))
    ground.sheet(surface("concrete", "grey"), paths, GROUND_Z)
    # The lawn is cut away under the house, where it would only be drawn to be hidden.
    for shape in (plot - outline.buffer(-0.05, join_style="mitre"), plot.buffer(_HORIZON_M, join_style="mitre") - plot):
        ground.sheet(surface("grass", "green"), shape - paths, GROUND_Z)
    hedge = plot.exterior.buffer(0.4, join_style="mitre") - paths.buffer(0.2)
    ground.plate(surface("foliage", "green"), hedge, (GROUND_Z, 1.1))
    yield Instance(ground.model(), name="ground", solid=False)

    line = plot.buffer(3, join_style="mitre").exterior
    for along in np.arange(0, line.length - _TREE_SPACING_M / 2, _TREE_SPACING_M):
        spot = line.interpolate(along + dice.between(-25, 25) / 10)
        pose = Pose(spot.x + dice.between(-2, 2), spot.y + dice.between(-2, 2), GROUND_Z, dice.between(0, 6))
        if paths.distance(shapely.Point(pose.x, pose.y)) > 1:
            tree = _tree(dice.between(0, 2))
            yield Instance(tree, placement(pose, dice.between(8, 13) / 10), name="ground", solid=False)


@cache
def _tree(variety: int) -> Model:
    rng, parts = np.random.default_rng(variety), Carpentry()
    turns = np.linspace(0, 2 * np.pi, 6, endpoint=False)
    ring = np.c_[np.cos(turns), np.sin(turns), np.zeros(6)]
    bark, up = Material((0.42, 0.35, 0.28)), np.array([0.0, 0.0, 1.0])
    parts.loft(bark, [radius * ring + z * up for radius, z in ((0.26, 0), (0.17, 0.8), (0.09, 4.6))])
    boughs = [(5.2 + variety / 3) * up, *(1.45 * ring + np.outer(rng.uniform(3.0, 4.5, 6), up))]
    for bough in boughs[1:]:
        parts.loft(bark, [0.09 * ring + (bough[2] - 1.5) * up, 0.03 * ring + bough])
    return parts.model([_leaves(np.array(boughs), rng)])


def _leaves(boughs: Floats, rng: np.random.Generator) -> Mesh:
    """Sprays at all angles round each bough, lit as if it were a ball. Those inside are larger and darker."""
    outwards = rng.standard_normal((_SPRAYS, 3))
    outwards /= np.linalg.norm(outwards, axis=1, keepdims=True)
    reach = rng.uniform(0, 1, (_SPRAYS, 1)) ** 0.45
    middles = boughs[np.arange(_SPRAYS) % len(boughs)] + outwards * reach * (1.45, 1.45, 1.15)
    sides = np.linalg.qr(rng.standard_normal((_SPRAYS, 3, 3)))[0][:, :2]
    corners = np.array([(1, 0), (-0.5, 0.8), (-0.5, -0.8)])
    points = middles[:, None] + (1.05 - 0.8 * reach[:, None]) * (corners @ sides)
    shade = (0.55 + 0.45 * reach) * rng.uniform(0.8, 1, (_SPRAYS, 1))
    return Mesh(
        points.reshape(-1, 3),
        np.arange(3 * _SPRAYS),
        surface("foliage", "green"),
        normals=outwards.repeat(3, axis=0),
        uvs=(corners / 3 + middles[:, None, :2]).reshape(-1, 2),
        colours=np.tile(shade.repeat(3, axis=0), 3),
    )
