import math

import numpy as np
import pytest

from askway.agents.scout import Scout
from askway.core import Rules, Step, play
from askway.mapping.metric import MetricMap
from askway.tasks.vlnce import Vlnce
from askway.worlds import Noise


def end_of(world, instruction):
    scout = Scout()
    scout.reset(seed=0)
    trajectory = play(world, scout, None, instruction=instruction, rules=Rules(max_decisions=500))
    assert trajectory.stopped
    return trajectory.path[-1].pose


def ground_after_a_look_round(world):
    observation = world.reset()
    metric = MetricMap(observation.body)
    for _ in range(24):
        metric.observe(observation)
        observation = world.step(Step.RIGHT)
    return metric.ground()


def test_the_map_has_the_floor_in_sight_and_frontiers_at_the_doors(rooms):
    ground = ground_after_a_look_round(rooms.flat((0, 2, 0, 0)))
    points = ground.points + np.array([0, 2, 0])
    assert np.abs(points[:, 2]).max() < 0.15
    assert np.abs(points[points[:, 1] < 4.4, 0]).max() < 1.05
    assert (np.abs(points[:, 0]) < 1).sum() * 0.01 == pytest.approx(2 * 9, rel=0.15)
    beyond_doors = points[ground.frontier & (np.abs(points[:, 0]) > 1), 0]
    assert beyond_doors.min() < 0 < beyond_doors.max()


def test_the_map_climbs_stairs(rooms):
    x, y, z = ground_after_a_look_round(rooms.loft((-0.4, 0, 0, 0))).points.T
    assert z.max() > 0.8
    on_flight = (np.abs(x) < 0.3) & (y > 3.1) & (y < 4.2)
    assert z[on_flight] == pytest.approx((y[on_flight] - 3) / 0.27 * 0.18 + 0.09, abs=0.25)


@pytest.mark.parametrize("preset", ["r2r", "rxr"])
@pytest.mark.parametrize(
    ("instruction", "end"),
    [
        ("Walk down the hall, turn left into the bedroom and stop by the bed.", (-4, 5)),
        ("Walk down the hall, turn right into the kitchen and wait at the fridge.", (4.5, 5)),
    ],
)
def test_the_words_choose_the_door(rooms, preset, instruction, end):
    pose = end_of(rooms.flat((0, 0, 0, 0), preset), instruction)
    assert math.dist((pose.x, pose.y), end) < 2.5


def test_it_copes_with_every_kind_of_noise(rooms):
    noise = Noise(label=0.2, depth=0.02, actuation=0.1, odometry=0.02)
    pose = end_of(rooms.flat((0, 0, 0, 0), noise=noise), "Go down the hall, turn left and stop by the bed.")
    assert math.dist((pose.x, pose.y), (-4, 5)) < 2.5


@pytest.mark.parametrize(
    ("start", "instruction", "z"),
    [
        ((1.5, 0, 0, 0), "Go up the stairs and stop at the top.", 2.7),
        ((-0.4, 10, 2.7, math.pi), "Go down the stairs and wait at the bottom.", 0),
    ],
)
def test_it_takes_the_stairs(rooms, start, instruction, z):
    assert end_of(rooms.loft(start), instruction).z == pytest.approx(z, abs=1)


def test_another_episodes_instruction_at_least_halves_its_successes():
    successes = {}
    for instructions in ("own", "swapped"):
        task = Vlnce(instructions=instructions)
        episodes = task.generate(seed=1000, count=5).episodes
        task.prepare(episodes)
        scores = [task.measure(each, task.play(each, Scout(), None, seed=0)) for each in episodes]
        successes[instructions] = sum(each["sr"] for each in scores)
    assert successes["own"] >= max(4, 2 * successes["swapped"])


@pytest.mark.parametrize("error", [0.1, 1.0])
def test_heavy_depth_noise_is_filtered_and_never_fatal(rooms, error):
    pose = end_of(
        rooms.flat((0, 0, 0, 0), noise=Noise(depth=error)), "Go down the hall, turn left and stop by the bed."
    )
    assert error > 0.1 or math.dist((pose.x, pose.y), (-4, 5)) < 3
