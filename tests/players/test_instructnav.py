import math
from dataclasses import replace

import numpy as np
import pytest
from fakes import Notes, Scripted
from pydantic import ValidationError

from askway.agents._frontier import FrontierAgent
from askway.agents._seeing import Seeing
from askway.agents.instructnav import InstructNav
from askway.agents.scout import Scout
from askway.core import InputError, Rules, play
from askway.language import read_request
from askway.models import Models

SEARCHERS = [InstructNav, FrontierAgent, Scout]
AT_THE_DOORS = (0, 5, 0, 0)


def walk(world, agent, instruction, steps=300):
    agent.reset(seed=0)
    trajectory = play(world, agent, None, instruction=instruction, rules=Rules(max_decisions=steps))
    assert trajectory.stopped
    return trajectory.path


def link(action, landmark="none", finished=False):
    return {"reason": "So.", "action": action, "landmark": landmark, "finished": finished}


def view(choice):
    return {"reason": "So.", "view": choice}


def with_model(world, instruction, *, chain, intuition, **settings):
    model, notes = Scripted(chain=chain, intuition=intuition), Notes()
    path = walk(world, InstructNav(models=Models(planner=model, journal=notes), **settings), instruction)
    return path, model, notes


@pytest.mark.parametrize(
    ("text", "kind", "thing"),
    [
        ("Find a bed.", "object", "bed"),
        ("TOILET", "object", "toilet"),
        ("Please look for the nearest potted plant in the house.", "object", "plant"),
        ("I need to keep my milk cold.", "need", "fridge"),
        ("Walk down the hall and find the bed on your left.", "route", None),
        ("Go on.", "route", None),
        ("Wait by the sofa", "route", None),
        ("Find the kitchen.", "route", None),
        ("Please, find the red chairs upstairs.", "object", "chair"),
        ("Go to the nearest couch", "object", "sofa"),
        ("Get a cup of coffee", "object", "cup"),
        ("Hungry!", "need", "apple"),
        ("The goal room contains a plant.", "route", None),
    ],
)
def test_routes_objects_and_needs_are_told_apart(text, kind, thing):
    request = read_request(text)
    assert (request.kind, next(iter(request.things), None)) == (kind, thing)


@pytest.mark.parametrize("agent", SEARCHERS)
def test_an_object_in_another_room_is_found(rooms, agent):
    end = walk(rooms.flat((0, 1, 0, 0), "objectnav"), agent(), "Find a bed.")[-1].pose
    assert end.x < -3.5 and 3 < end.y < 7


@pytest.mark.parametrize(
    "instruction",
    ["I need to keep my milk cold.", "Walk down the hall, turn right into the kitchen and wait at the fridge."],
)
def test_the_same_agent_meets_a_need_and_follows_a_route(rooms, instruction):
    end = walk(rooms.flat((0, 1, 0, 0), "objectnav"), InstructNav(), instruction)[-1].pose
    assert math.dist((end.x, end.y), (5.3, 5)) < 3


def test_a_search_goes_upstairs(rooms):
    end = walk(rooms.bed_upstairs((1.5, 0, 0, 0), "objectnav"), InstructNav(), "Find a bed.")[-1].pose
    assert end.z == pytest.approx(2.7, abs=0.1) and end.y > 8.4


@pytest.mark.parametrize("agent", SEARCHERS)
def test_with_no_such_object_it_stops_when_no_frontier_is_left(rooms, agent):
    path = walk(rooms.flat(AT_THE_DOORS, "objectnav"), agent(), "Find a piano.", steps=400)
    assert len(path) < 400
    assert min(each.pose.x for each in path) < -1.1 and max(each.pose.x for each in path) > 1.1


@pytest.mark.parametrize("share", [0.3, 1.0])
def test_holes_in_depth_end_in_success_or_a_stop(rooms, share):
    class Holed(InstructNav):
        def act(self, observation):
            [frame] = observation.sight.frames
            depth_m = np.where(
                rng.random((30, 40)).repeat(16, 0).repeat(16, 1) < share, np.float32("nan"), frame.depth_m
            )
            sight = replace(observation.sight, frames=(replace(frame, depth_m=depth_m),))
            return super().act(replace(observation, sight=sight))

    rng = np.random.default_rng(0)
    path = walk(rooms.flat((0, 1, 0, 0), "objectnav"), Holed(), "Find a bed.", steps=500)
    assert len(path) < 500 and (share == 1 or path[-1].pose.x < -3.5)


def test_a_way_that_is_blocked_by_something_unseen_is_given_up(rooms):
    class BehindGlass:
        """The bedroom can be seen, but not entered."""

        def __getattr__(self, name):
            return getattr(world, name)

        def step(self, action):
            pose = world.path[-1].pose
            if action.name == "FORWARD" and pose.x + 0.25 * math.sin(pose.heading) < -0.8:
                return replace(self.last, collided=True)
            self.last = world.step(action)
            return self.last

    world, agent = rooms.flat(AT_THE_DOORS, "objectnav"), InstructNav()
    acts, act = [], agent.act
    agent.act = lambda observation: acts.append(1) or act(observation)
    walk(BehindGlass(), agent, "Find a bed.", steps=600)
    assert len(acts) < 600


