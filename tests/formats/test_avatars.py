"""Reading skinned glTF files, and residents who wear them."""

import base64
import json
import math
import struct
from itertools import pairwise

import numpy as np
import pytest

from askway.core import InputError, Profile
from askway.formats import read_avatar
from askway.worlds.town import Moment, Resident
from askway.worlds.town._moment import MOTIONS, SEAT_HEIGHT_M
from askway.worlds.town.bodies import Figures
from askway.worlds.town.bodies._names import find_clips, find_joints

# A stick figure in centimetres with its arms out: each joint's parent and place. Its left is +x, and it faces +z.
JOINTS = {"Hips": (None, (0, 100, 0)), "Head": ("Hips", (0, 180, 0))}
for side, x in (("Left", 1), ("Right", -1)):
    leg = {"UpLeg": (10 * x, 100, 0), "Leg": (10 * x, 50, 0), "Foot": (10 * x, 0, 0)}
    arm = {"Arm": (20 * x, 150, 0), "ForeArm": (50 * x, 150, 0), "Hand": (80 * x, 150, 0)}
    for limb in (leg, arm):
        for parent, name in pairwise(["Hips", *(side + name for name in limb)]):
            JOINTS[name] = parent, limb[name.removeprefix(side)]
NAMES = list(JOINTS)
QUARTER = [0, 0, math.sqrt(0.5), math.sqrt(0.5)]


class File(dict):
    """The stick figure as glTF. Each joint has a small triangle that starts at it and reaches forward."""

    def __init__(self):
        super().__init__(asset={"version": "2.0"}, accessors=[], bufferViews=[], animations=[])
        self.blob, places = b"", np.array([place for _, place in JOINTS.values()], float)
        self["nodes"] = [
            {
                "name": f"rig:{name}",
                "translation": np.subtract(place, JOINTS[parent][1] if parent else 0).tolist(),
                "children": [number for number, child in enumerate(NAMES) if JOINTS[child][0] == name],
            }
            for name, (parent, place) in JOINTS.items()
        ]
        # The transform of a skinned mesh's own node must be ignored.
        self["nodes"].append({"mesh": 0, "skin": 0, "translation": [500, 0, 0]})
        binds = np.tile(np.eye(4), (len(NAMES), 1, 1))
        binds[:, 3, :3] = -places
        self["skins"] = [{"joints": list(range(len(NAMES))), "inverseBindMatrices": self.add(binds.reshape(-1, 16))}]
        self.attributes = {
            "POSITION": self.add((places[:, None] + [(0, 0, 0), (1, 0, 0), (0, 0, 5)]).reshape(-1, 3)),
            "JOINTS_0": self.add(np.outer(np.arange(3 * len(NAMES)) // 3, [0, 1, 0, 0]), np.uint8),
            "WEIGHTS_0": self.add([(0, 255, 0, 0)] * 3 * len(NAMES), np.uint8, normalized=True),
        }
        self["meshes"] = [{"primitives": [{"attributes": self.attributes}]}]

    def add(self, rows, kind=np.float32, **options):
        array = np.array(rows, kind).reshape(len(rows), -1)
        self["bufferViews"].append({"buffer": 0, "byteOffset": len(self.blob), "byteLength": array.nbytes})
        self.blob += array.tobytes()
        shape = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[array.shape[1]]
        component = {np.float32: 5126, np.uint8: 5121}[kind]
        view = len(self["bufferViews"]) - 1
        self["accessors"].append(
            {"bufferView": view, "componentType": component, "count": len(array), "type": shape, **options}
        )
        return view

    def animate(self, name, *tracks, interpolation="LINEAR"):
        """Each track is a joint's name, a path, times and values."""
        samplers = [{"input": self.add(t[2]), "output": self.add(t[3]), "interpolation": interpolation} for t in tracks]
        channels = [{"sampler": n, "target": {"node": NAMES.index(t[0]), "path": t[1]}} for n, t in enumerate(tracks)]
        self["animations"].append({"name": name, "samplers": samplers, "channels": channels})
        return self

    def saved(self, path):
        if path.suffix == ".gltf":
            uri = "data:application/octet-stream;base64," + base64.b64encode(self.blob).decode()
            path.write_text(json.dumps(self | {"buffers": [{"byteLength": len(self.blob), "uri": uri}]}))
        else:
            header = json.dumps(self | {"buffers": [{"byteLength": len(self.blob)}]}).encode()
            header += b" " * (-len(header) % 4)
            chunks = struct.pack("<I4s", len(header), b"JSON") + header + struct.pack("<I4s", len(self.blob), b"BIN\0")
            path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(self.blob)) + chunks + self.blob)
        return path


