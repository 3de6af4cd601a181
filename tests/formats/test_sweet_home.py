"""Sweet Home 3D's libraries, on small ones that are made here."""

import io
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
from PIL import Image

from askway.core import InputError
from askway.formats import _sweet_home, read_sweet_home
from askway.scenes import Credit

CATALOGUE = """# A comment
name=Test pieces
license=CC-BY 3.0
provider=The makers
id#1=Test#wedge
name#1=Caf\\u00e9 chair
category#1=Kitchen
model#1=/pieces/wedge.obj
width#1=40
depth#1=50.0
height#1=90
"""
# A tetrahedron with y up, whose corners point to the front (+z), up, and to the viewer's right (+x).
WEDGE = "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 7\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"


@pytest.fixture
def library(tmp_path):
    def write(catalogue=CATALOGUE, members=(), method=ZIP_DEFLATED):
        files = {"PluginFurnitureCatalog.properties": catalogue, "pieces/wedge.obj": WEDGE, **dict(members)}
        with ZipFile(tmp_path / "test.sh3f", "w", method) as archive:
            for name, content in files.items():
                if content is not None:
                    archive.writestr(name, content)
        return tmp_path / "test.sh3f"

    return write


def corners_of(model):
    return {tuple(point) for point in model.corners.reshape(-1, 3).astype(float).round(4).tolist()}


def test_a_piece_has_its_name_size_and_credit(library):
    (piece,) = read_sweet_home(library())
    assert (piece.id, piece.name, piece.category) == ("Test#wedge", "Café chair", "Kitchen")
    assert piece.size_m == (0.4, 0.5, 0.9)
    assert piece.credit == Credit("Café chair (wedge.obj, Test pieces)", "The makers", "CC-BY 3.0")
    (own,) = read_sweet_home(library(CATALOGUE + "creator#1=Its own maker\nlicense#1=CC0\n"))
    assert (own.credit.creator, own.credit.licence) == ("Its own maker", "CC0")


def test_a_model_stands_on_the_origin_at_its_size_and_faces_forwards_unmirrored(library):
    """To someone in front of it, who looks along -y, +x is on the left."""
    model = read_sweet_home(library())[0].read()
    assert corners_of(model) == {(0.2, -0.25, 0), (-0.2, -0.25, 0), (0.2, -0.25, 0.9), (0.2, 0.25, 0)}


def test_the_catalogue_may_turn_a_model(library):
    model = read_sweet_home(library(CATALOGUE + "modelRotation#1=-1 0 0 0 1 0 0 0 -1\n"))[0].read()
    assert corners_of(model) == {(-0.2, 0.25, 0), (0.2, 0.25, 0), (-0.2, 0.25, 0.9), (-0.2, -0.25, 0)}


@pytest.mark.parametrize(
    "content",
    [
        CATALOGUE.replace("\n", "\r\n"),
        "\ufeff" + CATALOGUE,
        CATALOGUE.replace("\\u00e9", "é").encode("latin-1"),
        CATALOGUE.replace("\\u00e9", "é").encode(),
        CATALOGUE.replace("=", " : ").replace("\n", " \n\n  "),
        CATALOGUE.replace(" chair", " \\\n    chair"),
        CATALOGUE + "name#2=Door\ndoorOrWindow#2=true\nname#3=Old\nignored#3=TRUE\n",
    ],
)
def test_catalogues_are_read_as_java_and_editors_write_them(library, content):
    clean = read_sweet_home(library())
    assert read_sweet_home(library(content)) == clean


