import gzip

import pytest

from askway.core import InputError
from askway.formats import read_json, read_json_or_lines

TEXT = '[\r\n{"id": 1, "name": "caf\u00e9"}\r\n]\r\n'


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "file.json").write_bytes(content)
        return read_json(tmp_path / "file.json")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_however_it_was_saved(read, encoding, pack):
    assert read(pack(TEXT.encode(encoding))) == [{"id": 1, "name": "caf\u00e9"}]


FAULTS = {
    "is empty": b" \n",
    "truncated .*line 1": b'[{"id": 1',
    "not valid JSON": b"<html>",
    "UTF-8": TEXT.encode("cp1252"),
    "truncated gzip": gzip.compress(TEXT.encode())[:-9],
    r"\[1\].pose\[1\] \(id 5\) is NaN": b'[{}, {"id": 5, "pose": [0, NaN]}]',
    "x is -Infinity": b'{"x": -Infinity}',
    "nested over 200": b"[" * 100_000,
    "key a twice": b'{"a": 1, "b": 2, "a": 3}',
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_names_the_file_and_the_cause(read, message):
    with pytest.raises(InputError, match=f"file.json.*{message}"):
        read(FAULTS[message])


def test_a_gzip_bomb_is_refused_without_unpacking_it_all(read):
    with pytest.raises(InputError, match="too large"):
        read(gzip.compress(b" " * (1 << 24)) * 4)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(1 << 30)
    with pytest.raises(InputError, match="limit of 512 MiB"):
        read_json(tmp_path / "huge.json")


@pytest.mark.parametrize("name", ["absent.json", "."])
def test_what_is_not_a_file(tmp_path, name):
    with pytest.raises(InputError, match="Cannot read"):
        read_json(tmp_path / name)


def test_a_bomb_is_noticed_near_its_start(read):
    with pytest.raises(InputError, match=r"unpacks to over [1-3]?[0-9] MiB"):
        read(gzip.compress(b" " * (1 << 24)) * 300)


def test_too_many_values_are_refused_unparsed(read, monkeypatch):
    monkeypatch.setattr("askway.formats._json.MAX_VALUES", 10)
    assert read(b"[[], [], [], []]") == [[]] * 4
    with pytest.raises(InputError, match="holds over 10 values"):
        read(b"[[], [], [], [], [], [")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \n\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_lines_are_read_however_they_were_saved(tmp_path, ending, encoding):
    (file := tmp_path / "a.jsonl").write_bytes(ending.join(["", '{"a": "\u2028é"}', '{"a": 2}', ""]).encode(encoding))
    assert read_json_or_lines(file) == [{"a": "\u2028é"}, {"a": 2}]


def test_lines_are_told_from_indented_json_and_limited(tmp_path):
    (file := tmp_path / "a.json").write_text('{"a": [{"b": 1},\n{"b": 2}]}')
    assert read_json_or_lines(file) == {"a": [{"b": 1}, {"b": 2}]}
    file.write_text("{}\n" * 1_000_001)
    with pytest.raises(InputError, match="over 1,000,000 lines"):
        read_json_or_lines(file)
