"""What the windows look out on: a lawn with paths, a hedge and trees. Nobody walks there."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.geometry import Pose
from askway.scenes import Instance, Material, Mesh, Model, placement
from askway.worlds.furniture import surface
from askway.worlds.houses._dice import Dice
from askway.worlds.houses._house import House
from askway.worlds.houses.scene._carpentry import Carpentry
from askway.worlds.houses.scene._outside import GROUND_Z

_GARDEN_M, _HORIZON_M, _TREE_SPACING_M = 9.0, 120.0, 8.0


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
    ground.plate(_foliage(), hedge, (GROUND_Z, 1.1))
    yield Instance(ground.model(), name="ground", solid=False)

    line = plot.buffer(3, join_style="mitre").exterior
    for along in np.arange(0, line.length - _TREE_SPACING_M / 2, _TREE_SPACING_M):
        spot = line.interpolate(along + dice.between(-25, 25) / 10)
        pose = Pose(spot.x + dice.between(-2, 2), spot.y + dice.between(-2, 2), GROUND_Z, dice.between(0, 6))
        if paths.distance(shapely.Point(pose.x, pose.y)) > 1:
            tree = _tree(dice.between(0, 2))
            yield Instance(tree, placement(pose, dice.between(8, 13) / 10), name="ground", solid=False)


@cache
def _foliage() -> Material:
    grass = surface("grass", "green")
    return Material((0.4, 0.62, 0.3), grass.texture)


@cache
def _tree(variety: int) -> Model:
    dice, parts = Dice("tree", variety), Carpentry()
    turns = np.linspace(0, 2 * np.pi, 6, endpoint=False)
    trunk = [np.c_[r * np.cos(turns), r * np.sin(turns), np.full(6, z)] for r, z in ((0.26, 0), (0.17, 0.8), (0.12, 4))]
    parts.loft(Material((0.36, 0.27, 0.2)), trunk)
    boughs = [((0.0, 0.0, 4.9 + variety / 3), 1.6)] + [
        ((1.3 * np.cos(turn), 1.3 * np.sin(turn), dice.between(30, 42) / 10), dice.between(10, 14) / 10)
        for turn in np.linspace(0, 2 * np.pi, 5, endpoint=False)
    ]
    return parts.model([_ball(middle, radius) for middle, radius in boughs])


def _ball(middle: tuple[float, float, float], radius: float) -> Mesh:
    rows, columns = 6, 9
    down, around = np.meshgrid(np.linspace(0.1, np.pi - 0.1, rows), np.linspace(0, 2 * np.pi, columns), indexing="ij")
    normals = np.stack([np.sin(down) * np.cos(around), np.sin(down) * np.sin(around), np.cos(down)], -1).reshape(-1, 3)
    first = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    triangles = first + np.array([0, columns, columns + 1, 0, columns + 1, 1])
    uvs = np.c_[around.ravel(), down.ravel()] / np.pi / 2
    shade = np.repeat(0.85 + 0.15 * normals[:, 2:], 3, axis=1)
    return Mesh(normals * radius + middle, triangles, _foliage(), normals=normals, uvs=uvs, colours=shade)
