import errno
import json
import math
import shutil
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from repeating import Repeating
from scipy.spatial.transform import Rotation

import askway
from askway import InputError
from askway.core import Body, Move, Stop, configure, load_plugin
from askway.formats import unity_heading, unity_rotation
from askway.geometry import PlaceGraph
from askway.recording import Reconstruction, _recorder, open_loop_scores
from askway.recording._story import metrics_of
from askway.recording.occupancy import occupancy_maps, read_maps, write_maps
from askway.runs._record import _usual_settings
from askway.scenes import Instance, Mesh, Model, Scene
from askway.tasks import TASKS, Chart
from askway.worlds import Outline


def some_captures(recording):
    return [each for step in recording.steps[::7] for each in recording.captures(step).values()]


def check_boxes(capture, slack_m):
    instances, points = capture.instances(), capture.points()
    assert {box.instance for box in capture.boxes_2d()} == set(np.unique(instances)) - {0}
    for flat, solid in zip(capture.boxes_2d(), capture.boxes_3d(), strict=True):
        rows, columns = np.nonzero(instances == flat.instance)
        assert (flat.left, flat.top) == (columns.min(), rows.min())
        assert (flat.width, flat.height) == (np.ptp(columns) + 1, np.ptp(rows) + 1)
        yield flat.category, solid.distance_m(points[rows, columns]) <= slack_m


def test_boxes_agree_with_masks_and_hold_the_unprojected_depth(recording):
    checked = [pair for capture in some_captures(recording) for pair in check_boxes(capture, 0.05)]
    assert len(checked) > 20 and all(is_within.all() for _, is_within in checked)


def test_the_authors_sample_is_read_in_the_same_frames(sample):
    capture = sample.captures(0)["right"]
    assert capture.rgb().shape == (1080, 1920, 3) and capture.focal_px == pytest.approx((935.3, 935.3), abs=0.1)
    assert np.mean([np.mean(is_within) for _, is_within in check_boxes(capture, 0.15)]) > 0.9
    classes, names = capture.classes()
    heights_m = capture.points()[classes == names.index("Road"), 2]
    assert np.nanquantile(heights_m, 0.99) - np.nanquantile(heights_m, 0.01) < 0.2
    with pytest.raises(InputError, match=r"Cannot read .*Normal\.exr"):
        capture.normals()


def test_depth_normals_and_classes_agree_with_the_towns_geometry(town_dataset):
    (recording,), counted = askway.open_recordings(town_dataset.folder), 0
    for capture in some_captures(recording):
        (classes, names), points, normals = capture.classes(), capture.points(), capture.normals()
        assert np.array_equal(classes < 0, np.isinf(capture.depth_m()))
        if "Road" in names:
            is_road = classes == names.index("Road")
            counted += is_road.sum()
            assert np.abs(points[is_road, 2]).max() < 0.01 and np.abs(normals[is_road] - (0, 0, 1)).max() < 0.01
    assert counted > 1000


def test_people_and_cars_have_boxes_of_their_size_that_follow_them(town_dataset):
    (recording,), tracks = askway.open_recordings(town_dataset.folder), {}
    for step in recording.steps[:12]:
        for box in recording.boxes(step):
            if box.category == "Human":
                assert 0.9 < box.size_m[2] < 2.2 and box.size_m[:2].max() < 1.4
                tracks.setdefault(box.instance, []).append(box.middle)
    assert max(math.dist(track[0], track[-1]) for track in tracks.values()) > 2


def test_the_pipeline_finds_someone_asks_and_asks_again(town_dataset):
    (recording,) = askway.open_recordings(town_dataset.folder)
    first, *_, last = recording.dialog
    assert last.step >= recording.details.first_step + 12 and first.step > 0
    assert recording.instruction.startswith("Find ") and any(
        recording.instruction.endswith(t.answer) for t in recording.dialog
    )
    assert recording.weather in ("clear", "rain", "fog") and 0 <= recording.hour < 24
    assert list(recording.poses) == recording.steps and recording.panorama(0).shape == (64, 128, 3)
    assert json.loads((recording.folder / "Metrics/Metrics.json").read_text())["IsSuccess"] is True


