"""PLY, as text or binary, with colours by vertex or face, or one texture."""

import codecs
import io
import re

import numpy as np
from trimesh.exchange.ply import load_ply

from askway.core import InputError
from askway.formats._mesh_parts import Placed, Source, check_count, fractions
from askway.scenes import Material, Model


def read_ply(content: bytes, source: Source) -> list[Placed]:
    head, *rest = re.split(rb"end_header[ \t]*\r?\n", content.removeprefix(codecs.BOM_UTF8), maxsplit=1)
    if not rest or not head.lstrip().lower().startswith(b"ply"):
        raise InputError(f"{source.name} has no whole PLY header. Check that it is the right file.")
    lines = [line.strip() for line in head.decode(errors="replace").splitlines() if line.strip()]
    counts = {words[1]: int(words[2]) for words in map(str.split, lines) if words[0] == "element"}
    check_count(source.name, counts.get("face", 0))
    if not counts.get("face"):
        return []
    body = rest[0]
    if is_text := "ascii" in lines[1]:
        body = b"\n".join(line for line in body.splitlines() if line.strip())
    if (body.count(b"\n") + 1 if is_text else len(body)) < sum(counts.values()):
        raise InputError(f"{source.name} is cut short: its header promises more than it holds. Download it again.")
    declared = "\n".join([*(line for line in lines if not line.startswith("comment")), "end_header\n"])
    loaded = load_ply(io.BytesIO(declared.encode() + body), skip_materials=True)

    vertices, faces, normals = loaded["vertices"], loaded["faces"], loaded.get("vertex_normals")
    images = [found[1] for line in lines if (found := re.match(r"comment\s+TextureFile\s+(.+)", line, re.IGNORECASE))]
    uvs = colours = texture = None
    if images and source.textures and "visual" in loaded:
        if len(images) > 1:
            raise InputError(f"{source.name} has {len(images)} textures, but a PLY may have one. Export it as GLB.")
        texture = source.image(images[0], lambda: source.side_file(images[0], "texture"), 1)
        uvs = loaded["visual"].uv * (1, -1) + (0, 1)
    if "visual" in loaded:  # trimesh split the vertices along the texture's seams, but not their other columns.
        normals = None
        if texture is None:
            loaded = load_ply(io.BytesIO(declared.encode() + body), skip_materials=True, fix_texture=False)
            vertices, faces = loaded["vertices"], loaded["faces"]
    if texture is None and loaded.get("vertex_colors") is not None:
        colours = fractions(loaded["vertex_colors"])
    elif texture is None and loaded.get("face_colors") is not None:
        by_face = fractions(loaded["face_colors"])
        colours = np.repeat(by_face[:: len(by_face) // len(faces)], len(faces[0]), axis=0)
        vertices, normals = vertices[faces].reshape(-1, 3), None
        faces = np.arange(len(vertices)).reshape(len(faces), -1)
    plain = texture is None and colours is None
    material = Material((0.8, 0.8, 0.8) if plain else (1.0, 1.0, 1.0), texture, source.unlit)
    mesh = source.mesh("", vertices, faces, material, normals=normals, uvs=uvs, colours=colours)
    return [Placed(Model((mesh,)), np.eye(4), "")]