@pytest.mark.parametrize("agent", [InstructNav, FrontierAgent])
def test_an_empty_instruction_is_refused(rooms, agent):
    with pytest.raises(InputError, match="empty"):
        agent().check_task(replace(rooms.flat(AT_THE_DOORS, "objectnav").reset(), instruction=" "))


def test_the_report_gets_the_chain_and_five_maps_and_a_map_can_be_switched_off(rooms):
    def first_decision(**settings):
        notes = Notes()
        walk(rooms.flat((0, 1, 0, 0), "objectnav"), InstructNav(models=Models(journal=notes), **settings), "bed", 20)
        return notes[0]

    (_, text, images), (_, _, without) = first_decision(), first_decision(trajectory_map=False)
    assert text.startswith("Chain: explore") and len(images) == 5
    assert [np.array_equal(*pair) for pair in zip(images, without, strict=True)] == [True, True, False, True, False]


def test_a_model_plans_from_the_chain_and_the_labels_and_its_flag_ends_the_task(rooms):
    chain = [link("Turn_Left"), link("approach", "Bed", finished=True)]
    path, model, _ = with_model(rooms.flat(AT_THE_DOORS, "objectnav"), "I am tired.", chain=chain, intuition=[None])
    first, second = (each.text for each in model.asked("chain"))
    assert "not moved yet" in first and "- turn left" in second and "bed" in second
    assert path[-1].pose.x < -2.9


def test_a_landmark_that_was_neither_seen_nor_named_is_an_invalid_reply(rooms):
    with pytest.raises(ValidationError, match="landmark"):
        with_model(
            rooms.flat(AT_THE_DOORS, "objectnav"), "Find a piano.", chain=[link("approach", "harp")], intuition=[]
        )


def test_the_flag_is_cancelled_for_a_landmark_that_is_only_named_and_intuition_may_stop(rooms):
    world, chain = rooms.flat(AT_THE_DOORS, "objectnav"), [link("approach", "piano", finished=True)]
    path, _, notes = with_model(world, "Find a piano.", chain=chain, intuition=[view("Stop")])
    assert "flag is cancelled" in notes[0][1] and "Intuition: stop" in notes[0][1]
    assert path[-1].pose.position[:2] == pytest.approx((0, 5))


@pytest.mark.parametrize(("choice", "sign"), [(1, 1), (4, -1)])
def test_intuition_alone_steers(rooms, choice, sign):
    world, off = rooms.flat((0, 2.5, 0, 0), "objectnav"), {"action_map": False, "semantic_map": False}
    path, *_ = with_model(
        world, "Find a piano.", chain=[link("approach")], intuition=[view(choice), view("stop")], **off
    )
    assert sign * (path[-1].pose.y - 2.5) > 1


def test_a_model_that_gives_no_valid_reply_ends_the_episode_and_no_rule_stands_in(rooms):
    _, model, notes = with_model(rooms.flat(AT_THE_DOORS, "objectnav"), "Find a bed.", chain=[None], intuition=[None])
    assert len(model.asked("chain")) == 3 and "the episode ends" in notes[-1][1]
    assert not any("Chain" in text for _, text, _ in notes)


def test_without_a_chain_no_rule_tells_a_model_what_meets_a_need(rooms):
    world, model = rooms.flat(AT_THE_DOORS, "objectnav"), Scripted(intuition=[view("stop")])
    path = walk(world, InstructNav(chain=False, models=Models(planner=model)), "I am tired.")
    assert len(model.asked("intuition")) == 1 and path[-1].pose.x == pytest.approx(0)


def test_a_vision_model_gets_six_views_even_after_the_flag_was_up(rooms, monkeypatch):
    class InColour(InstructNav):
        def act(self, observation):
            frames = tuple(replace(each, rgb=np.zeros((24, 32, 3), np.uint8)) for each in observation.sight.frames)
            return super().act(replace(observation, sight=replace(observation.sight, frames=frames)))

    monkeypatch.setattr(Seeing, "labelled", lambda self, observation, *_, **__: observation)
    model = Scripted(chain=[link("approach", "bed", finished=True)], intuition=[None])
    agent = InColour(semantic_map=False, models=Models(planner=model, vision=model))
    walk(rooms.flat(AT_THE_DOORS, "objectnav"), agent, "Find a bed.", 70)
    assert len(model.asked("intuition")) > 1 and all(len(each.images) == 1 for each in model.asked("intuition"))


def test_a_model_that_goes_round_in_circles_comes_to_a_stop(rooms):
    world, model = rooms.cell((0, 1, 0, 0), views=4), Scripted(chain=[link("turn around")], intuition=[None])
    assert len(walk(world, InstructNav(models=Models(planner=model)), "Find a piano.", steps=1500)) < 1500
    assert len(model.asked("chain")) > 4
