"""glTF 2.0, as JSON or GLB.

trimesh decodes the triangles. It drops unlit materials, texture transforms and the link from a primitive to its node,
so the materials and the tree of nodes are read here.
"""

import base64
import io
import json
import struct
from typing import Any
from urllib.parse import unquote

import numpy as np
from scipy.spatial.transform import Rotation
from trimesh.exchange.gltf import load_gltf

from askway.core import InputError
from askway.formats._mesh_names import class_name
from askway.formats._mesh_parts import CLEAR, Placed, Source, check_count, compressed, fractions
from askway.geometry import Floats
from askway.scenes import Material, Mesh, Model

Json = dict[str, Any]

_TRIANGLES, _STRIP = 4, 5  # Lower modes are points and lines, and 6 is a fan.
_FLOAT = 5126
_COMPRESSION = {
    "KHR_draco_mesh_compression": "Draco",
    "EXT_meshopt_compression": "meshopt",
    "KHR_meshopt_compression": "meshopt",
}
_BASIS = {"KHR_texture_basisu", "GOOGLE_texture_basis"}
_HARMLESS = ("KHR_materials_", "KHR_texture_", "KHR_lights_", "KHR_mesh_quantization", "EXT_texture_webp", *_BASIS)


def read_gltf(content: bytes, source: Source) -> list[Placed]:
    return open_gltf(content, source).placed()


def open_gltf(content: bytes, source: Source) -> "Gltf":
    header, blob = _unwrap(content, source.name)
    _check_features(header, source.name)
    return Gltf(header, blob, source)


def _unwrap(content: bytes, name: str) -> tuple[Json, bytes]:
    if not content.startswith(b"glTF"):
        return json.loads(content, parse_float=_number), b""
    version, length, header_length = struct.unpack_from("<III", content, 4)
    if version != 2:
        return {"asset": {"version": str(version)}}, b""
    if length > len(content):
        raise InputError(f"{name} is cut short: it has {len(content):,} of its {length:,} bytes. Download it again.")
    return json.loads(content[20 : 20 + header_length], parse_float=_number), content[28 + header_length :]


