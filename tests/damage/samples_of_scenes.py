"""Meshes, avatars, robots, furniture, features and images."""

import base64
import gzip
import io
import struct
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np
import pytest
import trimesh
from harm import SAMPLES, Sample, as_json, as_text, packed, put, sample, words_of
from PIL import Image
from samples_of_tasks import HOUSE, house

from askway.formats import (
    FeatureFile,
    FeatureWriter,
    read_avatar,
    read_scene,
    read_sweet_home,
    read_urdf,
    with_boxed_objects,
)
from askway.worlds import Matterport

_OBJ = "mtllib room.mtl\no Floor\nv 0 0 0\nv 2 0 0\nv 2 0 -3\nv 0 1 -3\nvt 0 0\nusemtl wood\nf 1/1 2/1 3/1 -1/1\n"
_MTL = "newmtl wood\nKd 1 0.5 0\nd 1\nmap_Kd -s 1 1 1 wood.png\n"
PLY = (
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n2 0 0\n2 0 3\n3 0 1 2\n"
)
_WHEEL = """<link name="{0}"><collision><origin rpy="1.5708 0 0"/>
<geometry><cylinder radius="0.1" length="0.04"/></geometry></collision></link>
<joint name="to_{0}" type="continuous"><parent link="body"/><child link="{0}"/>
<origin xyz="0 {1} -0.1"/><axis xyz="0 1 0"/><limit velocity="12"/></joint>"""
_ROBOT = '<robot name="a"><link name="body"><collision><geometry>{}</geometry></collision></link>{}</robot>'
CATALOGUE = "name=Pieces\nname#1=Caf\\u00e9 chair\nmodel#1=/a.obj\nwidth#1=40\ndepth#1=50\nheight#1=90\n"
_VIEWS = np.arange(36 * 2, dtype="<f4").reshape(36, 2)

_read_scene = partial(read_scene, up="y")


def image(kind, width=4, height=4):
    pixels = np.random.default_rng(0).integers(256, size=(height, width, 3), dtype=np.uint8)
    Image.fromarray(pixels).save(stream := io.BytesIO(), kind)
    return stream.getvalue()


def gltf():
    """A textured triangle that follows two joints, and an animation: its JSON and its buffer."""
    arrays = [
        ("VEC3", np.float32([(0, 0, 0), (1, 0, 0), (0, 1, 1)])),
        ("VEC2", np.float32([(0, 0), (1, 0), (0, 1)])),
        ("SCALAR", np.uint32([0, 1, 2])),
        ("VEC4", np.uint8([(0, 1, 0, 0)] * 3)),
        ("VEC4", np.float32([(0.5, 0.5, 0, 0)] * 3)),
        ("MAT4", np.float32([np.eye(4)] * 2)),
        ("SCALAR", np.float32([0, 0.1])),
        ("VEC4", np.float32([(0, 0, 0, 1), (0, 1, 0, 0)])),
    ]
    codes, blob, accessors = {"float32": 5126, "uint32": 5125, "uint8": 5121}, b"", []
    for kind, array in arrays:
        layout = {"type": kind, "componentType": codes[array.dtype.name], "count": len(array)}
        accessors.append(layout | {"bufferView": 0, "byteOffset": len(blob)})
        blob += array.tobytes()
    attributes = {"POSITION": 0, "TEXCOORD_0": 1, "JOINTS_0": 3, "WEIGHTS_0": 4}
    turning = {"sampler": 0, "target": {"node": 2, "path": "rotation"}}
    header = {
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": len(blob)}],
        "bufferViews": [{"buffer": 0, "byteLength": len(blob)}],
        "accessors": accessors,
        "images": [{"uri": "wood.png"}],
        "textures": [{"source": 0}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "baseColorFactor": [1, 1, 1, 1]}}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": 2, "material": 0}]}],
        "nodes": [
            {"name": "Sofa", "mesh": 0, "skin": 0},
            {"name": "Hips", "children": [2], "mesh": 0, "translation": [0, 1, 0]},
            {"name": "Head", "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]},
        ],
        "scenes": [{"nodes": [0, 1]}],
        "skins": [{"joints": [1, 2], "inverseBindMatrices": 5}],
        "animations": [{"name": "Walk", "samplers": [{"input": 6, "output": 7}], "channels": [turning]}],
    }
    return header, blob


def as_glb(header, blob):
    text = as_json(header)
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(blob), b"BIN\0") + blob
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def _glb(folder, read):
    put(folder / "wood.png", image("PNG"))
    header, blob = gltf()
    return packed(folder / "thing.glb", header, read, partial(as_glb, blob=blob))


@sample
def glb_scene(folder):
    return _glb(folder, _read_scene)


@sample
def glb_avatar(folder):
    return _glb(folder, read_avatar)


@sample
def gltf_scene(folder):
    put(folder / "wood.png", image("PNG"))
    header, blob = gltf()
    header["buffers"][0]["uri"] = "data:;base64," + base64.b64encode(blob).decode()
    return packed(folder / "room.gltf", header, _read_scene)


