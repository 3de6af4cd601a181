"""Success against dialog turns for each way of deciding when to ask: DialNav's Figure 5."""

import csv
import logging
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from askway.core import InputError
from askway.pictures import LineChart, draw_charts
from askway.runs._folder import PathLike
from askway.runs._results import Result
from askway.runs._run import run

_log = logging.getLogger("askway")
_THRESHOLDS = (0.1, 0.3, 0.5, 0.7, 0.9)
_STRATEGIES: Mapping[str, tuple[str, tuple[float, ...]]] = {
    "interval": ("interval", (12, 8, 5, 3, 1)),
    "confidence": ("threshold", _THRESHOLDS),
    "head": ("threshold", _THRESHOLDS),
}


@dataclass(frozen=True)
class Sweep:
    """`results` has, for each value of the setting `ask`, the result at each interval or threshold."""

    results: Mapping[str, Mapping[float, Result]]
    plot: Path
    table: Path


def sweep(*, out: PathLike, settings: Mapping[str, object] | None = None, **options: Any) -> Sweep:
    """Run `dialnav` at five settings of each asking strategy, and plot success against the number of questions.

    Each run has its own folder in `out`, and resumes as any run does. The other `options` are those of `run`.
    """
    settings, folder = dict(settings or {}), Path(out).expanduser()
    if swept := settings.keys() & {"ask", "interval", "threshold"}:
        raise InputError(f"The sweep sets {min(swept)} itself. Leave it out.")
    strategies = dict(_STRATEGIES)
    if "weights" not in settings:
        _log.warning("The decision head is left out, as it needs --agent duet --weights DIR (see docs/training.md).")
        del strategies["head"]
    results: dict[str, dict[float, Result]] = {ask: {} for ask in strategies}
    # The head goes first, so that weights which lack one are refused before anything has been played.
    for ask, (key, values) in reversed(strategies.items()):
        for value in values:
            chosen = settings | {"ask": ask, key: value}
            results[ask][value] = run("dialnav", settings=chosen, out=folder / f"{ask}-{value}", **options)
    lines = {
        ask: sorted((each.metrics["dtc"], 100 * each.metrics["sr"]) for each in runs.values())
        for ask, runs in results.items()
    }
    draw_charts([LineChart("Success (%) by when the navigator asks", "questions an episode", lines)]).save(
        folder / "sweep.png"
    )
    with (folder / "sweep.csv").open("w", newline="", encoding="utf-8") as stream:
        writer = csv.writer(stream)
        writer.writerow(["ask", "value", "dtc", "sr", "sr_low", "sr_high", "spl"])
        for ask, runs in results.items():
            for value, result in runs.items():
                means = result.metrics
                writer.writerow(
                    [ask, value, means["dtc"], means["sr"], *result.intervals.get("sr", ("", "")), means["spl"]]
                )
    return Sweep(results, folder / "sweep.png", folder / "sweep.csv")
