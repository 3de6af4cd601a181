"""A hall from x = -3 to 3 that runs along +y to a wall at y = 14, with things to see from the origin."""

import math
from dataclasses import fields, is_dataclass, replace

import numpy as np
import pytest
import trimesh

from askway.core import GoTo, Move, RuleError, Step, Stop
from askway.geometry import Pose
from askway.render import make_renderer
from askway.scenes import Instance, Mesh, Model, Scene
from askway.walking import Walkable
from askway.worlds import PRESETS, ContinuousWorld, Eyes, Goal, Noise

THINGS = [
    ("floor", (-3, -3, -0.1), (3, 14, 0)),
    ("wall", (-3, 14, 0), (3, 14.1, 3)),
    ("wall", (3, -3, 0), (3.1, 14, 3)),
    ("chair", (1, 3, 0), (2, 3.02, 1.5)),
    ("chair", (-2, 3, 0), (-1, 3.02, 1.5)),
    ("lamp", (1.9, 5, 0), (2.4, 5.1, 1)),  # Behind the first chair.
    ("coin", (0, 2, 1), (0.03, 2.01, 1.03)),
    ("piano", (-2, 12, 0), (0, 13, 2)),
    ("plant", (-0.5, -2.1, 0), (0.5, -2, 1.5)),
]


@pytest.fixture(scope="module")
def make():
    boxes = ((name, trimesh.creation.box(bounds=bounds)) for name, *bounds in THINGS)
    scene = Scene(tuple(Instance(Model((Mesh(b.vertices, b.faces),)), name=n, traits=("red",)) for n, b in boxes))
    renderer, floors = make_renderer(scene), {name: Walkable(scene, rig.body) for name, rig in PRESETS.items()}

    def make(start=(0, 0, 0, 0), *, preset="r2r", sight="labels", goal=None, noise=None, seed=0, **rig):
        eyes, floor = sight and Eyes(renderer, sight), floors[preset]
        options = {"goal": goal and Goal(floor.distances_to(goal)), "noise": noise or Noise(), "seed": seed}
        return ContinuousWorld(floor, eyes, replace(PRESETS[preset], **rig), Pose(*start), **options)

    return make


def where(pose):
    return pytest.approx((pose.x, pose.y, pose.heading), abs=1e-3)


def names(observation):
    return [label.name for label in observation.sight.labels]


