"""Joining parts into a model: fitted to its box, shaded, and with one mesh for each texture."""

from functools import lru_cache

import numpy as np

from askway.geometry import Floats
from askway.scenes import Material, Mesh, Model
from askway.worlds.furniture._occlusion import openness
from askway.worlds.furniture._paints import Paint
from askway.worlds.furniture._shape import Shape, cross, lengths, unit
from askway.worlds.furniture._surfaces import tinted

_LEAST_AREA_CM2 = 4e-3
_KEY_LIGHT = unit(np.array([0.3, 0.45, 0.84]))
_GLINTS = unit(np.array([(0.5, 0.62, 0.6), (-0.72, 0.6, 0.34), (0.1, -0.7, 0.7)]))
_UNTEXTURED = {False: Material(), True: Material(unlit=True)}


def assemble(parts: list[tuple[Paint, Shape]], size_m: tuple[float, float, float]) -> Model:
    shapes = [shape for _, shape in parts]
    counts = np.array([len(shape.vertices) for shape in shapes])
    part_of = np.arange(len(parts)).repeat(counts)
    vertices = np.concatenate([shape.vertices for shape in shapes])
    normals = np.concatenate([shape.normals for shape in shapes])
    uvs = np.concatenate([_grained(paint, shape) for paint, shape in parts])
    triangles = np.concatenate([shape.triangles for shape in shapes])
    triangles += (counts.cumsum() - counts).repeat([len(shape.triangles) for shape in shapes])[:, None]
    # Creases and poles leave triangles with no area.
    a, b, c = (vertices.take(corner, axis=0) for corner in triangles.T)
    triangles = triangles[lengths(cross(b - a, c - a)) > 2 * _LEAST_AREA_CM2]

    low, high = vertices.min(axis=0), vertices.max(axis=0)
    stretch = np.array(size_m) / (high - low)
    vertices = (vertices - ((low[0] + high[0]) / 2, (low[1] + high[1]) / 2, low[2])) * stretch
    normals = unit(unit(normals) / stretch)

    looks = [_look(paint) for paint, _ in parts]
    traits = np.array(
        [(*tint, p.gloss, p.unlit, bool(p.picture), s.closed) for (p, s), (_, tint) in zip(parts, looks, strict=True)]
    )
    colours = _shaded(traits[part_of], normals, openness(vertices, normals, triangles))

    groups: dict[tuple[Material, bool], int] = {}
    numbers = [groups.setdefault((m, s.closed), len(groups)) for (m, _), s in zip(looks, shapes, strict=True)]
    group_of = np.array(numbers)[part_of[triangles[:, 0]]]
    meshes = []
    for (material, closed), number in groups.items():
        own = triangles[group_of == number]
        used = np.bincount(own.ravel(), minlength=len(vertices)) > 0
        meshes.append(
            Mesh(
                vertices[used],
                (used.cumsum() - 1)[own],
                material,
                normals=normals[used],
                uvs=None if material.texture is None else uvs[used],
                colours=colours[used],
                one_sided=closed,
            )
        )
    return Model(tuple(meshes))


def _grained(paint: Paint, shape: Shape) -> Floats:
    """The uvs, turned so that wood's grain runs up a tall part."""
    if paint.pattern != "timber":
        return shape.uvs
    return shape.uvs[:, ::-1] if np.ptp(shape.vertices, axis=0).argmax() == 2 else shape.uvs


@lru_cache(maxsize=1024)
def _look(paint: Paint) -> tuple[Material, tuple[float, float, float]]:
    """A white material, and the tint that goes into the vertices, so that parts of all colours can share a mesh."""
    if paint.picture:
        return paint.picture, paint.colour
    material = tinted(paint.pattern, paint.colour)
    if material.texture is None:
        return _UNTEXTURED[paint.unlit], paint.colour
    if material.colour == (1, 1, 1):
        return material, material.colour
    return _white(paint.pattern), material.colour


@lru_cache(maxsize=64)
def _white(pattern: str) -> Material:
    return tinted(pattern, (1.0, 1.0, 1.0))


def _shaded(traits: Floats, normals: Floats, open_share: Floats) -> Floats:
    """Renderers give no shadows or highlights, so the colours of the vertices hold soft ones."""
    tint, (gloss, unlit, picture, closed) = traits[:, :3], traits[:, 3:].T
    towards_key = normals @ _KEY_LIGHT
    towards_key = np.where(closed > 0, towards_key, abs(towards_key))
    shade = (0.5 + 0.5 * np.where(closed > 0, open_share, 0.4 + 0.6 * open_share)) * (0.92 + 0.11 * towards_key)
    # Polish mirrors a room's dark and light, which shows as bands round a curve.
    shade *= 1 - 0.3 * gloss**2 * np.sin(3.1 * normals[:, 0] + 2.2 * normals[:, 2] * normals[:, 1]) ** 2
    shade = np.where(unlit + picture > 0, 1, shade)
    # A lampshade dims towards its sides, which shows that it is round.
    shade -= 0.13 * unlit * (1 - closed) * normals[:, 0] ** 2
    glint = np.maximum(normals @ _GLINTS.T, 0)
    for _ in range(3):
        glint *= glint
    # Dark things get a little of it anyway, or they would show no form at all.
    highlight = glint.sum(axis=1) * open_share * (0.05 + 0.3 * gloss) * (unlit + picture == 0)
    colours = tint * shade[:, None]
    return np.asarray(np.clip(colours + (1 - colours) * highlight[:, None], 0, 1))
