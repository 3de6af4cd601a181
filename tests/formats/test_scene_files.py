import base64
import io
import json
import math
import re
import struct
import subprocess
import sys

import numpy as np
import pytest
import trimesh
from PIL import Image

from askway.core import InputError
from askway.formats import read_model, read_scene

SQUARE = np.array([(0, 0, 0), (2, 0, 0), (2, 0, -3), (0, 0, -3)], np.float32)
OBJ = """mtllib room.mtl
o Floor.001
v 0 0 0
v 2 0 0
v 2 0 -3
v 0 0 -3
vt 0 0
vt 1 0
vt 1 1
vt 0 1
usemtl boards
f -4/-4 -3/-3 -2/-2 -1/-1
o CoffeeTable_02
v 0 1 0
v 1 1 0
v 1 1 -1
usemtl red paint
f -3 -2 -1
"""
MTL = "newmtl boards\nKd 0 0 0\nmap_Kd -s 1 1 1 maps\\old boards.png\nnewmtl red paint\nKd 1 0 0\n"
PLY = """ply
format ascii 1.0
element vertex 4
property float x
property float y
property float z
property uchar red
property uchar green
property uchar blue
element face 1
property list uchar int vertex_indices
end_header
0 0 0 255 0 0
2 0 0 255 0 0
2 3 0 0 0 255
0 3 0 0 0 255
4 0 1 2 3
"""


def png():
    """Opaque red above, and faint blue below."""
    stream = io.BytesIO()
    Image.fromarray(np.array([[(255, 0, 0, 255)], [(0, 0, 255, 60)]], np.uint8)).save(stream, "PNG")
    return stream.getvalue()


def gltf(vertices=SQUARE, indices=(0, 1, 2, 0, 2, 3), material=None, mode=4, **changes):
    arrays = [vertices, np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32), np.array(indices, np.uint16)]
    arrays.append(np.full((4, 4), 65535 // 2, np.uint16))
    kinds = [("VEC3", 5126), ("VEC2", 5126), ("SCALAR", 5123), ("VEC4", 5123)]
    attributes = {"POSITION": 0, "TEXCOORD_0": 1, "COLOR_0": 3}
    return {
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "data:;base64," + base64.b64encode(array.tobytes()).decode()} for array in arrays],
        "bufferViews": [{"buffer": k, "byteLength": array.nbytes} for k, array in enumerate(arrays)],
        "accessors": [
            {"bufferView": k, "type": kind, "componentType": code, "count": len(arrays[k]), "normalized": k == 3}
            for k, (kind, code) in enumerate(kinds)
        ],
        "images": [{"uri": "a%20b.png"}],
        "textures": [{"source": 0}],
        "materials": [material or {}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": 2, "material": 0, "mode": mode}]}],
        "nodes": [{"mesh": 0}],
    } | changes


TEXTURED = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        file = tmp_path / "scene" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        content = json.dumps(content) if isinstance(content, dict) else content
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    return save


def extent(scene):
    points = np.concatenate([instance.corners for instance in scene.instances]).reshape(-1, 3)
    return np.array([points.min(axis=0), points.max(axis=0)]).round(5).tolist()


def area(scene):
    a, b, c = np.concatenate([instance.corners for instance in scene.instances]).transpose(1, 0, 2)
    return np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2


@pytest.mark.parametrize("ending", ["glb", "obj", "ply"])
def test_each_format_gives_the_same_box_with_z_up_in_metres(save, ending):
    file = save(
        f"BOX.{ending.upper()}", trimesh.creation.box(bounds=[(0, 0, 0), (400, 250, 300)]).export(file_type=ending)
    )
    assert extent(read_scene(file, up="y", scale=0.01)) == [[0, -3, 0], [4, 0, 2.5]]
    assert extent(read_scene(file, up="z", scale=0.01)) == [[0, 0, 0], [4, 2.5, 3]]
    with pytest.raises(InputError, match=r"centimetres.*0\.01"):
        read_scene(file, up="y")


def test_gltf_keeps_instancing_transforms_and_meaningful_names(save):
    half = math.sqrt(0.5)
    nodes = [
        {"name": "RootNode", "translation": [10, 0, 0], "children": [1, 2, 4, 5]},
        {"name": "DiningChairB.001", "mesh": 0, "rotation": [0, half, 0, half], "scale": [2, 1, 1]},
        {"name": "TVCabinet_01", "children": [3], "translation": [0, 1, 0]},
        {"name": "mesh_7", "mesh": 0},
        {"name": "Cube.017", "mesh": 0},
        {"name": "chunk000_group002_sub003_7fa3cd91be44", "mesh": 0},
    ]
    scene = read_scene(save("a.gltf", gltf(nodes=nodes)))
    assert [instance.name for instance in scene.instances] == ["dining chair", "tv cabinet", "", ""]
    assert len({instance.model for instance in scene.instances}) == 1
    assert scene.instances[0].corners[0] == pytest.approx(np.array([(10, 0, 0), (10, 4, 0), (7, 4, 0)]))
    assert (scene.instances[1].corners[..., 2] == 1).all()


@pytest.mark.parametrize("name", ["KücheTür.001", "KÜCHE_TÜR", "Ku\u0308che Tu\u0308r"])
def test_a_name_keeps_its_accented_letters(save, name):
    assert read_scene(save("a.gltf", gltf(nodes=[{"name": name, "mesh": 0}]))).instances[0].name == "küche tür"


def test_gltf_may_write_its_whole_numbers_with_a_point(save):
    assert area(read_scene(save("a.gltf", json.loads(json.dumps(gltf()), parse_int=float)))) == 6


def test_gltf_materials_keep_colour_texture_holes_and_unlit(save):
    save("a b.png", png())
    moved = {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 3], "offset": [0.5, 0]}}}
    base = {"pbrMetallicRoughness": {"baseColorTexture": moved, "baseColorFactor": [1, 0.214, 0, 1]}}

    def mesh(**more):
        return read_scene(save("a.gltf", gltf(material=base | more))).instances[0].model.meshes[0]

    plain, masked = mesh(), mesh(alphaMode="MASK", extensions={"KHR_materials_unlit": {}})
    assert plain.material.colour == pytest.approx((1, 0.5, 0), abs=1e-3) and not plain.material.unlit
    assert plain.material.texture.tolist() == [[[255, 0, 0]], [[0, 0, 255]]]
    assert plain.uvs[2].tolist() == [2.5, 3] and plain.colours[0] == pytest.approx([0.735] * 3, abs=1e-3)
    assert masked.material.texture[:, 0, 3].tolist() == [255, 0] and masked.material.unlit
    assert mesh(alphaMode="MASK", alphaCutoff=0.1).material.texture.shape[2] == 3


