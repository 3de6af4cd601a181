"""Floors far below the published figures, on a few training episodes, to catch a broken link in the chain."""

import pytest

import askway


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


def test_human_dialogs_are_located(run):
    assert run("way", "way/valSeen_data.json.gz", 60)["acc_3m"] > 0.35
