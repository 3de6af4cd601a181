import math
from dataclasses import astuple

import pytest
import trimesh

from askway.core import InputError
from askway.formats import read_urdf

QUARTER = math.pi / 2
BOX = '<box size="0.6 0.3 0.2"/>'
TYRE = '<cylinder radius="0.1" length="0.04"/>'


def link(name, shape="", xyz="0 0 0", rpy="0 0 0", part="collision"):
    body = f'<{part}><origin xyz="{xyz}" rpy="{rpy}"/><geometry>{shape}</geometry></{part}>' if shape else ""
    return f'<link name="{name}">{body}</link>'


def joint(parent, child, kind="fixed", xyz="0 0 0", rpy="0 0 0", axis="0 1 0", velocity=0):
    return (
        f'<joint name="to_{child}" type="{kind}"><parent link="{parent}"/><child link="{child}"/>'
        f'<origin xyz="{xyz}" rpy="{rpy}"/><axis xyz="{axis}"/><limit effort="1" velocity="{velocity}"/></joint>'
    )


def wheel(name, x, y, parent="body", yaw=0, velocity=12):
    hub = joint(parent, name, "continuous", f"{x} {y} -0.1", f"0 0 {yaw}", velocity=velocity)
    return link(name, TYRE, rpy=f"{QUARTER} 0 0") + hub


def swivelling(name, x, y, kind, velocity=12):
    fork = link(f"{name}_fork") + joint("body", f"{name}_fork", kind, f"{x} {y} 0", axis="0 0 1")
    return fork + wheel(name, 0, 0, f"{name}_fork", velocity=velocity)


def robot(*parts):
    return '<?xml version="1.0"?>\n<robot name="test">\n' + "\n".join(parts) + "\n</robot>\n"


BODY = link("body", BOX)
AXLE = wheel("left", 0, 0.2) + wheel("right", 0, -0.2)
CORNERS = list(enumerate([(0.2, 0.2), (0.2, -0.2), (-0.2, 0.2), (-0.2, -0.2)]))


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        file = tmp_path / "rover" / "urdf" / "rover.urdf"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode(encoding))
        return read_urdf(file)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_two_wheeled_robot(read, encoding):
    shape = read(robot(BODY, AXLE).replace("\n", "\r\n"), encoding)
    assert astuple(shape) == pytest.approx((0.6, 0.44, 0.3, math.hypot(0.3, 0.15), 1.2, 6.0, False), abs=1e-6)


def test_shapes_are_carried_through_the_joints_with_roll_before_yaw(read):
    # Rolled and then yawed, the arm's z points along the body's x.
    arm = link("arm") + joint("body", "arm", "revolute", "0.1 0 0", f"{QUARTER} 0 {QUARTER}")
    hand = link("hand", '<sphere radius="0.05"/>', xyz="0 0 0.2") + joint("arm", "hand", xyz="0 0 0.5")
    assert astuple(read(robot(hand, arm, BODY))) == pytest.approx((1.15, 0.3, 0.2, 0.85, None, None, None))


def test_visual_geometry_counts_only_in_a_link_without_collision_geometry(read):
    body = BODY.replace("</link>", '<visual><geometry><box size="9 9 9"/></geometry></visual></link>')
    mast = link("mast", '<capsule radius="0.1" length="1"/>', xyz="0 0 0.5", part="visual") + joint("body", "mast")
    assert astuple(read(robot(body, mast)))[:3] == pytest.approx((0.6, 0.3, 1.2))


def test_the_radius_is_from_the_base_and_not_from_the_world(read):
    shape = read(robot(link("world"), link("base_link", BOX), joint("world", "base_link", xyz="5 5 0", rpy="0 0 1")))
    assert astuple(shape)[:4] == pytest.approx((0.6, 0.3, 0.2, math.hypot(0.3, 0.15)), abs=1e-6)


@pytest.mark.parametrize(
    ("parts", "drive"),
    [
        ([AXLE, swivelling("trailing", -0.25, 0, "continuous", velocity=1)], (1.2, 6, False)),
        ([AXLE, wheel("caster", -0.25, 0, velocity=1)], (1.2, 6, False)),
        ([AXLE, link("fan", TYRE), joint("body", "fan", "continuous", "0 0 0.5", velocity=1)], (1.2, 6, False)),
        ([AXLE.replace('velocity="12"', 'velocity="0"')], (None, None, False)),
        ([wheel(f"skid{n}", x, y) for n, (x, y) in CORNERS], (1.2, 6, False)),
        ([wheel(f"mecanum{n}", x, y) for n, (x, y) in CORNERS], (1.2, 3, True)),
        ([swivelling(f"swerve{n}", x, y, "continuous") for n, (x, y) in CORNERS], (1.2, 6 / 2**0.5, True)),
        ([AXLE, swivelling("front", 0.4, 0, "revolute")], (1.2, None, False)),
        (
            [wheel(f"w{a}", -0.3 * math.sin(a), 0.3 * math.cos(a), yaw=a) for a in (0, math.tau / 3, -math.tau / 3)],
            (1.2, 4, True),
        ),
    ],
)
def test_limits_come_from_the_driving_wheels(read, parts, drive):
    assert astuple(read(robot(BODY, *parts)))[4:] == pytest.approx(drive)


