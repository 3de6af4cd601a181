"""A recorded scene put together again, from its occupancy map and its 3D boxes alone."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import trimesh
from numpy.typing import ArrayLike, NDArray

from askway.core import InputError
from askway.formats.solo import Box3D
from askway.geometry import Floats
from askway.recording import _layout as layout
from askway.recording._categories import MOVING, TOWN
from askway.recording._recording import Recording
from askway.recording.occupancy import OccupancyMap, read_maps
from askway.scenes import Instance, Material, Mesh, Model, Scene

_WALL_M, _FLOOR_M = 2.0, 0.02
_GROUND, _WALLS, _THINGS, _ROBOT = (0.85, 0.85, 0.82), (0.55, 0.57, 0.62), (0.85, 0.6, 0.3), (0.9, 0.1, 0.1)
_read_maps = lru_cache(2)(read_maps)
_CUBE = trimesh.creation.box()


class Reconstruction:
    """What stands still comes from the map. People and cars come from each step's boxes, so only those in view."""

    def __init__(self, recording: Recording) -> None:
        folder = recording.dataset / layout.MAPS / layout.folder_name(recording.scene)
        if not recording.scene or not folder.is_dir():
            raise InputError(
                f"{recording.folder} has no map at {folder}. Keep a dataset's folder {layout.MAPS} with it."
            )
        self._recording, self._maps = recording, _read_maps(folder)
        self._boxes = lru_cache(8)(recording.boxes)

    def map_at(self, step: int) -> OccupancyMap:
        """That of the floor that the robot was on."""
        z = self._recording.poses[step].z if step in self._recording.poses else 0.0
        return min(self._maps, key=lambda each: abs(each.floor_z - z))

    def collides(self, step: int, position: ArrayLike, radius_m: float) -> bool:
        """Whether a round body at this x and y would touch anything at that step."""
        spot, own = np.asarray(position, float)[:2], self.map_at(step)
        # A cell is occupied as soon as a probe can reach from it to a surface, so the map is about a cell too fat.
        if own.clearance_m(spot) <= max(radius_m - own.cell_m, 0.0):
            return True
        moving = (box for box in self._boxes(step) if box.category in MOVING)
        return any(box.distance_m(np.append(spot, box.middle[2])) < radius_m for box in moving)

    def scene(self, step: int) -> Scene:
        """For any renderer: the floor, all that is not free as walls, and a block for each box but buildings'.

        The robot is a red block, and its path a red dot for each second.
        """
        boxes, own = self._boxes(step), self.map_at(step)
        instances = [
            Instance(_blocks(_columns(own, own.is_free, -_FLOOR_M), _GROUND), name="floor"),
            Instance(_blocks(_columns(own, ~own.is_free & ~_under(boxes, own), _WALL_M), _WALLS), name="wall"),
        ]
        for box in boxes:
            if box.category != "Building":
                colour = np.divide(TOWN.colours[box.category], 255) if box.category in TOWN.colours else _THINGS
                block = box.middle + (_CUBE.vertices * box.size_m) @ box.axes
                instances.append(Instance(_blocks(block[None], colour), name=box.category))
        return Scene((*instances, self._robot(step)))

    def _robot(self, step: int) -> Instance:
        body, poses = self._recording.details.body, self._recording.poses
        size = np.array([2 * body.radius_m, 2 * body.radius_m, body.height_m])
        sizes = (size if at == step else size * (0.4, 0.4, 0.05) for at in poses)
        blocks = [
            pose.position + np.add(_CUBE.vertices, (0, 0, 0.5)) * own
            for pose, own in zip(poses.values(), sizes, strict=True)
        ]
        return Instance(_blocks(np.reshape(blocks, (-1, 8, 3)), _ROBOT), name="robot")


def glb_of(scene: Scene) -> bytes:
    """A reconstructed scene as binary glTF, which has y up."""
    parts = trimesh.Scene()
    for number, each in enumerate(scene.instances):
        (mesh,) = each.model.meshes
        paint = trimesh.visual.material.PBRMaterial(baseColorFactor=(*mesh.material.colour, 1.0), metallicFactor=0.0)
        visual = trimesh.visual.TextureVisuals(material=paint)
        shape = trimesh.Trimesh(mesh.vertices[:, [0, 2, 1]] * (1, 1, -1), mesh.triangles, visual=visual, process=False)
        parts.add_geometry(shape, geom_name=f"{each.name} {number}")
    content: bytes = trimesh.exchange.gltf.export_glb(parts)
    return content


def _under(boxes: list[Box3D], own: OccupancyMap) -> NDArray[np.bool_]:
    """The cells that a box already stands for, with its true height."""
    is_under = np.zeros(own.is_free.shape, bool)
    for box in _standing(boxes, own):
        at = (box.corners[:, :2] - own.origin) / own.cell_m
        spans = [slice(*np.clip([int(a) - 2, int(b) + 3], 0, None)) for a, b in zip(at.min(0), at.max(0), strict=True)]
        cells = np.moveaxis(np.indices(is_under[*spans].shape), 0, -1) + [each.start for each in spans]
        points = np.dstack([own.origin + (cells + 0.5) * own.cell_m, np.full(cells.shape[:2], box.middle[2])])
        is_under[*spans] |= box.distance_m(points) < own.cell_m
    return is_under


def _standing(boxes: list[Box3D], own: OccupancyMap) -> Iterator[Box3D]:
    for box in boxes:
        if box.category not in ("Building", "Human", "door") and abs(box.corners[:, 2].min() - own.floor_z) < 0.25:
            yield box


def _columns(own: OccupancyMap, is_filled: NDArray[np.bool_], height_m: float) -> Floats:
    """The corners of a block for each run of cells along y."""
    edges = np.diff(np.pad(is_filled, ((0, 0), (1, 1))).astype(np.int8), axis=1)
    (xs, starts), (_, ends) = np.nonzero(edges > 0), np.nonzero(edges < 0)
    middles = np.column_stack([xs + 0.5, (starts + ends) / 2]) * own.cell_m + own.origin
    sizes = np.column_stack(
        [np.full(len(xs), own.cell_m), (ends - starts) * own.cell_m, np.full(len(xs), abs(height_m))]
    )
    middles = np.column_stack([middles, np.full(len(xs), own.floor_z + height_m / 2)])
    corners: Floats = middles[:, None] + _CUBE.vertices * sizes[:, None]
    return corners


def _blocks(corners: Floats, colour: ArrayLike) -> Model:
    triangles = _CUBE.faces + len(_CUBE.vertices) * np.arange(len(corners))[:, None, None]
    red, green, blue = np.asarray(colour, float).tolist()
    return Model((Mesh(corners.reshape(-1, 3), triangles, Material((red, green, blue)), one_sided=True),))
