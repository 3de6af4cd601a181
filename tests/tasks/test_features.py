"""The sight `features`, in the made-up house of conftest.py."""

import base64
import gzip
import math
import shutil
import sys

import numpy as np
import pytest

import askway
from askway.core import InputError, Stop
from askway.formats import FeatureFile
from askway.guides._remote import RemoteGuide
from askway.worlds import Matterport

NAMES = "abcde"


def views(name, size=6):
    """Number k of view v at the nth place is 1000 n + 10 v + k."""
    return (1000 * NAMES.index(name) + 10 * np.arange(36)[:, None] + np.arange(size)).astype("<f4")


def house(**changes):
    return {name: value for name in reversed(NAMES) if (value := changes.get(name, views(name))) is not None}


def tsv(arrays):
    lines = (f"home\t{name}\t640\t480\t60\t{base64.b64encode(each).decode()}\r\n" for name, each in arrays.items())
    return "".join(lines).encode()


def save(file, arrays):
    if file.suffix == ".hdf5":
        h5py = pytest.importorskip("h5py", reason="needs the extra: pip install 'askway[features]'")
        with h5py.File(file, "w") as opened:
            for name, each in arrays.items():
                opened.create_dataset(f"home_{name}", data=each, dtype="float", compression="gzip")
    elif file.suffix == ".gz":
        pytest.importorskip("indexed_gzip", reason="needs the extra: pip install 'askway[features]'")
        file.write_bytes(gzip.compress(tsv(arrays)))
    else:
        file.write_bytes(tsv(arrays))
    return file


class Looker:
    def reset(self, *, seed):
        pass

    def act(self, observation):
        self.sight = observation.sight
        return Stop()


@pytest.mark.parametrize("name", ["vit.hdf5", "resnet.tsv", "resnet.tsv.gz"])
def test_rows_become_views_in_the_simulators_order(data, name):
    save(data / name, house())
    (data / "category_mapping.tsv").write_text("index\traw\tcategory\tcount\tid\tname\n")
    site = Matterport(data, feature_size=4).site("home", "features", "shared")
    assert site.names == tuple(NAMES)
    for place, sight in zip(site.names, site.navigator_sights, strict=True):
        assert np.array_equal([view.features for view in sight.views], views(place, 4))
    aims = np.degrees([(view.bearing_rad, view.elevation_rad) for view in sight.views])
    assert aims[[0, 3, 12, 21, 35]] == pytest.approx(np.array([[0, -30], [90, -30], [0, 0], [-90, 0], [-30, 30]]))
    assert sight.views[0].features.dtype == np.float32 and not sight.views[0].features.flags.writeable


@pytest.mark.parametrize(
    "change",
    [
        lambda text: b"\xef\xbb\xbfscanId\tviewpointId\timage_w\timage_h\tvfov\tfeatures\n" + text + b"\n\n",
        lambda text: text.replace(b"\t60\t", b"\t60\tb'").replace(b"\r\n", b"'\n"),
        lambda text: text.replace(b"\r\n", b"\tAAAAAA==\n").rstrip(),
    ],
    ids=["header", "python 3", "logits"],
)
def test_other_spellings_of_the_tsv(tmp_path, change):
    (file := tmp_path / "features.tsv").write_bytes(change(tsv(house())))
    assert np.array_equal(FeatureFile(file).read("home", NAMES), [views(name) for name in NAMES])


@pytest.mark.parametrize("name", ["f.hdf5", "f.tsv"])
@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"c": None}, "no features for 1 of the 5 viewpoints of house home, such as home_c"),
        ({"c": views("c", 5)}, "has 5 numbers for each view, but the file's first viewpoint has 6"),
        ({"c": views("c")[:35]}, r"shape \(35, 6\), not 36 views|do not make 36 views"),
        ({"c": np.where(views("c") == 2071, np.nan, views("c"))}, "view 7 of home_c holds NaN"),
    ],
)
def test_faulty_features_are_named(tmp_path, name, changes, message):
    with pytest.raises(InputError, match=f"{name}.*({message})"):
        FeatureFile(save(tmp_path / name, house(**changes))).read("home", NAMES)


@pytest.mark.parametrize("name", ["f.hdf5", "f.tsv", "f.tsv.gz"])
@pytest.mark.parametrize("kept", [0.1, 0.9])
def test_a_file_that_is_cut_off(tmp_path, name, kept):
    content = (file := save(tmp_path / name, house())).read_bytes()
    file.write_bytes(content[: int(kept * len(content))])
    with pytest.raises(InputError, match=f"{name}.*cut off"):
        FeatureFile(file).read("home", NAMES)