class Wearers(dict):
    """Residents in avatars. In a renderer's place, it keeps their vertices in the world."""

    def __init__(self, *files, count=1):
        profile = Profile(age=30, gender="woman", culture="", occupation="", personality="", familiarity="local")
        self.count, self.figures = count, Figures([Resident(profile, (), "")] * count, seed=0, avatars=files)

    def reshape(self, instance, vertices, normals):
        self[instance] = vertices

    def move(self, instance, transform):
        self[instance] = self[instance] @ transform[:3, :3].T + transform[:3, 3]

    def doing(self, motion, walked_m=0.0):
        """The first of them, who has walked north from the origin."""
        count, none = self.count, np.zeros(self.count)
        motions = np.full(count, MOTIONS.index(motion), np.int8)
        moment = Moment(
            clock_s=0.0,
            people=np.tile([0.0, walked_m, 0.0], (count, 1)),
            people_velocity=np.zeros((count, 2)),
            is_out=none == 0,
            motions=motions,
            last_motions=motions,
            motion_s=none,
            walked_m=none + walked_m,
            cars=np.zeros((0, 3)),
            car_speeds=np.zeros(0),
        )
        self.figures.show(self, 0, moment, none, near=(0, 0), within_m=99)
        return self[0]

    def joints(self, motion):
        return dict(zip(NAMES, self.doing(motion)[::3], strict=False))

    def slide(self):
        """How far what touches the ground moves for each metre walked."""
        poses = [self.doing("walking", walked_m) for walked_m in np.arange(0, 2, 0.04)]
        return np.median([abs(b - a)[np.argmin((a + b)[:, 2]), 1] for a, b in pairwise(poses)]) / 0.04


@pytest.mark.parametrize("name", ["stick.gltf", "STICK.GLB"])
def test_a_skin_is_read(tmp_path, name):
    avatar = read_avatar(File().saved(tmp_path / name))
    names = np.array(avatar.joint_names)
    assert names[avatar.bound_joints[avatar.bindings[::3, 0]]].tolist() == [f"rig:{name}" for name in NAMES]
    assert (avatar.weights[:, 0] == 1).all()
    assert names[avatar.parents[names == "rig:LeftFoot"]] == "rig:LeftLeg"
    assert (avatar.parents < np.arange(len(names))).all()
    assert avatar.inverse_binds[1, :3, 3].tolist() == [0, -180, 0]


@pytest.mark.parametrize(
    ("interpolation", "path", "values", "at_a_third"),
    [
        ("STEP", "scale", [(1, 1, 1), (4, 4, 4)], (1, 1, 1)),
        ("LINEAR", "translation", [(0, 0, 0), (3, 6, 9)], (1, 2, 3)),
        # Thirty of ninety degrees, the short way round.
        (
            "LINEAR",
            "rotation",
            [(0, 0, 0, 1), np.negative(QUARTER)],
            (0, 0, math.sin(math.pi / 12), math.cos(math.pi / 12)),
        ),
        # x is the cube of the time since the first key, and y the time itself.
        ("CUBICSPLINE", "translation", [(9, 9, 9), (0, 0, 0), (0, 1, 0), (27, 1, 0), (27, 3, 0), (9, 9, 9)], (1, 1, 0)),
    ],
)
def test_keys_are_interpolated_as_the_file_says(tmp_path, interpolation, path, values, at_a_third):
    file = File().animate("Move", ("Head", path, [1, 4], values), interpolation=interpolation).animate("Other")
    avatar = read_avatar(file.saved(tmp_path / "a.glb"), lambda names: names[:1])
    ((poses, duration_s),) = avatar.animations.values()
    columns = {"translation": slice(3), "rotation": slice(3, 7), "scale": slice(7, 10)}[path]
    assert duration_s == 3
    assert abs(poses[30, avatar.joint_names.index("rig:Head"), columns]) == pytest.approx(at_a_third, abs=1e-5)
    assert (poses[:, 0] == avatar.rest[0]).all()


