"""The real R2R-CE files. Their meshes are not public, so the actions are replayed on an empty floor."""

import gzip
import json
import math
from dataclasses import replace
from functools import cache

import pytest

from askway.core import Step
from askway.scenes import Instance, Mesh, Model, Scene
from askway.tasks.vlnce import Vlnce
from askway.tasks.vlnce._submissions import read_submission
from askway.walking import Walkable
from askway.worlds import PRESETS, ContinuousWorld

ACTIONS = {1: Step.FORWARD, 2: Step.LEFT, 3: Step.RIGHT}


@pytest.fixture(scope="module")
def val_unseen(shared_data):
    folder = shared_data / "r2r_ce/R2R_VLNCE_v1-3_preprocessed/val_unseen"
    episodes = Vlnce(data=shared_data).read(folder / "val_unseen.json.gz").episodes
    return episodes, json.loads(gzip.decompress((folder / "val_unseen_gt.json.gz").read_bytes()))


def test_the_recorded_actions_end_at_the_recorded_locations(val_unseen):
    episodes, truths = val_unseen
    square = Mesh([(-22, -22, 0), (22, -22, 0), (22, 22, 0), (-22, 22, 0)], [(0, 1, 2), (0, 2, 3)])
    floor = Walkable(Scene((Instance(Model((square,))),)), cell_m=0.1)

    @cache
    def end_of(start, actions):
        world = ContinuousWorld(floor, None, PRESETS["r2r"], replace(start, x=0, y=0, z=0))
        assert not any(world.step(ACTIONS[action]).collided for action in actions if action)
        return start.x + world.path[-1].pose.x, start.y + world.path[-1].pose.y

    misses_m = [
        math.dist(end_of(each.start, tuple(truths[each.id]["actions"])), each.locations[-1][:2]) for each in episodes
    ]
    assert len(misses_m) == 1839
    # Walls, which this floor lacks, cut a few of the recorded steps short.
    assert sum(miss_m < 0.25 for miss_m in misses_m) > 0.99 * len(misses_m)


def test_habitats_own_paths_pass_the_checks_on_predictions(val_unseen, tmp_path):
    episodes, truths = val_unseen
    lines = (json.dumps({"instruction_id": int(name), "path": truth["locations"]}) for name, truth in truths.items())
    (file := tmp_path / "paths.jsonl").write_text("\n".join(lines))
    for episode, trajectory in zip(episodes, read_submission(file, episodes), strict=True):
        assert tuple(trajectory.path[-1].pose.position) == episode.locations[-1]


def test_open_navs_subset_takes_its_gt_from_a_setting(shared_data):
    gt = shared_data / "r2r_ce/R2R_VLNCE_v1-2_preprocessed/val_unseen/val_unseen_gt.json.gz"
    episodes = Vlnce(data=shared_data, gt=gt).read(shared_data / "r2r_ce/OpenNav_R2R-CE_100_bertidx.json.gz").episodes
    assert (len(episodes), len({each.scene for each in episodes})) == (100, 10)
    assert all(each.locations for each in episodes)
