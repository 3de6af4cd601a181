"""Making a library's model into one object of a house: of its size, and in its colour so that words for it hold."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from askway.core import InputError
from askway.formats import LibraryPiece
from askway.geometry import Floats
from askway.scenes import Material, Mesh, Model
from askway.worlds.furniture import surface
from askway.worlds.houses.scene._carpentry import flat_uvs
from askway.worlds.houses.scene._simplify import simplified

_SAMPLES = 4000
_TEXTURE_SIDE = 256
_MAIN_SHARE = 0.5
# A model may have a back or a base of no thickness, which would flicker against the wall or floor.
_INSET_M = 0.002
_LIT_SHADE = Material((1.0, 0.93, 0.78), unlit=True)
_TOWARDS_VIEWER = np.array([0, 0.75, 0.55])


class Survey(NamedTuple):
    """A model with one mesh for each material and with soft shadows baked in.

    Attributes:
        shares: How much of what a person sees of it each mesh is.
        flat_top: How much of the top of its box is level surface that could bear something.
    """

    meshes: tuple[Mesh, ...]
    shares: Floats
    flat_top: float


@lru_cache(maxsize=128)
def survey(piece: LibraryPiece) -> Survey:
    from askway.worlds.furniture._occlusion import openness  # It imports Numba.

    meshes = simplified(_by_material(piece.read()))
    if not meshes:
        raise InputError(f"{piece.archive}: {piece.member} is all clear glass, which is not drawn.")
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
    vertices = np.concatenate([mesh.vertices for mesh in meshes]).astype(float)
    normals = np.concatenate([_normals(mesh) for mesh in meshes]).astype(float)
    triangles = np.concatenate([mesh.triangles + start for mesh, start in zip(meshes, starts, strict=False)])

    # Points spread evenly over the surface, since the vertices of a large face say little of its middle.
    corners, rng = vertices[triangles], np.random.default_rng(0)
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1) / 2
    drawn = np.searchsorted(areas.cumsum(), (np.arange(_SAMPLES) + 0.5) / _SAMPLES * areas.sum())
    points = (corners[drawn] * rng.dirichlet((1, 1, 1), _SAMPLES)[..., None]).sum(axis=1)
    facing = normals[triangles[drawn, 0]]
    both_sides = np.concatenate([triangles, triangles[:, ::-1]])
    # Many models have faces inside out, so the more open side of each is taken for its outside.
    places, outwards = np.concatenate([vertices, points]), np.concatenate([normals, facing])
    front, back = np.split(openness(np.tile(places, (2, 1)), np.concatenate([outwards, -outwards]), both_sides), 2)
    seen = np.maximum(front, back)
    facing[(back > front + 0.2)[len(vertices) :]] *= -1

    weights = seen[len(vertices) :] ** 2 * np.maximum(0.35 + facing @ _TOWARDS_VIEWER, 0.02)
    shares = np.bincount(np.searchsorted(starts, triangles[drawn, 0], "right") - 1, weights, len(meshes))
    width, depth, height = piece.size_m
    on_top = (facing[:, 2] > 0.95) & (points[:, 2] > height - 0.012)
    for mesh, start in zip(meshes, starts, strict=False):
        shade = 0.62 + 0.38 * seen[start : start + len(mesh.vertices), None]
        mesh.colours = np.repeat(shade, 3, axis=1).astype(np.float32)
    return Survey(meshes, shares / shares.sum(), float(on_top.mean() * areas.sum() / (width * depth)))


@lru_cache(maxsize=64)
def refit(
    piece: LibraryPiece, keeps: str, turned: bool, size_m: tuple[float, float, float], colour: str, material: str
) -> Model:
    """Like `furniture_model`'s. The parts that make up most of what is seen are repainted, but for what it `keeps`."""
    found = survey(piece)
    turn = np.array([[0, 1, 0], [-1, 0, 0], [0, 0, 1]]) if turned else np.eye(3)
    low, high = np.sort(Model(found.meshes).bounds @ turn.T, axis=0)
    scale = np.subtract(size_m, 2 * _INSET_M) / np.maximum(high - low, 1e-6)
    origin = np.append((low + high)[:2] / 2, low[2]) * scale - (0, 0, _INSET_M)
    paint, repainted = _paint(colour, material), _main_parts(found, keeps)
    meshes = []
    for index, mesh in enumerate(found.meshes):
        vertices, normals = mesh.vertices @ turn.T * scale - origin, _normals(mesh) @ turn.T / scale
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        finish, uvs = mesh.material, mesh.uvs
        if keeps == "shade" and index == found.shares.argmax() and index not in repainted:
            finish, uvs = _LIT_SHADE, None
        elif index in repainted and finish.texture is not None:
            finish = _dyed(finish.texture, _mean_colour(paint))
        elif index in repainted:
            laid = flat_uvs(vertices, abs(normals).argmax(axis=1)).astype(np.float32)
            finish, uvs = paint, None if paint.texture is None else laid
        meshes.append(Mesh(vertices, mesh.triangles, finish, normals=normals, uvs=uvs, colours=mesh.colours))
    return Model(tuple(meshes))