def _number(text: str) -> float:
    """glTF lets a count or an index be written as 3.0."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 1 << 32 else value


def _check_features(header: Json, name: str) -> None:
    if not (version := str(header["asset"]["version"])).startswith("2"):
        raise InputError(f"{name} is glTF {version}, but only glTF 2 is read. Convert it.")
    instancing = {"EXT_mesh_gpu_instancing"} & set(header.get("extensionsUsed", ()))
    for extension in [*header.get("extensionsRequired", ()), *instancing]:
        if extension in _COMPRESSION:
            raise compressed(name, _COMPRESSION[extension])
        if not extension.startswith(_HARMLESS):
            raise InputError(f"{name} needs the glTF extension {extension}, which is not read. Export it without.")


class Gltf:
    def __init__(self, header: Json, blob: bytes, source: Source) -> None:
        self.header, self._source = header, source
        self._buffers = [self._bytes(b["uri"], "buffer") if "uri" in b else blob for b in header.get("buffers", ())]
        self._materials: dict[int | None, Material] = {}
        self._meshes: dict[int, tuple[Mesh, ...]] = {}
        self._models: dict[tuple[int, ...], Model] = {}

    def placed(self) -> list[Placed]:
        """An instance for each node that has triangles. A child that is only a part of its parent joins that one."""
        nodes, placed, seen, triangles = self.header.get("nodes", []), [], set(), 0
        pending = [(number, np.eye(4), "") for number in reversed(self.roots())]
        while pending:
            number, above, inherited = pending.pop()
            if number in seen:
                raise InputError(
                    f"{self._source.name} is corrupt: node {number} is in its tree twice. Export it again."
                )
            seen.add(number)
            node = nodes[number]
            transform, own = above @ node_transform(node), self._name(node)
            parts = [child for child in node.get("children", ()) if own and self._is_part(nodes[child], own)]
            meshes = tuple(each["mesh"] for each in (node, *(nodes[part] for part in parts)) if "mesh" in each)
            if (model := self._model(meshes)).triangle_count:
                if not np.isfinite(transform).all():
                    raise InputError(f"{self._source.name}: node {number} has a NaN transform. Export it again.")
                # The joints place a skinned mesh, not its node; it is shown as it was bound.
                placed.append(Placed(model, np.eye(4) if "skin" in node else transform, own or inherited))
                triangles += model.triangle_count
                check_count(self._source.name, triangles, len(placed))
            pending += [(child, transform, own) for child in sorted(set(node.get("children", ())) - set(parts))[::-1]]
        return placed

    def roots(self) -> list[int]:
        if scenes := self.header.get("scenes"):
            return list(scenes[self.header.get("scene", 0)].get("nodes", ()))
        nodes = self.header.get("nodes", [])
        return sorted(set(range(len(nodes))) - {child for node in nodes for child in node.get("children", ())})

    def _name(self, node: Json) -> str:
        mesh = self.header["meshes"][node["mesh"]] if "mesh" in node else {}
        return class_name(node.get("name")) or class_name(mesh.get("name"))

    def _is_part(self, node: Json, whole: str) -> bool:
        plain = not node.get("children") and "skin" not in node and (node_transform(node) == np.eye(4)).all()
        return bool(plain) and self._name(node) in ("", whole)

    def _model(self, meshes: tuple[int, ...]) -> Model:
        if meshes not in self._models:
            for number in meshes:
                if number not in self._meshes:
                    mesh = self.header["meshes"][number]
                    label = f"mesh {mesh.get('name', number)!r}"
                    self._meshes[number] = tuple(self.primitive(each, label) for each in drawn_primitives(mesh))
            filled = (mesh for number in meshes for mesh in self._meshes[number] if len(mesh.triangles))
            self._models[meshes] = Model(tuple(filled))
        return self._models[meshes]

    def primitive(self, primitive: Json, label: str) -> Mesh:
        number, attributes = primitive.get("material"), primitive["attributes"]
        if number not in self._materials:
            self._materials[number] = self._material({} if number is None else self.header["materials"][number])
        reference = _base({} if number is None else self.header["materials"][number])[1]
        moved = reference.get("extensions", {}).get("KHR_texture_transform", {})
        uv_set = f"TEXCOORD_{moved.get('texCoord', reference.get('texCoord', 0))}"
        wanted = {key: attributes[key] for key in ("POSITION", "NORMAL", "COLOR_0", uv_set) if key in attributes}
        arrays = self.decode(wanted | ({"indices": primitive["indices"]} if "indices" in primitive else {}), label)
        order = arrays["indices"].ravel() if "indices" in arrays else np.arange(len(arrays["POSITION"]))
        if (mode := primitive.get("mode", _TRIANGLES)) == _TRIANGLES:
            faces = order.reshape(-1, 3)
        else:
            faces = np.stack(
                [order[:-2] if mode == _STRIP else np.full_like(order[2:], order[0]), order[1:-1], order[2:]], 1
            )
        return self._source.mesh(
            label,
            arrays["POSITION"],
            faces,
            self._materials[number],
            normals=arrays.get("NORMAL"),
            uvs=_move_uvs(arrays[uv_set], moved) if uv_set in arrays else None,
            colours=_displayed(fractions(arrays["COLOR_0"])) if "COLOR_0" in arrays else None,
        )

    def decode(self, wanted: dict[str, int], label: str) -> dict[str, Any]:
        """Some accessors' arrays. trimesh hands back, untouched, the attributes whose names start with "_"."""
        accessors = [self.header["accessors"][number] for number in wanted.values()]
        if any("sparse" in accessor or "bufferView" not in accessor for accessor in accessors):
            raise InputError(
                f"{self._source.name}: {label} has sparse or absent data. Export it without sparse accessors."
            )
        views = [self.header["bufferViews"][accessor["bufferView"]] for accessor in accessors]
        numbers = {f"_{key}": number for number, key in enumerate(wanted)}
        # It insists on a triangle. An accessor with no view is all zeros.
        primitive = {"attributes": numbers | {"POSITION": len(numbers)}}
        triangle = {"componentType": _FLOAT, "type": "VEC3", "count": 3}
        excerpt = {
            "buffers": [{"uri": str(number)} for number in range(len(views))],
            "bufferViews": [view | {"buffer": number} for number, view in enumerate(views)],
            "accessors": [*(accessor | {"bufferView": number} for number, accessor in enumerate(accessors)), triangle],
            "meshes": [{"primitives": [primitive]}],
        }
        buffers: Any = {str(number): memoryview(self._buffers[view["buffer"]]) for number, view in enumerate(views)}
        (decoded,) = load_gltf(io.BytesIO(json.dumps(excerpt).encode()), buffers, skip_materials=True)[
            "geometry"
        ].values()
        arrays = (decoded["vertex_attributes"][key] for key in numbers)
        return {
            key: fractions(array) if accessor.get("normalized") else array
            for key, array, accessor in zip(wanted, arrays, accessors, strict=True)
        }

    def _material(self, material: Json) -> Material:
        (*linear, alpha), reference = _base(material)
        mode = material.get("alphaMode", "OPAQUE")
        cutoff = {"OPAQUE": 0.0, "MASK": material.get("alphaCutoff", 0.5), "BLEND": 0.5}[mode]
        if alpha < cutoff:
            return CLEAR
        texture = self._texture(reference["index"]) if reference and self._source.textures else None
        if texture is not None and texture.shape[2] == 4:
            solid = texture[..., 3:] >= 255 * cutoff / max(alpha, 1e-6)
            texture = texture[..., :3] if solid.all() else np.dstack([texture[..., :3], solid * np.uint8(255)])
        red, green, blue = _displayed(np.array(linear, dtype=float)).tolist()
        unlit = self._source.unlit or "KHR_materials_unlit" in material.get("extensions", {})
        return Material((red, green, blue), texture, unlit)

    def _texture(self, number: int) -> Any:
        texture = self.header["textures"][number]
        extensions = texture.get("extensions", {})
        if "source" not in texture and _BASIS & set(extensions):
            raise compressed(self._source.name, "Basis textures")
        index = texture["source"] if "source" in texture else extensions["EXT_texture_webp"]["source"]
        image = self.header["images"][index]

        def content() -> bytes:
            if "uri" in image:
                return self._bytes(image["uri"], "texture")
            view = self.header["bufferViews"][image["bufferView"]]
            start = view.get("byteOffset", 0)
            return self._buffers[int(view["buffer"])][start : start + view["byteLength"]]

        name = f"image {index}" if image.get("uri", "data:").startswith("data:") else image["uri"]
        return self._source.image(name, content, len(self.header["images"]))

    def _bytes(self, uri: str, role: str) -> bytes:
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2])
        return self._source.side_file(unquote(uri), role)