def test_pose_and_calibration_place_each_camera_as_the_authors_reader_does(house_dataset):
    folder = house_dataset.episodes[0]
    ego = json.loads((folder / "PerceptionData/step_transform.json").read_text())["2"]
    frame = json.loads((folder / "PerceptionData/solo/sequence.0/step2.frame_data.json").read_text())
    sensors = json.loads((house_dataset.folder / "calibrated_sensor.json").read_text())
    for capture, sensor in zip(frame["captures"], sensors, strict=True):
        assert capture["id"].startswith(sensor["name"])
        turn = Rotation.from_quat(ego["rotation"])
        assert turn.apply(sensor["translation"]) + ego["position"] == pytest.approx(capture["position"])
        assert (turn * Rotation.from_quat(sensor["rotation"])).approx_equal(Rotation.from_quat(capture["rotation"]))
    assert Rotation.from_quat(unity_rotation(math.pi / 2)).apply((0, 0, 1)) == pytest.approx((1, 0, 0))
    assert unity_heading(unity_rotation(-2.0, 0.5)) == pytest.approx(-2.0)


def test_a_full_disk_leaves_no_half_episode_and_resuming_gives_the_same_files(house_dataset, tmp_path, monkeypatch):
    second, write = house_dataset.episodes[1].name, Path.write_bytes

    def filling(file, content):
        if file.name == "step2.frame_data.json" and any(tmp_path.glob("Epoch0/*")):
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(file, content)

    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"No space left.*same command"):
        patch.setattr(Path, "write_bytes", filling)
        askway.record("dialnav", out=tmp_path, limit=2, size_px=48)
    assert [each.name for each in askway.open_recordings(tmp_path, split="train")] == [house_dataset.episodes[0].name]
    assert not any(tmp_path.rglob(second)) and not any(tmp_path.glob("maps/.*"))
    # What a kill would have left.
    shutil.copytree(house_dataset.episodes[1], tmp_path / "maps/.unfinished/draft")
    assert len(askway.open_recordings(tmp_path)) == 1
    resumed = askway.record("dialnav", out=tmp_path, limit=2, size_px=48, workers=2)
    assert not any(tmp_path.glob("maps/.*"))
    for ours, theirs in zip(resumed.episodes, house_dataset.episodes, strict=True):
        files = [
            [(f.relative_to(d), f.read_bytes()) for f in sorted(d.rglob("*.*")) if f.is_file()] for d in (ours, theirs)
        ]
        assert files[0] == files[1]
    with pytest.raises(InputError, match="recorded was 48 px and is now 64 px"):
        askway.record("dialnav", out=tmp_path, limit=2, size_px=64)


def test_failures_are_not_kept_and_graphs_are_refused(tmp_path):
    recorded = askway.record("dialnav", agent="random", settings={"steps": 0}, out=tmp_path / "a", limit=1, size_px=16)
    assert recorded.episodes == () and recorded.result.episodes == 1
    with pytest.raises(InputError, match="played on a graph"):
        askway.record("r2r", out=tmp_path / "b", limit=1)
    assert _recorder.layout.folder_name("../A b") != _recorder.layout.folder_name("../a b") != "../a b"


def test_coco_is_read_by_pycocotools(house_dataset, tmp_path):
    coco = pytest.importorskip("pycocotools.coco", reason="needs the extra: pip install 'askway[text]'")
    from pycocotools import mask

    counts = askway.export_coco(house_dataset.episodes[0], to=tmp_path / "coco.json")
    read, capture = (
        coco.COCO(tmp_path / "coco.json"),
        askway.open_recordings(house_dataset.folder)[0].captures(0)["front"],
    )
    assert (
        counts == (len(read.imgs), len(read.anns))
        and house_dataset.episodes[0] / read.imgs[1]["file_name"] == capture.file
    )
    for each in read.anns.values():
        assert (mask.toBbox(read.annToRLE(each)).tolist(), mask.area(read.annToRLE(each))) == (
            each["bbox"],
            each["area"],
        )
    assert [read.cats[each["category_id"]]["name"] for each in read.imgToAnns[1]] == [
        b.category for b in capture.boxes_2d()
    ]


@pytest.mark.parametrize("name", ["run.json", "DatasetSplit.json"])
def test_coco_replaces_no_file_of_the_dataset(house_dataset, name):
    before = (file := house_dataset.folder / name).read_bytes()
    for source in (house_dataset.folder, house_dataset.episodes[0]):
        with pytest.raises(InputError, match="part of the dataset"):
            askway.export_coco(source, to=file)
    assert file.read_bytes() == before


@pytest.fixture
def first_seconds(house_dataset, tmp_path):
    """A dataset of step 0 of the episodes a and b, and a function that writes its splits."""
    for name, episode in zip("ab", house_dataset.episodes, strict=True):
        shutil.copytree(episode, tmp_path / "Epoch0" / name, ignore=shutil.ignore_patterns("step[1-9]*"))
    return tmp_path, lambda **splits: (tmp_path / "DatasetSplit.json").write_text(json.dumps(splits))


