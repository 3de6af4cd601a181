"""PLY, as text or binary, with colours by vertex or face, or one texture.

trimesh refuses a binary file that mixes triangles and quads, as Blender's do, so NumPy reads the rows here.
"""

import codecs
import re
import warnings
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured
from numpy.typing import NDArray

from askway.core import InputError
from askway.formats._mesh_parts import Placed, Source, check_count
from askway.formats._mesh_polygons import split_polygons
from askway.scenes import Material, Mesh, Model

_Rows = NDArray[Any]

_TYPES = {"char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4", "float": "f4"}
_TYPES |= {"double": "f8"} | {np.dtype(code).name: code for code in (*_TYPES.values(), "f8")}
_BYTE_ORDERS = {"ascii": "", "binary_little_endian": "<", "binary_big_endian": ">"}
_COLOURS = ("red green blue", "diffuse_red diffuse_green diffuse_blue")
_UVS = ("s t", "u v", "texture_u texture_v")


class _Property(NamedTuple):
    name: str
    type: str
    count_type: str | None  # Only a list has one.


class _Element(NamedTuple):
    rows: int
    properties: list[_Property]


def read_ply(content: bytes, source: Source) -> list[Placed]:
    head, *rest = re.split(rb"end_header[ \t]*(?:\r\n?|\n)", content.removeprefix(codecs.BOM_UTF8), maxsplit=1)
    if not rest or not head.lstrip().lower().startswith(b"ply"):
        raise InputError(f"{source.name} has no whole PLY header. Check that it is the right file.")
    order, elements, images = _header(head.decode(errors="replace"), source.name)
    if "face" not in elements or not elements["face"].rows:
        return []
    check_count(source.name, elements["face"].rows)
    tables = _tables(rest[0], order, elements, source.name)
    (vertices,) = tables["vertex"]
    texture = None
    if images and source.textures:
        if len(images) > 1:
            raise InputError(f"{source.name} has {len(images)} textures, but a PLY may have one. Export it as GLB.")
        texture = source.image(images[0], lambda: source.side_file(images[0], "texture"), 1)
    meshes = (_mesh(vertices, faces, elements, texture, source) for faces in tables["face"])
    return [Placed(Model(tuple(mesh for mesh in meshes if len(mesh.triangles))), np.eye(4), "")]


def _header(text: str, name: str) -> tuple[str, dict[str, _Element], list[str]]:
    """The byte order, which is empty for text, the elements, and the names of the textures."""
    order, elements, images, element = "", {}, [], _Element(0, [])
    for line in text.strip().splitlines()[1:]:
        match line.split():
            case ["comment", key, _, *_] if key.lower() == "texturefile":
                images.append(line.split(None, 2)[2].strip())
            case [] | ["comment" | "obj_info", *_]:
                pass
            case ["format", kind, _] if kind in _BYTE_ORDERS:
                order = _BYTE_ORDERS[kind]
            case ["element", kind, rows] if rows.isdecimal():
                element = elements[kind] = _Element(int(rows), [])
            case ["property", "list", count_type, kind, column] if {count_type, kind} <= set(_TYPES):
                element.properties.append(_Property(column, _TYPES[kind], _TYPES[count_type]))
            case ["property", kind, column] if kind in _TYPES:
                element.properties.append(_Property(column, _TYPES[kind], None))
            case _:
                raise InputError(f"{name} is corrupt: its header has the line {line[:60]!r}. Export it again.")
    return order, elements, images


def _tables(body: bytes, order: str, elements: dict[str, _Element], name: str) -> dict[str, list[_Rows]]:
    """For each element, a table for each length that its lists have."""
    if not order:
        with warnings.catch_warnings(action="error", category=DeprecationWarning):
            try:
                body = np.fromstring(body, sep=" ").tobytes()
            except (ValueError, DeprecationWarning):
                raise InputError(f"{name} is corrupt: something in its rows is no number. Export it again.") from None

    def stored(code: str) -> np.dtype[Any]:
        return np.dtype(order + code if order else float)

    tables, at = {}, 0
    try:
        for kind, element in elements.items():
            tables[kind], at = _read_rows(memoryview(body), at, element, stored)
    except EOFError:
        raise InputError(f"{name} is cut short: its header promises more than it holds. Download it again.") from None
    if body[at:].strip():
        raise InputError(f"{name} is corrupt: it holds more than its header declares. Export it again.")
    return tables


