"""Floors far below the published figures, on a few training episodes, to catch a broken link in the chain."""

import json
from collections import Counter

import pytest

import askway
from askway.formats import read_json


@pytest.fixture
def run(shared_data, tmp_path_factory):
    def run(task, file, limit, **options):
        out = tmp_path_factory.mktemp("run")
        result = askway.run(task, episodes=shared_data / file, data=shared_data, limit=limit, out=out, **options)
        assert result.errors == 0
        return result.metrics

    return run


def test_the_dialog_is_what_finds_the_goal(run):
    spl = {
        channel: run("dialnav", "cvdn/dialnav/train.json.gz", 12, settings={"channel": channel})["spl"]
        for channel in ("plain", "reworded", "swapped")
    }
    assert min(spl["plain"], spl["reworded"]) > 0.6
    assert spl["swapped"] < 0.3


def test_human_instructions_are_followed(run):
    assert run("r2r", "r2r/R2R_val_seen.json.gz", 60)["sr"] > 0.35


def test_human_dialogs_are_located(run, shared_data, tmp_path):
    # Loading a house takes longer than locating a dialog in it.
    dialogs = read_json(shared_data / "way/valSeen_data.json.gz")
    houses = dict(Counter(each["scanName"] for each in dialogs).most_common(5))
    (file := tmp_path / "val_seen.json").write_text(
        json.dumps([each for each in dialogs if each["scanName"] in houses])
    )
    assert run("way", file, 60)["acc_3m"] > 0.35
