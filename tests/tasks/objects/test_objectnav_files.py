import json
import math
import shutil

import pytest

import askway
from askway import InputError
from askway.tasks.objects import ObjectNav

ROUND_THE_WALL = (4, 5), (6, 5)


@pytest.mark.parametrize(("y", "stop", "sr"), [(2.8, True, 1), (2.9, True, 0), (2.8, False, 0)])
def test_habitats_rule_is_stopping_by_a_view_point(score, habitat, y, stop, sr):
    assert score(habitat(), "home_0", *ROUND_THE_WALL, (6, y), stop=stop)["sr"] == sr


def test_the_range_is_a_setting(score, habitat):
    assert score(habitat(), "home_0", *ROUND_THE_WALL, (6, 2.9), success_m=0.25)["sr"] == 1


def test_spl_is_against_the_walk_to_the_nearest_view_point(score, habitat):
    metrics = score(habitat(), "home_0", *ROUND_THE_WALL, (6, 2.75))
    assert metrics["spl"] == pytest.approx(5.95 / 8.25, abs=0.02)
    assert metrics["soft_spl"] == pytest.approx(metrics["spl"], abs=0.01)


@pytest.mark.parametrize(("y", "sr"), [(2.95, 1), (3.05, 0)])
def test_gibsons_goals_come_from_the_boxes_beside_the_mesh(score, gibson, y, sr):
    assert score(gibson(), "Home_0", *ROUND_THE_WALL, (6, y))["sr"] == sr


@pytest.mark.parametrize("success", ["near", "visible"])
def test_an_object_behind_a_wall_is_not_found(score, gibson, success):
    metrics = score(gibson(), "Home_0", (4.7, 1), success=success)
    assert metrics["sr"] == 0 and metrics["ne"] > 5


def test_each_layout_has_its_own_order_of_quaternion(habitat, gibson, save, meshes):
    half = math.sqrt(0.5)
    for content in (habitat(start_rotation=[0, half, 0, half]), gibson(start_rotation=[half, 0, half, 0])):
        [episode] = ObjectNav(data=meshes).read(save(content)).episodes
        assert math.sin(episode.start.heading) == pytest.approx(-1)


def test_an_index_brings_in_its_content_folder_and_repeated_ids_are_renumbered(habitat, save, meshes):
    content = habitat()
    save(content | {"episodes": content["episodes"] * 2}, "val/content/home.json")
    index = save({"episodes": [], "category_to_task_category_id": {"bed": 1}}, "val/val.json")
    for source in (index, index.parent):
        episodes = ObjectNav(data=meshes).read(source).episodes
        assert [(each.id, each.split, each.instruction) for each in episodes] == [
            ("home_0", "val", "Find a bed."),
            ("home_1", "val", "Find a bed."),
        ]


def test_the_published_files_are_read(shared_data, meshes):
    episodes = ObjectNav(data=meshes).read(shared_data / "objectnav/gibson_v1.1_val").episodes
    assert len({each.id for each in episodes}) == 1000 and len({each.scene for each in episodes}) == 5
    assert {each.kinds[0] for each in episodes} == {"chair", "sofa", "plant", "bed", "toilet", "tv"}
    with pytest.raises(InputError, match=r"holds no episodes.*content"):
        ObjectNav(data=meshes).read(shared_data / "objectnav/mp3d/val.json.gz")


def test_a_run_is_exported_and_scores_the_same(gibson, save, meshes, tmp_path):
    files = {"episodes": save(gibson(object_category="Couch", start_position=[8, 0, -4])), "data": meshes}
    result = askway.run("objectnav", agent="frontier", out=tmp_path / "run", workers=1, **files)
    askway.export(result.folder, to=tmp_path / "predictions.json")
    scored = askway.score("objectnav", tmp_path / "predictions.json", **files)
    assert result.metrics["sr"] == scored.metrics["sr"] == 1
    assert scored.metrics["spl"] == pytest.approx(result.metrics["spl"])
    assert result.labels["success"] == "near within 1 m"


def test_a_guide_can_be_attached_to_habitats_episodes(habitat, save, meshes, tmp_path):
    files = {"episodes": save(habitat()), "data": meshes, "settings": {"max_decisions": 60}}
    result = askway.run("objectnav", guide="omniscient", out=tmp_path / "run", workers=1, **files)
    assert result.errors == 0
    assert "The goal is a bed" in (tmp_path / "run/episodes.jsonl").read_text()


@pytest.mark.parametrize(
    ("layout", "changes", "settings", "message"),
    [
        ("habitat", {"object_category": "giraffe"}, {}, "'giraffe' is unknown in home.basis.glb"),
        ("habitat", {"object_category": " "}, {}, "object_category"),
        ("habitat", {"start_rotation": [1, 0, 0, 0]}, {}, "order x, y, z, w"),
        ("habitat", {}, {"success": "visible"}, "Nothing in .* has a name"),
        ("habitat", {}, {"categories": "sofa"}, "no episode in the category 'sofa'"),
        ("gibson", {"start_rotation": [0, 0, 0, 1]}, {}, "order w, x, y, z"),
        ("gibson", {"scene_id": "gibson_semantic/Bare.glb"}, {}, r"\.scn file"),
        ("gibson", {"object_category": "toilet"}, {}, "no toilet can be seen"),
        ("gibson", {}, {"success": "viewpoint"}, "needs Habitat's episode files"),
    ],
)
def test_faults_are_named_before_any_episode_runs(request, save, meshes, layout, changes, settings, message):
    task = ObjectNav(data=meshes, **settings)
    with pytest.raises(InputError, match=message):
        task.prepare(task.read(save(request.getfixturevalue(layout)(**changes))).episodes)


def test_boxes_in_another_frame_are_refused(gibson, save, meshes, tmp_path):
    folder = shutil.copytree(meshes / "gibson_semantic", tmp_path / "scans/gibson_semantic")
    box = {"class_": "bed", "location": [6.05, 0.3, -1.05], "size": [1.9, 0.6, 1.9]}
    (folder / "Home.scn").write_text(json.dumps({"objects": [box]}))
    task = ObjectNav(data=folder.parent)
    with pytest.raises(InputError, match=r"No box in .*Home\.scn.*z up"):
        task.prepare(task.read(save(gibson())).episodes)
