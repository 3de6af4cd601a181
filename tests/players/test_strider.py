import math
from dataclasses import replace

import numpy as np
import pytest
from fakes import Notes, Scripted

import askway
from askway.agents.strider import Strider
from askway.core import InputError, Rules, play
from askway.language import split_subtasks
from askway.mapping.waypoints import WaypointGenerator
from askway.models import Models, OpenModel

LEFT = "Walk down the hall, turn left into the bedroom and stop by the bed."
RIGHT = "Walk down the hall, turn right into the kitchen and wait at the fridge."


def walk(world, instruction, **settings):
    notes = Notes()
    strider = Strider(models=Models(journal=notes, **settings.pop("models", {})), **settings)
    strider.reset(seed=0)
    trajectory = play(world, strider, None, instruction=instruction, rules=Rules(max_decisions=500))
    assert trajectory.stopped
    return trajectory, notes


def waypoints(world, **options):
    return WaypointGenerator(**options)(world.reset().sight.frames).points


def test_a_hall_has_a_waypoint_each_way(rooms):
    points = waypoints(rooms.flat((0, 1.5, 0, 0), views=12))
    assert {round(each.bearing_rad / math.pi) % 2 for each in points} == {0, 1}
    assert all(1 < each.distance_m <= 2 and abs(each.offset[0]) < 0.9 for each in points)


@pytest.mark.parametrize("views", [4, 6, 12])
def test_each_door_gets_a_waypoint(rooms, views):
    spots = [each.offset for each in waypoints(rooms.flat((0, 5, 0, 0), views=views))]
    assert all(any(side * x > 1.1 and abs(y) < 1 for x, y, _ in spots) for side in (-1, 1))


