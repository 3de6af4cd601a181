import json
import math
import random
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import askway
from askway import InputError
from askway.agents.learned._controller import Controller
from askway.core import Body, Frame, Label, Observation, Pace, Step
from askway.geometry import Pose
from askway.mapping.waypoints import WaypointGenerator
from askway.scenes import Camera
from askway.tasks.inquiry import Inquiry, write_episodes
from askway.tasks.vlnce import Vlnce
from askway.worlds import as_move, offset_of

torch = pytest.importorskip("torch", reason="needs the extra: pip install 'askway[learn]'")

from askway.agents.learned import BevBert, EtpNav  # noqa: E402
from askway.agents.strider import Strider  # noqa: E402
from askway.learning import Vocabulary  # noqa: E402
from askway.learning.continuous import CELL, GhostWalk, Prediction, load_continuous, look_of  # noqa: E402
from askway.learning.continuous._look import GROUND, SOLID  # noqa: E402
from askway.learning.continuous._rows import rows_of  # noqa: E402
from askway.training.continuous._tapes import recorded_tape  # noqa: E402
from askway.training.continuous._teacher import taught_tapes  # noqa: E402

WORDS = Vocabulary.of(["sofa wall"], least=1)


def ring(size=64, views=4):
    """A floor, with the face of a sofa 2.1 m to the right of a camera that faces +y."""
    frames = []
    for bearing in np.arange(views) * math.tau / views:
        rays = Camera(Pose(heading=bearing), width=size, height=size).rays()
        to_floor = np.where(rays[..., 2] < 0, -1.25 / rays[..., 2], np.inf)
        to_sofa = np.where(rays[..., 0] > 1e-6, 2.1 / np.maximum(rays[..., 0], 1e-6), 99)
        is_sofa = (to_sofa < to_floor) & (np.abs(rays[..., 1] * to_sofa) < 0.4) & (rays[..., 2] * to_sofa < -0.3)
        frames.append(
            Frame(
                bearing_rad=float(bearing),
                fov_rad=math.pi / 2,
                height_m=1.25,
                depth_m=np.where(is_sofa, to_sofa, to_floor).clip(0, 10).astype(np.float32),
                labels=(Label("sofa", math.pi / 2, 2.1),) * bool(is_sofa.any()),
                masks=(is_sofa - 1).astype(np.int16),
            )
        )
    return frames


@pytest.mark.parametrize(("size", "views"), [(64, 4), (256, 4), (128, 12)])
def test_a_look_is_the_same_from_any_ring_of_cameras(size, views):
    look = look_of(ring(size, views), Pose())
    rings, bearings = np.nonzero(look.planes()[SOLID])
    assert set(rings) == {8} and 25 <= bearings.min() < 30 < bearings.max() <= 35
    assert look.planes()[GROUND, 7].all() and not look.planes()[GROUND, 10, 30]
    assert look.words == (("sofa",),)


def test_four_cameras_give_the_skeleton_that_twelve_do():
    four, twelve = (WaypointGenerator()(ring(128, views)).region for views in (4, 12))
    assert (four == twelve).mean() > 0.99


def test_the_birds_eye_grid_turns_with_the_body_and_keeps_what_a_neighbour_saw():
    before, blind = look_of(ring(), Pose()), [replace(each, depth_m=0 * each.depth_m) for each in ring()]
    now = look_of(blind, Pose(-1, 0, 0, math.pi / 2))
    rows = rows_of(now, np.array([[0, 1.0, 0]]), WORDS, [now, before])
    (cell,) = np.flatnonzero(rows.kinds == CELL)
    assert rows.words[cell, 0] == WORDS.number("sofa")
    assert (rows.headings[cell], 4 * rows.shapes[cell, 2]) == pytest.approx((math.pi / 2, 3))
    assert CELL not in rows_of(now, np.array([[0, 1.0, 0]]), WORDS, [now, replace(before, pose=Pose(z=3))]).kinds


