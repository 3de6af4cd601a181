"""How a run scales: over two workers, over Dask, and to ten times the episodes.

python benchmarks/scaling.py [workers] [length]

Each figure is the wall time of whole commands, start-up and report included. It needs the extra `dask`, and for the
report's time Playwright and Chromium.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from distributed import Client, LocalCluster

ONE_THREAD = os.environ | dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")
WORKLOADS = {"3D": ["vlnce", "--limit", "100"], "graph": ["dialnav", "--limit", "300"]}


def timed(*commands):
    """The seconds that these runs take side by side, and the first one's peak memory without its workers."""
    began, peak_mb = time.perf_counter(), 0
    running = [
        psutil.Popen(
            [sys.executable, "-m", "askway", "run", *map(str, each)],
            env=ONE_THREAD,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        for each in commands
    ]
    while any(each.poll() is None for each in running):
        peak_mb = max(peak_mb, running[0].memory_info().rss / 1e6 if running[0].poll() is None else 0)
        time.sleep(0.05)
    assert not any(each.returncode for each in running), commands
    return time.perf_counter() - began, peak_mb


def workers(out):
    for name, task in WORKLOADS.items():
        # The first compiles whatever has not been.
        timed([task[0], "--limit", 1, "--out", out / f"{name} warm"])
        apart_s, _ = timed(*([*task, "--out", out / f"{name} {each}"] for each in "ab"))
        local_s, _ = timed([*task, "--workers", 2, "--out", out / f"{name} local"])
        with (
            LocalCluster(
                n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0", memory_limit=0
            ) as cluster,
            Client(cluster),
        ):
            dask_s, _ = timed([*task, "--scheduler", cluster.scheduler_address, "--out", out / f"{name} dask"])
        played = {(out / f"{name} {each}" / "episodes.jsonl").read_bytes() for each in ("a", "local", "dask")}
        print(f"{name}: two processes, once each, {apart_s:.1f} s; two workers {local_s:.1f} s; Dask {dask_s:.1f} s")
        print(f"  workers have {apart_s / 2 / local_s:.0%} of the throughput, and Dask adds {dask_s / local_s - 1:.0%}")
        print(f"  the episodes are {'the same' if len(played) == 1 else 'NOT THE SAME'}")


def opening_s(report):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        page = driver.chromium.launch(executable_path=shutil.which("chromium"), args=quiet).new_page()
        began = time.perf_counter()
        page.goto(report.as_uri())
        page.wait_for_selector("main svg")
        return time.perf_counter() - began


def length(out):
    for count in (200, 2000):
        seconds, peak_mb = timed(["r2r", "--limit", count, "--workers", 2, "--out", folder := out / str(count)])
        report = folder / "report.html"
        print(f"{count} episodes: {seconds:.1f} s, {peak_mb:.0f} MB in the driver")
        print(f"  the report has {report.stat().st_size / 1e6:.1f} MB, and opens in {opening_s(report):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in sys.argv[1:] or ("workers", "length"):
            {"workers": workers, "length": length}[part](Path(scratch))
