import json
import sys
from pathlib import Path

import numpy as np
import pytest
from fakes import Notes, Scripted

import askway
from askway.agents.mic import Mic, Planner, ScenePerceiver
from askway.agents.mic._parts import Goal, Scene
from askway.core import Frame, GoTo, InputError, Label, Observation, Sight, Stop, View
from askway.formats import read_demonstrations, read_scene_predictions
from askway.models import Models, open_model
from askway.perception import Perceiver

TOWEL = "Go to the bathroom and fold the towel"
TOY = "test_mic_toys:Wanderer"


class Wanderer:
    """Takes the first way to a new place until there is none, and keeps all that it was shown."""

    shown: list[Observation] = []  # noqa: RUF012

    def reset(self, *, seed):
        self.been = set()

    def act(self, observation):
        self.shown.append(observation)
        self.been.add(observation.place)
        return next((GoTo(way.place) for way in observation.ways if way.place not in self.been), Stop())


@pytest.fixture
def shown(monkeypatch):
    monkeypatch.setitem(sys.modules, "test_mic_toys", sys.modules[__name__])
    monkeypatch.setattr(Wanderer, "shown", [])
    return Wanderer.shown


@pytest.fixture
def write(tmp_path):
    def write(name, value):
        (file := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(value))
        return file

    return write


def room(name, *things):
    return Sight(labels=tuple(Label(each, 0.0) for each in things), room=name)


def planned(instruction, *sights, **settings):
    plan = Planner(**settings).begin(instruction)
    for sight in sights:
        plan.see(sight)
    return plan


@pytest.mark.parametrize(
    ("instruction", "goal"),
    [
        ("Go to the family room and refill the soap dispenser.", Goal("soap dispenser", "family room")),
        ("Walk down the hallway to the office and dust the lamp", Goal("lamp", "office")),
        ("Empty the dishwasher", Goal("dishwasher", "kitchen")),
        ("Dust the picture", Goal("picture", None)),
        ("Go on.", Goal()),
    ],
)
def test_the_room_is_the_one_named_or_else_the_usual_one(instruction, goal):
    assert planned(instruction).goal == goal


def test_a_step_is_added_only_when_the_room_changes():
    rooms = [room("kitchen"), room("kitchen", "stove"), Sight(), room("hallway"), room("bathroom", "towel")]
    plan = planned(TOWEL, *rooms)
    assert plan.static == "Find the towel in the bathroom."
    assert [step.split()[2] for step in plan.steps] == ["kitchen", "hallway", "the"]
    assert plan.steps[0].endswith("hallway.") and plan.steps[1].endswith("bathroom.")
    assert plan.steps[2] == "Stop by the towel here in the bathroom."
    assert plan.text == " ".join((f"{TOWEL}.", plan.static, *plan.steps))


def test_stairs_in_sight_are_taken_only_for_another_floor():
    hall = room("hallway", "stairs")
    assert planned("Make the bed upstairs", hall).steps == ("Go up the stairs towards the bedroom.",)
    assert "stairs" not in planned("Make the bed", hall).text


def test_the_demonstration_gives_the_route_and_those_words_that_hold_here(write):
    routes = [
        "Step 1: cross the office Step 2: stop in the garage",
        "Step 1: leave the kitchen Step 2: and go by the stove into the gym Step 3: stop at the towel in the bathroom",
    ]
    file = write("set.json", routes)
    assert planned(TOWEL, room("kitchen", "stove"), demonstrations=file).steps == (
        "Leave the kitchen and go by the stove into the gym.",
    )
    assert planned(TOWEL, room("kitchen"), demonstrations=file).steps == ("Leave the kitchen and enter the gym.",)
    fixed = planned(TOWEL, room("kitchen"), demonstrations=file, dynamic_demonstration=False)
    assert fixed.demonstration[0] == "cross the office" and fixed.steps == ("Leave the kitchen and enter the hallway.",)


def test_retrieval_knows_synonyms():
    assert "couch" in planned("Brush the sofa in the family room").demonstration[-1]


def test_each_ablation_removes_its_part():
    rooms = [room("kitchen"), room("hallway")] * 4
    whole = planned(TOWEL, *rooms)
    assert planned(TOWEL, *rooms, gosp=False).text == whole.text.replace(f" {whole.static}", "")
    assert planned(TOWEL, *rooms, sodp=False).text == f"{TOWEL}. {whole.static}"
    assert planned(TOWEL, *rooms, gosp=False, sodp=False).text == TOWEL
    blind = planned(TOWEL, *rooms, roasp=False)
    assert blind.steps == planned(TOWEL, *[room("garage")] * 8, roasp=False).steps
    assert len(blind.steps) == len(blind.demonstration) and blind.steps[-1] == "Look for the towel in the bathroom."


