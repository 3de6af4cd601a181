import json
import subprocess
import sys

import numpy as np
import pytest

from askway.bench._render import depth_agreement
from askway.bench._workload import MIN_TRIANGLES, workload
from askway.render import make_renderer

pytest.importorskip("embreex", reason="needs the bench extra")
pytest.importorskip("mujoco", reason="needs the bench extra")


@pytest.fixture(scope="module")
def house():
    return workload(seed=0, steps=2)


def test_depth_agrees_with_embree(house):
    scene, rings = house
    assert scene.triangle_count >= MIN_TRIANGLES
    assert [(each.width, each.height) for each in rings[0]] == [(256, 256)] * 12
    assert depth_agreement(scene, rings) >= 0.998


def test_embree_is_timed_on_the_same_pictures(house):
    from askway.bench._embree import EmbreeRenderer

    scene, rings = house
    ours, theirs = (each.render(rings[1]).rgb.astype(int) for each in (make_renderer(scene), EmbreeRenderer(scene)))
    assert (np.abs(ours - theirs).max(axis=3) <= 2).mean() > 0.99


def test_the_command_prints_a_speed_for_each_renderer():
    command = [sys.executable, "-m", "askway", "bench", "render", "--steps", "1", "--rounds", "1", "--json"]
    speeds = json.loads(subprocess.run(command, capture_output=True, check=True, text=True).stdout)
    if "mujoco" in speeds["missing"]:
        pytest.skip(f"needs Mesa's software OpenGL: {speeds['missing']['mujoco']}")
    assert list(speeds["fps"]) == ["askway", "embree", "mujoco"]
    assert min(*speeds["fps"].values(), speeds["fps_at_ten_times"]) > 0
