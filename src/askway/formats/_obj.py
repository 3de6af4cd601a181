"""Wavefront OBJ, with its MTL files.

trimesh parses the numbers. It passes over a missing texture in silence, counts negative indices from the end of the
file, runs objects' names together with materials', and fills in concave faces, so a file's structure is read here.
"""

import io
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from trimesh.exchange.obj import load_obj

from askway.core import InputError
from askway.formats._mesh_names import class_name
from askway.formats._mesh_parts import CLEAR, Placed, Source, check_count
from askway.formats._mesh_polygons import split_polygons
from askway.geometry import Floats
from askway.scenes import Colour, Material, Mesh, Model

_KINDS = ("v", "vt", "vn")
_MOST_PARTS_BY_VERTICES = 10_000_000_000  # trimesh goes through every vertex for each part.
_MAP_OPTIONS = re.compile(r"^(?:-\w+(?:\s+(?:on|off|[-+]?[\d.]+)(?=\s))+\s+)*")


@dataclass
class _Paint:
    colour: Colour | None = None
    opacity: float = 1.0
    texture: str = ""


def read_obj(content: bytes, source: Source) -> list[Placed]:
    """An instance for each object, or for each group where the file names no objects."""
    points: dict[str, list[str]] = {kind: [] for kind in _KINDS}
    faces: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    paints: dict[str, _Paint] = {}
    thing = group = paint = ""
    for keyword, rest in _statements(content):
        if keyword in points:
            points[keyword].append(f"{keyword} {rest}")
        elif keyword == "f":
            faces[thing, group, paint].append(_absolute(rest, points) if "-" in rest else rest)
        elif keyword == "o":
            thing, group = rest, ""
        elif keyword == "g":
            group = rest
        elif keyword == "usemtl":
            paint = " ".join(rest.split())
        elif keyword == "mtllib":
            for library in re.split(r"(?<=\.mtl)\s+", rest, flags=re.IGNORECASE):
                paints |= _read_library(library, source)
    if not faces:
        return []
    check_count(source.name, sum(map(len, faces.values())), len(faces))
    if len(faces) * len(points["v"]) > _MOST_PARTS_BY_VERTICES:
        raise InputError(f"{source.name} has too many parts ({len(faces):,}) for its size. Export it as GLB.")
    source.undefined = sorted({key[2] for key in faces} - {"", *paints})
    parts = _parse(points, list(faces.values()), source)
    by_object = len({key[0] for key in faces}) > 1 or not any(key[1] for key in faces)
    materials = {name: _material(paints.get(name, _Paint()), source, len(paints)) for name in {key[2] for key in faces}}
    things: dict[str, list[Mesh]] = defaultdict(list)
    for (thing, group, paint), part in zip(faces, parts, strict=True):
        name = thing if by_object else group
        things[name].append(_mesh(part, f"object {name!r}" if name else "", materials[paint], source))
    return [Placed(Model(tuple(meshes)), np.eye(4), class_name(name)) for name, meshes in things.items()]


def _statements(content: bytes) -> list[tuple[str, str]]:
    text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", errors="replace")
    lines = (line.partition(" #")[0].split(None, 1) for line in re.sub(r"\\\r?\n", " ", text).splitlines())
    return [(words[0].lower(), words[1].strip() if len(words) > 1 else "") for words in lines if words]


def _absolute(face: str, points: dict[str, list[str]]) -> str:
    """Negative indices count back from the last vertex so far."""
    return " ".join(
        "/".join(
            str(max(len(points[kind]) + 1 + int(index), 0)) if index.startswith("-") else index
            for kind, index in zip(_KINDS, corner.split("/"), strict=False)
        )
        for corner in face.split()
    )


def _parse(points: dict[str, list[str]], parts: list[list[str]], source: Source) -> list[dict[str, Any]]:
    lines = [line for kind in _KINDS for line in points[kind]]
    positions = cache(lambda: np.loadtxt(points["v"] or ["v 0 0 0"], usecols=(1, 2, 3), ndmin=2))
    try:
        for number, faces in enumerate(parts):
            lines.append(f"o {number}\nf " + "\nf ".join(_triangles(faces, positions)))
            if re.search(r"\s0[\s/]", lines[-1].partition("\n")[2] + " "):
                raise IndexError
        loaded = load_obj(io.StringIO("\n".join(lines)), group_material=False, skip_materials=True, split_objects=True)
    except IndexError:
        raise InputError(
            f"{source.name} is corrupt or cut short: a face lacks corners or names a vertex that is not there. "
            "Export it again."
        ) from None
    return [loaded["geometry"][str(number)] for number in range(len(parts))]


def _triangles(faces: list[str], positions: Callable[[], Floats]) -> list[str]:
    triangles, by_sides = [], defaultdict(list)
    for face in faces:
        if len(corners := face.split()) > 3:
            by_sides[len(corners)].append(corners)
        else:
            triangles.append(face)
    for polygons in by_sides.values():
        numbers = np.array([[int(corner.partition("/")[0]) - 1 for corner in polygon] for polygon in polygons])
        owners, splits = split_polygons(positions()[numbers])
        triangles += map(" ".join, np.array(polygons, object)[owners[:, None], splits].tolist())
    return triangles


def _mesh(part: dict[str, Any], label: str, material: Material, source: Source) -> Mesh:
    uvs, colours = part["visual"].uv if part["visual"] else None, part.get("vertex_colors")
    if colours is not None and colours.max() > 1:
        colours = colours / 255
    return source.mesh(
        label,
        part["vertices"],
        part["faces"],
        Material(unlit=material.unlit) if colours is not None and material.texture is None else material,
        normals=part.get("vertex_normals"),
        uvs=None if uvs is None else uvs * (1, -1) + (0, 1),
        colours=colours,
    )


def _read_library(path: str, source: Source) -> dict[str, _Paint]:
    paints, paint = {}, _Paint()
    folder = posixpath.dirname(path.replace("\\", "/"))
    for keyword, rest in _statements(source.side_file(path, "material library")):
        try:
            if keyword == "newmtl":
                paint = paints[" ".join(rest.split())] = _Paint()
            elif keyword == "kd":
                red, green, blue = (min(1.0, max(0.0, float(value))) for value in (rest.split() * 3)[:3])
                paint.colour = red, green, blue
            elif keyword == "d":
                paint.opacity = float(rest.split()[-1])
            elif keyword == "map_kd" and rest:
                name = _MAP_OPTIONS.sub("", rest).strip('"')
                paint.texture = name if "://" in name else posixpath.join(folder, name)
        except (ValueError, IndexError):
            raise InputError(
                f"{source.name}: in {path}, {keyword} needs numbers, not {rest[:40]!r}. Mend it."
            ) from None
    return paints


def _material(paint: _Paint, source: Source, among: int) -> Material:
    if paint.opacity < 0.5:
        return CLEAR
    if paint.texture and source.textures:
        # Exporters leave Kd at grey or black beside a map, and mean the map alone.
        texture = source.image(paint.texture, lambda: source.side_file(paint.texture, "texture"), among)
        return Material(texture=texture, unlit=source.unlit)
    return Material(paint.colour or (0.8, 0.8, 0.8), unlit=source.unlit)
