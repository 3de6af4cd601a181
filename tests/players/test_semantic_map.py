import math
from dataclasses import replace

import numpy as np
import pytest

from askway.agents.instructnav._decision import Hunch
from askway.agents.instructnav._values import action_map, intuition_map, semantic_map, trajectory_map
from askway.agents.instructnav._views import Views
from askway.core import Step
from askway.mapping.metric import Instance, SemanticMap

ALL_ROUND = [Step.RIGHT] * 12


def mapped(world, *steps, space=None):
    observation = world.reset()
    space = space or SemanticMap(observation.body)
    space.observe(observation)
    for step in steps:
        space.observe(world.step(step))
    return space


@pytest.fixture
def hall(rooms):
    """The map after a look round between the two doors, whose frame has that spot at zero."""
    return mapped(rooms.flat((0, 5, 0, 0), "objectnav"), *ALL_ROUND)


def test_detections_from_many_views_merge_into_one_object(rooms):
    space = mapped(rooms.flat((-2.5, 5, 0, 0), "objectnav"), *ALL_ROUND * 2)
    [bed] = [each for each in space.instances if each.name == "bed"]
    assert bed.sightings >= 4
    assert bed.points[:, 0].max() == pytest.approx(-2.0, abs=0.15)


def test_walls_are_obstacles_and_frontiers_lie_beyond_the_doors(hall):
    x, y, _ = hall.ground.points.T
    assert not ((np.abs(np.abs(x) - 1.05) < 0.04) & (np.abs(y) > 0.7)).any()
    frontiers = hall.ground.points[hall.frontiers.cells]
    assert (frontiers[:, 0] < -1.1).any() and (frontiers[:, 0] > 1.1).any()


def test_seeing_the_same_again_adds_nothing(rooms):
    once, thrice = (mapped(rooms.flat((-2.5, 5, 0, 0), "objectnav"), *ALL_ROUND * laps) for laps in (1, 3))
    assert len(once.instances) == len(thrice.instances) and len(thrice.trodden) == 1
    assert len(thrice.ground.points) == pytest.approx(len(once.ground.points), rel=0.02)


@pytest.mark.parametrize(
    ("act", "way"),
    [("move forward", (0, 1)), ("turn around", (0, -1)), ("turn left", (-1, 0)), ("turn right", (1, 0))],
)
def test_a_move_or_turn_values_the_floor_two_metres_that_way(hall, act, way):
    along_m = hall.ground.points[action_map(Views(hall, 0.0), act) > 0, :2] @ way
    assert len(along_m) and along_m.min() > 1 and along_m.max() < 2.7


def test_explore_values_frontiers_and_approach_nothing(hall):
    assert set(np.flatnonzero(action_map(Views(hall, 0.0), "explore"))) == set(hall.frontiers.cells)
    assert not action_map(Views(hall, 0.0), "approach").any()


@pytest.mark.parametrize("act", ["enter", "exit"])
def test_enter_and_exit_value_the_floor_past_a_door(hall, act, monkeypatch):
    door = Instance("door", (), np.zeros(3), 1.0, points=np.array([(-1.05, y, z) for y in (-0.5, 0.5) for z in (0, 2)]))
    monkeypatch.setattr(SemanticMap, "instances", [door])
    spots = hall.ground.points[action_map(Views(hall, 0.0), act) > 0]
    assert len(spots) and (spots[:, 0] < -1.0).all()


def test_a_landmark_gives_no_value_through_a_wall(rooms):
    space = mapped(
        rooms.flat((-3, 5, 0, 0), "objectnav"), *ALL_ROUND, *[Step.RIGHT] * 3, *[Step.FORWARD] * 12, *ALL_ROUND
    )
    picture = Instance("picture", (), np.zeros(3), 2.0, points=np.array([(1.85, 2.0, 1.2), (1.85, 2.1, 1.2)]))
    valued = space.ground.points[semantic_map(space, [picture]) > 0]
    assert len(valued) and not ((valued[:, 0] > 2) & (valued[:, 1] > 1)).any()


def test_trodden_floor_is_worth_least(hall):
    values = trajectory_map(hall)
    assert values[0] == 0 and (values[hall.walk_m > 1.6] == 1).all()


def test_intuition_values_its_view_counted_from_the_heading_before_the_look(hall):
    spots = hall.ground.points[intuition_map(Views(hall, math.pi / 2), Hunch(3, "")) > 0]
    assert len(spots) and (spots[:, 0] <= 0.05).all() and spots[:, 0].min() < -3


def test_holes_in_depth_add_nothing(rooms):
    observation = rooms.flat((-2.5, 5, 0, -math.pi / 2), "objectnav").reset()
    [frame] = observation.sight.frames
    space = SemanticMap(observation.body)
    for hole in (0, np.nan, np.inf):
        blind = replace(frame, depth_m=np.full_like(frame.depth_m, hole))
        space.observe(replace(observation, sight=replace(observation.sight, frames=(blind,))))
    assert frame.labels and not space.instances