@pytest.mark.parametrize(
    ("preset", "turn", "rgb", "depth", "fov", "eye_m", "range_m"),
    [("r2r", 15, (224, 224), (256, 256), 90, 1.25, (0, 10)), ("rxr", 30, (480, 640), (480, 640), 79, 0.88, (0.5, 5))],
)
def test_the_presets_are_the_benchmarks(make, preset, turn, rgb, depth, fov, eye_m, range_m):
    world = make(preset=preset, sight="pixels")
    (frame,) = world.reset().sight.frames
    assert (frame.rgb.shape, frame.depth_m.shape, frame.labels, frame.masks) == ((*rgb, 3), depth, (), None)
    assert (frame.height_m, frame.depth_range_m, frame.depth_m.max()) == (eye_m, range_m, range_m[1])
    # The bottom row meets the floor where the height and the field of view say that it must.
    slope = math.tan(math.radians(fov) / 2) * (depth[0] - 1) / depth[1]
    assert frame.depth_m[-1, depth[1] // 2] == pytest.approx(eye_m / slope, abs=0.002)
    world.step(Step.RIGHT)
    angle = math.radians(turn)
    assert where(world.step(Step.FORWARD).odometry) == (0.25 * math.sin(angle), 0.25 * math.cos(angle), angle)


def test_only_rxrs_body_tilts(make):
    world = make(preset="rxr", depth_px=(64, 48))
    pitches = [world.step(Step.LOOK_DOWN).sight.frames[0].pitch_rad for _ in range(4)]
    assert np.degrees(pitches) == pytest.approx([-30, -60, -90, -90])
    assert world.step(Step.FORWARD).sight.frames[0].depth_m[24, 32] == pytest.approx(0.88, abs=0.002)
    with pytest.raises(RuleError, match="cannot look"):
        make().step(Step.LOOK_UP)


@pytest.mark.parametrize(("preset", "slides"), [("r2r", True), ("rxr", False)])
def test_a_wall_stops_the_body_or_lets_it_slide(make, preset, slides):
    world = make((2.6, 0, 0, math.pi / 4), preset=preset, sight=None)
    bumps = [world.step(Step.FORWARD).collided for _ in range(6)]
    end = world.path[-1].pose
    assert bumps[-1] and not bumps[0]
    assert end.x == pytest.approx(3 - PRESETS[preset].body.radius_m, abs=0.05)
    assert (end.y > 0.9) if slides else (end.y < 0.3)


def test_a_move_is_recorded_step_by_step_and_then_turns(make):
    world = make((0, 0, 0, math.pi / 2), sight=None)
    assert where(world.step(Move(forward_m=0.6, right_m=0.8, turn_rad=0.5)).odometry) == (0.8, 0.6, 0.5)
    assert len(world.path) == 5 and where(world.path[-1].pose) == (0.6, -0.8, math.pi / 2 + 0.5)


@pytest.mark.parametrize("move", [GoTo("a"), Move(math.nan), Move(11), Move("1"), "forward"])
def test_other_moves_are_refused(make, move):
    with pytest.raises(RuleError):
        make(sight=None).step(move)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_expert_walks_round_things_and_stops(make, preset):
    world = make((1.5, 1, 0, 2), preset=preset, sight=None, goal=(1.5, 6, 0))
    shortest_m, forwards = world.remaining_m, 0
    while (action := world.expert()) != Stop() and len(world.path) < 100:
        assert not world.step(action).collided
        forwards += action is Step.FORWARD
    assert world.remaining_m <= 0.2 and forwards * 0.25 < 1.05 * shortest_m


def test_labels_name_only_what_is_large_near_and_in_view(make):
    seen = make().reset()
    assert names(seen) == ["chair", "chair"]
    (frame,) = seen.sight.frames
    for number, (label, side) in enumerate(zip(frame.labels, (-1, 1), strict=True)):
        assert label.bearing_rad == pytest.approx(side * math.atan2(1.5, 3), abs=0.01)
        assert label.distance_m == pytest.approx(math.hypot(1.5, 3), abs=0.03)
        assert frame.depth_m[frame.masks == number] == pytest.approx(3, abs=0.021)
    assert "coin" in names(make((0, 1.6, 0, 0)).reset())
    assert names(make((0, 4, 0, -0.3)).reset()) == ["piano"]


def test_labels_have_no_identity_across_frames(make):
    world = make()
    first = world.reset().sight.frames[0]
    turned = [world.step(Step.RIGHT) for _ in range(3)][-1].sight.frames[0]
    # The right-hand chair was the second label, and is now the first.
    assert (first.masks.max(), turned.masks.max()) == (1, 0)
    assert all(label.key is None for label in first.labels + turned.labels)


def test_a_ring_of_views_gives_bearings_from_the_heading(make):
    sight = make(views=4).reset().sight
    assert [len(frame.labels) for frame in sight.frames] == [2, 0, 1, 0]
    assert abs(sight.frames[2].labels[0].bearing_rad) == pytest.approx(math.pi, abs=0.01)


def plain(value):
    if is_dataclass(value):
        return [plain(getattr(value, each.name)) for each in fields(value)]
    if isinstance(value, tuple):
        return [plain(each) for each in value]
    return value.tobytes() if isinstance(value, np.ndarray) else value


def test_an_observation_holds_nothing_of_the_goal_or_the_worlds_frame(make):
    one, other = (make((1, 1, 0, 0.5), goal=goal).reset() for goal in [(0, 9, 0), (-2, -2, 0)])
    assert plain(one) == plain(other)
    assert (one.odometry, one.place, one.ways, one.sight.room) == (Pose(), None, (), None)
    assert one.sight.frames[0].rgb is None


def test_label_noise_misses_some_things_and_misnames_as_many(make):
    world = make(noise=Noise(label=0.4), depth_px=(64, 64))
    frames = [world.step(Move()).sight.frames[0] for _ in range(300)]
    found = [label.name for frame in frames for label in frame.labels]
    assert 1 - len(found) / 600 == pytest.approx(0.2, abs=0.05)
    assert sum(name != "chair" for name in found) / 600 == pytest.approx(0.2, abs=0.05)
    assert all(frame.masks.max() == len(frame.labels) - 1 for frame in frames)


def test_depth_noise_is_a_share_of_the_depth(make):
    true, noisy = (make(noise=Noise(depth=share)).reset().sight.frames[0] for share in (0, 0.05))
    errors = (noisy.depth_m / true.depth_m)[true.depth_m < 6] - 1
    assert (errors.mean(), errors.std()) == pytest.approx((0, 0.05), abs=0.002)
    assert noisy.labels[0].distance_m != true.labels[0].distance_m and noisy.depth_m.max() == 10


def test_odometry_noise_misleads_and_actuation_noise_moves(make):
    def ends(**noise):
        for seed in range(200):
            world = make(sight=None, noise=Noise(**noise), seed=seed)
            yield world.step(Step.FORWARD).odometry.y, world.path[-1].pose.y, len(world.path)

    felt_m, true_m, _ = np.transpose(list(ends(odometry=0.1)))
    assert (felt_m.std(), true_m.std()) == pytest.approx((0.025, 0), abs=0.004)
    felt_m, true_m, visits = np.transpose(list(ends(actuation=0.1)))
    assert felt_m == pytest.approx(true_m) and true_m.std() == pytest.approx(0.025, abs=0.004)
    assert set(visits) == {2}


def test_noise_follows_the_seed_and_each_kind_keeps_to_itself(make):
    def played(world):
        return [plain(each) for each in (world.reset(), *map(world.step, [Step.FORWARD, Step.LEFT] * 2))]

    world = make(noise=Noise(label=0.5, depth=0.1, odometry=0.1, actuation=0.1), seed=5)
    assert played(world) == played(world) != played(make(noise=world._noise, seed=6))
    played(alone := make(noise=Noise(actuation=0.1), seed=5))
    assert alone.path == world.path