def heights_of(model: Model, points: Floats) -> Floats:
    """The height of a model's top over each point in plan, or minus infinity where it has none."""
    corners = model.corners.astype(float)
    a, b, c = (corners[:, corner, :2] - points[:, None] for corner in range(3))
    weights = np.stack([p[..., 0] * q[..., 1] - p[..., 1] * q[..., 0] for p, q in ((b, c), (c, a), (a, b))], axis=2)
    areas = weights.sum(axis=2)
    under = (weights * areas[..., None] >= 0).all(axis=2) & (abs(areas) > 1e-10)
    heights = (weights * corners[..., 2]).sum(axis=2) / np.where(under, areas, 1)
    return np.asarray(np.where(under, heights, -np.inf).max(axis=1))


def _main_parts(found: Survey, keeps: str) -> set[int]:
    """The largest meshes, and other large ones of their colour: a sofa's cushions go with its arms."""
    if keeps == "all":
        return set()
    shares = found.shares
    colours = np.array([_mean_colour(mesh.material) for mesh in found.meshes])
    if keeps == "dark" and (pale := colours.max(axis=1) >= 0.25).any():
        return set(np.flatnonzero(pale).tolist())
    if keeps == "shade" and len(shares) > 1:
        return set(np.argsort(-shares, kind="stable")[1:].tolist())
    order = np.argsort(-shares, kind="stable")
    main = order[: np.searchsorted(shares[order].cumsum(), _MAIN_SHARE * shares.sum()) + 1]
    matching = (abs(colours - colours[main[0]]).max(axis=1) < 0.05) & (shares > 0.04)
    return {*main.tolist(), *np.flatnonzero(matching).tolist()}


def _paint(colour: str, material: str) -> Material:
    if material == "wooden":
        timber = surface("timber", colour)
        return timber if colour in ("brown", "beige", "grey") else _plain(_mean_colour(timber))
    return surface(material, colour)


def _plain(colour: Floats, texture: NDArray[np.uint8] | None = None) -> Material:
    red, green, blue = colour.tolist()
    return Material((red, green, blue), texture)


def _mean_colour(material: Material) -> Floats:
    texture = 1 if material.texture is None else material.texture[::4, ::4, :3].mean(axis=(0, 1)) / 255
    return np.multiply(material.colour, texture)


def _dyed(texture: NDArray[np.uint8], colour: Floats) -> Material:
    """The texture in one hue, so that its grain, weave or dials still show."""
    grey = texture[..., :3].mean(axis=2) + 40
    dyed = texture.copy()
    dyed[..., :3] = np.minimum(255 * grey / np.quantile(grey, 0.7), 255)[..., None]
    return _plain(colour, dyed)


def _by_material(model: Model) -> tuple[Mesh, ...]:
    """Its meshes joined by material, without its glass, and with textures no larger than a view can show."""
    parts: dict[Material, list[Mesh]] = {}
    for mesh in model.meshes:
        texture = mesh.material.texture
        if texture is None or texture.shape[2] == 3 or texture[..., 3].any():
            parts.setdefault(mesh.material, []).append(mesh if mesh.normals is not None else _faceted(mesh))
    joined = []
    for material, meshes in parts.items():
        starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
        joined.append(
            Mesh(
                np.concatenate([mesh.vertices for mesh in meshes]),
                np.concatenate([mesh.triangles + start for mesh, start in zip(meshes, starts, strict=False)]),
                _smaller(material),
                normals=np.concatenate([_normals(mesh) for mesh in meshes]),
                uvs=None if material.texture is None else np.concatenate([m.uvs for m in meshes if m.uvs is not None]),
            )
        )
    return tuple(joined)


def _smaller(material: Material) -> Material:
    if material.texture is None:
        return material
    image = Image.fromarray(material.texture)
    image.thumbnail((_TEXTURE_SIDE, _TEXTURE_SIDE))
    return Material(material.colour, np.asarray(image))


def _faceted(mesh: Mesh) -> Mesh:
    """The same flat triangles, with corners of their own that can hold their normals."""
    corners = mesh.vertices[mesh.triangles].astype(float)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals[~normals.any(axis=1)] = (0, 0, 1)
    return Mesh(
        corners.reshape(-1, 3),
        np.arange(mesh.triangles.size),
        mesh.material,
        normals=(normals / np.linalg.norm(normals, axis=1, keepdims=True)).repeat(3, axis=0),
        uvs=None if mesh.uvs is None else mesh.uvs[mesh.triangles.ravel()],
    )


def _normals(mesh: Mesh) -> NDArray[np.float32]:
    assert mesh.normals is not None
    return mesh.normals
