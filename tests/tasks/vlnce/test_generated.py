import gc
import math
import random
import re
import weakref
from dataclasses import replace
from statistics import fmean

import pytest
import shapely

import askway
from askway import InputError
from askway.agents import AGENTS
from askway.core import load_plugin
from askway.language import Door, Landmark, Stretch, Tour, describe_tour
from askway.language._voice import _FURTHER_WORDS
from askway.tasks.vlnce import Vlnce
from askway.worlds.houses import OTHER_WORDS, generate_house


@pytest.fixture(scope="module")
def task():
    return Vlnce()


@pytest.fixture(scope="module")
def episodes(task):
    return task.generate(seed=3, count=50).episodes


@pytest.fixture(scope="module")
def houses(episodes):
    return {name: generate_house(int(name.removeprefix("house-"))) for name in {each.scene for each in episodes}}


def rooms_at(house, position):
    x, y, z = position
    level = (room for room in house.rooms if abs(house.storeys[room.floor].z - z) < 0.05)
    return {room.id for room in level if shapely.contains_xy(shapely.Polygon(room.corners), x, y)}


def names(kind, text):
    words = (kind, OTHER_WORDS.get(kind, kind), *_FURTHER_WORDS.get(kind, ()))
    return re.search(rf"\b({'|'.join(words)})\b", text)


def test_routes_are_as_hard_as_r2rs(episodes, houses):
    lengths_m = [shapely.LineString(each.route).length for each in episodes]
    assert 9 < fmean(lengths_m) < 12 and min(lengths_m) >= 5
    assert sum(abs(each.goal[2] - each.start.z) > 2 for each in episodes) == 10
    for each in episodes:
        assert len(set().union(*(rooms_at(houses[each.scene], spot) for spot in each.locations))) >= 2


def test_instructions_are_varied(episodes):
    words = [re.findall(r"[a-z]+", each.instruction.lower()) for each in episodes]
    assert 25 < fmean(map(len, words)) < 45
    assert len(set().union(*words)) > 150
    assert len({tuple(each[:3]) for each in words}) > 25


def test_instructions_are_true_of_the_stairs_and_the_goal(episodes, houses):
    stairs = r"(the (stairs|steps|staircase)|stairs\b(?! hall))"
    up = rf"\bup ?{stairs}|{stairs} up|climb|ascend"
    down = rf"\bdown ?{stairs}|{stairs} down|descend"
    for each in episodes:
        text, house, rise_m = each.instruction.lower(), houses[each.scene], each.goal[2] - each.start.z
        assert (bool(re.search(up, text)), bool(re.search(down, text))) == (rise_m > 2, rise_m < -2), text
        ending = text[max(text.rfind(word) for word in ("stop", "wait", "stand ")) - 60 :]
        if not re.search("top|bottom|inside|outside|entrance|you enter|as soon as", ending.replace("stop", "")):
            level = (thing for thing in house.objects if 0 <= thing.pose.z - each.goal[2] + 0.01 < 2.4)
            near = (
                thing for thing in level if shapely.Polygon(thing.corners).distance(shapely.Point(each.goal)) < 1.21
            )
            assert any(names(thing.kind, text) for thing in near), text


@pytest.mark.parametrize("seed", range(25))
def test_the_speaker_keeps_sides_and_order(seed):
    def tour(side, sign):
        door = Door(into=("kitchen",), side=side, number=2)
        passing = (Landmark(names=("piano",), side=side),)
        hall = {"room": ("hallway",), "in_hall": True, "length_m": 4, "turn_rad": sign * math.pi / 2}
        stretches = Stretch(**hall, passing=passing, reaching=Landmark(names=("clock",))), Stretch(**hall, door=door)
        return describe_tour(Tour(stretches=stretches, by=Landmark(names=("fridge",))), rng=random.Random(seed))

    left, right = tour("left", -1), tour("right", 1)
    assert left.replace("left", "right") == right and "right" not in left and left.count("left") >= 3
    assert left.find("piano") < left.index("clock") < left.index("second") < left.index("fridge")


def test_a_seed_stands_for_one_series(task, episodes):
    few = Vlnce().generate(seed=3, count=7)
    assert few.episodes == episodes[:7]
    assert few.fingerprint == task.generate(seed=3, count=7).fingerprint != task.generate(seed=3, count=8).fingerprint
    assert re.fullmatch(r"vlnce-v1-[0-9a-f]{16}", few.fingerprint) and few.language == "generated"
    assert Vlnce().generate(seed=4, count=1).episodes[0].scene != episodes[0].scene


def test_the_control_changes_only_the_words(episodes):
    scene_of = {each.instruction: each.scene for each in episodes}
    for own, swapped in zip(episodes, Vlnce(instructions="swapped").generate(seed=3, count=6).episodes, strict=False):
        assert replace(swapped, instruction=own.instruction) == own
        assert scene_of[swapped.instruction] != own.scene


@pytest.mark.parametrize("preset", ["r2r", "rxr"])
def test_the_expert_succeeds_up_and_down_stairs(task, episodes, preset):
    task, venues = Vlnce(preset=preset), task._venues
    task._venues = venues  # Both presets walk in the same two houses.
    rises = {math.copysign(1, rise): each for each in episodes if abs(rise := each.goal[2] - each.start.z) > 2}
    assert len(rises) == 2
    for episode in rises.values():
        world = task.world(episode, seed=0)
        world.eyes = None
        assert world.remaining_m >= 5
        for _ in range(200):
            if world.remaining_m > 0.2:
                world.step(world.expert())
        assert world.remaining_m <= 0.2


def test_only_the_latest_houses_stay_in_memory(task, episodes):
    firsts = list({each.scene: each for each in episodes}.values())[:3]
    renderers = [weakref.ref(task.scenery(each).renderer) for each in firsts]
    gc.collect()
    assert [each() is not None for each in renderers] == [False, True, True]


def test_a_run_in_a_generated_house_is_reported_and_exported(tmp_path):
    run = askway.run("vlnce", agent="shortest", limit=2, out=tmp_path / "run")
    assert (run.errors, run.metrics["sr"]) == (0, 1) and run.metrics["spl"] > 0.95
    assert run.labels.items() >= {"sight": "labels", "language": "generated", "privileged": "agent"}.items()
    assert run.report.is_file() and askway.export(run.folder, to=tmp_path / "out.json").is_file()


def test_episodes_are_generated_in_a_users_mesh(shared_data):
    task = Vlnce(scene=shared_data.parent / "assets/aws-small-house/small_house.glb")
    episodes = task.generate(seed=0, count=3).episodes
    assert "note" not in task.prepare(episodes)
    assert re.search("tv|sofa|couch|curtain|table|chandelier", " ".join(each.instruction for each in episodes))
    for episode in episodes:
        scores = task.measure(episode, task.play(episode, load_plugin("agent", "shortest", AGENTS)(), None, seed=0))
        assert scores["sr"] == 1 and scores["tl"] > 4.7 and scores["ndtw"] > 0.9


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"settings": {"scene": "nowhere.glb"}}, r"Cannot read nowhere\.glb"),
        ({"settings": {"up": "z"}}, "up does not go with generated houses"),
        ({"sight": "captions"}, "labels"),
    ],
)
def test_mistakes_are_refused(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        askway.run("vlnce", agent="shortest", limit=1, out=tmp_path / "run", **options)


def test_a_mesh_with_no_long_walk_is_refused(meshes):
    with pytest.raises(InputError, match="no walk of 5 m"):
        Vlnce(scene=meshes / "flat.glb", scale=0.3).generate(seed=0, count=1)