def test_suppression_keeps_the_five_highest_peaks_that_are_apart():
    logits = torch.full((1, 120, 12), -20.0)
    for height, bearing in enumerate((50, 70, 90, 30, 10, 117, 0)):
        logits[0, bearing, 7] = height / 2
    (found,) = Prediction(logits, torch.zeros(1, 120), torch.zeros(1, 120, 3)).waypoints()
    assert np.degrees(np.arctan2(found[:, 0], found[:, 1])) == pytest.approx([0, 30, 90, -90, -150], abs=0.01)
    assert np.hypot(found[:, 0], found[:, 1]) == pytest.approx(2, abs=0.01)


def visit(walk, x, y, waypoints):
    look = look_of(ring(16), Pose(x, y))
    walk.stand(look, walk.ghost_near(look.pose.position))
    walk.see(look.pose, rows_of(look, np.array([(*each, 0.0) for each in waypoints]), WORDS))
    walk.remember(10 * len(walk.trail) + 1, len(walk.trail) + 1)
    return walk


def test_ghosts_merge_within_half_a_metre_and_can_be_gone_back_to():
    walk = visit(GhostWalk(), 0, 0, [(0, 2), (2, 1), (-2, 0)])
    visit(walk, 0, 2.2, [(2, -0.8), (0, 2)])
    assert walk.positions[:, :2].tolist() == [
        pytest.approx(each) for each in [[0, 0], [0, 2.2], [2, 1.2], [-2, 0], [0, 4.2]]
    ]
    assert walk.steps == [1, 2, 0, 0, 0] and np.isfinite(walk.distances_m).all()
    assert walk.route_to(3)[:, :2].tolist() == [[0, 0], [-2, 0]]


def test_a_place_that_no_waypoint_foretold_joins_the_map_and_a_fork_leaves_no_trace():
    walk = visit(GhostWalk(), 0, 0, [(0, 2)])
    fork = visit(walk.fork(), 3, 0, [(-3, 2)])
    assert fork.steps == [1, 0, 2] and fork.distances_m[2, 0] == 3 and fork.came_by.visit == 1
    assert walk.steps == [1, 0] and len(walk.glimpses[1]) == len(walk.looks) == 1


def test_the_controller_turns_then_walks_and_probes_its_way_round_a_post():
    controller, pose, body, collided, steps = Controller(), Pose(), Body(), False, []
    controller.follow(np.array([[2.0, 0, 0]]))
    while step := controller.step(Observation(odometry=pose, body=body, collided=collided)):
        x, y = pose.position[:2] + offset_of(pose, move := as_move(step, body))
        collided = math.dist((x, y), (1, 0)) < 0.2
        pose = pose if collided else Pose(x, y, 0, pose.heading + move.turn_rad)
        steps.append((step, collided))
    assert steps[:7] == [(Step.RIGHT, False)] * 6 + [(Step.FORWARD, False)]
    assert (Step.FORWARD, True) in steps and math.dist((pose.x, pose.y), (2, 0)) < 0.2


def test_a_robot_that_cannot_go_sideways_turns_first():
    controller = Controller()
    controller.follow(np.array([[3.0, 0, 0]]))
    move = controller.move(Observation(body=Body(pace=Pace(sideways=False))), 1.0)
    assert (move.forward_m, move.right_m, move.turn_rad) == pytest.approx((0, 0, math.pi / 2))
    assert controller.move(Observation(body=Body(pace=Pace())), 1.0).right_m == pytest.approx(1)
    assert controller.ahead(Pose(), np.array([1.0, 5.0])).tolist() == [[1, 0], [5, 0]]


@pytest.fixture(scope="module")
def house():
    task = Vlnce(views=4)
    return task, task.generate(seed=3, count=1).episodes[0]


def test_the_teacher_hops_to_the_goal_by_straight_walks(house):
    task, episode = house
    world, more = task.world(episode, seed=0), list(task.practice(episode.scene, 4, random.Random(0)))
    tapes = taught_tapes(world, more, random.Random(0))
    assert len(tapes) >= 3 and all(len(set(tape.texts)) > 1 for tape in tapes)
    for tape in tapes:
        own = next(each for each in more if each.instruction == tape.texts[0])
        assert math.dist(own.start.places(tape.spots[-1].look.pose.position), own.goal) < 0.7
        assert tape.spots[-1].hop is None and all(np.linalg.norm(each.hop) < 3 for each in tape.spots[:-1])


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return cache(lambda model: askway.train(model, preset="tiny", out=tmp_path_factory.mktemp(model), device="cpu"))