def test_a_texture_is_found_in_other_letter_case_and_by_its_makers_path(library):
    picture = io.BytesIO()
    Image.new("RGB", (4, 4), (200, 10, 10)).save(picture, "png")
    members = {
        "pieces/wedge.obj": "mtllib Wedge.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 1\nvt 0 0\nf 1/1 2/1 3/1\n",
        "pieces/wedge.mtl": "newmtl red\nmap_Kd C:\\work\\RED.png\n",
        "pieces/red.png": picture.getvalue(),
    }
    (mesh,) = read_sweet_home(library(members=members))[0].read().meshes
    assert tuple(mesh.material.texture[0, 0, :3]) == (200, 10, 10)


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize(
    ("outline", "share"),
    [
        ([(4, 0), (4, 1), (1, 1), (1, 4), (0, 4), (0, 0)], 7 / 16),
        ([(0, 0), (4, 0), (4, 4), (0, 4), (0, 0), (1, 1), (1, 3), (3, 3), (3, 1), (1, 1)], 12 / 16),
    ],
)
def test_a_face_keeps_its_notches_and_holes(library, outline, share, backwards):
    points = "".join(f"v {x} {y} 0\r" for x, y in outline[:: -1 if backwards else 1])
    face = "f " + " ".join(str(index - len(outline)) for index in range(len(outline)))
    corners = read_sweet_home(library(members={"pieces/wedge.obj": points + face}))[0].read().corners
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1) / 2
    assert areas.sum() == pytest.approx(share * 0.4 * 0.9, rel=1e-4)


@pytest.mark.parametrize(
    ("catalogue", "message"),
    [
        (None, "no furniture library"),
        ("name=Nothing\n", "lists no furniture"),
        (CATALOGUE.encode("utf-16"), "lists no furniture"),
        (CATALOGUE.replace("=40", "=40,5"), r"width#1 .* is '40,5'"),
        (CATALOGUE.replace("=40", "=0"), "width#1"),
        (CATALOGUE.replace("=40", "=nan"), "width#1"),
        (CATALOGUE.replace("height#1=90", ""), "height#1 .* is missing"),
        (CATALOGUE.replace("model#1", "icon#1"), "model#1 .* is missing"),
        (CATALOGUE + "modelRotation#1=0 0 0 0 0 0 0 0 0", "nine numbers of a rotation"),
    ],
)
def test_a_bad_catalogue_is_refused_with_its_fault(library, catalogue, message):
    with pytest.raises(InputError, match=rf"test\.sh3f.*{message}"):
        read_sweet_home(library(catalogue))


def test_a_bad_archive_is_refused_with_its_fault(library, tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"Cannot read .*absent"):
        read_sweet_home(tmp_path / "absent.sh3f")
    with pytest.raises(InputError, match="other than deflate"):
        read_sweet_home(library(method=ZIP_BZIP2))
    file = library()
    for content in (b"", b"<html>", file.read_bytes()[:200]):
        file.write_bytes(content)
        with pytest.raises(InputError, match="damaged, cut short or no zip"):
            read_sweet_home(file)
    monkeypatch.setattr(_sweet_home, "MAX_MEMBER_BYTES", 1 << 20)
    with pytest.raises(InputError, match=r"big\.obj unpacks to 2 MiB"):
        read_sweet_home(library(members={"big.obj": bytes(2 << 20)}))


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (None, "lacks pieces/wedge.obj"),
        ("", "is empty"),
        (WEDGE + "f 1 2 3 4 99\n", "corrupt"),
        ("mtllib gone.mtl\n" + WEDGE, "gone.mtl"),
    ],
)
def test_a_bad_model_is_refused_when_it_is_read(library, model, message):
    (piece,) = read_sweet_home(library(members={"pieces/wedge.obj": model}))
    with pytest.raises(InputError, match=rf"test\.sh3f.*{message}"):
        piece.read()


def test_damage_anywhere_gives_a_message_or_a_model(library):
    file, rng = library(), np.random.default_rng(0)
    whole, refused = file.read_bytes(), 0
    for _ in range(150):
        damaged = np.frombuffer(whole, np.uint8).copy()
        damaged[rng.integers(len(whole), size=2)] = rng.integers(256, size=2)
        file.write_bytes(damaged.tobytes())
        try:
            assert read_sweet_home(file)[0].read().triangle_count == 4
        except InputError:
            refused += 1
    assert refused > 75
