import json
from importlib.metadata import metadata

from typer.testing import CliRunner

import askway
from askway.cli._commands import app
from askway.runs import _doctor


def test_it_knows_every_extra_and_names_the_cure_for_a_missing_one(monkeypatch):
    assert set(askway.doctor().extras) == set(metadata("askway").get_all("Provides-Extra")) - {"test", "dev"}
    monkeypatch.setattr(_doctor, "_version", lambda package: None if package == "uvicorn" else "1.0")
    said = CliRunner().invoke(app, ["doctor"], env={"ASKWAY_DATA": None}).output
    assert said.count("pip install") == 1 and "pip install 'askway[web]'" in said and "--data DIR" in said


def test_it_says_what_each_task_lacks(tmp_path):
    (tmp_path / "Connectivity").mkdir()
    (tmp_path / "Connectivity" / "a_connectivity.json").write_text("[]")
    (tmp_path / "mine_val.json").write_text('[{"path_id": 1, "instructions": []}]')
    (tmp_path / "broken_train.json").write_text("[{")
    found = json.loads(CliRunner().invoke(app, ["doctor", "--data", str(tmp_path), "--json"]).stdout)
    assert found["tasks"]["r2r"] == {
        "files": [str(tmp_path / "mine_val.json")],
        "missing": {"captions": found["data"]["captions"]["source"]},
    }
    assert list(found["tasks"]["reverie"]["missing"]) == ["episodes", "boxes", "captions"]
    assert not found["tasks"]["inquiry"]["missing"] and found["data"]["graphs"]["found"]
    assert CliRunner().invoke(app, ["doctor", "--data", str(tmp_path / "absent")]).exit_code == 2


def test_it_finds_the_published_files(shared_data):
    tasks = askway.doctor(shared_data).tasks
    assert {name: list(each.missing) for name, each in tasks.items() if each.missing} == {
        "vlnce": ["meshes"],
        "objectnav": ["meshes"],
    }
