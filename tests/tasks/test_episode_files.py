import math

import pytest

from askway.core import InputError, Turn, load_plugin
from askway.tasks import TASKS

NAMES = ["dialnav", "r2r", "reverie", "ndh", "way"]


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("toiletpaper", "toilet paper"),
        ("easel", "an easel"),
        ("chestofdrawer", "a chest of drawers"),
        ("airconditioner", "an air conditioner"),
        ("shoes", "shoes"),
        ("glass", "a glass"),
    ],
)
def test_dialnav_targets_are_english(load, records, target, words):
    _, (episode,) = load("dialnav", [records["dialnav"] | {"target": target}])
    assert episode.instruction == f"The goal room contains {words}."
    assert (episode.id, episode.split, episode.heading_rad) == ("7", "val_seen", 3.14)


def test_rain_2025_layout_has_its_own_heading(load, records):
    _, (episode,) = load("dialnav", [records["dialnav"] | {"start_heading": 0.0, "nav_steps": ["a"], "nav_idx": 0}])
    assert (episode.heading_rad, episode.human_effort) == (0.0, None)


def test_rain_2026_and_all_layouts_give_the_same_episode(load, records):
    human = {"nav_trajectory": list("abebcd"), "dialog": [{"nav_idx": 1, "q": "Left?", "a": "No."}]}
    meta = records["dialnav"].copy()
    meta["episode_idx"] = meta.pop("instr_id")
    _, holistic = load("dialnav", [records["dialnav"] | human])
    _, whole = load("dialnav", [{"meta": meta} | human])
    assert whole == holistic
    assert (whole[0].human_effort, whole[0].history) == ((1, 6), ())


@pytest.mark.parametrize("turns", [0, 1, 2])
def test_a_segment_begins_with_the_dialog_so_far(load, records, turns):
    dialog = [{"q": "One?", "a": "Yes."}, {"q": "Two?", "a": "No."}]
    segment = records["dialnav"] | {"instr_id": f"7_{turns}", "_chat_idx": turns, "_full_dialog": dialog}
    _, (episode,) = load("dialnav", [segment])
    assert episode.history == (Turn("One?", "Yes."), Turn("Two?", "No."))[:turns]


def test_a_file_of_several_splits_needs_a_choice(load, records):
    splits = {"val_seen": [records["dialnav"]], "test": [records["dialnav"] | {"instr_id": 8}]}
    assert [(each.id, each.split) for each in load("dialnav", splits, split="Test")[1]] == [("8", "test")]
    for split in (None, "train"):
        with pytest.raises(InputError, match="--split with one of: val_seen, test"):
            load("dialnav", splits, split=split)


def test_split_chooses_among_records_that_state_their_own(load, records):
    mixed = [records["dialnav"] | {"instr_id": n, "split": split} for n, split in enumerate(["train", "val_unseen"])]
    assert len(load("dialnav", mixed)[1]) == 2
    assert [episode.id for episode in load("dialnav", mixed, split="val_unseen")[1]] == ["1"]


def test_r2r_has_an_episode_for_each_of_the_first_three_instructions(load, records):
    _, episodes = load("r2r", [records["r2r"] | {"instructions": list("wxyz")}])
    assert [(episode.id, episode.instruction) for episode in episodes] == [("7_0", "w"), ("7_1", "x"), ("7_2", "y")]


@pytest.mark.parametrize(
    ("reference", "player", "expected"),
    [
        ("trusted", "abe", "abcd"),
        ("trusted", "abebcdc", "abebcdc"),
        ("planner", "abebcd", "abcd"),
        ("player", "abe", "abe"),
    ],
)
def test_ndh_reference(load, records, reference, player, expected):
    _, (episode,) = load("ndh", [records["ndh"] | {"player_path": list(player)}], reference=reference)
    assert "".join(episode.reference) == expected
    assert episode.history == (Turn("Onward?", "Yes."),)


def test_way_turns_are_the_observers_words_then_the_locators(load):
    _, (episode,) = load("way", file="valUnseen_data.json")
    assert episode.history == (Turn("", "Hello?"), Turn("I see a lamp.", "And a rug?"), Turn("Yes.", ""))
    assert episode.split == "val_unseen"


@pytest.mark.parametrize(("name", "other"), [(a, b) for a in NAMES for b in NAMES if a != b])
def test_another_tasks_file_names_the_right_task(load, records, name, other):
    with pytest.raises(InputError, match=f"val_seen.json holds {other} episodes.*Use the task {other}"):
        load(name, [records[other]])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"scan": "castle"}, r"episode 7_0: There is no connectivity/castle_connectivity.json"),
        ({"scan": "../home"}, "There is no connectivity/"),
        ({"path": ["a", "f"]}, "episode 7_0: house home has no viewpoint 'f'"),
        ({"path": ["g", "a"]}, "no viewpoint 'g'"),
        ({"path": []}, r"\[0\].path \(path_id 7\)"),
        ({"path": ["a"] * 1001}, "at most 1000"),
        ({"heading": math.nan}, r"\[0\].heading \(path_id 7\) is NaN"),
        ({"heading": "nan"}, "finite"),
        ({"heading": "north"}, r"heading \(path_id 7\) is 'north'"),
    ],
)
def test_a_faulty_record_is_named(load, records, change, message):
    with pytest.raises(InputError, match=f"val_seen.json.*{message}"):
        load("r2r", [records["r2r"] | change])


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("value", [[], {}, [None], [{}], [[]], 3, {"val_seen": []}, {"val_seen": 3}])
def test_any_other_json_is_refused(load, name, value):
    with pytest.raises(InputError, match=r"val_seen\.json"):
        load(name, value)


def test_a_doubled_episode_is_named(load, records):
    with pytest.raises(InputError, match="id 7 twice"):
        load("ndh", [records["ndh"]] * 2)


def test_fingerprint_follows_the_episodes_not_the_bytes(load, records, write):
    task, _ = load("dialnav")
    record = records["dialnav"]
    files = [[record], [dict(reversed(record.items())) | {"extra": 1}], [record | {"end_panos": ["c"]}]]
    same, resaved, other = (task.read(write("val_seen.json", value)).fingerprint for value in files)
    assert same == resaved != other


@pytest.mark.parametrize(
    ("name", "file", "count"),
    [
        ("dialnav", "cvdn/dialnav/val_unseen.json.gz", 219),
        ("dialnav", "rain/segment_samples.json", 6),
        ("r2r", "r2r/R2R_test.json.gz", 4173),
        ("r2r", "fgr2r/FGR2R_val_unseen.json.gz", 2349),
        ("reverie", "reverie/v2/REVERIE_val_unseen.json.gz", 3433),
        ("way", "way/valUnseen_data.json.gz", 579),
    ],
)
def test_published_files(shared_data, name, file, count):
    assert len(load_plugin("task", name, TASKS)(data=shared_data).read(shared_data / file).episodes) == count
