"""What a run in a town leaves behind, and drawing it again."""

import io
import json
import math
import re
import shutil
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from typer.testing import CliRunner

import askway
from askway.cli._commands import app
from askway.core import Ask, Move, Stop, Trajectory, Visit
from askway.geometry import Pose
from askway.runs import open_town, result_table
from askway.runs._folder import RunFolder
from askway.runs._key_frames import STREETS, choose_frames
from askway.runs._seen import facings
from askway.tasks.inquiry import Inquiry

SMALL = {"town_size": 4, "people": 30, "cars": 8, "hour": 12.0, "weather": "rain"}
QUESTION = "Which way </script><b>now</b>?"


class Asker:
    """Turns about, asks whoever gave the first directions, and waits there."""

    def reset(self, *, seed):
        self._plan = [Move(turn_rad=1.5), Ask(QUESTION), *[Move(turn_rad=0.1)] * 7, Stop()]

    def act(self, observation):
        return self._plan.pop(0)


def play(out):
    return askway.run("inquiry", agent=Asker, settings=SMALL, limit=2, frames=1, out=out)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    result = play(tmp_path_factory.mktemp("town") / "run")
    assert not result.errors
    return result


@pytest.fixture(scope="module")
def lived(played):
    """The first episode, its trajectory and its scenery, made without the runner."""
    task = Inquiry(**SMALL)
    episode = task.generate(seed=0, count=1).episodes[0]
    return episode, next(RunFolder(played.folder).records()).trajectory, task.scenery(episode)


@pytest.fixture
def copy(played):
    return Path(shutil.copytree(played.folder, "copy"))


def details(page, number=0):
    return json.loads(re.search(rf'id="e{number}">(.*?)</script>', page.read_text())[1])


def rows_at(tracks, width, step):
    """Each track's row at a step, by whose it is."""
    whole = [(who, first, np.reshape(numbers, (-1, width)).cumsum(axis=0)) for who, first, numbers in tracks]
    return {who: rows[step - first] for who, first, rows in whole if 0 <= step - first < len(rows)}


def test_tables_and_the_report_speak_of_towns(played):
    table = result_table(played)
    assert table.title.endswith("with passers-by, 2 episodes in 1 town")
    assert "Intervals need at least two towns." in table.notes
    assert "house" not in played.report.read_text().partition("<body>")[2].partition("<script")[0]


def test_the_page_has_everybody_on_the_map_where_they_were(played, lived):
    _, trajectory, scenery = lived
    animation, seen = details(played.report)["animation"], 0
    west, north, scale, width, height = animation["crop"]
    assert (animation["clock_s"], animation["weather"]) == (12 * 3600, "rain")
    for step, moment in enumerate(scenery.moments(trajectory)):
        people, cars = rows_at(animation["people"], 2, step), rows_at(animation["cars"], 3, step)
        for who, (x, y, _) in enumerate(moment.people):
            if moment.is_out[who] and 0 < (x - west) * scale < width and 0 < (north - y) * scale < height:
                assert people[who] / 10 == pytest.approx((x, y), abs=0.051)
                seen += 1
        assert moment.is_out[list(people)].all()
        for which, (x, y, degrees) in cars.items():
            assert (x / 10, y / 10) == pytest.approx(moment.cars[which, :2], abs=0.051)
            assert math.cos(math.radians(degrees) - moment.cars[which, 2]) > 0.999
    assert seen >= len(trajectory.path) == len(animation["robot"])
    assert animation["cars"]


def test_the_page_has_what_was_said_as_text_and_who_said_it(played, lived):
    episode, trajectory, scenery = lived
    shown = details(played.report)
    assert f"{shown['errand']} {shown['directions']}" == episode.instruction
    assert shown["errand"] == f"Find {episode.shop}."
    assert shown["dialog"][0][:3] == [QUESTION, trajectory.dialog[0].answer, 1]
    informer, asked = shown["animation"]["speakers"]
    assert math.dist(scenery.moments(trajectory)[0].people[informer, :2], episode.occasion.informer_at) < 0.1
    scenery.world.replay(replace(trajectory, path=trajectory.path[:2]))
    assert asked == scenery.world.listener().number


def test_the_frame_of_a_question_looks_at_the_person_asked(played, lived):
    _, trajectory, scenery = lived
    record = next(RunFolder(played.folder).records())
    assert [frame.caption for frame in record.frames] == ["start", "question 1", "stop"]
    camera = replace(scenery.camera(trajectory.path[1]), width=200, height=200)
    camera = replace(camera, pose=replace(camera.pose, heading=facings(scenery, trajectory)[1]))
    scenery.stage(trajectory, 1)
    images = scenery.renderer.render([camera], ["rgb", "classes"])
    is_person = images.classes[0] == scenery.renderer.scene.classes.index("person")
    assert is_person[100:150, 100].mean() > 0.5
    frame = np.asarray(Image.open(io.BytesIO(RunFolder(played.folder).strip(record))), float)[:, 200:400]
    assert np.abs(frame - images.rgb[0])[is_person].mean() < 20