FAULTS = {
    "has no skin": lambda file: file["nodes"][-1].pop("skin"),
    "no joints or weights": lambda file: file.attributes.pop("WEIGHTS_0"),
    "a joint that its skin does not have": lambda file: file["skins"][0]["joints"].pop(),
    "too few inverse bind": lambda file: file["accessors"][0].update(count=3),
    "in its tree twice": lambda file: file["nodes"][1]["children"].append(2),
    "each other's parents": lambda file: file["nodes"][1]["children"].append(0),
    "NaN or infinity in its nodes": lambda file: file["nodes"][1].update(scale=[math.nan, 1, 1]),
    "run backwards": lambda file: file.animate("Walk", ("Hips", "rotation", [1, 0], [QUARTER] * 2)),
    "length zero": lambda file: file.animate("Idle", ("Hips", "rotation", [0], [(0, 0, 0, 0)])),
    "corrupt, cut short or not GLB": lambda file: file["skins"].clear(),
    "too large for an avatar": lambda file: file["accessors"][1].update(count=10**9),
    "no height": lambda file: file["nodes"][0].update(scale=[0, 0, 0]),
    "Draco": lambda file: file.update(extensionsRequired=["KHR_draco_mesh_compression"]),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_is_named(tmp_path, message):
    FAULTS[message](file := File())
    with pytest.raises(InputError, match=f"bad.glb.*{message}"):
        Wearers(file.saved(tmp_path / "bad.glb"))


def test_a_file_that_is_missing_cut_short_or_of_another_kind_is_refused(tmp_path):
    (tmp_path / "cut.glb").write_bytes(File().saved(tmp_path / "a.glb").read_bytes()[:900])
    for name, message in (("cut.glb", "cut short"), ("none.glb", "Cannot read"), ("a.fbx", "Export it as GLB")):
        with pytest.raises(InputError, match=message):
            read_avatar(tmp_path / name)


@pytest.mark.parametrize("turn", [[0, 0, 0, 1], [0, 1, 0, 0], [0, math.sqrt(0.5), 0, math.sqrt(0.5)]])
def test_an_avatar_without_clips_is_sized_turned_and_moved_by_the_library(tmp_path, turn):
    file = File()
    file["nodes"][0]["rotation"] = turn
    wearers = Wearers(file.saved(tmp_path / "a.glb"))
    standing, sitting = wearers.joints("idling"), wearers.joints("sitting")
    assert 1.45 < standing["Head"][2] < 1.85
    assert standing["LeftFoot"][0] < 0 < standing["RightFoot"][0]
    assert abs(standing["LeftHand"][0]) < 0.3
    assert wearers.doing("pointing")[:, 1].max() > 0.5
    assert sitting["Hips"][2] == pytest.approx(SEAT_HEIGHT_M + 0.08, abs=0.02)
    assert sitting["LeftLeg"][1] > 0.3
    assert wearers.slide() < 0.1


def test_own_clips_are_played_and_a_walk_is_kept_on_the_spot(tmp_path):
    swings = [[(sign * math.sin(0.2), 0, 0, math.cos(0.2)) for sign in (lead, -lead, lead)] for lead in (1, -1)]
    legs = [
        (f"{side}UpLeg", "rotation", [0, 0.5, 1], swing) for side, swing in zip(("Left", "Right"), swings, strict=True)
    ]
    # The knee of the leg that comes forward is bent, which lifts its foot.
    bends = [(math.sin(half), 0, 0, math.cos(half)) for half in (0, 0.5, 0.5, 0)]
    legs += [
        ("LeftLeg", "rotation", [0, 0.05, 0.45, 0.5], bends),
        ("RightLeg", "rotation", [0.5, 0.55, 0.95, 1], bends),
    ]
    file = File().animate("Armature|Walk", *legs, ("Hips", "translation", [0, 1], [(0, 100, 0), (0, 100, 150)]))
    file.animate("talking_loop", ("LeftArm", "rotation", [0], [QUARTER]))
    wearers = Wearers(file.saved(tmp_path / "a.glb"))
    talking = wearers.joints("talking")
    assert talking["LeftHand"][2] > talking["Head"][2]
    assert all(abs(wearers.doing("walking", m)[0, 1] - m) < 0.05 for m in (0.3, 0.7, 1.1))
    assert wearers.slide() < 0.1


def test_avatars_are_worn_in_turn_and_a_hat_goes_with_its_joint(tmp_path):
    hatted = File()
    hatted["meshes"].append({"primitives": [{"attributes": {"POSITION": hatted.add(np.eye(3))}}]})
    hatted["nodes"][1]["children"].append(len(hatted["nodes"]))
    hatted["nodes"].append({"mesh": 1, "matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 10, 0, 1]})
    wearers = Wearers(hatted.saved(tmp_path / "hat.glb"), File().saved(tmp_path / "bare.glb"), count=3)
    assert [each.model.triangle_count for each in wearers.figures.instances] == [15, 14, 15]
    sitting = wearers.doing("sitting")
    assert sitting[-3:].mean(axis=0) - sitting[3] == pytest.approx([0, 0, 0.09], abs=0.02)


def test_with_neither_clips_nor_known_limbs_it_stands_and_says_so(tmp_path, caplog):
    file = File()
    for node in file["nodes"]:
        node.pop("name", None)
    wearers = Wearers(file.saved(tmp_path / "a.glb"))
    assert np.allclose(wearers.doing("sitting"), wearers.doing("idling"), atol=1e-6)
    assert wearers.joints("idling")["LeftHand"][0] < -0.6
    assert "no clip for idling, walking" in caplog.text


def test_the_usual_names_of_joints_and_clips_are_known():
    for pattern, parts in [
        ("DEF-{}.{}", "upper_arm forearm hand thigh shin foot"),
        ("{}_{}", "upperarm lowerarm hand thigh calf foot"),
        ("J_Bip_{1}_{0}", "UpperArm LowerArm Hand UpperLeg LowerLeg Foot"),
        ("Bip01 {1} {0}", "UpperArm Forearm Hand Thigh Calf Foot"),
    ]:
        names = ["ik_foot_l", "root", "head", *(pattern.format(part, side) for part in parts.split() for side in "LR")]
        assert find_joints(names, range(15)) == {joint: joint for joint in range(2, 15)}
    names = [
        "Walk_Back",
        "Walk_Slow",
        "Sitting_Enter",
        "Sitting_Idle_Loop",
        "Idle_Talking",
        "Idle_Sword",
        "IDLE",
        "Run",
    ]
    expected = {"walking": "Walk_Slow", "sitting": "Sitting_Idle_Loop", "talking": "Idle_Talking", "idling": "IDLE"}
    assert find_clips(names) == expected


def test_quaternius_adventurer_walks_points_and_sits(shared_data):
    file = shared_data.parent / "assets" / "quaternius" / "woman_Adventurer_animated.gltf"
    if not file.is_file():
        pytest.skip(f"needs Quaternius's character {file}")
    wearers = Wearers(file)
    standing, sitting = wearers.doing("idling"), wearers.doing("sitting")
    assert standing[:, 2].min() == pytest.approx(0, abs=0.01)
    assert 1.45 < standing[:, 2].max() < 1.85
    assert wearers.doing("pointing")[:, 1].max() > 0.5
    assert sitting[:, 2].max() < standing[:, 2].max() - 0.25
    assert sitting[:, 2].min() < 0.05
    assert wearers.slide() < 0.2