@pytest.mark.parametrize(("mode", "indices"), [(5, (0, 1, 3, 2)), (6, (0, 1, 2, 3))])
def test_gltf_strips_and_fans_cover_the_square(save, mode, indices):
    a, b, c = read_scene(save("a.gltf", gltf(mode=mode, indices=indices))).instances[0].corners.transpose(1, 0, 2)
    assert np.abs(np.cross(b - a, c - a)).sum() / 2 == 6 and ((a + b + c) / 3).mean(axis=0) == pytest.approx(
        [1, 1.5, 0]
    )


def test_matterport_scans_are_z_up_and_unlit(save):
    content = trimesh.creation.box(bounds=[(0, 0, 0), (9, 8, 3)]).export(file_type="glb")
    scene = read_scene(save("mp3d/Scan/Scan.glb", content))
    assert extent(scene) == [[0, 0, 0], [9, 8, 3]] and scene.instances[0].model.meshes[0].material.unlit
    with pytest.raises(InputError, match=r"on its side.*probably z"):
        read_scene(save("other.glb", content))


@pytest.mark.parametrize(
    "spelling",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "  # caf\xe9\n  ").replace("v ", "v\t").encode("latin-1"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_obj_keeps_objects_materials_and_relative_indices(save, spelling):
    save("Room.MTL", spelling(MTL))
    save("Maps/Old Boards.png", png())
    floor, table = read_scene(save("room.obj", spelling(OBJ)), up="y").instances
    assert (floor.name, table.name, len(floor.corners)) == ("floor", "coffee table", 2)
    assert table.corners.tolist() == [[[0, 0, 1], [1, 0, 1], [1, 1, 1]]]
    assert table.model.meshes[0].material.colour == (1, 0, 0)
    (boards,) = floor.model.meshes
    assert boards.material.colour == (1, 1, 1) and boards.material.texture.shape == (2, 1, 4)
    assert boards.uvs[~boards.vertices.any(axis=1)].tolist() == [[0, 1]]


def test_a_model_is_read_from_an_archive():
    files = {"kit/room.obj": OBJ.encode(), "kit/room.mtl": MTL.encode(), "kit/maps/old boards.png": png()}
    model = read_model("kit/room.obj", files.__getitem__, up="y")
    assert model.triangle_count == 3 and model.bounds.tolist() == [[0, 0, 0], [2, 3, 1]]


@pytest.mark.parametrize("text", [PLY, PLY.replace("\n", "\r"), "\ufeff" + PLY.replace("\n", "\r\n\r\n")])
def test_ply_keeps_vertex_colours(save, text):
    (mesh,) = read_scene(save("a.ply", text), up="z").instances[0].model.meshes
    assert len(mesh.triangles) == 2 and mesh.colours.tolist() == [[1, 0, 0]] * 2 + [[0, 0, 1]] * 2


def test_ply_keeps_face_colours_and_a_texture(save):
    painted = trimesh.Trimesh(SQUARE, [(0, 1, 2), (0, 2, 3)], face_colors=[(255, 0, 0), (0, 255, 0)])
    (mesh,) = read_scene(save("a.ply", painted.export(file_type="ply")), up="y").instances[0].model.meshes
    assert mesh.colours[mesh.triangles].tolist() == [[[1, 0, 0]] * 3, [[0, 1, 0]] * 3]
    save("skin.png", png())
    text = PLY.replace("end_header", "property list uchar float texcoord\ncomment TextureFile skin.png\nend_header")
    text = text.replace("4 0 1 2 3", "3 0 1 2 6 0 0 1 0 1 1\n3 0 2 3 6 0 0 1 1 0 1").replace("face 1", "face 2")
    (mesh,) = read_scene(save("b.ply", text), up="z").instances[0].model.meshes
    assert mesh.material.texture.shape == (2, 1, 4) and mesh.uvs[mesh.triangles[0]].tolist() == [[0, 1], [1, 1], [1, 0]]


@pytest.mark.parametrize("order", ["<", ">"])
def test_a_binary_ply_may_mix_triangles_and_quads(save, order):
    faces = [(0, 1, 2, 3)] * 100 + [(0, 1, 2), (0, 1, 2, 3)] * 3
    head = PLY.partition("0 0 0 255")[0].replace("face 1", f"face {len(faces)}")
    head = head.replace("ascii", "binary_little_endian" if order == "<" else "binary_big_endian")
    rows = [struct.pack(f"{order}3f3B", *corner, 255, 0, 51) for corner in SQUARE]
    rows += [struct.pack(f"{order}B{len(face)}i", len(face), *face) for face in faces]
    scene = read_scene(save("a.ply", head.encode() + b"".join(rows)), up="y")
    assert area(scene) == 103 * 6 + 3 * 3
    assert scene.instances[0].model.meshes[0].colours[0] == pytest.approx([1, 0, 0.2])


@pytest.mark.parametrize("ending", ["obj", "ply"])
@pytest.mark.parametrize(
    ("outline", "area_m2"),
    [
        ([(6, 0), (6, 2), (2, 2), (2, 6), (0, 6), (0, 0)], 20),
        ([(4, 0), (1, 1), (0, 4), (0, 0)], 4),
        ([(0, 0), (4, 0), (4, 4), (0, 4), (0, 0), (1, 1), (1, 2), (2, 2), (2, 1), (1, 1)], 15),
    ],
)
def test_a_concave_face_keeps_its_shape(save, ending, outline, area_m2):
    count = len(outline)
    if ending == "obj":
        text = "".join(f"v {x} {y} 0\n" for x, y in outline) + "f " + " ".join(str(k + 1) for k in range(count))
    else:
        text = PLY.partition("0 0 0 255")[0].replace("vertex 4", f"vertex {count}")
        text += "".join(f"{x} {y} 0 9 9 9\n" for x, y in outline) + " ".join(map(str, (count, *range(count))))
    assert area(read_scene(save(f"a.{ending}", text), up="z")) == area_m2


@pytest.mark.parametrize(
    ("size", "notice"),
    [((9, 8, 3), "on its side.*probably z"), ((400, 100, 300), "centimetres or inches"), ((9, 3, 8), "^$")],
)
def test_an_unlikely_size_gets_a_notice(save, caplog, size, notice):
    read_scene(save("a.glb", trimesh.creation.box(size).export(file_type="glb")), up="y")
    assert re.search(notice, caplog.text)


def test_a_material_that_no_library_describes_gets_a_notice(save, caplog):
    save("room.mtl", "newmtl red\xa0paint\nKd 1 0 0\n")
    read_scene(save("room.obj", OBJ), up="y")
    assert "the materials ['boards'], so they are grey" in caplog.text


def test_degenerate_triangles_are_left_out_with_a_notice(save, caplog):
    assert read_scene(save("a.gltf", gltf(indices=(0, 1, 2, 0, 0, 1)))).triangle_count == 1
    assert "1 degenerate" in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.fbx", "x", "Convert it to GLB"),
        ("a.glb", "", "empty"),
        ("a.glb", "version https://git-lfs", "LFS pointer"),
        ("a.glb", "<html>", "corrupt"),
        ("a.glb", trimesh.creation.box().export(file_type="glb")[:-40], "cut short"),
        ("a.gltf", gltf(asset={"version": "1.0"}), "only glTF 2"),
        ("a.gltf", gltf(extensionsRequired=["KHR_draco_mesh_compression"]), "Draco"),
        ("a.gltf", gltf(material=TEXTURED, textures=[{"extensions": {"KHR_texture_basisu": {}}}]), "Basis"),
        ("a.gltf", gltf(material=TEXTURED), "texture 'a b.png', which is missing"),
        ("a.gltf", gltf(material=TEXTURED, images=[{"uri": "a.gltf"}]), "damaged or no image"),
        ("a.gltf", gltf(material=TEXTURED, images=[{"uri": "nowhere://host/a.png"}]), "nothing is fetched"),
        ("a.gltf", gltf(mode=0), "point cloud"),
        ("a.gltf", gltf(vertices=SQUARE * np.float32("nan")), "NaN"),
        ("a.gltf", gltf(vertices=SQUARE * 0), "only degenerate"),
        ("a.gltf", gltf(indices=(0, 1, 9)), "vertex that is not there"),
        ("a.gltf", gltf(nodes=[{"mesh": 0, "children": [0]}], scenes=[{"nodes": [0]}]), "tree twice"),
        ("a.gltf", gltf(indices=(0, 1, 2) * 1000, nodes=[{"mesh": 0}] * 20_001), "too large"),
        ("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n", "point cloud"),
        ("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4", "vertex that is not there"),
        ("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 0", "vertex that is not there"),
        ("a.obj", "v 0 0 nan\nv 1 0 0\nv 0 1 0\nf 1 2 3", "NaN"),
        ("a.obj", "v 0 0 0\nv 1,5 0 0\nv 0 1 0\nf 1 2 3", "corrupt"),
        ("a.obj", OBJ, "material library 'room.mtl', which is missing"),
        ("a.ply", PLY.replace("face 1", "face 0"), "point cloud"),
        ("a.ply", PLY.replace("face 1", "face 2"), "cut short"),
        ("a.ply", PLY.replace("face 1", "face 999999999"), "too large"),
        ("a.ply", PLY[:50], "header"),
        ("a.ply", PLY.replace("float y", "real y"), "the line 'property real y'"),
        ("a.ply", PLY.replace("vertex_indices", "corners"), "lack vertex_indices"),
        ("a.ply", PLY.replace("2 3 0", "2,5 3 0"), "no number"),
        ("a.ply", PLY.replace("4 0 1 2 3", "4 0 1 2 7"), "vertex that is not there"),
        ("a.ply", PLY + "3 0 1 2", "more than its header"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_a_faulty_file_is_refused_by_name_and_cause(save, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read_scene(save(name, content), up="y")


def test_obj_and_ply_must_be_told_which_way_is_up(save):
    with pytest.raises(InputError, match="which way is up"):
        read_scene(save("a.ply", PLY))


def test_nothing_outside_the_scenes_folder_is_read(save, tmp_path):
    outside = tmp_path / "outside.png"
    outside.write_bytes(png())
    save("a.gltf", "").with_name("link.png").symlink_to(outside)
    for uri in ("../outside.png", str(outside), "link.png"):
        file = save("a.gltf", gltf(material=TEXTURED, images=[{"uri": uri}]))
        with pytest.raises(InputError, match="nothing outside"):
            read_scene(file)
        assert read_scene(file, textures=False).triangle_count == 2


@pytest.mark.parametrize("ending", ["glb", "obj", "ply"])
def test_a_damaged_file_is_read_or_refused_but_never_crashes(save, ending):
    whole = save(f"a.{ending}", trimesh.creation.icosphere(1).export(file_type=ending)).read_bytes()
    rng, refused = np.random.default_rng(0), 0
    for attempt in range(150):
        damaged = np.frombuffer(whole, np.uint8).copy()
        damaged[rng.integers(len(whole), size=3)] = rng.integers(256, size=3) if attempt % 2 else ord("9")
        try:
            read_scene(save(f"a.{ending}", damaged[: len(whole) - attempt * (attempt % 5 == 0)].tobytes()), up="y")
        except InputError:
            refused += 1
    assert refused > 30


def test_importing_the_readers_and_worlds_loads_neither_trimesh_nor_numba():
    check = "import sys, askway.formats, askway.worlds; print({'trimesh', 'numba'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout == "set()\n"
