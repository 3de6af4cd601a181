import gzip
import io
import tarfile

import pytest

from askway.core import InputError
from askway.formats import DataFolder


@pytest.fixture
def put(tmp_path):
    def put(name, content=b"[1]"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return put


def tar(member, mode="w:gz"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        info = tarfile.TarInfo(member)
        info.size = 3
        archive.addfile(info, io.BytesIO(b"[1]"))
    return packed.getvalue()


PLACES = {
    "connectivity/x.json": b"[1]",
    "deep/in/a/checkout/Connectivity/X.JSON.gz": gzip.compress(b"[1]"),
    "connectivity.tar.gz": tar("./connectivity/x.json"),
    "flat/connectivity.tar": tar("x.json", "w"),
    "everything.tgz": tar("data/connectivity/x.json"),
}


@pytest.mark.parametrize("name", PLACES)
def test_found_by_name_and_parent(tmp_path, put, name):
    put(name, PLACES[name])
    put("elsewhere/x.json", b"[2]")
    put("unrelated.tar.gz", b"broken")
    folder = DataFolder(tmp_path)
    assert folder.find("x.json", "connectivity").json() == [1]
    assert folder.has_folder("connectivity")
    assert not folder.has_folder("BBox")


def test_the_folder_itself_may_be_the_parent(put):
    assert DataFolder(put("connectivity/x.json").parent).find("x.json", "connectivity")


@pytest.mark.parametrize("rival", ["b/connectivity/x.json", "a/connectivity/x.json.gz", "connectivity.tar.gz"])
def test_a_tie_names_both(tmp_path, put, rival):
    files = put("a/connectivity/x.json"), put(rival, PLACES.get(rival, b"[1]"))
    with pytest.raises(InputError) as refusal:
        DataFolder(tmp_path).find("x.json", "connectivity")
    assert all(str(file) in str(refusal.value) for file in files)


def test_links_are_followed_without_looping_or_tying(tmp_path, put):
    graphs = put("store/graphs/x.json").parent
    root = put("checkout/tasks/notes.txt").parents[1]
    links = {
        "connectivity": graphs,
        "tasks/connectivity": graphs,
        "tasks/up": root,
        "dead": root / "no",
        "me": root / "me",
    }
    for name, target in links.items():
        (root / name).symlink_to(target)
    assert DataFolder(root).find("x.json", "connectivity").json() == [1]


def test_a_folder_of_images_is_not_listed_to_its_end(tmp_path, put, monkeypatch):
    for number in range(400):
        put(f"scans/{number}.jpg", b"")
    put("connectivity/x.json")
    monkeypatch.setattr("askway.formats._folder.MAX_ENTRIES", 300)
    assert DataFolder(tmp_path).find("x.json", "connectivity")
    monkeypatch.setattr("askway.formats._folder.MAX_ENTRIES", 100)
    with pytest.raises(InputError, match="narrower folder"):
        DataFolder(tmp_path)


@pytest.mark.parametrize("content", [tar("BBox/x.json")[:40], tar("BBox/x.json", "w")[:514], b"text"], ids=len)
def test_a_damaged_archive_is_named(tmp_path, put, content):
    put("BBox.tar.gz", content)
    with pytest.raises(InputError, match=r"BBox\.tar\.gz is a damaged"):
        DataFolder(tmp_path).find("x.json", "BBox")


def test_what_is_missing_is_named(tmp_path):
    with pytest.raises(InputError, match=r"no BBox/x\.json under .* Fetch it\."):
        DataFolder(tmp_path).require("x.json", "BBox", "Fetch it.")
    with pytest.raises(InputError, match="not a folder"):
        DataFolder(tmp_path / "absent")
