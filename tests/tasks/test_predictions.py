import pytest

from askway.core import InputError

IDS = {"dialnav": 7, "r2r": "7_0", "reverie": "7_3_0", "ndh": 7}


def entry(name, path, **more):
    if name == "dialnav":
        return {"instr_id": 7, "path": list(path), "dialog": [], **more}
    steps = [[place, 0, 0.0] for place in path]
    return {"inst_idx" if name == "ndh" else "instr_id": IDS[name], "trajectory": steps, **more}


@pytest.fixture
def score(load, write):
    def score(name, predictions, episodes=None):
        task, episodes = load(name, episodes)
        return task.measure_all(episodes, task.read_predictions(write("mine.json", predictions), episodes))[0]

    return score


@pytest.mark.parametrize("name", IDS)
@pytest.mark.parametrize(
    ("paths", "message"),
    [
        (["bcd"], "episode 7.*wrong start.*begins at b.*starts at a"),
        (["abd"], "episode 7.*jumps from b to d"),
        (["abz"], "episode 7.*no viewpoint 'z'"),
        (["abcd", "ab"], "id 7.* twice"),
        ([], "missing 1 of 1 episodes: 7"),
        ([""], "at least 1"),
        (["ab" * 5001], "at most 10000"),
    ],
)
def test_a_fault_is_reported_by_name(score, name, paths, message):
    with pytest.raises(InputError, match=f"mine.json.*{message}"):
        score(name, [entry(name, path) for path in paths])


@pytest.mark.parametrize(("name", "other"), [(a, b) for a in [*IDS, "way"] for b in [*IDS, "way"] if a != b])
def test_another_tasks_predictions_name_the_right_task(score, name, other):
    with pytest.raises(InputError, match=f"Use the task {other}"):
        score(name, {"7": {"viewpoint": "a"}} if other == "way" else [entry(other, "a")])


def test_episodes_given_as_predictions(score, records):
    with pytest.raises(InputError, match="holds r2r episodes, not r2r predictions"):
        score("r2r", [records["r2r"]])


def test_other_ids_are_ignored_and_turning_is_not_a_step(score):
    assert score("r2r", [entry("r2r", "aabbbcd"), entry("r2r", "z", instr_id="8_0")])["ndtw"] == 1


def test_duet_predictions(score):
    nested = [["a"], ["b", "e", "b"], ["c", "d"]]
    assert score("r2r", [{"instr_id": "7_0", "trajectory": nested}])["spl"] == 0.6
    assert score("ndh", [{"instr_id": "7", "trajectory": nested}])["gp"] == 6
    assert score("reverie", [{"instr_id": "7_3_0", "trajectory": nested, "pred_objid": "3"}])["rgspl"] == 0.6
    assert score("dialnav", {"val_seen": [entry("dialnav", nested)], "test": []})["nsc"] == 5


def test_reverie_grounds_without_arriving(score):
    scores = score("reverie", [entry("reverie", "ab", predObjId=3)])
    assert (scores["sr"], scores["rgs"]) == (0, 1)


def test_dialnav_has_no_margin_but_r2r_has(score):
    assert [score(name, [entry(name, "abc")])["sr"] for name in ("dialnav", "r2r")] == [0, 1]


def test_challenge_score_charges_for_turns_beyond_the_humans(score, records):
    human = records["dialnav"] | {"nav_trajectory": list("abcdc"), "dialog": [{}]}
    turns = [{"viewpoint": "a", "localized_viewpoint": "b"}, {"viewpoint": "b", "localized_viewpoint": None}]
    scores = score("dialnav", [entry("dialnav", "abcd", dialog=turns)], [human])
    assert (scores["challenge_score"], scores["dtc"], scores["le"]) == (0.75, 2, [2])


@pytest.mark.parametrize(
    ("name", "predictions", "message"),
    [
        ("dialnav", {"test": [entry("dialnav", "a")]}, "missing the episodes' split, val_seen"),
        ("dialnav", [entry("dialnav", "a", scan="castle")], "its scan is castle"),
        ("dialnav", [entry("dialnav", "a", dialog=[{"viewpoint": "z"}])], "dialog: .* no viewpoint 'z'"),
        ("dialnav", [entry("dialnav", ["a", None])], "None is not a viewpoint id"),
        ("way", '{"7": {"viewpoint": "a"}, "7": {"viewpoint": "d"}}', "7 twice"),
        ("way", {"8": {"viewpoint": "a"}}, "missing 1 of 1 episodes: 7"),
        ("way", {"7": {"viewpoint": "f"}}, "episode 7: .* no viewpoint 'f'"),
    ],
)
def test_faults_of_one_format(score, name, predictions, message):
    with pytest.raises(InputError, match=message):
        score(name, predictions)


def test_ids_written_as_floats_are_the_same_ids(score, records):
    assert score("reverie", [entry("reverie", "abcd", predObjId=3.0)])["rgs"] == 1
    assert score("r2r", [entry("r2r", "abcd")], [records["r2r"] | {"path_id": 7.0}])["sr"] == 1
    assert score("ndh", [entry("ndh", "abcd", inst_idx=7.0)])["sr"] == 1


@pytest.mark.parametrize("name", IDS)
@pytest.mark.parametrize("role", ["episodes", "predictions"])
def test_checking_ends_at_the_first_faulty_record(score, name, role):
    with pytest.raises(InputError, match=r"\[0\] is \[\]") as raised:
        score(name, [[]] * 100, [[]] * 100 if role == "episodes" else None)
    assert raised.value.__context__.error_count() == 1