@pytest.mark.parametrize("agent", [EtpNav, BevBert])
def test_a_tiny_one_learns_and_plays_with_either_kind_of_waypoint(trained, house, agent):
    weights, (task, episode) = trained(agent._model).weights, house
    log = [json.loads(line)["losses"] for line in weights.with_name("log.jsonl").read_text().splitlines()]
    assert log[1]["waypoints"] < log[0]["waypoints"] and log[3]["action"] < log[2]["action"]
    assert "masked words" in log[2] and ("masked cells" in log[2]) == (agent is BevBert)
    own, strider = (task.play(episode, agent(weights, kind), None, seed=0) for kind in ("learned", "skeleton"))
    assert own.stopped and strider.stopped and own.path != strider.path


def test_strider_hops_between_learned_waypoints(trained, house):
    task, episode = house
    agent = Strider(waypoints="learned", weights=trained("etpnav").weights, max_hops=3)
    assert task.measure(episode, task.play(episode, agent, None, seed=0))["tl"] > 1
    assert agent.provenance["model"] == "etpnav"


@pytest.fixture(scope="module")
def towns(tmp_path_factory):
    folder, small = tmp_path_factory.mktemp("towns"), {"people": 40, "cars": 4}
    episodes = [Inquiry(town_size=4, **small).generate(seed=seed, count=1).episodes[0] for seed in (0, 1)]
    write_episodes([replace(each, id=str(number)) for number, each in enumerate(episodes)], folder / "two.json")
    settings = small | {"instructions": "own"}
    return askway.record(
        "inquiry", episodes=folder / "two.json", out=folder / "set", size_px=32, settings=settings
    ).folder


def test_fine_tuning_on_recordings_teaches_the_town_and_cuts_the_open_loop_error(trained, towns, tmp_path):
    before = trained("bevbert").weights
    after = askway.train("bevbert", recordings=towns, weights=before, preset="tiny", out=tmp_path, device="cpu").weights
    (old, _), (new, header) = load_continuous(before, "bevbert"), load_continuous(after, "bevbert")
    known = old.navigator.vocabulary.words
    assert header.vocabulary[: len(known)] == known and "crossing" in header.vocabulary[len(known) :]
    assert new.config.is_paced and not old.config.is_paced and header.provenance["task"] == "inquiry"
    errors = [
        askway.open_loop(towns, agent="bevbert", settings={"weights": each}).metrics["l2"] for each in (before, after)
    ]
    assert errors[1] < 0.8 * errors[0]
    task = Inquiry(town_size=4, people=40, cars=4, max_steps=6)
    episode = task.generate(seed=0, count=1).episodes[0]
    assert task.measure(episode, task.play(episode, BevBert(after), None, seed=0))["tl"] > 1


def test_a_tape_of_a_recording_has_its_future(towns):
    spots = recorded_tape(askway.open_recordings(towns)[0]).spots
    gone_m = np.array([each.gone_m for each in spots if each.hop is not None])
    assert spots[-1].hop is None and np.median(gone_m, axis=0) == pytest.approx([1.8, 3.6, 5.4], abs=0.3)


def test_mistakes_name_their_cure(trained, house, towns, tmp_path):
    weights = trained("etpnav").weights
    for make, words in [
        (EtpNav, "askway train etpnav"),
        (lambda: BevBert(weights), "holds the weights of etpnav"),
        (lambda: Strider(weights=weights), "waypoints=learned"),
        (lambda: Vlnce().play(house[1], EtpNav(weights), None, seed=0), "see all round"),
        (lambda: askway.train("duet", recordings=towns, out=tmp_path), "Only etpnav and bevbert"),
        (lambda: askway.train("etpnav", recordings=towns, task="vlnce", out=tmp_path), "Leave out --task"),
        (lambda: askway.train("etpnav", recordings=towns, sight="pixels", out=tmp_path), "depth and labels"),
        (
            lambda: askway.train("etpnav", recordings=towns, weights=weights, settings={"width": 8}, out=tmp_path),
            "size",
        ),
    ]:
        with pytest.raises(InputError, match=words):
            make()