def test_only_the_published_method_walks_over_furniture(rooms):
    def on_the_bed(**options):
        return any(each.offset[0] < -0.9 and abs(each.offset[1]) < 1 for each in waypoints(world, **options))

    world = rooms.flat((-3.6, 5, 0, 0), views=12)
    region = WaypointGenerator(method="paper")(world.reset().sight.frames).region
    assert region[len(region) // 2 - 50, len(region) // 2]
    assert not on_the_bed()
    assert not on_the_bed(method="fan")


def test_degrees_choose_ends_or_junctions(rooms):
    world = rooms.flat((0, 3.6, 0, 0), views=12)
    ends, junctions = (waypoints(world, method="paper", degree=each, radius_m=3) for each in ("1", ">2"))
    assert junctions
    assert not set(ends) & set(junctions)
    assert len(waypoints(world, method="paper", degree="!=2", radius_m=3)) >= max(len(ends), len(junctions))


@pytest.mark.parametrize(("start", "sign"), [((-0.4, 2.5, 0, 0), 1), ((-0.4, 7.4, 2.7, math.pi), -1)])
def test_stairs_are_seen(rooms, start, sign):
    ahead = [each for each in waypoints(rooms.loft(start, views=12)) if abs(each.bearing_rad) < 0.4]
    assert max(sign * each.rise_m for each in ahead) > 0.3


def test_a_known_obstacle_below_the_view_is_avoided(rooms):
    frames = rooms.flat((0, 1.5, 0, 0), views=12).reset().sight.frames
    across_the_hall = [(x, 0.5) for x in np.linspace(-1, 1, 41)]
    assert all(each.offset[1] < 0.5 for each in WaypointGenerator()(frames, obstacles=across_the_hall).points)


def test_tilted_frames_are_refused(rooms):
    frames = rooms.flat((0, 1.5, 0, 0)).reset().sight.frames
    with pytest.raises(ValueError, match="level"):
        WaypointGenerator()([replace(frames[0], pitch_rad=0.5)])


def test_subtasks_keep_the_words_and_join_a_turn_to_its_walk():
    text = "Exit the room, turn left and go past the table and chairs. Then wait there."
    assert split_subtasks(text) == ("Exit the room,", "turn left and go past the table and chairs.", "Then wait there.")
    assert split_subtasks(" ") == ()


@pytest.mark.parametrize(("instruction", "end"), [(LEFT, (-4, 5)), (RIGHT, (4.5, 5))])
@pytest.mark.parametrize("settings", [{}, {"regulator": False}, {"perturb_m": 0.5}])
def test_rules_follow_the_words_and_stop(rooms, instruction, end, settings):
    trajectory, notes = walk(rooms.flat((0, 0, 0, 0), views=12), instruction, **settings)
    assert math.dist(trajectory.path[-1].pose.position[:2], end) < 3
    assert len(notes.of("Feedback")) == (len(notes.of("Choice")) - 1) * settings.get("regulator", True)


def test_it_takes_the_stairs(rooms):
    trajectory, _ = walk(rooms.loft((1.5, 0, 0, 0), views=12), "Go up the stairs and stop at the top.")
    assert trajectory.path[-1].pose.z > 2


@pytest.mark.parametrize(("instruction", "hops"), [(LEFT, 6), ("Go to the door. " * 7, 8)])
def test_the_papers_step_rule(rooms, instruction, hops):
    _, notes = walk(rooms.flat((0, 0, 0, 0), views=12), instruction, variant="paper")
    assert len(notes.of("Choice")) == hops


def test_a_model_plans_with_its_history_and_the_regulators_words(rooms):
    model = Scripted(
        subtasks=[{"subtasks": ["Walk down the hall", "stop by the bed"]}],
        choose=[
            {"subtasks_finished": done, "reason": "It is the hall.", "choice": each}
            for done, each in ((0, "A"), (1, "stop"))
        ],
        regulate=[{"feedback": "Half of the hall is behind you.", "verdict": "advanced"}],
    )
    trajectory, _ = walk(rooms.flat((0, 0, 0, 0), views=12), LEFT, models={"planner": model})
    first, second = (each.text for each in model.asked("choose"))
    assert "2. stop by the bed" in first
    assert "Half of the hall is behind you." in second
    assert "Walk down the hall" in model.asked("regulate")[0].text
    assert 1 < math.hypot(*trajectory.path[-1].pose.position) < 2.1


def test_no_rule_stands_in_for_a_model_that_fails(rooms):
    trajectory, notes = walk(
        rooms.flat((0, 0, 0, 0), views=12), LEFT, models={"planner": Scripted(subtasks=[None], choose=[None])}
    )
    assert len(trajectory.path) == 1
    assert "no valid choice" in notes.of("Choice")[0]


@pytest.mark.parametrize(("task", "settings"), [("vlnce", {"views": 1}), ("r2r", {})])
def test_a_task_that_it_cannot_play_is_refused_before_the_run(tmp_path, task, settings):
    with pytest.raises(InputError, match="see all round"):
        askway.run(task, agent="strider", settings=settings, limit=1, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("hole", [0, np.nan, np.inf])
def test_holes_in_depth_cost_no_waypoint(rooms, hole):
    frames, rng = rooms.flat((0, 1.5, 0, 0), views=12).reset().sight.frames, np.random.default_rng(0)
    holed = [np.where(rng.random(each.depth_m.shape) < 0.05, hole, each.depth_m) for each in frames]
    frames = [
        replace(each, depth_m=depth.astype(np.float16)[..., None]) for each, depth in zip(frames, holed, strict=True)
    ]
    assert {round(each.bearing_rad / math.pi) % 2 for each in WaypointGenerator()(frames).points} == {0, 1}


def test_its_own_obstacles_can_be_passed_back(rooms):
    frames = rooms.flat((0, 1.5, 0, 0), views=12).reset().sight.frames
    found = WaypointGenerator()(frames)
    assert len(WaypointGenerator()(frames, obstacles=found.obstacles).points) == len(found.points)
    with pytest.raises(ValueError, match="two or three"):
        WaypointGenerator()(frames, obstacles=[1, 2, 3, 4])


def test_a_short_episode_runs_on_pixels_with_a_real_model(tmp_path, hub_model, monkeypatch):
    name = hub_model("HuggingFaceTB/SmolVLM-256M-Instruct")
    from askway.models._weights import load

    # What it sees and says does not matter here, so it gets tiles of 128 pixels, and is steered to an early end.
    processor, ask = load(name, "main", "auto").processor, OpenModel.ask
    monkeypatch.setattr(processor.image_processor, "max_image_size", {"longest_edge": 128})
    monkeypatch.setattr(processor, "image_seq_len", 4)
    monkeypatch.setattr(OpenModel, "ask", lambda self, prompt, reply, **_: ask(self, prompt, reply, max_tokens=8))
    model, settings = f"hf/{name}", {"max_hops": 1, "views": 4}
    result = askway.run("vlnce", agent="strider", sight="pixels", model=model, limit=1, settings=settings, out=tmp_path)
    assert (result.errors, result.usage.invalid) == (0, 0)
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(each in report for each in ("Cut them into subtasks", "It can hop to", "SmolVLM-256M"))
