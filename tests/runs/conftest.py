import json
from pathlib import Path

import pytest

import askway


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    """Work in an empty folder, with `toys` importable."""
    monkeypatch.syspath_prepend(Path(__file__).parent)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    def run(**options):
        return askway.run("toys:Ring", **{"agent": "toys:Wanderer", "limit": 10, "out": "run"} | options)

    return run


@pytest.fixture
def records():
    return lambda folder="run": [json.loads(line) for line in Path(folder, "episodes.jsonl").read_text().splitlines()]
