import gzip
import math
import re
import shutil

import pytest
import trimesh

import askway
from askway import InputError
from askway.tasks._meshes import MeshFolder
from askway.tasks.vlnce import Vlnce
from askway.worlds import PRESETS


def test_habitats_frame_is_converted(read, record):
    quarter_left = [0, math.sqrt(0.5), 0, math.sqrt(0.5)]
    _, (episode,) = read(record(start_position=[4, 0.2, -1], start_rotation=quarter_left, text=" Go. "))
    assert (episode.id, episode.split, episode.instruction) == ("1", "val_unseen", "Go.")
    assert (*episode.start.position, episode.start.heading) == pytest.approx((4, 1, 0.2, -math.pi / 2))
    assert episode.goal == (6, 1, 0)


def test_the_gt_file_is_found_beside_its_episodes_gzipped_or_not(split, record, steps):
    files = split(record(), gt={1: steps((4, 1), (4, 2))})
    plain = files["episodes"].with_name("val_unseen_gt.json")
    packed = plain.with_name("Val_Unseen_GT.json.gz")
    packed.write_bytes(gzip.compress(plain.read_bytes()))
    with pytest.raises(InputError, match=r"Both .* --set gt=FILE"):
        Vlnce(data=files["data"]).read(files["episodes"])
    plain.unlink()
    (episode,) = Vlnce(data=files["data"]).read(files["episodes"]).episodes
    assert episode.locations == ((4, 1, 0), (4, 1.25, 0), (4, 1.5, 0), (4, 1.75, 0), (4, 2, 0))


def test_rxr_episodes_go_by_instruction_id_and_bring_their_preset(read, record):
    records = [record(n, rxr=(90 + n, tag), text="सीधे चलें।") for n, tag in enumerate(["en-US", "en-IN", "hi-IN"])]
    task, episodes = read(*records, name="val_seen_guide")
    assert [(each.id, each.split) for each in episodes] == [(f"9{n}", "rxr_val_seen") for n in range(3)]
    assert task.scenery(episodes[0]).rig == PRESETS["rxr"]
    assert [each.id for each in read(*records, languages="EN")[1]] == ["90", "91"]
    assert [each.id for each in read(*records, languages="hi-IN, en-US")[1]] == ["90", "92"]
    with pytest.raises(InputError, match=r"no episode in the language 'te'.*en-in, en-us, hi-in"):
        read(*records, languages="te")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"start_rotation": [0.7071, 0, 0.7071, 0]}, r"start_rotation \(episode_id 1\).*x, y, z, w"),
        ({"start_rotation": [0, 0, 0, 0]}, "unit quaternion"),
        ({"start_position": [4, 0]}, r"start_position.*is missing"),
        ({"start_position": [4, 0, 1e300]}, "start_position"),
        ({"instruction": {}}, "instruction_text.*is missing"),
    ],
)
def test_a_faulty_record_is_named(read, record, changes, message):
    with pytest.raises(InputError, match=message):
        read(record(**changes))


def test_faulty_files_are_named(read, record, steps, meshes, tmp_path):
    (gt := tmp_path / "gt.json").write_text('{"1": {"locations": [], "actions": []}}')
    with pytest.raises(InputError, match=r"a _gt file\), not vlnce episodes"):
        Vlnce(data=meshes).read(gt)
    with pytest.raises(InputError, match="holds no episodes"):
        read()
    with pytest.raises(InputError, match="episode id 1 twice"):
        read(record(), record())
    with pytest.raises(InputError, match=r"_gt\.json is missing episode 1"):
        read(record(), gt={2: steps((4, 1))})
    with pytest.raises(InputError, match=r"begins 3\.0 m from the start"):
        read(record(), gt={1: steps((1, 1))})


