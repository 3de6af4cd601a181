"""How each metric is named, ordered and written in tables."""

from collections.abc import Iterable
from dataclasses import dataclass

from askway.runs._statistics import Interval


@dataclass(frozen=True)
class Metric:
    """A metric as tables show it. Rates, whose unit is "%", are stored as fractions."""

    key: str
    title: str
    meaning: str = ""
    unit: str = ""

    @property
    def is_rate(self) -> bool:
        return self.unit == "%"

    @property
    def heading(self) -> str:
        return f"{self.title} ({self.unit})" if self.unit else self.title

    def write(self, value: float | None, *, signed: bool = False) -> str:
        if value is None:
            return "n/a"
        sign = "+z" if signed else "z"
        return f"{value * 100:{sign}.1f}" if self.is_rate else f"{value:{sign}.2f}"

    def write_interval(self, interval: Interval | None, *, signed: bool = False) -> str:
        return " to ".join(self.write(end, signed=signed) for end in interval) if interval else "n/a"


_KNOWN = {
    metric.key: metric
    for metric in (
        Metric("sr", "SR", "success rate", "%"),
        Metric("osr", "OSR", "passed the goal at some point", "%"),
        Metric("opsr", "OPSR", "passed the goal of the planner's path", "%"),
        Metric("spl", "SPL", "success weighted by path length", "%"),
        Metric("soft_spl", "SoftSPL", "progress weighted by path length", "%"),
        Metric("challenge_score", "Score", "the DialNav challenge's score", "%"),
        Metric("dialog_efficiency", "Efficiency", "the challenge's credit for few questions", "%"),
        Metric("rgs", "RGS", "named the right object", "%"),
        Metric("rgspl", "RGSPL", "RGS weighted by path length", "%"),
        Metric("acc_0m", "Acc@0m", "located exactly", "%"),
        Metric("acc_3m", "Acc@3m", "located within 3 m", "%"),
        Metric("acc_5m", "Acc@5m", "located within 5 m", "%"),
        Metric("acc_10m", "Acc@10m", "located within 10 m", "%"),
        Metric("ne", "NE", "distance left to the goal", "m"),
        Metric("one", "ONE", "closest approach to the goal", "m"),
        Metric("gp", "GP", "progress towards the goal", "m"),
        Metric("tl", "TL", "distance walked", "m"),
        Metric("ndtw", "nDTW", "fidelity to the reference path", "%"),
        Metric("sdtw", "SDTW", "success weighted by nDTW", "%"),
        Metric("cls", "CLS", "coverage weighted by length", "%"),
        Metric("nsc", "NSC", "edges walked"),
        Metric("dtc", "DTC", "questions asked"),
        Metric("le", "LE", "the guide's localization error", "m"),
        Metric("gt_lengths", "Shortest", "shortest way, in whole metres", "m"),
        Metric("ndi", "NDI", "direction inquiries"),
        Metric("steps", "Steps", "steps and turns taken"),
        Metric("collisions", "Bumps", "steps that met an obstacle"),
        Metric("collision_rate", "Collisions", "episodes with a collision", "%"),
        Metric("l2", "L2", "distance from the recorded path, over 1, 2 and 3 s", "m"),
        *(Metric(f"l2_{s}s", f"L2 at {s} s", unit="m") for s in (1, 2, 3)),
        Metric("collision", "Collisions", "plans that hit something, over 1, 2 and 3 s", "%"),
        *(Metric(f"collision_{s}s", f"Collisions by {s} s", unit="%") for s in (1, 2, 3)),
    )
}


def metric_named(key: str) -> Metric:
    """A task's own metric is shown as a plain number, unless its key ends in `_rate`."""
    return _KNOWN.get(key) or Metric(key, key, unit="%" if key.endswith("_rate") else "")


def in_table_order(keys: Iterable[str]) -> list[str]:
    present = set(keys)
    return [key for key in _KNOWN if key in present] + sorted(present - set(_KNOWN))