def _read_rows(
    body: memoryview, at: int, element: _Element, stored: Callable[[str], np.dtype[Any]]
) -> tuple[list[_Rows], int]:
    """Rows come in runs whose lists are alike in length, and each run is taken whole."""
    runs: dict[np.dtype[Any], list[memoryview]] = defaultdict(list)
    left, ahead = element.rows if element.properties else 0, 64
    while left:
        fields, lengths, size = list[tuple[Any, ...]](), {}, 0
        for column, kind, count_type in element.properties:
            length = 1
            if count_type:
                if at + size + stored(count_type).itemsize > len(body):
                    raise EOFError
                length = lengths[f"{column} length"] = int(np.frombuffer(body, stored(count_type), 1, at + size)[0])
                fields.append((f"{column} length", stored(count_type)))
                size += stored(count_type).itemsize
            fields.append((column, stored(kind), (length,) if count_type else ()))
            size += length * stored(kind).itemsize
        layout = np.dtype(fields)
        rows = np.frombuffer(body, layout, min(left, ahead, (len(body) - at) // size), at)
        alike = np.ones(len(rows), bool)
        for column, length in lengths.items():
            alike &= rows[column] == length
        if not (run := len(rows) if alike.all() else int(alike.argmin())):
            raise EOFError
        runs[layout].append(body[at : at + run * size])
        at, left, ahead = at + run * size, left - run, 2 * run + 64
    return [np.frombuffer(b"".join(pieces), layout) for layout, pieces in runs.items()], at


def _columns(rows: _Rows, *spellings: str) -> Any:
    for names in map(str.split, spellings):
        if set(names) <= set(rows.dtype.names or ()):
            return structured_to_unstructured(rows[names], float)
    return None


def _colours(rows: _Rows, element: _Element) -> Any:
    if (values := _columns(rows, *_COLOURS)) is None:
        return None
    kind = np.dtype(next(each.type for each in element.properties if each.name.endswith("red")))
    return values / (1 if kind.kind == "f" and values.max() <= 1 else 65535 if values.max() > 255 else 255)


def _mesh(vertices: _Rows, faces: _Rows, elements: dict[str, _Element], texture: Any, source: Source) -> Mesh:
    listed = [name for name in ("vertex_indices", "vertex_index") if name in (faces.dtype.names or ())]
    if (points := _columns(vertices, "x y z")) is None or not listed:
        raise InputError(f"{source.name} lacks x, y and z, or its faces lack vertex_indices. Export it again.")
    polygons = faces[listed[0]].astype(np.int64)
    if polygons.size and not 0 <= polygons.min() <= polygons.max() < len(points):
        raise InputError(f"{source.name} is corrupt: a face names a vertex that is not there. Export it again.")
    owners, corners = split_polygons(points[polygons])
    triangles = polygons[owners[:, None], corners]
    normals, uvs = _columns(vertices, "nx ny nz"), _columns(vertices, *_UVS)
    by_corner = texture is not None and "texcoord" in (faces.dtype.names or ()) and faces["texcoord"].size
    colours = None if texture is not None else _colours(vertices, elements["vertex"])
    by_face = _colours(faces, elements["face"]) if texture is None and colours is None else None
    if by_corner or by_face is not None:
        points, normals = (None if each is None else each[triangles.ravel()] for each in (points, normals))
        triangles = np.arange(triangles.size).reshape(-1, 3)
        if by_face is None:
            uvs = faces["texcoord"].reshape(len(faces), -1, 2)[owners[:, None], corners].reshape(-1, 2)
        else:
            colours = np.repeat(by_face[owners], 3, axis=0)
    material = Material((0.8, 0.8, 0.8) if texture is None and colours is None else (1, 1, 1), texture, source.unlit)
    uvs = None if uvs is None else uvs * (1, -1) + (0, 1)
    return source.mesh("", points, triangles, material, normals=normals, uvs=uvs, colours=colours)
