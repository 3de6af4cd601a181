"""What a run in 3D leaves behind, and drawing it again."""

import base64
import io
import json
import math
import re
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image, ImageSequence
from typer.testing import CliRunner

import askway
from askway.cli._commands import app
from askway.core import Ask, GoTo, Step, Stop
from askway.scenes import Credit
from askway.tasks import Scenery
from askway.tasks.vlnce import Vlnce

RED, GREEN = (200, 30, 30), (30, 200, 30)


@pytest.fixture(scope="module")
def corridor(tmp_path_factory):
    """It runs 8 m along +y, from a green wall to a red one. An episode goes each way, and both start facing red."""
    root = tmp_path_factory.mktemp("corridor")
    parts = {
        "floor": ([(-3, -0.1, -8), (3, 0, 0)], (120, 120, 120)),
        "red": ([(-3, 0, -8.1), (3, 3, -8)], RED),
        "green": ([(-3, 0, 0), (3, 3, 0.1)], GREEN),
    }
    scene = trimesh.Scene()
    for name, (bounds, colour) in parts.items():
        box = trimesh.creation.box(bounds=bounds)
        box.visual = trimesh.visual.TextureVisuals(material=trimesh.visual.material.PBRMaterial(baseColorFactor=colour))
        scene.add_geometry(box, name, name)
    scene.export(root / "corridor.glb")
    episodes = [
        {
            "episode_id": name,
            "scene_id": "corridor.glb",
            "start_position": [0, 0, start],
            "start_rotation": [0, 0, 0, 1],
            "goals": [{"position": [0, 0, goal]}],
            "reference_path": [[0, 0, start], [0, 0, goal]],
            "instruction": {"instruction_text": "Walk to the <b>wall</b>."},
        }
        for name, start, goal in [("there", -2, -7), ("back", -6, -1)]
    ]
    (root / "val_seen.json").write_text(json.dumps({"episodes": episodes}))
    return root


@pytest.fixture
def play(corridor):
    def play(task="vlnce", data=corridor, **options):
        options = {"agent": "shortest", "out": "run"} | options
        return askway.run(task, episodes=data / "val_seen.json", data=data, **options)

    return play


def command(line, status=0):
    result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def hue(image, x=0.5, y=0.4):
    """Which of red and green is much the stronger at a point, given as shares of the image's size."""
    red, green, _ = image.convert("RGB").getpixel((int(x * image.width), int(y * image.height)))
    return "red" if red > 2 * green else "green" if green > 2 * red else "neither"


def in_report(page="run/report.html"):
    return [json.loads(text) for text in re.findall(r'id="e\d+">(.*?)</script>', Path(page).read_text())]


def test_the_report_shows_what_the_agent_saw_and_both_paths(play):
    play()
    back = in_report()[1]
    captions = [caption for _, _, caption in back["frames"]]
    assert (captions[0], captions[-1]) == ("start", "stop")
    strip, count = Image.open(io.BytesIO(base64.b64decode(back["strip"]))), len(captions)
    assert [hue(strip, (number + 0.5) / count, 0.45) for number in (0, count - 1)] == ["red", "green"]
    drawn = askway.render_map("run", to="map.svg").read_text().partition("</style>")[2]
    assert all(f"class='m-{style}'" in drawn for style in ("floor", "reference", "walked", "goal"))


def test_frames_are_limited_may_be_deleted_and_change_no_score(play):
    assert play(frames=1).metrics == play(frames=0, out="bare").metrics
    assert ["strip" in each for each in in_report()] == [True, False]
    assert not Path("bare/frames").exists()
    shutil.rmtree("run/frames")
    askway.report("run", "bare", to="both.html")
    assert [each["unframed"] for each in in_report("both.html")] == [True] * 4
    assert set(askway.compare("run", "bare").differences.values()) == {0}


class Credited(Vlnce):
    def scenery(self, episode):
        scenery = super().scenery(episode)
        scenery.renderer.scene = replace(scenery.renderer.scene, credits=(Credit("Wall", "<i>Maker</i>", "CC BY 4.0"),))
        return Scenery(scenery.renderer, scenery.rig)


def test_the_makers_of_models_are_credited_as_text(play):
    play(Credited, frames=0)
    askway.report("run")
    footer = Path("run/report.html").read_text().partition("<footer")[2].partition("</footer>")[0]
    assert all(words in footer for words in ("Wall", "&lt;i&gt;Maker", "CC BY 4.0"))


@pytest.mark.parametrize("suffix", ["webp", "gif", "mp4"])
def test_a_video_turns_from_one_wall_to_the_other(play, monkeypatch, suffix):
    av = pytest.importorskip("av", reason="needs the extra `video`") if suffix == "mp4" else None
    monkeypatch.setattr("askway.runs._video._MOST_STEPS", 4)
    play(frames=0)
    command(f"render video run --episode back --to film.{suffix}")
    if av:
        with av.open("film.mp4") as film:
            frames = [frame.to_image() for frame in film.decode(video=0)]
    else:
        with Image.open(f"film.{suffix}") as film:
            frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(film)]
    assert len(frames) >= 4
    assert [hue(frames[number], 0.25) for number in (0, -1)] == ["red", "green"]


def test_an_episode_on_a_graph_is_filmed_as_its_map_but_has_no_views(run):
    run(limit=1)
    with Image.open(askway.render_video("run", to="film.webp")) as film:
        assert film.n_frames > 3
    assert "on a graph" in command("render view run", status=2).stderr