def test_limits_come_from_joints_that_move_the_base(read):
    slides = joint("world", "x", "prismatic", axis="1 0 0", velocity=2) + joint("x", "y", "prismatic", velocity=1.5)
    turn = joint("y", "body", "continuous", axis="0 0 1", velocity=0.8)
    assert astuple(read(robot(*map(link, ("world", "x", "y")), BODY, slides, turn, AXLE)))[4:] == (1.5, 0.8, True)
    plane = joint("world", "body", "planar", axis="0 0 1", velocity=0.7)
    assert astuple(read(robot(link("world"), BODY, plane)))[4:] == (0.7, None, True)


@pytest.mark.parametrize(
    ("saved", "named"),
    [
        ("hull.stl", "package://rover/meshes/hull.stl"),
        ("hull.stl", "package://renamed/meshes/hull.STL"),
        ("hull.obj", "..\\meshes\\hull.obj"),
        ("hull.ply", "file://{meshes}/hull.ply"),
    ],
)
def test_meshes_are_found_and_scaled(read, tmp_path, saved, named):
    (meshes := tmp_path / "rover" / "meshes").mkdir(parents=True)
    trimesh.creation.box((600, 300, 100)).export(meshes / saved)
    mesh = f'<mesh filename="{named.format(meshes=meshes)}" scale="0.001 0.001 0.002"/>'
    assert astuple(read(robot(link("body", mesh))))[:3] == pytest.approx((0.6, 0.3, 0.2))
    with pytest.raises(InputError, match=r"limit is 20 m.*millimetres"):
        read(robot(link("body", mesh.replace("0.00", ""))))
    (meshes / saved).write_text("version https://git-lfs")
    with pytest.raises(InputError, match=f"{saved} is "):
        read(robot(link("body", mesh)))


def test_a_collada_mesh_in_another_package_has_its_own_units(read, tmp_path, monkeypatch):
    collada = pytest.importorskip("collada", reason="needs the extra: pip install 'askway[collada]'")
    (package := tmp_path / "install" / "share" / "parts").mkdir(parents=True)
    trimesh.creation.box((60, 30, 20)).export(file := package / "hull.dae")
    document = collada.Collada(str(file))
    document.assetInfo.unitname, document.assetInfo.unitmeter = "centimeter", 0.01
    document.write(str(file))
    monkeypatch.setenv("AMENT_PREFIX_PATH", str(tmp_path / "install"))
    shape = read(robot(link("body", '<mesh filename="package://parts/hull.dae"/>')))
    assert astuple(shape)[:3] == pytest.approx((0.6, 0.3, 0.2))


FAULTS = {
    "line 4: this is xacro": robot(BODY, '<xacro:wheel side="left"/>'),
    "line 3: this is xacro": robot(link("body", '<sphere radius="${size}"/>')),
    "mesh package://rover/gone.stl is missing": robot(link("body", '<mesh filename="package://rover/gone.stl"/>')),
    "not a local file": robot(link("body", '<mesh filename="asset://hull.stl"/>')),
    "form a loop": robot(BODY, link("a"), link("b"), joint("a", "b"), joint("b", "a")),
    "second parent": robot(BODY, link("a"), link("b"), joint("body", "a"), joint("body", "b"), joint("a", "b")),
    "are not connected": robot(BODY, link("a")),
    "'a', which does not exist": robot(BODY, joint("body", "a")),
    "taken by the <link> on line 3": robot(BODY, BODY),
    "no joint of type 'ball'": robot(BODY, link("a"), joint("body", "a", "ball")),
    "Give 3 finite numbers": robot(link("body", '<box size="0,6 0,3 0,2"/>')),
    "Give a finite number": robot(link("body", '<sphere radius="nan"/>')),
    "negative radius": robot(link("body", '<sphere radius="-1"/>')),
    "no geometry": robot(link("body")),
    "no area": robot(link("body", '<box size="0 0 1"/>')),
    "URDF begins with <robot>": "<sdf/>",
    "not well-formed": robot(BODY)[:-9],
    "declares an XML entity": '<!DOCTYPE robot [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><robot name="&b;"/>',
    "2,001 links": robot(*map(link, range(2001))),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_names_the_file_and_the_cause(read, message):
    with pytest.raises(InputError, match=f"rover.urdf.*{message}"):
        read(FAULTS[message])


def test_a_huge_file_is_refused(read):
    with pytest.raises(InputError, match="limit of 8 MiB"):
        read(robot(BODY) + " " * (8 << 20))