def test_a_long_plan_keeps_its_newest_steps():
    plan = planned(TOWEL, *[room("kitchen"), room("hallway")] * 10, room("bathroom"), plan_words=40)
    assert len(plan.steps) == 21 and 30 < len(plan.text.split()) <= 40
    assert plan.text.startswith(f"{TOWEL}. {plan.static}") and plan.text.endswith(" ".join(plan.steps[-2:]))


def test_plans_of_one_planner_are_independent():
    planner = Planner()
    first, second = planner.begin(TOWEL), planner.begin("Empty the dishwasher")
    for plan in (first, second):
        plan.see(room("kitchen"))
    assert first.text == planned(TOWEL, room("kitchen")).text and "dishwasher here" in second.steps[0]


def test_captions_decide_and_the_objects_to_ground_do_not():
    views = (View(0, ("a bed with a lamp", "a white bathroom")), View(1, ("a bed by a dresser", "a white wall")))
    answers = tuple(Label(name, 0.0, key=name) for name in ("stove", "oven", "fridge"))
    perceive = ScenePerceiver().perceive
    assert perceive(Sight(views, answers)) == Scene("bedroom", ("bed", "dresser", "lamp"))
    assert perceive(Sight(labels=answers)).room == "kitchen"


def test_images_are_judged_by_the_mean_of_each_view_s_chances(monkeypatch):
    def chances(self, images, names):
        # The office is surest in one view, and the gym wins the most views.
        a, b, c = ("office", "kitchen", "gym") if "kitchen" in names else ("desk", "stove", "treadmill")
        return [{a: 0.7, b: 0.3, c: 0.0}, *[{a: 0.0, b: 0.45, c: 0.55}] * (len(images) - 1)]

    monkeypatch.setattr(Perceiver, "objects", chances)
    frames = (Frame(fov_rad=1, height_m=1, rgb=np.zeros((2, 2, 3), np.uint8)),) * 3
    assert ScenePerceiver().perceive(Sight(frames=frames)) == Scene("kitchen", ("stove", "treadmill", "desk"))


def test_a_model_is_shown_the_scene_the_demonstration_and_the_steps_in_order():
    steps = [{"step": "Step 1: go to the hall"}, {"step": "open the far door."}]
    model = Scripted(target_object=[{"object": "The Towel"}], target_room=[{"room": "spa"}], next_step=steps)
    plan = planned(TOWEL, room("kitchen"), room("kitchen"), room("hallway", "clock"), models=Models(planner=model))
    assert plan.text == f"{TOWEL}. Find the towel in the spa. Go to the hall. Open the far door."
    assert [each.purpose for each in model.prompts] == ["target_object", "target_room", "next_step", "next_step"]
    parts = ["clock", plan.demonstration[-1], TOWEL, "Step 1: Go to the hall.", "Write step 2"]
    assert sorted(parts, key=model.prompts[-1].text.index) == parts


def test_bad_replies_are_counted_and_no_rule_stands_in(shown, monkeypatch):
    pytest.importorskip("openai", reason="needs the extra: pip install 'askway[openai]'")
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "models")
    from mocks import MockServer, says

    bad = [says(json.dumps({"object": "piano", "step": step})) for step in ("Step 1: go on Step 2: stop", "go " * 30)]
    server, notes = MockServer(*[bad[0]] * 4, then=bad[1]), Notes()
    try:
        model = open_model("openai/mock", base_url=server.url)
        mic = Mic(navigator=TOY, models=Models(planner=model, journal=notes))
        mic.reset(seed=0)
        for _ in range(2):
            mic.act(Observation(instruction=TOWEL, sight=room("kitchen")))
    finally:
        server.stop()
    assert [each.instruction for each in shown] == [f"{TOWEL}."] * 2 and len(notes.of("No reply")) == 2
    assert (model.usage.calls, model.usage.unanswered, model.usage.invalid) == (2, 2, len(server.requests))


def test_the_navigator_reads_the_growing_plan_and_the_journal_shows_it(walk, shown):
    notes = Notes()
    mic = Mic(navigator=TOY, models=Models(journal=notes))
    for _ in range(2):
        path, _ = walk(mic, start="c1", instruction="Empty the fridge.")
    assert path[0] == "c1" and shown[0].instruction == shown[len(path)].instruction
    shown.clear()
    notes.clear()
    walk(mic, start="kitchen", instruction="Make the bed.")
    read = list(dict.fromkeys(each.instruction for each in shown))
    assert read == notes.of("Navigator reads") and read[-1].startswith(read[0]) and len(read) > 1
    assert [text.count("\n") for text in notes.of("Plan")] == list(range(len(read)))


