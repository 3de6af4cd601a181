import json
import math
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

import askway
from askway import InputError
from askway.agents._baselines import ShortestAgent
from askway.agents.scout import Scout
from askway.cli._commands import app
from askway.core import Ask, Move, RuleError, Step, Stop
from askway.guides.passers_by import PassersBy
from askway.tasks.inquiry import Inquiry, write_episodes
from askway.worlds.town.visit import length_m

SMALL = {"town_size": 4, "people": 60, "cars": 8}
EXACT = {"vague_rate": 0, "wrong_rate": 0, "unknown_rate": 0}


@cache
def small():
    task = Inquiry(**SMALL, **EXACT)
    return task, task.generate(seed=3, count=6).episodes


def alike(**settings):
    """A task with other settings, which shares the town that is already built."""
    task = Inquiry(**SMALL | EXACT | settings)
    task._kept = small()[0]._kept
    return task


class Scripted:
    def __init__(self, *actions):
        self.actions = actions

    def reset(self, *, seed):
        self.coming, self.seen = iter(self.actions), []

    def act(self, observation):
        self.seen.append(observation)
        return next(self.coming, Stop())


def played(agent, number=0, guide=None, task=None, episode=None):
    task, episode = task or small()[0], episode or small()[1][number]
    trajectory = task.play(episode, agent, guide, seed=0)
    return trajectory, task.measure(episode, trajectory)


def test_episodes_are_long_walks_to_named_shops_and_a_smaller_set_begins_a_larger():
    task, episodes = small()
    assert task.generate(seed=3, count=2).episodes == episodes[:2]
    assert all(40 <= length_m(np.array(each.route)) <= 85 for each in episodes)
    assert all(each.instruction.startswith(f"Find {each.shop}. ") for each in episodes)


def test_six_cameras_give_names_but_read_only_signs_that_are_near():
    played(agent := Scripted())
    sight = agent.seen[0].sight
    aims = [(round(math.degrees(each.bearing_rad)), round(math.degrees(each.pitch_rad))) for each in sight.frames]
    assert aims == [(0, 0), (90, 0), (-180, 0), (-90, 0), (0, 90), (0, -90)]
    assert {"person", "pavement", "road", "building"} <= {label.name for label in sight.labels}
    signs = [label for label in sight.labels if label.name in ("shop sign", "street sign")]
    read_m, unread_m = ([sign.distance_m for sign in signs if bool(sign.text) == is_read] for is_read in (True, False))
    assert max(read_m) < min(unread_m)


def test_fog_shortens_sight_and_pales_the_images():
    task, (episode, *_) = small()

    def look(conditions, sight):
        changed = replace(episode, occasion=replace(episode.occasion, conditions=conditions))
        return task._world(changed, sight).reset().sight

    furthest_m = {each: max(label.distance_m for label in look(each, "labels").labels) for each in ("clear", "fog")}
    assert furthest_m["fog"] < 15 * math.sqrt(2) < furthest_m["clear"]
    clear, foggy = (np.stack([frame.rgb for frame in look(each, "pixels").frames[:4]]) for each in ("clear", "fog"))
    assert foggy.std() < clear.std()


def test_a_move_is_capped_at_a_brisk_walk_and_stops_at_a_wall():
    task, (episode, *_) = small()
    world = task._world(episode, None)
    expert = world.expert()
    moved = world.step(Move(1e6 * expert.forward_m, 1e6 * expert.right_m)).odometry
    assert 0 < math.hypot(moved.x, moved.y) <= 1.8 + 1e-9
    world = alike(people=1, cars=0)
    world._kept = None
    world = world._world(replace(episode, occasion=replace(episode.occasion, informer=0)), None)
    assert any(world.step(Move(-1.8)).collided or world.ended for _ in range(100))
    with pytest.raises(RuleError, match="cannot look up"):
        world.step(Step.LOOK_UP)


def test_walking_into_someone_ends_the_episode():
    occasion = small()[1][0].occasion
    offset = replace(occasion.start, x=occasion.informer_at[0], y=occasion.informer_at[1]).relative_to(occasion.start)
    trajectory, scores = played(Scripted(Move(offset.y, offset.x), Move()))
    assert [visit.hit for visit in trajectory.path] == [None, "person"]
    assert (scores["collision_rate"], scores["sr"], trajectory.stopped) == (1, 0, False)


