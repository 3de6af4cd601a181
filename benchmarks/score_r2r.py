"""Load the houses and score R2R val_unseen: Askway against an evaluator built on networkx's all-pairs distances.

    python benchmarks/score_r2r.py [--data DIR] [--episodes FILE] [--predictions FILE]

Both sides read the same files, check every path and compute the same nine metrics, which must agree. Each trial is a
fresh process, so nothing is cached; the clock starts after its imports, whose cost is shown apart. The exit status is
1 if a target is missed.
"""

import argparse
import gzip
import json
import math
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import groupby, pairwise
from pathlib import Path
from statistics import fmean, median
from typing import Any

MIN_SPEEDUP = 5.0
MAX_PEAK_MB = 500
Scorer = Callable[[Path, Path, Path], list[Any]]


def askway_scorer() -> Scorer:
    from askway.core import load_plugin
    from askway.tasks import TASKS

    r2r = load_plugin("task", "r2r", TASKS)

    def score(data: Path, episode_file: Path, prediction_file: Path) -> list[Any]:
        task = r2r(data=data)
        episodes = task.read(episode_file).episodes
        return list(task.measure_all(episodes, task.read_predictions(prediction_file, episodes)))

    return score


def networkx_scorer() -> Scorer:
    """The usual method: a networkx graph and a table of all distances for each house, and DTW in a NumPy matrix.

    It leaves out the table of all shortest paths that DUET's and DialNav's evaluators also build.
    """
    import networkx as nx
    import numpy as np

    def load(file: Path) -> Any:
        return json.loads(gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes())

    def load_house(file: Path) -> tuple[Any, Any]:
        viewpoints, graph = load(file), nx.Graph()
        for here in viewpoints:
            for there, joined in zip(viewpoints, here["unobstructed"], strict=True):
                if joined and here["included"] and there["included"]:
                    length_m = math.dist(here["pose"][3:12:4], there["pose"][3:12:4])
                    graph.add_edge(here["image_id"], there["image_id"], weight=length_m)
        return graph, dict(nx.all_pairs_dijkstra_path_length(graph))

    def measure(graph: Any, distance: Any, walk: list[str], reference: list[str]) -> dict[str, float]:
        assert walk[0] == reference[0]
        assert all(graph.has_edge(*step) for step in pairwise(walk))
        walked_m, reference_m = (np.sum([distance[a][b] for a, b in pairwise(path)]) for path in (walk, reference))
        to_goal_m = [distance[place][reference[-1]] for place in walk]
        success = float(to_goal_m[-1] < 3)
        warp = np.full((len(walk) + 1, len(reference) + 1), np.inf)
        warp[0][0] = 0
        for i, place in enumerate(walk):
            for j, wanted in enumerate(reference):
                warp[i + 1][j + 1] = distance[place][wanted] + min(warp[i][j], warp[i][j + 1], warp[i + 1][j])
        ndtw = np.exp(-warp[-1][-1] / (3 * len(reference)))
        coverage = np.mean([np.exp(-np.min([distance[wanted][place] for place in walk]) / 3) for wanted in reference])
        covered_m = coverage * reference_m
        return {
            "sr": success,
            "osr": float(min(to_goal_m) < 3),
            "spl": success * to_goal_m[0] / max(walked_m, to_goal_m[0]),
            "ne": to_goal_m[-1],
            "one": min(to_goal_m),
            "tl": walked_m,
            "ndtw": ndtw,
            "sdtw": success * ndtw,
            "cls": coverage * covered_m / (covered_m + abs(covered_m - walked_m)),
        }

    def score(data: Path, episode_file: Path, prediction_file: Path) -> list[Any]:
        paths = {f"{item['path_id']}_{number}": item for item in load(episode_file) for number in range(3)}
        scans = {item["scan"] for item in paths.values()}
        houses = {scan: load_house(next(data.glob(f"connectivity/{scan}_connectivity.json*"))) for scan in scans}
        scores = []
        for prediction in load(prediction_file):
            if item := paths.pop(prediction["instr_id"], None):
                walk = [place for place, _ in groupby(step[0] for step in prediction["trajectory"])]
                scores.append(measure(*houses[item["scan"]], walk, item["path"]))
        assert not paths
        return scores

    return score


SIDES = {"networkx": networkx_scorer, "askway": askway_scorer}


def trial(side: str, files: list[Path]) -> dict[str, Any]:
    before_imports_s = time.process_time()
    score = SIDES[side]()
    cpu_s, wall_s = time.process_time(), time.perf_counter()
    scores = score(*files)
    metrics = {key: fmean([each[key] for each in scores]) for key in scores[0]}
    return {
        "cpu_s": time.process_time() - cpu_s,
        "wall_s": time.perf_counter() - wall_s,
        "imports_cpu_s": cpu_s - before_imports_s,
        "peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6,
        "metrics": metrics | {"episodes": len(scores)},
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, default=Path(os.environ.get("ASKWAY_DATA", "../shared/data")))
    parser.add_argument("--episodes", type=Path)
    parser.add_argument("--predictions", type=Path)
    parser.add_argument("--trials", type=int, default=7)
    parser.add_argument("--side", choices=SIDES, help=argparse.SUPPRESS)
    options = parser.parse_args()
    files = [
        options.data,
        options.episodes or options.data / "r2r/R2R_val_unseen.json.gz",
        options.predictions or options.data / "golden/r2r/seq2seq_teacher_imagenet_val_unseen_iter_36000.json.gz",
    ]
    if missing := [file for file in files if not file.exists()]:
        parser.error(f"{missing[0]} does not exist; see docs/data.md")
    if options.side:
        print(json.dumps(trial(options.side, files)))
        return 0

    # Idle BLAS threads spin, which would count as CPU time.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    trials: dict[str, list[dict[str, Any]]] = {side: [] for side in SIDES}
    for _ in range(options.trials):
        for side in SIDES:
            command = [sys.executable, __file__, *sys.argv[1:], "--side", side]
            trials[side].append(json.loads(subprocess.check_output(command, env=environment)))
    theirs, ours = (trials[side][0]["metrics"] for side in SIDES)
    if differing := [key for key in theirs if abs(theirs[key] - ours[key]) > 1e-9]:
        sys.exit(f"The two sides disagree on {', '.join(differing)}.")

    columns = ("cpu_s", "wall_s", "imports_cpu_s", "peak_mb")
    medians = {side: {key: median(each[key] for each in trials[side]) for key in columns} for side in SIDES}
    print(f"{ours['episodes']} episodes, median of {options.trials} trials")
    print(f"{'':10}" + "".join(f"{key:>15}" for key in columns))
    for side, row in medians.items():
        print(f"{side:10}" + "".join(f"{row[key]:15.3f}" for key in columns))
    speedup, wall_speedup = (medians["networkx"][key] / medians["askway"][key] for key in ("cpu_s", "wall_s"))
    peak_mb = max(each["peak_mb"] for each in trials["askway"])
    print(f"speed-up: {speedup:.1f}x in CPU time (target {MIN_SPEEDUP:.0f}x), {wall_speedup:.1f}x in wall time")
    print(f"peak memory: {peak_mb:.0f} MB (target: under {MAX_PEAK_MB} MB)")
    return int(speedup < MIN_SPEEDUP or peak_mb >= MAX_PEAK_MB)


if __name__ == "__main__":
    sys.exit(main())
