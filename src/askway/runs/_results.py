"""What running, scoring and comparing return."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import stdev

from askway.runs._costs import ModelUse, model_use
from askway.runs._folder import REPORT, RunFolder
from askway.runs._metrics import in_table_order, metric_named
from askway.runs._records import scene_kind
from askway.runs._statistics import Interval, Scored, mean_interval, samples


@dataclass(frozen=True, kw_only=True)
class Result:
    """The figures of a run, or of a file of predictions.

    Attributes:
        agent: With `guide`, who played; None for a file of predictions.
        episodes: How many episodes were scored. Each was played `repeats` times.
        houses: How many scenes they lie in. `scene_kind` says whether those are houses or towns.
        errors: How many plays raised. They count as failures.
        unplayed: How many plays an interrupted run still lacks.
        metrics: Each metric's mean. Rates are fractions.
        intervals: 95% intervals, clustered by house. A metric with values from one house only has none.
        spread: With repeats, the standard deviation of each metric from seed to seed.
        labels: How the figures were got: sight, language, model and so on.
        splits: Where the episodes come from several splits, the result of each.
        folder: The run's folder.
        usage: What was asked of the models, and what it cost; None under `rules`.
    """

    task: str
    agent: str | None = None
    guide: str | None = None
    episodes: int
    houses: int
    scene_kind: str = "house"
    repeats: int = 1
    errors: int = 0
    unplayed: int = 0
    metrics: Mapping[str, float]
    intervals: Mapping[str, Interval]
    spread: Mapping[str, float] = field(default_factory=dict)
    labels: Mapping[str, str]
    splits: Mapping[str, "Result"] = field(default_factory=dict)
    folder: Path | None = None
    usage: ModelUse | None = None

    @property
    def report(self) -> Path | None:
        """The run's report.html."""
        return self.folder and self.folder / REPORT

    def to_dict(self) -> dict[str, object]:
        """The object that `--json` prints."""
        optional = {
            "agent": self.agent,
            "guide": self.guide,
            "unplayed": self.unplayed,
            "spread": dict(self.spread),
            "splits": {name: result.to_dict() for name, result in self.splits.items()},
            "folder": self.folder and str(self.folder),
            "usage": self.usage and self.usage.to_dict(),
        }
        return {
            "task": self.task,
            "episodes": self.episodes,
            "errors": self.errors,
            "metrics": dict(self.metrics),
            "intervals": {key: list(interval) for key, interval in self.intervals.items()},
            "labels": dict(self.labels),
            "houses": self.houses,
            "repeats": self.repeats,
        } | {key: value for key, value in optional.items() if value}


def summarize(
    plays: Sequence[Scored], *, task: str, labels: Mapping[str, str], agent: str | None = None, guide: str | None = None
) -> Result:
    pooled = samples(plays)
    keys = in_table_order(pooled)
    intervals = {key: mean_interval(pooled[key], is_rate=metric_named(key).is_rate) for key in keys}
    seeds = sorted({play.seed for play in plays})
    by_seed = [samples(play for play in plays if play.seed == seed) for seed in seeds] if len(seeds) > 1 else []
    means = {key: [each[key].mean for each in by_seed if key in each] for key in keys}
    by_split: dict[str, list[Scored]] = {}
    for play in plays:
        by_split.setdefault(play.split, []).append(play)
    return Result(
        task=task,
        agent=agent,
        guide=guide,
        episodes=len({play.episode for play in plays}),
        houses=len({play.scene for play in plays}),
        scene_kind=scene_kind({play.scene for play in plays}),
        repeats=max(len(seeds), 1),
        errors=sum(play.failed for play in plays),
        metrics={key: pooled[key].mean for key in keys},
        intervals={key: interval for key, interval in intervals.items() if interval},
        spread={key: stdev(values) for key, values in means.items() if len(values) > 1},
        labels=labels,
        splits={
            name: summarize(part, task=task, labels=labels, agent=agent, guide=guide)
            for name, part in by_split.items()
            if len(by_split) > 1
        },
    )


def read_plays(folder: RunFolder) -> list[Scored]:
    return [
        Scored(
            record.split, record.id, record.scene, record.seed, record.scores, record.error is not None, record.usage
        )
        for record in folder.records()
    ]


def summarize_run(folder: RunFolder, plays: Sequence[Scored], *, is_part: bool = False) -> Result:
    """If the plays are a chosen part of the run, the rest do not count as unplayed."""
    manifest, settings = folder.manifest, folder.manifest.settings
    result = summarize(plays, task=settings.task, labels=manifest.labels, agent=settings.agent, guide=settings.guide)
    unplayed = 0 if is_part else max(manifest.episodes * settings.repeats - len(plays), 0)
    usage = model_use(folder, [play.usage or {} for play in plays], unplayed)
    return replace(result, unplayed=unplayed, folder=folder.path, usage=usage)