def test_only_someone_near_can_be_asked_and_the_first_directions_are_free():
    task, episodes = small()
    agent = Scripted(Ask(f"Where is {episodes[0].shop}?"), *[Move()] * 60)
    trajectory, scores = played(agent, guide=PassersBy(**EXACT))
    assert scores["ndi"] == 1 and played(Scripted())[1]["ndi"] == 0
    assert episodes[0].shop in agent.seen[1].instruction and len(trajectory.dialog[0].answer.split()) > 8
    moments = task.scenery(episodes[0]).moments(trajectory)
    here = trajectory.path[0].pose.position[:2]
    is_near = [np.linalg.norm(each.people[each.is_out, :2] - here, axis=1).min() <= 4 for each in moments[1:]]
    could_ask = [each.can_ask for each in agent.seen[2:]]
    assert False in could_ask and all(near for near, could in zip(is_near, could_ask, strict=True) if could)


@pytest.mark.parametrize("robot", [{}, {"sideways": False, "turn_deg_s": 90}], ids=["usual", "wheeled"])
def test_the_expert_arrives_without_a_hit(robot):
    task = alike(**robot)
    task.world = lambda episode, seed: task._world(episode, None)
    for number in range(6):
        trajectory, scores = played(ShortestAgent(), number, task=task)
        assert (scores["sr"], scores["collision_rate"]) == (1, 0) and scores["spl"] > 0.85
        steps = [after.pose.relative_to(before.pose) for before, after in pairwise(trajectory.path)]
        assert not robot or all(abs(each.x) < 1e-6 and abs(each.heading) <= math.pi / 2 + 1e-6 for each in steps)


def test_scout_follows_true_directions_on_its_own():
    assert sum(played(Scout(), number)[1]["sr"] for number in range(3)) >= 2


def test_scout_goes_up_to_someone_when_the_first_person_does_not_know():
    episode = small()[1][0]
    lost = replace(episode, instruction=f"Find {episode.shop}. Sorry, I have no idea, I'm not from round here.")
    trajectory, scores = played(Scout(), guide=PassersBy(**EXACT), episode=lost)
    assert scores["sr"] == 1 and episode.shop in trajectory.dialog[0].question


def test_the_other_branch_is_no_success():
    task, episodes = small()
    episode, town = episodes[1], task._own_host(episodes[1]).town
    doors = [each.position for each in town.map.landmarks if each.text == episode.shop]
    standing = task.standstill(episode)
    ends = [replace(standing.path[0], pose=replace(episode.occasion.start, x=x, y=y)) for x, y in doors]
    successes = [task.measure(episode, replace(standing, path=(end,), stopped=True))["sr"] for end in ends]
    assert sorted(successes) == [0, 1]


def test_swapped_directions_keep_the_goal_and_asked_ones_make_a_question_free():
    _, episodes = small()
    swapped = alike(instructions="swapped")._as_set(episodes[0], episodes[1])
    assert episodes[1].shop not in swapped.instruction and swapped.instruction != episodes[0].instruction
    assert swapped.instruction.startswith(f"Find {episodes[0].shop}. ") and swapped.route == episodes[0].route
    task = alike(instructions="asked")
    bare = task._as_set(episodes[0], episodes[0])
    _, scores = played(Scripted(Ask("Which way?")), guide=PassersBy(), task=task, episode=bare)
    assert bare.instruction == f"Find {bare.shop}." and scores["ndi"] == 0


@pytest.fixture
def episode_file(tmp_path):
    write_episodes(small()[1][:2], file := tmp_path / "episodes.json")
    return file