def test_other_mistakes(data, monkeypatch):
    with pytest.raises(InputError, match=r"no features .* askway features --data"):
        Matterport(data).site("home", "features", "shared")
    file = save(data / "one.tsv", house())
    with pytest.raises(InputError, match="has 6 numbers for each view, but feature_size is 7"):
        FeatureFile(file, 7).read("home", NAMES)
    (data / "two.tsv").write_bytes(tsv(house()) * 2)
    with pytest.raises(InputError, match=r"one\.tsv and .*two\.tsv. Choose one"):
        Matterport(data).site("home", "features", "shared")
    with pytest.raises(InputError, match="home_e in lines 1 and 6"):
        FeatureFile(data / "two.tsv").read("home", NAMES)
    monkeypatch.setitem(sys.modules, "h5py", None)
    with pytest.raises(InputError, match=r"askway\[features\]"):
        FeatureFile(file.rename(data / "vit.hdf5")).read("home", NAMES)


def test_an_agent_sees_turned_views_and_reveries_objects(load, records, tmp_path):
    start_at_d = records["reverie"] | {"path": ["d", "c", "d"], "heading": math.radians(90)}
    task, (episode,) = load("reverie", [start_at_d], features=save(tmp_path / "f.tsv", house()))
    labels = task.prepare([episode])
    assert (labels["sight"], labels["guide_sight"], labels["features"]) == ("features", "captions", "f.tsv (6)")
    task.play(episode, agent := Looker(), None, seed=0)
    assert [view.features[0] for view in agent.sight.views if abs(view.bearing_rad) < 0.01] == [3030, 3150, 3270]
    assert len(agent.sight.labels) == 9 and all(label.key for label in agent.sight.labels)


def test_the_fingerprint_follows_the_numbers_in_use(load, tmp_path):
    def fingerprint(name, arrays):
        task, episodes = load("r2r", features=save(tmp_path / name, arrays), feature_size=5)
        return task.prepare(episodes)["data"]

    used, unused = views("c"), views("c")
    used[20, 4] = unused[20, 5] = -1
    assert fingerprint("1.tsv", house()) == fingerprint("2.tsv", house(c=unused)) != fingerprint("3.tsv", house(c=used))


def test_a_run_with_features_resumes_only_on_the_same_ones(data, write, records, tmp_path):
    save(data / "f.tsv", house())
    options = {"episodes": write("val.json", [records["dialnav"]]), "data": data, "sight": "features"}
    assert askway.run("dialnav", agent="shortest", out=tmp_path / "run", **options).to_dict()["metrics"]["sr"] == 1
    with pytest.raises(InputError, match="Scout finds its way on a graph by words"):
        askway.run("dialnav", out=tmp_path / "scout", **options)
    save(data / "f.tsv", house(a=views("b")))
    with pytest.raises(InputError, match="data"):
        askway.run("dialnav", agent="shortest", out=tmp_path / "run", **options)


def test_the_guide_keeps_whatever_words_there_are(data, load):
    def guide_sees(**options):
        return Matterport(data, **options).site("home", "features", "shared").guide_sights[0]

    save(data / "f.tsv", house())
    assert guide_sees().views[0].captions[1] == "wall a0"
    assert len(guide_sees(guide_sight="features").views) == 36
    with pytest.raises(InputError, match="it would have only features"):
        load("way", sight="features")[0].check_players(None, RemoteGuide())
    shutil.rmtree(data / "observations_list")
    assert guide_sees().room == "hallway"
    shutil.rmtree(data / "BBox")
    task, _ = load("dialnav", sight="features")
    task.check_players(Looker(), None)
    with pytest.raises(InputError, match=r"RemoteGuide knows a house by its captions or labels.*--guide none"):
        task.check_players(Looker(), RemoteGuide())


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("r2r", {"sight": "captions", "features": "f.tsv"}, "are for --sight features"),
        ("r2r", {"guide_sight": "labels"}, "Leave out guide_sight"),
        ("way", {"sight": "pixels"}, "Only a guide plays way"),
    ],
)
def test_settings_that_would_do_nothing_are_refused(load, name, settings, message):
    task, episodes = load(name, **settings)
    with pytest.raises(InputError, match=message):
        task.prepare(episodes)