def test_any_step_of_a_run_can_be_drawn_even_after_its_data_moves(play, corridor):
    play(data=Path(shutil.copytree(corridor, "old")), frames=0)
    command("render view run --episode back --step -1 --size 60x40")
    assert hue(Image.open("view.png")) == "green"
    Path("old").rename("new")
    assert "--episodes and --data" in command("render panorama run", status=2).stderr
    command("render panorama run --episodes new/val_seen.json --data new --width 128")
    assert [hue(Image.open("panorama.png"), x, 0.47) for x in (0, 0.5)] == ["green", "red"]


def test_a_scene_that_has_changed_since_the_run_is_pointed_out(play, corridor):
    play(data=Path(shutil.copytree(corridor, "data")), frames=0)
    assert command("render view run --size 8x8").stderr == ""
    trimesh.load("data/corridor.glb").scaled(1.2).export("data/corridor.glb")
    assert "has changed since" in command("render view run --size 8x8").stderr


def test_exact_depth_and_a_panoramas_directions(corridor):
    mesh = corridor / "corridor.glb"
    command(f"render view {mesh} --at 0,3,1 --heading 0 --pitch 0 --size 33x33 --show depth --to depth.npy")
    assert np.load("depth.npy")[16, 16] == pytest.approx(5, abs=1e-3)
    all_round = askway.render_panorama(mesh, at=(0, 3, 1), heading_rad=math.pi / 2, width=256, show="depth").values
    assert all_round[[64, 64, -1], [64, 192, 0]] == pytest.approx([5, 3, 1], abs=0.02)
    assert np.isinf(all_round[0]).all()


@pytest.mark.parametrize("show", ["rgb", "depth", "instances", "classes", "normals"])
def test_every_output_is_painted_from_a_spot_on_the_floor(corridor, show):
    picture = askway.render_view(corridor / "corridor.glb", show=show, size=(48, 32), to="picture.png")
    assert (abs(picture.eye.x) < 3, 0 < picture.eye.y < 8, picture.eye.z) == (True, True, pytest.approx(1.4))
    assert len(Image.open("picture.png").getcolors(48 * 32)) >= 3


def test_the_gpu_renderer_plays_and_draws_the_same(play, corridor):
    mesh, size = corridor / "corridor.glb", (48, 32)
    try:
        on_gpu = askway.render_view(mesh, size=size, renderer="gpu")
    except askway.InputError as error:
        pytest.skip(str(error))
    assert np.abs(on_gpu.values.astype(int) - askway.render_view(mesh, size=size).values).mean() < 1
    assert play(settings={"renderer": "gpu"}, limit=1).metrics["sr"] == 1
    assert "strip" in in_report()[0]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("view nothing.glb", "not a file"),
        ("view --size 0x10", "sides must be"),
        ("view --size big", "--size 1200x800"),
        ("view --at 1,2", "--at 2.5,4,1.4"),
        ("view --at 1,2,nan", "position"),
        ("view --fov 180", "field of view"),
        ("view --pitch 91", "pitch"),
        ("view --show heat", "Choose among"),
        ("view --to picture.bmp", ".png"),
        ("view house-1 --up z", "for mesh files"),
        ("view house-1 --step 3", "not a run"),
        ("panorama --width 9000", "sides must be"),
        ("view run --step 999", "no step 999"),
        ("view run --scale 2", "its own scenes"),
        ("video run --episode their", "there"),
        ("video run --to film.avi", ".mp4"),
        ("video run --to film.mp4", "pip install 'askway[video]'"),
    ],
)
def test_a_mistake_in_drawing_is_one_message(play, monkeypatch, line, message):
    monkeypatch.setattr("askway.pictures._movie.find_spec", lambda name: None)
    if " run" in line:
        play(limit=1, frames=0)
    (said,) = command(f"render {line}", status=2).stderr.splitlines()
    assert message in said


class Sighted:
    """It needs colour, and asks if it may."""

    def reset(self, *, seed):
        self.steps = 0

    def act(self, observation):
        if observation.can_ask and not observation.dialog:
            return Ask("Which way?")
        self.steps += 1
        bright = observation.sight.frames[0].rgb.mean() > 128
        return Stop() if self.steps > 2 else Step.LEFT if bright else Step.FORWARD


class OnRails(Sighted):
    def act(self, observation):
        return GoTo("ahead")


@pytest.mark.parametrize(
    ("agent", "sight", "failing"),
    [(Sighted, "pixels", []), (Sighted, None, ["protocol"]), (OnRails, None, ["legal actions"])],
)
def test_the_conformance_check_plays_in_3d(corridor, agent, sight, failing):
    found = askway.check_agent(agent, task="vlnce", sight=sight, settings={"scene": corridor / "corridor.glb"})
    assert [finding.name for finding in found.findings if finding.passed is False] == failing


def test_a_dialog_in_a_house_has_a_frame_at_its_question_and_solid_walls():
    askway.run("dialnav", agent=Sighted, sight="pixels", settings={"world": "3d"}, limit=1, out="run")
    assert [caption for _, _, caption in in_report()[0]["frames"]] == ["start, question 1", "stop"]
    assert "class='m-masonry'" in askway.render_map("run", to="map.svg").read_text()