def test_episodes_come_back_from_their_file(episode_file):
    value = json.loads(episode_file.read_text())
    value["episodes"][0] |= {"shop": value["episodes"][0]["shop"].upper(), "layout": "Grid"}
    episode_file.write_text(json.dumps(value, indent=1), encoding="utf-8-sig", newline="\r\n")
    found = alike(town_size=5).read(episode_file).episodes
    assert [replace(each, split="generated") for each in found] == list(small()[1][:2])


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"shop": "Nowhere Books"}, "episode 1: .* has no shop named 'Nowhere Books'"),
        ({"shop_near": None}, "has branches at"),
        ({"shop_near": [900, 900]}, "has branches at"),
        ({"wether": "fog"}, "wether"),
        ({"informer": 9999}, "Raise people"),
        ({"start": [900, 900]}, "not on free pavement"),
        ({"weather": "snow"}, "weather .* is 'snow'"),
    ],
)
def test_faults_in_an_episode_file_are_named(episode_file, change, said):
    value = json.loads(episode_file.read_text())
    value["episodes"][1] |= change
    episode_file.write_text(json.dumps(value))
    with pytest.raises(InputError, match=said):
        alike(town_size=5).read(episode_file)


def test_a_walk_scores_the_same_from_its_file_and_a_forged_one_is_refused(tmp_path):
    task, (episode, *_) = small()
    expert, _ = played(ShortestAgent())
    file = tmp_path / "walks.json"

    def scored(walk):
        file.write_text(json.dumps(task.submission([(episode, expert)]) | {"walks": [walk]}))
        return task.measure(episode, task.read_predictions(file, [episode])[0])

    (walk,) = task.submission([(episode, expert)])["walks"]
    assert scored(walk) == task.measure(episode, expert)
    assert scored(walk | {"poses": [walk["poses"][0], [*episode.occasion.informer_at, 0]]})["collision_rate"] == 1
    for poses, said in ((walk["poses"][::2], "is longer than"), (walk["poses"][3:], "does not begin")):
        with pytest.raises(InputError, match=said):
            scored(walk | {"poses": poses})
    file.write_text(json.dumps(task.submission([(episode, expert)])))
    with pytest.raises(InputError, match="turns too fast or goes sideways"):
        alike(sideways=False).read_predictions(file, [episode])


def test_the_free_directions_name_shops_that_are_there(tmp_path):
    value = json.loads((Path(__file__).parents[3] / "benchmarks" / "free_directions.json").read_text())
    assert len(value["episodes"]) == 30
    (file := tmp_path / "some.json").write_text(json.dumps(value | {"episodes": value["episodes"][3:6]}))
    assert all(40 <= length_m(np.array(each.route)) <= 85 for each in Inquiry().read(file).episodes)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"people": 1000}, "room for"),
        ({"speed_m_s": 0.26}, "--set max_steps="),
        ({"people": 0}, "1 to 5,000 people"),
        ({"robot_width_m": 2}, "no shop can be reached"),
        ({"wrong_rate": 0.9, "vague_rate": 0.5}, "wrong_rate"),
        ({"avatars": "nowhere.glb"}, "no .gltf or .glb file"),
    ],
)
def test_impossible_settings_are_refused(tmp_path, settings, said):
    with pytest.raises(InputError, match=said):
        askway.run("inquiry", limit=1, settings=SMALL | settings, out=tmp_path)


def test_players_are_refused_where_they_cannot_play(tmp_path):
    for task, guide, said in (("inquiry", "remote", "only houses"), ("dialnav", "passers-by", "only towns")):
        with pytest.raises(InputError, match=said):
            askway.run(task, guide=guide, out=tmp_path)
    with pytest.raises(InputError, match="--sight labels"):
        Inquiry(sight="pixels").check_players(Scout(), None)


def test_the_command_scores_walks_and_says_with_which_settings(episode_file):
    task, (first, second, *_) = small()
    walks = episode_file.with_name("walks.json")
    walks.write_text(json.dumps(task.submission([(first, played(Scripted())[0]), (second, task.standstill(second))])))
    pairs = [f"--set={key}={value}" for key, value in SMALL.items()]
    said = CliRunner().invoke(app, ["score", "inquiry", str(walks), "--episodes", str(episode_file), "--json", *pairs])
    result = json.loads(said.stdout)
    assert (result["episodes"], result["metrics"]["sr"], result["labels"]["cars"]) == (2, 0, "8")