def test_frames_of_a_long_walk_skip_its_swerves():
    points = [(0.8 * (step == 5), 2 * step) for step in range(15)] + [(2 * step, 30) for step in range(16)]
    path = [Visit(Pose(x, y)) for x, y in points]
    frames = choose_frames(Trajectory((*path[:-1], replace(path[-1], hit="car")), stopped=False), STREETS)
    assert [(frame.visit, frame.caption) for frame in frames if frame.caption != "walks on"] == [
        (0, "start"),
        (15, "turned right"),
        (29, "about to hit a car"),
    ]
    assert min(np.diff([frame.visit for frame in frames])) > 3


def test_a_map_names_the_goal_its_other_branch_and_the_streets(played):
    task = Inquiry(**SMALL)
    episode = task.generate(seed=0, count=2).episodes[1]
    streets = {each.name for each in task.floor_plan(episode).outlines if each.kind == "street"}
    drawn = list(ElementTree.parse(askway.render_map(played.folder, episode=1, to="map.svg")).iter())
    words = {style: [each.text for each in drawn if each.get("class") == f"m-{style}"] for style in ("bold", "street")}
    assert set(words["bold"]) <= {episode.shop, *episode.shop.split()} and words["bold"]
    assert set(words["street"]) <= streets and words["street"]
    assert {"m-road", "m-zebra", "m-shop", "m-wanted", "m-branch"} <= {each.get("class") for each in drawn}
    assert not re.search("floor|viewpoint", " ".join(each.text or "" for each in drawn if each.get("class")), re.I)


def test_a_hit_is_the_outcome(copy, records):
    lines = records(copy)
    lines[0]["trajectory"]["path"][-1]["hit"] = "person"
    (copy / "episodes.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    askway.report(copy)
    assert '"failure","hit a person"' in (copy / "report.html").read_text()


@pytest.mark.parametrize("text", ["", '{"format": 2}'])
def test_a_report_does_without_tracks_that_it_cannot_read(copy, text):
    (file,) = (copy / "tracks").iterdir()
    file.write_text(text)
    askway.report(copy)
    assert "frames" in details(copy / "report.html")
    assert "animation" not in details(copy / "report.html")


def test_resuming_writes_the_same_tracks(played, copy):
    (copy / "episodes.jsonl").write_text((copy / "episodes.jsonl").read_text().splitlines(keepends=True)[1])
    shutil.rmtree(copy / "tracks")
    play(copy)
    assert details(copy / "report.html") == details(played.report)
    assert "animation" not in details(played.report, 1)


def test_a_step_is_drawn_with_its_people_and_its_rain(played, lived):
    _, trajectory, scenery = lived
    scene, camera = askway.open_step(played.folder, step=1)
    eye = {"at": camera.pose.position, "heading_rad": facings(scenery, trajectory)[1], "size": (96, 96)}
    assert (askway.render_view(scene, show="classes", **eye).values == scene.classes.index("person")).sum() > 50
    wet, dry = (askway.render_view(each, **eye).values for each in (scene, replace(scene, weathered=lambda rgb: rgb)))
    assert 0 < (wet != dry).any(axis=2).mean() < 0.1


def test_a_video_has_the_view_beside_a_moving_map(played, lived, monkeypatch):
    monkeypatch.setattr("askway.runs._video.scenery_of", lambda *_: lived[2])
    monkeypatch.setattr("askway.runs._video._HEIGHT_PX", 120)
    with Image.open(askway.render_video(played.folder, to="walk.webp")) as video:
        frames = [np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(video)]
    # From step 2 to the end the robot only turns, so what else moves on the map is a person, a car or a light.
    changed = np.argwhere(np.abs(frames[-1] - frames[-7])[:120, 120:].sum(axis=2) > 60)
    assert np.ptp(changed, axis=0).max() > 15
    assert np.abs(frames[-1] - frames[-7])[:90, :120].mean() > 5


def test_a_town_is_drawn_from_a_lively_spot_at_its_hour():
    night = open_town(2, hour=23, people=60, town_size=4)
    picture = askway.render_view(night, show="classes", size=(120, 80))
    assert {"car", "shop sign"} <= {night.classes[each] for each in np.unique(picture.values) if each >= 0}
    sky = askway.render_panorama(night, at=(0, 0, 30), width=64).values[:8]
    assert 0 < sky.mean() < 40


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("house-7 --hour 9", "are for a town"),
        ("town-1 --weather snow", "clear, rain or fog"),
        ("town-1 --hour 25", "from 0 to 24"),
        ("town-1 --set people=many", "whole number"),
        ("town-1 --set trams=3", "no setting 'trams'"),
        ("town-1 --up z", "not for a town"),
    ],
)
def test_a_wrong_option_for_a_town_is_explained(options, message):
    result = CliRunner().invoke(app, ["render", "view", *options.split()], catch_exceptions=False)
    assert result.exit_code == 2
    assert message in result.stderr