def test_the_coco_files_of_two_splits_number_categories_alike(first_seconds):
    root, split_as = first_seconds
    split_as(TRAIN=["a"], TEST=["b"])
    exports = []
    for split in ("train", "test"):
        askway.export_coco(root, to=root / "coco.json", split=split)
        exports.append(json.loads((root / "coco.json").read_text()))
    train, test = ({each["category_id"] for each in export["annotations"]} for export in exports)
    assert train != test and exports[0]["categories"] == exports[1]["categories"]
    assert train | test <= {each["id"] for each in exports[0]["categories"]}


def test_a_split_is_found_from_an_epoch_and_read_as_people_type_it(first_seconds, caplog):
    root, split_as = first_seconds
    with pytest.raises(InputError, match=r"There is no .*DatasetSplit.json"):
        askway.open_recordings(root, split="test")
    split_as(Train=["a"], Test=[" B", "gone"], TOTAL=3)
    assert [each.name for each in askway.open_recordings(root / "Epoch0", split="train")] == ["a"]
    assert not caplog.messages
    assert [each.name for each in askway.open_recordings(root, split="TEST")] == ["b"]
    assert "1 cannot be found, such as 'gone'" in caplog.text


def test_the_pipeline_is_the_collectors_however_its_name_is_typed():
    assert _usual_settings("inquiry", "Collector", {}) == _usual_settings("inquiry", "collector", {}) != {}


def test_an_episode_without_a_reference_path_has_no_path_length():
    chart = Chart(graph=PlaceGraph([(0, 0, 0)], ()), route=((3, 4, 0),))
    assert metrics_of({"sr": 1.0}, chart) == {"IsSuccess": True}
    assert metrics_of({}, replace(chart, route=((0, 0, 0), (3, 4, 0)))) == {"PathLength": 5}


def test_labels_are_those_that_dialnavs_navigator_knows(house_dataset):
    task = configure(load_plugin("task", "dialnav", TASKS), {"world": "3d"})
    site = task._house_site(task.generate(seed=0, count=1).episodes[0])
    known = {label.name for sight in site.navigator_sights for label in sight.labels}
    only_true = {thing.kind for thing in site.house.objects} - known
    recording = askway.open_recordings(house_dataset.episodes[0])[0]
    labelled = {label.name for _, each in recording.observations() for label in each.sight.labels}
    boxed = {box.category for step in recording.steps for box in recording.boxes(step)}
    assert labelled & known and boxed & only_true and not labelled & only_true


def test_the_pytorch_dataset_gives_batches(town_dataset):
    torch = pytest.importorskip("torch", reason="needs the extra: pip install 'askway[learn]'")
    from askway.recording.dataset import RecordingDataset

    dataset = RecordingDataset(town_dataset.folder, images=("rgb", "depth", "classes"))
    batch = next(iter(torch.utils.data.DataLoader(dataset, batch_size=2, collate_fn=dataset.collate)))
    assert batch["rgb"].shape == (2, 6, 3, 32, 32) and batch["classes"].shape == batch["depth"].shape == (2, 6, 32, 32)
    assert batch["future"][0, 0].norm() == pytest.approx(math.dist(*batch["pose"][:, :2].tolist()), abs=1e-4)
    assert batch["boxes"][0].shape == (len(batch["box_categories"][0]), 7)
    assert not dataset[len(dataset) - 1]["has_future"].any()


def wall(start, end, top=2.0):
    corners = [(*start, 0), (*end, 0), (*end, top), (*start, top)]
    return Instance(Model((Mesh(corners, [(0, 1, 2), (0, 2, 3)]),)))


def test_a_map_has_what_a_body_would_hit_and_ros_reads_it_the_right_way_up(tmp_path):
    square = ((1, 2), (2, 2), (2, 3), (1, 3))
    cupboard = [wall(square[n - 1], square[n]) for n in range(4)]
    room = Outline("room", "", ((0, 0), (6, 0), (6, 4), (0, 4)), 0.0)
    scene = Scene((*cupboard, wall((4, 0), (5, 1)), wall((4, 3), (5, 3), top=0.15)))
    write_maps(tmp_path, occupancy_maps(scene, [room], Body()), [room])
    (own,) = read_maps(tmp_path)
    assert own.clearance_m([(4.5, 0.5), (1.5, 2.5), (-9, 0)]).tolist() == [0, 0, 0]
    assert own.clearance_m([(3.0, 2.5), (4.5, 3.0)]) == pytest.approx([1.0, 1.25], abs=0.1)
    yaml = pytest.importorskip("yaml", reason="needs the extra: pip install 'askway[local]'")
    from PIL import Image

    ros = yaml.safe_load((tmp_path / "floor0.yaml").read_text())
    chance = 1 - np.array(Image.open(tmp_path / ros["image"])) / 255
    at = [
        chance[-1 - int((y - ros["origin"][1]) / ros["resolution"]), int((x - ros["origin"][0]) / ros["resolution"])]
        for x, y in ((4.5, 0.5), (1.5, 2.5), (3, 1))
    ]
    assert at[0] > ros["occupied_thresh"] > at[1] > ros["free_thresh"] > at[2]