def test_weights_for_a_navigator_that_takes_none_are_refused(shown, tmp_path):
    with pytest.raises(InputError, match="takes no weights"):
        Mic(weights=tmp_path, navigator=TOY)


def test_missing_weights_are_to_be_made_by_training_mic(tmp_path):
    pytest.importorskip("torch", reason="needs the extra: pip install 'askway[learn]'")
    for weights in (None, tmp_path):
        with pytest.raises(InputError, match="askway train mic --out"):
            Mic(weights=weights)


def test_predictions_reach_the_agent_as_sight_and_label_the_run(write, shown, tmp_path):
    places = [
        {"image_id": name, "pose": [1, 0, 0, 2 * x, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 1], "included": True}
        | {"unobstructed": [x == 1, x == 0]}
        for x, name in enumerate("ab")
    ]
    write("data/connectivity/home_connectivity.json", places)
    write("data/observations_list/home.json", {name: ["middle: a garage"] * 8 for name in "ab"})
    for name in "ab":
        towel = {"name": "towel", "visible_pos": [12], "bbox2d": [[9, 9, 9, 9]]}
        write(f"data/BBox/home_{name}.json", {name: {"3": towel} if name == "b" else {}})
    item = {"id": "7_3", "scan": "home", "path": ["a", "b"], "heading": 0, "objId": 3, "instructions": [TOWEL]}
    write("mic/room-VitB32.json", {"home_a": ["familyroom"], "home_b": ["toilet"]})
    write("mic/obj_type_top3-VitB32.json", {"home_a": ["sofa"], "home_b": ["tap", "tile"]})
    run = {"episodes": write("val_seen.json", [item]), "data": tmp_path / "data", "agent": "mic", "workers": 1}
    settings = {"navigator": TOY, "perceived": tmp_path / "mic"}
    result = askway.run("reverie", **run, settings=settings, out=tmp_path / "run")
    assert result.errors == 0 and result.labels["rooms"] == "predicted"
    assert "Leave the family room" in (tmp_path / "run/report.html").read_text()
    last = shown[-1]
    assert last.instruction.endswith("Look for the towel here in the toilet.")
    assert {each.name: bool(each.key) for each in last.sight.labels} == {"towel": True, "tap": False, "tile": False}
    assert "home" not in repr(last)

    write("mic/room-VitB32.json", {"home_a": ["porch"]})
    with pytest.raises(InputError, match=r"Only one of .* has home_b"):
        read_scene_predictions(tmp_path / "mic")
    write("mic/obj_type_top3-VitB32.json", {"home_a": ["sofa"]})
    with pytest.raises(InputError, match="lack 1 of the 2 viewpoints of house home"):
        askway.run("reverie", **run, settings=settings, out=tmp_path / "other")


def fine_grained(literal, path=("a", "b")):
    return [{"path_id": 7, "path": path, "new_instructions": literal}]


def test_fine_grained_instructions_become_steps(write):
    file = write("FGR2R_train.json", fine_grained("[[['go', 'up'], ['stop']], [], [['wait', 'here']]]"))
    assert read_demonstrations(file) == [("go up", "stop"), ("wait here",)]


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("set.json", [], "no demonstrations"),
        ("set.json", ["Step 1: go", "walk on"], r"\[1\] has no numbered step"),
        ("set.json", {"a": 1}, "Expected a list of texts"),
        ("R2R_train.json", [{"path_id": 7}], r"new_instructions \(path_id 7\) is missing"),
        ("FGR2R_train.json", fine_grained("[[['go']]] * 2"), "not a Python list"),
        ("FGR2R_train.json", fine_grained("[" * 5000), "not a Python list"),
        ("FGR2R_train.json", fine_grained(str([[["go"] * 5000]])), "longer than the limit"),
        ("FGR2R_val_unseen.json", fine_grained("[[['go']]]"), "tested in"),
        ("renamed.json", fine_grained("[[['go']]]", path=["a"]), "tested in"),
    ],
)
def test_a_wrong_demonstration_file_is_refused(write, name, value, message):
    with pytest.raises(InputError, match=message):
        Planner(demonstrations=write(name, value))


def test_the_published_files_are_read(shared_data):
    routes = read_demonstrations(shared_data / "mic" / "Demonstration Set.json.gz")
    assert len(routes) == 10_466 and np.mean([len(each) for each in routes]) == pytest.approx(3.85, abs=0.01)
    assert len(read_demonstrations(shared_data / "fgr2r" / "FGR2R_val_seen.json.gz")) == 3 * 340
    assert len(read_scene_predictions(shared_data / "mic")) == 10_567
