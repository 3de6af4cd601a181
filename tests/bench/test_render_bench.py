import json

import numpy as np
import pytest
from typer.testing import CliRunner

from askway.bench._render import depth_agreement
from askway.bench._workload import MIN_TRIANGLES, workload
from askway.cli._commands import app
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


def test_the_command_prints_a_speed_for_each_renderer(monkeypatch):
    # Each renderer's process builds the house for itself. The tests above have it at its full size.
    small = {"_ROOMS": 6, "MIN_TRIANGLES": 1}

    def serve_a_small_house(*arguments):
        from askway.bench import _contenders, _workload

        vars(_workload).update(small)
        _contenders._serve(*arguments)

    monkeypatch.setattr("askway.bench._contenders._serve", serve_a_small_house)
    for name, value in small.items():
        monkeypatch.setattr(f"askway.bench._workload.{name}", value)
    command = ["bench", "render", "--steps", "1", "--rounds", "1", "--json"]
    speeds = json.loads(CliRunner().invoke(app, command, catch_exceptions=False).stdout)
    if "mujoco" in speeds["missing"]:
        pytest.skip(f"needs Mesa's software OpenGL: {speeds['missing']['mujoco']}")
    assert list(speeds["fps"]) == ["askway", "embree", "mujoco"]
    assert min(*speeds["fps"].values(), speeds["fps_at_ten_times"]) > 0