@pytest.mark.parametrize(
    ("changes", "settings", "message"),
    [
        ({"scene_id": "mp3d/gone/gone.glb"}, {}, r"no mesh mp3d/gone/gone\.glb under"),
        ({"scene_id": "mp3d/gone/gone.glb"}, {"unwalkable": "skip"}, "no mesh"),
        ({"start_position": [4, 1.4, -1]}, {}, r"Episode 2 .*start_position.*off the floor.*feet's height.*up=y\|z"),
        ({"start_position": [40, 0, -1]}, {}, r"Episode 2 .*off the floor.*up axis and scale"),
        ({"goal": (30, 1)}, {}, r"Episode 2 .*its goal.*off the floor"),
        ({"goal": (12, 1)}, {}, r"Episode 2 .*no way leads.*unwalkable=skip"),
        ({}, {"scale": 100}, "centimetres"),
        ({}, {"scene": "flat.glb"}, "scene does not go with an --episodes file"),
        ({}, {"label_noise": 2}, "label_noise"),
        ({"goal": None}, {}, "withholds its goal"),
    ],
)
def test_mistakes_are_refused_before_any_episode_runs(split, record, tmp_path, changes, settings, message):
    files = split(record(), record(2, **changes))
    with pytest.raises(InputError, match=message):
        askway.run("vlnce", **files, agent="shortest", settings=settings, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_a_corrupt_mesh_is_named(read, record, meshes, tmp_path):
    (tmp_path / "home.glb").write_bytes((meshes / "flat.glb").read_bytes()[:300])
    task, episodes = read(record(), data=tmp_path)
    with pytest.raises(InputError, match=r"home\.glb"):
        task.prepare(episodes)


def test_a_mesh_is_found_deeper_down_but_never_outside_the_folder(read, record, meshes, tmp_path):
    shutil.copytree(meshes / "mp3d", tmp_path / "data/scene_datasets/mp3d")
    task, episodes = read(record(), record(2, scene_id=r"C:\scans\mp3d\home\home.glb"), data=tmp_path / "data")
    assert task.prepare(episodes)["preset"] == "r2r"
    shutil.copy(meshes / "flat.glb", tmp_path)
    for scene_id in ("../flat.glb", str(tmp_path / "flat.glb")):
        task, episodes = read(record(scene_id=scene_id), data=tmp_path / "data")
        with pytest.raises(InputError, match="no mesh"):
            task.prepare(episodes)


def test_unwalkable_episodes_can_be_skipped_and_the_run_says_so(read, record):
    task, episodes = read(record(), record(2, goal=(12, 1)), record(3, start=(40, 1)), unwalkable="skip")
    assert [each.id for each in episodes] == ["1"]
    assert task.prepare(episodes)["skipped"] == "2 of 3"


def test_a_run_notes_what_its_files_lack(read, record, steps):
    task, episodes = read(record(info={"geodesic_distance": 7.5}), record(2, info={"geodesic_distance": 2.0}))
    note = task.prepare(episodes)["note"]
    assert "only depth" in note and "no nDTW" in note and "in 1 of 2 episodes the shortest walk" in note
    task, episodes = read(record(scene_id="flat.glb", info={"geodesic_distance": 7.5}), gt={1: steps((4, 1))})
    assert "note" not in task.prepare(episodes)


def test_swapped_instructions_come_from_another_route(read, record):
    records = [record(n, goal=(6 + n // 3, 1), text=f"{n // 3} {n}") for n in range(6)]
    task, episodes = read(*records, instructions="swapped")
    assert [each.instruction[0] for each in episodes] == list("111000")
    assert task.prepare(episodes)["instructions"] == "swapped"
    with pytest.raises(InputError, match="two different routes"):
        read(*records[:3], instructions="swapped")


def test_another_scenes_mesh_of_the_same_name_does_not_stand_in(meshes, tmp_path):
    (tmp_path / "flats/a").mkdir(parents=True)
    (tmp_path / "flats/a/mesh.glb").write_bytes((meshes / "flat.glb").read_bytes())
    with pytest.raises(InputError, match=r"no mesh flats/b/mesh\.glb"):
        MeshFolder(tmp_path).find("flats/b/mesh.glb")


def test_a_floor_that_is_left_out_is_noted_and_can_be_chosen(meshes):
    task = Vlnce(scene=meshes / "flat.glb")
    note = task.prepare(task.generate(seed=0, count=1).episodes)["note"]
    start = re.search(r"another of 1\d square metres, which start=(\S+) would", note)[1]
    (episode,) = Vlnce(scene=meshes / "flat.glb", start=start).generate(seed=0, count=1).episodes
    assert episode.start.x > 10
    with pytest.raises(InputError, match="start=2;3: it needs three numbers"):
        Vlnce(scene=meshes / "flat.glb", start="2;3").generate(seed=0, count=1)


def test_a_georeferenced_mesh_is_refused(tmp_path):
    trimesh.creation.box(bounds=[(4e5, 0, 5e6), (4e5 + 20, 3, 5e6 + 20)]).export(tmp_path / "far.glb")
    with pytest.raises(InputError, match="Move it to the origin"):
        Vlnce(scene=tmp_path / "far.glb").generate(seed=0, count=1)
