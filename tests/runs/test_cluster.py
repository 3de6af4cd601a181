"""With a real Dask scheduler and workers, each a process on loopback."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import askway
from askway import InputError

pytest.importorskip("distributed", reason="needs the extra: pip install 'askway[dask]'")

ENVIRONMENT = os.environ | {"PYTHONPATH": os.pathsep.join([str(Path(__file__).parent), *sys.path])}
# The scheduler and each worker also serve HTTP, which by default is on every interface.
LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


class Dask:
    def __init__(self, folder):
        self.file, self.workers = folder / "scheduler.json", []
        self.scheduler = self._start("scheduler", "--port", "0")

    def add_worker(self):
        self.workers.append(
            self._start("worker", "--nthreads", "2", "--no-nanny", "--local-directory", self.file.parent)
        )

    def _start(self, *words):
        command = [sys.executable, "-m", "dask", *words, *LOOPBACK, "--scheduler-file", self.file]
        return subprocess.Popen(command, env=ENVIRONMENT, cwd=self.file.parent, stderr=subprocess.DEVNULL)

    def with_workers(self, count):
        from distributed import Client

        self.workers = [each for each in self.workers if each.poll() is None]
        for _ in range(count - len(self.workers)):
            self.add_worker()
        with Client(scheduler_file=str(self.file), timeout=120, set_as_default=False) as client:
            wait_until(lambda: len(client.nthreads()) == len(self.workers))
            return client.scheduler.address


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    cluster = Dask(tmp_path_factory.mktemp("dask"))
    yield cluster
    for each in (*cluster.workers, cluster.scheduler):
        each.kill()
        each.wait()


def wait_until(holds):
    for _ in range(2400):
        if holds():
            return
        time.sleep(0.05)
    raise AssertionError("it never happened")


def lines(file):
    return Path(file).read_text().splitlines() if Path(file).exists() else []


def test_results_equal_a_local_runs_and_a_scene_stays_with_one_worker(dask, run):
    options = {"agent": "toys:Logging", "settings": {"log": "log"}, "limit": 300}
    local = run(**options, out="local")
    Path("log").unlink()
    assert run(**options, scheduler=dask.with_workers(2)).metrics == local.metrics
    assert lines("run/episodes.jsonl") == lines("local/episodes.jsonl")
    assert len(lines("log")) == 300 and {json.loads(each)[1] for each in lines("log")} <= {
        each.pid for each in dask.workers
    }


def test_a_killed_worker_loses_and_doubles_nothing_and_a_late_one_joins_in(dask, run):
    options = {"agent": "toys:Logging", "limit": 60}
    run(**options, settings={"log": "first"}, out="local")
    address = dask.with_workers(2)

    def replace_both():
        wait_until(lambda: len(lines("run/episodes.jsonl")) >= 6)
        for each in dask.workers:
            each.kill()
        dask.add_worker()

    (killer := threading.Thread(target=replace_both)).start()
    assert run(**options, settings={"log": "log", "pause_s": 0.05}, scheduler=address).errors == 0
    killer.join()
    assert lines("run/episodes.jsonl") == lines("local/episodes.jsonl")
    assert json.loads(lines("log")[-1])[1] == dask.workers[-1].pid


def test_a_killed_driver_resumes(dask, run):
    run(limit=40, out="local")
    dask.with_workers(2)
    command = ["run", "toys:Ring", "--agent", "toys:Wanderer", "--limit", "40", "--set", "pause_s=0.1", "--out", "run"]
    with subprocess.Popen(
        [sys.executable, "-m", "askway", *command, "--scheduler", dask.file], env=ENVIRONMENT
    ) as driver:
        wait_until(lambda: len(lines("run/episodes.jsonl")) >= 4)
        driver.kill()
    assert driver.returncode == -signal.SIGKILL and len(lines("run/episodes.jsonl")) < 40
    run(limit=40, settings={"pause_s": 0.1}, scheduler=str(dask.file))
    assert lines("run/episodes.jsonl") == lines("local/episodes.jsonl")


def test_a_recording_equals_a_local_one(dask):
    for out, scheduler in (("here", None), ("there", dask.with_workers(1))):
        askway.record("vlnce", limit=1, size_px=16, scheduler=scheduler, out=out)
    here, there = (
        {each.relative_to(out): each.read_bytes() for each in Path(out).glob("Epoch0/**/*") if each.is_file()}
        for out in ("here", "there")
    )
    assert len(here) > 50 and here == there


def test_mistakes_name_their_cure(dask, run, monkeypatch):
    address = dask.with_workers(1)
    for options, words in [
        ({"scheduler": address, "workers": 2}, "Leave out --workers"),
        ({"scheduler": "absent.json"}, "no scheduler file"),
        ({"scheduler": "carrier-pigeon://127.0.0.1"}, "Cannot reach a Dask scheduler"),
    ]:
        with pytest.raises(InputError, match=words):
            run(**options)
    monkeypatch.setattr("askway.runs._cluster.version", lambda name: "0.0.0")
    with pytest.raises(InputError, match="Install the same on all"):
        run(scheduler=address)