def room(folder):
    put(folder / "wood.png", image("PNG"))
    put(folder / "room.mtl", _MTL.encode())
    return put(folder / "room.obj", _OBJ.encode())


@sample
def obj_scene(folder):
    return packed(room(folder), words_of(_OBJ), _read_scene, as_text)


@sample
def obj_materials(folder):
    obj = room(folder)
    return packed(folder / "room.mtl", words_of(_MTL), lambda _: _read_scene(obj), as_text, ("room.obj",))


@sample
def texture(folder):
    return Sample(folder / "wood.png", partial(_read_scene, room(folder)))


@sample
def ply_scene(folder):
    return packed(folder / "room.ply", words_of(PLY), _read_scene, as_text)


@sample
def binary_ply_scene(folder):
    file = put(folder / "room.ply", trimesh.creation.box().export(file_type="ply"))
    return Sample(file, partial(_read_scene, file))


@sample
def scn_boxes(folder):
    boxes = {"objects": [{"class_": "rug", "location": [1, 1.5, 0.5], "size": [2, 3, 1]}]}
    return packed(folder / "room.scn", boxes, partial(with_boxed_objects, _read_scene(room(folder))))


@sample
def urdf(folder):
    text = _ROBOT.format('<box size="0.6 0.3 0.2"/>', _WHEEL.format("left", 0.2) + _WHEEL.format("right", -0.2))
    return packed(folder / "robot.urdf", words_of(text), read_urdf, as_text)


def _enter_robot_mesh(kind):
    def build(folder):
        if kind == "dae":
            pytest.importorskip("collada", reason="needs the extra: pip install 'askway[collada]'")
        robot = put(folder / "robot.urdf", _ROBOT.format(f'<mesh filename="body.{kind}"/>', "").encode())
        file = put(folder / f"body.{kind}", trimesh.creation.box().export(file_type=kind))
        return Sample(file, partial(read_urdf, robot), partners=("robot.urdf",))

    SAMPLES[f"urdf_{kind}"] = build


_enter_robot_mesh("stl")
_enter_robot_mesh("dae")


def library(catalogue, model=b"v 0 0 0\nv 2 0 0\nv 0 3 1\nf 1 2 3\n"):
    with ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr(ZipInfo("PluginFurnitureCatalog.properties"), as_text(catalogue), ZIP_DEFLATED)
        archive.writestr(ZipInfo("a.obj"), model, ZIP_DEFLATED)
    return stream.getvalue()


@sample
def sweet_home_library(folder):
    words = words_of(CATALOGUE + "modelRotation#1=1 0 0 0 1 0 0 0 1\n")
    return packed(folder / "pieces.sh3f", words, lambda file: [each.read() for each in read_sweet_home(file)], library)


def feature_line(viewpoint, views=_VIEWS):
    return f"home\t{viewpoint}\t640\t480\t60\t{base64.b64encode(views.tobytes()).decode()}\n"


def read_features(file):
    return FeatureFile(file).read("home", "ab")


def needs_features():
    for module in ("h5py", "indexed_gzip"):
        pytest.importorskip(module, reason="needs the extra: pip install 'askway[features]'")


@sample
def tsv_features(folder):
    return packed(folder / "views.tsv", words_of(feature_line("a") + feature_line("b")), read_features, as_text)


@sample
def gzipped_tsv_features(folder):
    needs_features()
    file = put(folder / "views.tsv.gz", gzip.compress((feature_line("a") + feature_line("b")).encode(), mtime=0))
    return Sample(file, partial(read_features, file))


def write_features(file, viewpoints="ab"):
    needs_features()
    with FeatureWriter(file, "encoder") as writer:
        for name in viewpoints:
            if not writer.has(f"home_{name}", name):
                writer.add(f"home_{name}", name, _VIEWS)
        writer.finish({f"home_{name}": name for name in viewpoints})
    return file


@sample
def hdf5_features(folder):
    return Sample(file := write_features(folder / "views.hdf5"), partial(read_features, file))


@sample
def hdf5_features_to_add_to(folder):
    return Sample(file := write_features(folder / "views.hdf5"), partial(write_features, file, "abc"))


def skybox_in(folder, content):
    data = house(folder)
    file = put(data / "home/matterport_skybox_images/a_skybox_small.jpg", content)
    return file, lambda: Matterport(data).skyboxes("home").read("a")


@sample
def skybox(folder):
    return Sample(*skybox_in(folder, image("JPEG", 48, 8)))


@sample
def skybox_poses(folder):
    skybox_in(folder, image("JPEG", 48, 8))
    name = "connectivity/home_connectivity.json"

    def read(_):
        houses = Matterport(folder / "data")
        return "a" in houses.layout("home").names and houses.skyboxes("home").read("a")

    return packed(folder / "data" / name, [each | {"height": 1.4} for each in HOUSE[name][:3]], read)
