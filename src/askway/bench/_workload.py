"""The scene and the cameras that every renderer is given."""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from askway.geometry import Pose
from askway.scenes import Camera, Mesh, Model, Scene
from askway.worlds.houses import generate_house, house_scene, house_site

VIEWS = 12
SIDE_PX = 256
MIN_TRIANGLES = 300_000
_ROOMS = 24
_BELOW_VIEWPOINT_M = 0.25


def workload(seed: int, steps: int, detail: int = 1) -> tuple[Scene, list[list[Camera]]]:
    """A furnished house, and a ring of cameras at each of `steps` viewpoints spread over all of it."""
    house = generate_house(seed, rooms=_ROOMS)
    scene = house_scene(house)
    # A house that falls short of the size has its triangles cut up too.
    scene = _finer(scene, detail * math.ceil(MIN_TRIANGLES / scene.triangle_count))
    positions = house_site(house, "shared").graph.positions
    rng = np.random.default_rng(seed)
    rings = []
    for x, y, z in positions[np.linspace(0, len(positions) - 1, steps).round().astype(int)].tolist():
        headings = rng.uniform(0, math.tau) + np.arange(VIEWS) * math.tau / VIEWS
        poses = (Pose(x, y, z - _BELOW_VIEWPOINT_M, heading) for heading in headings.tolist())
        rings.append([Camera(pose, width=SIDE_PX, height=SIDE_PX) for pose in poses])
    return scene, rings


def _finer(scene: Scene, times: int) -> Scene:
    """The same surfaces, from `times` as many triangles."""
    if times == 1:
        return scene

    @cache
    def finer(model: Model) -> Model:
        return Model(tuple(_cut_mesh(mesh, times) for mesh in model.meshes))

    return replace(scene, instances=tuple(replace(each, model=finer(each.model)) for each in scene.instances))


def _cut_mesh(mesh: Mesh, times: int) -> Mesh:
    shares, pieces = _pieces(times)

    def spread(values: np.ndarray | None) -> np.ndarray | None:
        return None if values is None else (shares @ values[mesh.triangles]).reshape(-1, values.shape[1])

    return Mesh(
        (shares @ mesh.vertices[mesh.triangles]).reshape(-1, 3),
        pieces + len(shares) * np.arange(len(mesh.triangles))[:, None, None],
        mesh.material,
        normals=spread(mesh.normals),
        uvs=spread(mesh.uvs),
        colours=spread(mesh.colours),
        one_sided=mesh.one_sided,
    )


@cache
def _pieces(count: int) -> tuple[np.ndarray, np.ndarray]:
    """Cut a triangle into `count` by halving the piece with the longest side: barycentric points, and pieces."""
    pieces = [np.eye(3)]
    while len(pieces) < count:
        turns = [(np.roll(piece, turn, axis=0), number) for number, piece in enumerate(pieces) for turn in range(3)]
        (a, b, c), number = max(turns, key=lambda each: np.linalg.norm(each[0][0] - each[0][1]))
        pieces[number : number + 1] = [np.array([a, (a + b) / 2, c]), np.array([(a + b) / 2, b, c])]
    shares, numbers = np.unique(np.concatenate(pieces), axis=0, return_inverse=True)
    return shares.astype(np.float32), numbers.reshape(-1, 3)