def test_the_reconstruction_lets_the_recorded_walk_pass_and_stops_at_people(town_dataset, tmp_path):
    (recording,) = askway.open_recordings(town_dataset.folder)
    twin, radius_m, step = Reconstruction(recording), recording.details.body.radius_m, recording.dialog[0].step
    assert not any(twin.collides(at, pose.position, radius_m) for at, pose in recording.poses.items())
    for category in ("Human", "Building"):
        assert twin.collides(step, next(b for b in recording.boxes(step) if b.category == category).middle, radius_m)
    scene = askway.reconstruct(recording.folder, step=step, to=tmp_path / "twin.glb")
    assert {"floor", "wall", "Human", "robot"} <= set(scene.classes)
    assert askway.open_scene(tmp_path / "twin.glb").triangle_count == scene.triangle_count


def test_observations_begin_at_the_directions_and_count_down(town_dataset):
    (recording,) = askway.open_recordings(town_dataset.folder)
    (step, first), (_, second) = islice(recording.observations(), 2)
    assert (step, first.dialog, first.odometry.position.tolist()) == (recording.details.first_step, (), [0, 0, 0])
    assert second.decisions_left == first.decisions_left - 1 and len(first.sight.frames) == 6
    below = first.sight.frames[-1]
    assert below.labels[below.masks[16, 16]].name in ("pavement", "crossing")
    assert below.depth_m[16, 16] == pytest.approx(below.height_m, abs=0.01)
    assert any(each.name == "person" and each.distance_m < 4.5 for each in first.sight.labels)


class Trained(Repeating):
    def __init__(self):
        super().__init__(Stop())
        self.provenance = {"model": "toy", "preset": "tiny"}


def test_open_loop_errors_are_those_of_the_recorded_poses(house_dataset):
    recording = askway.open_recordings(house_dataset.folder)[0]
    xy = np.array([pose.position[:2] for pose in recording.poses.values()])

    class Seer(Repeating):
        def act(self, observation):
            self.action += 1
            return Move()

        def forecast(self, lengths_m):
            ahead = (recording.poses[self.action + n].relative_to(recording.poses[0]) for n in range(3))
            return [(pose.x, pose.y) for pose in ahead]

    assert open_loop_scores(recording, Seer(0), "labels", seed=0)["l2"] == pytest.approx(0, abs=1e-9)
    still = open_loop_scores(recording, Repeating(Stop()), "pixels", seed=0)
    assert (
        still["l2_2s"] == pytest.approx(np.linalg.norm(xy[2:-1] - xy[:-3], axis=1).mean()) and still["collision"] == 0
    )
    assert open_loop_scores(recording, Repeating(Move(0, 1)), "labels", seed=0)["collision_3s"] > 0.3
    assert 0 < askway.open_loop(house_dataset.folder, agent="constant").metrics["l2_1s"] < still["l2_1s"]
    assert askway.open_loop(house_dataset.folder, agent=Trained, limit=1).labels["trained"] == "toy, tiny"
    with pytest.raises(InputError, match="privileged"):
        askway.open_loop(house_dataset.folder, agent="shortest")


@pytest.mark.parametrize(
    ("name", "change", "said"),
    [
        ("*front*.Depth.exr", lambda content: content[:-40], "cut off"),
        ("*front_Perception.png", lambda content: content[:60], "cut off"),
        ("frame_data.json", lambda content: content.replace(b'"filename":"', b'"filename":"../', 1), "same folder"),
        ("frame_data.json", lambda content: content.replace(b"[48.0,48.0]", b"[48.0,47.0]"), "its record says"),
        ("frame_data.json", lambda content: content.replace(b"[48.0,48.0]", b"[48.0,1e6]"), "dimension"),
    ],
)
def test_damage_is_named(house_dataset, tmp_path, name, change, said):
    (folder := tmp_path / "sequence.0").mkdir()
    for file in house_dataset.episodes[0].glob("*/solo/*/step0.*"):
        shutil.copy(file, folder)
    (file,) = folder.glob(f"step0.{name}")
    file.write_bytes(change(file.read_bytes()))
    with pytest.raises(InputError, match=said):
        capture = askway.open_recordings(tmp_path)[0].captures(0)["front"]
        capture.rgb(), capture.depth_m()
