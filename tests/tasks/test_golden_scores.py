"""Every figure of the official evaluators, on real and generated predictions."""

import csv
import json
from statistics import fmean

import pytest

from askway.core import load_plugin
from askway.tasks import TASKS

OUR_KEYS = {
    "length": "tl",
    "lengths": "tl",
    "nav_error": "ne",
    "success_rate": "sr",
    "oracle success_rate": "osr",
    "oracle_sr": "osr",
    "oracle path_success_rate": "opsr",
    "dist_to_end_reduction": "gp",
    "steps": "nsc",
    "mean_score": "dialog_efficiency",
    "mean_score_x_success": "challenge_score",
}
DIALNAV_PERCENTS = {"sr", "oracle_sr", "spl", "nDTW", "SDTW", "CLS"}
EPISODE_FILES = {"r2r": "r2r/R2R_{}.json.gz", "ndh": "ndh/{}.json.gz", "reverie": "reverie/REVERIE_{}.json.gz"}


@pytest.fixture(scope="module")
def golden(shared_data):
    return json.loads((shared_data / "golden" / "scores.json").read_text())


def make(name, data, **settings):
    return load_plugin("task", name, TASKS)(data=data, **settings)


def each_score(task, episodes, predictions):
    trajectories = task.read_predictions(predictions, episodes)
    return task.measure_all(episodes, trajectories)


def assert_matches(scores, official, percents=()):
    for key, expected in official.items():
        if key == "count":
            assert len(scores) == expected
        elif key != "split":
            values = [each[OUR_KEYS.get(key, key.lower())] for each in scores]
            mean = fmean([turn for turns in values for turn in turns] if key == "le" else values)
            assert mean * (100 if key in percents else 1) == pytest.approx(expected, abs=1e-6, rel=0), key


def test_no_golden_file_is_left_out(golden):
    assert {file.split("/")[0] for file in golden} == {"r2r", "ndh", "reverie", "dialnav"}


@pytest.mark.parametrize(
    ("name", "reference"), [("r2r", None), ("reverie", None), ("ndh", "trusted"), ("ndh", "planner"), ("ndh", "player")]
)
def test_following_tasks(shared_data, golden, name, reference):
    task = make(name, shared_data, **({"reference": reference} if reference else {}))
    files = {file: official for file, official in golden.items() if file.startswith(f"{name}/")}
    assert len(files) >= 4
    for file, official in files.items():
        episodes = task.read(shared_data / EPISODE_FILES[name].format(official["split"])).episodes
        scores = each_score(task, episodes, shared_data / "golden" / f"{file}.gz")
        assert_matches(scores, official[f"{reference}_path"] if reference else official)


def test_dialnav(shared_data, golden):
    task = make("dialnav", shared_data)
    files = {file: splits for file, splits in golden.items() if file.startswith("dialnav/")}
    assert len(files) >= 5
    for file, splits in files.items():
        for split, official in splits.items():
            source = "golden/dialnav/cvdn_episodes.json.gz" if "cvdn" in file else f"rain/holistic_samples/{split}.json"
            episodes = task.read(shared_data / source, split=split).episodes
            assert_matches(
                each_score(task, episodes, shared_data / "golden" / f"{file}.gz"), official, DIALNAV_PERCENTS
            )


@pytest.mark.parametrize("agent", ["shortest", "random", "human"])
def test_challenge_score_of_each_episode(shared_data, agent):
    task, folder = make("dialnav", shared_data), shared_data / "golden" / "dialnav"
    table = (folder / f"rain_samples_{agent}_per_sample_score.csv").read_text().split("\n\n")[1]
    rows = list(csv.DictReader(table.splitlines()))
    assert len(rows) == 6
    for row in rows:
        episodes = task.read(shared_data / "rain" / "holistic_samples" / f"{row['split']}.json").episodes
        wanted = [episode for episode in episodes if episode.id == row["instr_id"]]
        (scores,) = each_score(task, wanted, folder / f"rain_samples_{agent}.json.gz")
        assert scores["challenge_score"] == pytest.approx(float(row["score_x_success"]), abs=1e-6)
        assert scores["dialog_efficiency"] == pytest.approx(float(row["score"]), abs=1e-6)