def drawn_primitives(mesh: Json) -> list[Json]:
    return [each for each in mesh["primitives"] if each.get("mode", _TRIANGLES) >= _TRIANGLES]


def _base(material: Json) -> tuple[list[float], Json]:
    """A material's linear RGBA colour, and the reference to its texture."""
    if glossy := material.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness"):
        return glossy.get("diffuseFactor", [1, 1, 1, 1]), glossy.get("diffuseTexture", {})
    rough = material.get("pbrMetallicRoughness", {})
    return rough.get("baseColorFactor", [1, 1, 1, 1]), rough.get("baseColorTexture", {})


def _displayed(linear: Floats) -> Floats:
    """glTF's colours are linear, and a scene's are sRGB."""
    linear = np.nan_to_num(linear).clip(0, 1)
    return np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055).round(6)


def _move_uvs(uvs: Floats, move: Json) -> Floats:
    sin, cos = np.sin(move.get("rotation", 0)), np.cos(move.get("rotation", 0))
    moved: Floats = uvs * move.get("scale", 1) @ np.array([[cos, -sin], [sin, cos]]) + move.get("offset", 0)
    return moved


def node_transform(node: Json) -> Floats:
    if "matrix" in node:
        return np.array(node["matrix"], dtype=float).reshape(4, 4).T
    transform = np.diag([*map(float, node.get("scale", (1, 1, 1))), 1.0])
    if "rotation" in node:
        transform[:3, :3] = Rotation.from_quat(node["rotation"]).as_matrix() @ transform[:3, :3]
    transform[:3, 3] = node.get("translation", (0, 0, 0))
    return transform
